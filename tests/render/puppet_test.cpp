#include "osier/draw/puppet.hpp"

#include "render/puppet_formulas.hpp"
#include "render/sheet.hpp"
#include "support/puppets.hpp"

namespace osier::testing {
namespace {

using draw::PuppetBlend;
using PuppetLayer = draw::Puppet::Layer;

constexpr Pixel solid_red{255, 0, 0, 255}, solid_green{0, 255, 0, 255}, solid_blue{0, 0, 255, 255},
    solid_white{255, 255, 255, 255};

/// Makes a puppet of rectangles.
struct Cutout {
    explicit Cutout(bool is_smooth = false) {
        art->is_smooth = is_smooth;
        puppet.art = art;
    }

    std::uint32_t texture(Image image) {
        art->textures.push_back(std::make_shared<const Image>(std::move(image)));
        return static_cast<std::uint32_t>(art->textures.size() - 1);
    }
    std::uint32_t plain(Pixel color) { return texture({{1, 1}, {color}}); }

    draw::Puppet::Triangles quad(const Rect& place, std::uint32_t texture, const Rect& uvs = {{0, 0}, {1, 1}}) {
        const auto corners = [](const Rect& of) {
            return std::array{of.low, Vec2{of.high.x, of.low.y}, Vec2{of.low.x, of.high.y}, of.high};
        };
        const auto first = static_cast<std::uint32_t>(art->indices.size());
        // One of each winding.
        for (const std::uint32_t corner : {0, 1, 2, 1, 2, 3})
            art->indices.push_back(static_cast<std::uint32_t>(art->uvs.size()) + corner);
        art->uvs.append_range(corners(uvs));
        puppet.vertices.append_range(corners(place));
        return {first, 6, texture};
    }
    PuppetLayer& add(const PuppetLayer& layer) {
        puppet.bounds = puppet.layers.empty() ? layer.bounds
                                              : Rect{min(puppet.bounds.low, layer.bounds.low),
                                                     max(puppet.bounds.high, layer.bounds.high)};
        return puppet.layers.emplace_back(layer);
    }
    PuppetLayer& part(const Rect& place, std::uint32_t texture, const Rect& uvs = {{0, 0}, {1, 1}}) {
        return add({.triangles = quad(place, texture, uvs), .bounds = place});
    }
    PuppetLayer& group(const Rect& place, std::uint32_t members) {
        return add({.kind = PuppetLayer::Kind::group, .members = members, .bounds = place});
    }
    /// Of the last layer.
    void mask(const Rect& place, bool dodges = false, std::uint32_t texture = draw::Puppet::no_texture,
              float threshold = 0) {
        PuppetLayer& layer = puppet.layers.back();
        if (layer.mask_count++ == 0) layer.first_mask = static_cast<std::uint32_t>(puppet.masks.size());
        puppet.masks.push_back({quad(place, texture), threshold, dodges});
    }

    std::shared_ptr<draw::PuppetArt> art = std::make_shared<draw::PuppetArt>();
    draw::Puppet puppet;
};

/// A draw list with one black view, of a pixel for each unit.
struct Booth {
    explicit Booth(Size window) : size(window) {
        list.views.push_back(
            {.canvas = {.size = {static_cast<float>(size.width), static_cast<float>(size.height)}}, .shows_3d = false});
    }
    Booth(Size window, const Cutout& cutout) : Booth(window) { show(cutout); }

    /// With its origin at that pixel.
    draw::CanvasItem& show(const Cutout& cutout, Vec2 at = {}) {
        const Vec2 half = list.views[0].canvas.size * 0.5f;
        const draw::Slot slot =
            list.canvas.items.add({.transform = Transform2D{{at.x - half.x, half.y - at.y}}.matrix(),
                                   .puppet = list.puppets.add(cutout.puppet),
                                   .pieces = {draw::puppet_piece(cutout.puppet.bounds)}});
        list.canvas.edit_order(draw::Canvas::plane).push_back(slot);
        return list.canvas.items.edit(slot);
    }
    draw::CanvasItem& item() { return list.canvas.repaint(0); }

    Image draw() {
        const auto drawn = renderer().capture(list, size);
        EXPECT_EQ(error_of(drawn), "");
        return drawn.value_or(Image{size, std::vector<Pixel>(std::size_t{size.width} * size.height)});
    }
    std::string letters() { return letters_of(draw()); }
    /// The puppets' own colour and alpha, which show in how they cover black and white. An alpha below the blue reads
    /// as the blue, which is therefore best kept low.
    std::vector<Vec4> colors() {
        list.views[0].background = {1, 1, 1, 1};
        const Image on_white = draw();
        list.views[0].background = {0, 0, 0, 1};
        const Image on_black = draw();
        std::vector<Vec4> found;
        for (const auto& [dark, light] : std::views::zip(on_black.pixels, on_white.pixels))
            found.push_back(
                fractions_of({dark[0], dark[1], dark[2], static_cast<std::uint8_t>(255 - light[2] + dark[2])}));
        return found;
    }
    static PassStats puppet_passes() {
        for (const PassStats& pass : renderer().stats().passes)
            if (pass.name == "puppets") return pass;
        return {};
    }

    Size size;
    draw::DrawList list;
};

Rect columns(float from, float to) { return {{from, 0}, {to, 1}}; }

void expect_color(Vec4 found, Vec4 wanted, float steps = 2.5f) {
    EXPECT_NEAR(found.x, wanted.x, steps / 255);
    EXPECT_NEAR(found.y, wanted.y, steps / 255);
    EXPECT_NEAR(found.z, wanted.z, steps / 255);
    EXPECT_NEAR(found.w, wanted.w, steps / 255);
}

TEST(PuppetDrawing, EveryBlendModeFollowsItsFormulaOnPartsAndOnGroups) {
    const std::vector<Pixel> samples{{0, 0, 0, 0},       {255, 0, 0, 255},   {0, 255, 10, 255}, {200, 40, 20, 255},
                                     {30, 150, 12, 160}, {120, 120, 0, 120}, {50, 12, 4, 64}};
    const auto count = static_cast<std::uint32_t>(samples.size());
    const Rect whole{{}, {7, 7}};
    for (const bool is_group : {false, true})
        for (int mode = 0; mode <= std::to_underlying(PuppetBlend::slice_from_lower); ++mode) {
            const auto blend = static_cast<PuppetBlend>(mode);
            Cutout cutout;
            cutout.part(whole, cutout.texture({{count, 1}, samples}));
            if (is_group) cutout.group(whole, 1).blend = blend;
            cutout.part(whole, cutout.texture({{1, count}, samples})).blend = is_group ? PuppetBlend::normal : blend;
            const std::vector<Vec4> found = Booth({count, count}, cutout).colors();
            for (std::size_t i = 0; i < found.size(); ++i) {
                SCOPED_TRACE(formatted("mode {} group {} pixel {}", mode, is_group, i));
                Vec4 wanted = puppet_blend_of(blend, is_group, fractions_of(samples[i / count]),
                                              fractions_of(samples[i % count]));
                wanted.w = std::max(wanted.w, wanted.z);
                expect_color(found[i], wanted);
            }
        }
}

TEST(PuppetDrawing, APartThatReadsWhatIsBelowSeesTheLatest) {
    Cutout cutout;
    const std::uint32_t white = cutout.plain(solid_white);
    for (const float from : {0.0f, 1.0f, 2.0f}) cutout.part(columns(from, 4), white).blend = PuppetBlend::difference;
    cutout.group(columns(3, 4), 2);
    cutout.part(columns(3, 4), cutout.plain(solid_red));
    cutout.part(columns(3, 4), white).blend = PuppetBlend::difference;
    EXPECT_EQ(Booth({4, 1}, cutout).letters(), "w.wc");
}

TEST(PuppetDrawing, TintsAndOpacityShadePartsAndGroupsAlike) {
    for (const bool is_group : {false, true}) {
        Cutout cutout;
        if (is_group) cutout.group(columns(0, 1), 1);
        cutout.part(columns(0, 1), cutout.plain({102, 51, 0, 204}));
        PuppetLayer& layer = cutout.puppet.layers[0];
        layer.tint = {1, 0.5f, 0.25f};
        layer.screen_tint = {0, 0.5f, 1};
        layer.opacity = 0.75f;
        expect_color(Booth({1, 1}, cutout).colors()[0],
                     Vec4{0.4f, (1 - 0.8f * 0.6f) * 0.5f, 0.8f * 0.25f, 0.8f} * 0.75f);
    }
}

TEST(PuppetDrawing, AGroupFadesAsOneAndKeepsItsModesToItself) {
    Cutout cutout;
    cutout.part(columns(0, 3), cutout.plain(solid_blue));
    cutout.group(columns(0, 3), 2).opacity = 0.5f;
    cutout.part(columns(1, 2), cutout.plain(solid_red));
    cutout.part(columns(0, 3), cutout.plain(solid_green)).blend = PuppetBlend::clip_to_lower;
    const std::vector<Vec4> found = Booth({3, 1}, cutout).colors();
    expect_color(found[0], {0, 0, 1, 1});
    expect_color(found[1], {0, 0.5f, 0.5f, 1});
}

TEST(PuppetDrawing, DestinationInReachesAsFarAsAPartButEverywhereForAGroup) {
    for (const bool is_group : {false, true}) {
        Cutout cutout;
        cutout.part(columns(0, 4), cutout.plain(solid_red));
        if (is_group) cutout.group(columns(1, 3), 1);
        cutout.part(columns(1, 3), cutout.texture({{2, 1}, {solid_white, {}}}));
        cutout.puppet.layers[1].blend = PuppetBlend::destination_in;
        EXPECT_EQ(Booth({4, 1}, cutout).letters(), is_group ? ".r.." : "rr.r");
    }
}

TEST(PuppetDrawing, MasksAndDodgesApplyInTheirOrder) {
    using Masks = std::vector<std::pair<Rect, bool>>;
    for (const auto& [masks, picture] : std::vector<std::pair<Masks, std::string>>{
             {{{columns(1, 3), false}}, ".rr.."},
             {{{columns(1, 3), true}, {columns(4, 5), true}}, "r..r."},
             {{{columns(0, 1), false}, {columns(3, 4), false}}, "r..r."},
             {{{columns(0, 4), false}, {columns(1, 3), true}, {columns(2, 3), false}}, "r.rr."},
             {{{columns(1, 3), true}, {columns(0, 2), false}}, "rr..."}}) {
        Cutout cutout;
        cutout.part(columns(0, 5), cutout.plain(solid_red));
        for (const auto& [place, dodges] : masks) cutout.mask(place, dodges);
        EXPECT_EQ(Booth({5, 1}, cutout).letters(), picture);
    }
}

TEST(PuppetDrawing, AMaskCoversOnlyAboveItsThreshold) {
    for (const auto& [threshold, picture] : std::map<float, std::string>{{0, ".rrr"}, {0.5f, "..rr"}, {1, "...."}}) {
        Cutout cutout;
        cutout.part(columns(0, 4), cutout.plain(solid_red));
        cutout.mask(columns(0, 4), false, cutout.texture({{4, 1}, {{}, {0, 0, 0, 127}, {0, 0, 0, 128}, solid_blue}}),
                    threshold);
        EXPECT_EQ(Booth({4, 1}, cutout).letters(), picture);
    }
}

TEST(PuppetDrawing, AGroupAndItsMembersHaveMasksOfTheirOwn) {
    Cutout cutout;
    cutout.group(columns(0, 5), 2);
    cutout.mask(columns(1, 4));
    cutout.part(columns(0, 5), cutout.plain(solid_red));
    cutout.part(columns(0, 5), cutout.plain(solid_green));
    cutout.mask(columns(2, 3), true);
    cutout.part(columns(4, 5), cutout.plain(solid_blue));
    EXPECT_EQ(Booth({5, 1}, cutout).letters(), ".grgb");
}

TEST(PuppetDrawing, ThereMayBeMoreMaskedPartsThanTheStencilHasValues) {
    Cutout cutout;
    const std::array colors{cutout.plain(solid_red), cutout.plain(solid_green)};
    std::string picture;
    for (int i = 0; i < 300; ++i) {
        cutout.part(columns(0, 300), colors[i % 2]);
        cutout.mask(columns(static_cast<float>(i), static_cast<float>(i + 1)));
        picture += "rg"[i % 2];
    }
    EXPECT_EQ(Booth({300, 1}, cutout).letters(), picture);
}

TEST(PuppetDrawing, ATextureIsTransparentBeyondItsEdge) {
    for (const bool is_smooth : {false, true}) {
        Cutout cutout(is_smooth);
        cutout.part(columns(0, 8), cutout.plain(solid_white), {{-0.5f, 0.5f}, {1.5f, 0.5f}});
        const std::array<float, 4> soft{0.125f, 0.375f, 0.625f, 0.875f}, hard{0, 0, 1, 1};
        const std::vector<Vec4> found = Booth({8, 1}, cutout).colors();
        for (std::size_t x = 0; x < 8; ++x)
            expect_color(found[x], Vec4{1, 1, 1, 1} * (is_smooth ? soft : hard)[std::min(x, 7 - x)]);
    }
}

TEST(PuppetDrawing, AShrunkTextureIsAveragedOnItsStoredValues) {
    Image stripes{{64, 64}};
    for (int i = 0; i < 64 * 64; ++i) stripes.pixels.push_back(i % 8 == 0 ? solid_white : Pixel{0, 0, 0, 255});
    Cutout cutout(true);
    cutout.part({{}, {4, 4}}, cutout.texture(stripes));
    expect_color(Booth({4, 4}, cutout).colors()[5], {0.125f, 0.125f, 0.125f, 1});
}

Cutout four_colors() {
    Cutout cutout;
    cutout.part({{-1, -1}, {1, 1}}, cutout.texture({{2, 2}, {solid_red, solid_green, solid_blue, solid_white}}));
    return cutout;
}

TEST(PuppetDrawing, ItIsFinishedLikeAnyCanvasItem) {
    using Edit = void (*)(Booth&);
    for (const auto& [picture, edit] : std::vector<std::pair<std::string, Edit>>{
             {".rg. .bw.", [](Booth&) {}},
             {".gw. .rb.", [](Booth& booth) { booth.item().transform = Transform2D{{}, pi / 2}.matrix(); }},
             {"ggrr wwbb", [](Booth& booth) { booth.item().transform = Affine3::scaling({-2, 1, 1}); }},
             {"..g. .bc.", [](Booth& booth) { booth.item().color = {0, 1, 1, 1}; }},
             {".yy. .yy.", [](Booth& booth) { booth.item().overlay = {1, 1, 0, 1}; }},
             {"..g. ....", [](Booth& booth) { booth.item().clip = Rect{{0, 0}, {9, 9}}; }},
             {".r.. ..r.", [](Booth& booth) { booth.list.canvas.lights.add({.color = {1, 0, 0}}); }},
             {"g... w...", [](Booth& booth) { booth.list.views[0].camera_2d.position = {2, 0}; }},
             {"..rg ..bw",
              [](Booth& booth) {
                  booth.list.views[0].canvas.pixel_snap = true;
                  booth.item().transform = Transform2D{{0.499f, 0.3f}}.matrix();
              }},
             {".rg. .bw.", [](Booth& booth) {
                  booth.list.views[0].camera_2d.position = {2, 0};
                  booth.list.canvas.edit_order(draw::Canvas::screen) =
                      std::exchange(booth.list.canvas.edit_order(draw::Canvas::plane), {});
              }}}) {
        Booth booth({4, 2});
        booth.show(four_colors(), {2, 1});
        edit(booth);
        EXPECT_EQ(booth.letters(), picture);
    }
}

TEST(PuppetDrawing, ModulationFadesTheWholeAndNotEachPart) {
    Cutout cutout;
    cutout.part(columns(0, 1), cutout.plain(solid_red));
    cutout.part(columns(0, 1), cutout.plain(solid_green));
    Booth booth({1, 1}, cutout);
    booth.item().color.a = 0.5f;
    expect_color(booth.colors()[0], {0, 0.5f, 0, 0.5f});
}

TEST(PuppetDrawing, AMaterialSamplesItAcrossItsBoundsAndNeverItsNeighbour) {
    Sheet owner({1, 1}, node("Sprite2D", R"(texture = "white.png" material = "s.wgsl")"),
                {{"s.wgsl",
                  "fn shade_canvas(in: CanvasInput) -> vec4f {\n"
                  "    return texture_sample(in.uv + vec2f(1, 0) / texture_size());\n}"}});
    owner.step(0);
    Booth booth({8, 2});
    booth.show(four_colors(), {2, 1}).material = draw_list(owner.world).canvas.items.find(0)->material;
    booth.show(four_colors(), {6, 1});
    EXPECT_EQ(booth.letters(), "rg...rg. bw...bw.");
}

TEST(PuppetDrawing, EachViewDrawsItAtItsOwnPixels) {
    Booth booth({8, 2});
    booth.show(four_colors(), {4, 1});
    draw::View& left = booth.list.views[0];
    left.canvas.size = {4, 2};
    left.extent = {0.5f, 1};
    draw::View right = left;
    right.corner = {0.5f, 0};
    right.camera_2d.zoom = 2;
    booth.list.views.push_back(right);
    EXPECT_EQ(booth.letters(), ".rg.rrgg .bw.bbww");
}

TEST(PuppetDrawing, ItStaysSharpHoweverFarItIsZoomed) {
    Cutout cutout;
    cutout.part({{-500, -500}, {500, 500}}, cutout.plain(solid_red));
    cutout.part({{0, 0}, {0.01f, 500}}, cutout.plain(solid_green));
    Booth booth({6, 2});
    booth.show(cutout, {3, 1});
    booth.list.views[0].camera_2d.zoom = 200;
    EXPECT_EQ(booth.letters(), "rrrrrr rrrggr");
}

TEST(PuppetDrawing, PartsThatAreAlikeShareADrawCallInAnyOrder) {
    Cutout cutout;
    const std::uint32_t white = cutout.plain(solid_white);
    const std::array<Vec3, 3> tints{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int i = 0; i < 7; ++i) cutout.part(columns(0, static_cast<float>(i + 1)), white).tint = tints[i % 3];
    std::ranges::reverse(cutout.puppet.layers);
    EXPECT_EQ(Booth({7, 1}, cutout).letters(), "rgbrgbr");
    EXPECT_EQ(Booth::puppet_passes().draw_calls, 1);
}

TEST(PuppetDrawing, ACrowdSharesItsPasses) {
    Cutout cutout;
    cutout.part(columns(0, 2), cutout.plain(solid_white));
    cutout.group(columns(0, 1), 1);
    cutout.part(columns(0, 1), cutout.plain(solid_red));
    cutout.part(columns(0, 2), cutout.plain(solid_green)).blend = PuppetBlend::difference;
    Booth booth({60, 1});
    std::string picture;
    for (int i = 0; i < 20; ++i) {
        booth.show(cutout, {static_cast<float>(3 * i), 0});
        picture += "ym.";
    }
    EXPECT_EQ(booth.letters(), picture);
    EXPECT_EQ(Booth::puppet_passes().count, 3);
}

TEST(PuppetDrawing, WhatOverflowsAnAtlasKeepsItsOrder) {
    // No two of these puppets fit on one atlas, nor do two of their groups.
    Booth booth({600, 600});
    for (int i = 0; i < 3; ++i) {
        Cutout cutout;
        for (int j = 0; j < 2; ++j) {
            const Rect place{{static_cast<float>(2 * i + j), 0}, {600, 600}};
            cutout.group(place, 1);
            cutout.part(place, cutout.plain(std::array{solid_red, solid_green, solid_blue}[(2 * i + j) % 3]));
        }
        booth.show(cutout);
    }
    EXPECT_EQ(booth.letters().substr(0, 7), "rgbrgbb");
    EXPECT_EQ(Booth::puppet_passes().count, 12);
}

TEST(PuppetDrawing, OnlyWhatIsNewAndInViewIsSent) {
    constexpr std::size_t texture_bytes = 64uz * 64 * 4;
    Cutout cutout;
    cutout.part(columns(0, 1), cutout.texture({{64, 64}, std::vector(texture_bytes / 4, solid_red)}));
    Booth booth({4, 1});
    const auto bytes_for = [&](std::string_view picture) {
        EXPECT_EQ(booth.letters(), picture);
        return renderer().stats().bytes_uploaded;
    };
    booth.show(cutout, {9, 0});
    EXPECT_LT(bytes_for("...."), texture_bytes);
    EXPECT_EQ(Booth::puppet_passes().count, 0);
    booth.show(cutout, {0, 0});
    EXPECT_GT(bytes_for("r..."), texture_bytes);
    booth.show(cutout, {2, 0});
    EXPECT_LT(bytes_for("r.r."), texture_bytes);
    EXPECT_EQ(bytes_for("r.r."), 0);
    draw::Puppet& moved = booth.list.puppets.edit(1);
    moved.vertices[1].x = moved.vertices[3].x = 0.25f;
    EXPECT_EQ(bytes_for("..r."), 4 * sizeof(Vec2));

    for (const draw::Slot slot : {0, 1, 2}) booth.list.puppets.remove(slot);
    EXPECT_EQ(booth.letters(), "....");
    cutout.puppet.art.reset();
    EXPECT_EQ(cutout.art.use_count(), 1);
}

TEST(PuppetDrawing, ANodeShowsAPartInTheFrameThatItLeavesTheOldBounds) {
    puppet::Puppet model;
    add_part(model, model.root(), "Dot", 2);
    Sheet sheet({8, 2}, keyed("Doll", "Puppet2D", R"(puppet = "d.inp")"), {{"d.inp", puppet::save(model).value()}});
    EXPECT_EQ(sheet.letters(), "...ww... ...ww...");
    sheet.set("Doll", "part[Dot].position.x", 3);
    EXPECT_EQ(sheet.letters(), "......ww ......ww");
}

TEST(PuppetDrawing, NonsenseHarmsNothingElse) {
    constexpr float endless = std::numeric_limits<float>::infinity(),
                    no_number = std::numeric_limits<float>::quiet_NaN();
    using Edit = void (*)(draw::Puppet&, draw::CanvasItem&);
    for (const Edit edit : std::initializer_list<Edit>{
             [](auto& puppet, auto&) { puppet.bounds = {}; },
             [](auto& puppet, auto&) { puppet.bounds.low.x = no_number; },
             [](auto& puppet, auto&) {
                 puppet.bounds = puppet.layers[0].bounds = {{-endless, -1e38f}, {endless, 1e38f}};
             },
             [](auto& puppet, auto&) { puppet.vertices = {{no_number, 0}, {endless, 1}, {-1e38f, 1e38f}, {}}; },
             [](auto& puppet, auto&) { puppet.vertices.clear(); }, [](auto& puppet, auto&) { puppet.art.reset(); },
             [](auto& puppet, auto&) { puppet.layers[0].triangles = {3, ~0u, 7}; },
             [](auto& puppet, auto&) { puppet.layers[0].mask_count = 9; },
             [](auto& puppet, auto&) {
                 puppet.layers[0].kind = PuppetLayer::Kind::group;
                 puppet.layers[0].members = 9;
             },
             [](auto&, auto& item) { item.transform = Affine3::scaling({}); },
             [](auto&, auto& item) { item.transform = Affine3::scaling({no_number, endless, 1}); }}) {
        Booth booth({4, 2});
        draw::CanvasItem& item = booth.show(four_colors(), {1, 1});
        edit(booth.list.puppets.edit(0), item);
        booth.show(four_colors(), {3, 1});
        EXPECT_THAT(booth.letters(), ::testing::MatchesRegex("..rg ..bw"));
    }
}

TEST(PuppetDrawing, ATextureOverTheLimitIsShrunkWithAWarning) {
    constexpr std::uint32_t width = 1 << 17;
    Cutout cutout;
    cutout.part(columns(0, 1), cutout.texture({{width, 1}, std::vector(width, solid_green)}));
    EXPECT_EQ(Booth({1, 1}, cutout).letters(), "g");
    EXPECT_THAT(renderer().take_problems(),
                ::testing::Contains(::testing::Field(&RenderProblem::message, HasSubstr("131072x1"))));
}

}  // namespace
}  // namespace osier::testing
