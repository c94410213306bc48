#include "osier/puppet/report.hpp"
#include "puppet/puppet_files.hpp"

namespace osier::puppet::format_test {
namespace {

using namespace osier::testing;
using namespace osier::testing::puppet_files;
using ::testing::Not;

const Pixel straight{100, 50, 0, 128}, premultiplied{50, 25, 0, 128};

Value json_value(const std::string& text) { return parse_json(text).value(); }
Pixel first_texel(Opened&& opened) { return opened->textures.at(0).image->at(0, 0); }

void expect_the_sample(Opened& opened) {
    EXPECT_EQ(opened->name, "Sample");
    EXPECT_EQ(opened->meta.rigger, "R");
    EXPECT_EQ(opened->pixels_per_meter, 500);

    const Part& face = opened.node<Part>("Face");
    EXPECT_EQ(face.uuid, 4000000001);
    EXPECT_EQ(face.transform, (Transform{{1, 2, 3}, {0, 0, 0.25f}, {2, 3}}));
    EXPECT_THAT(face.mesh.vertices, ElementsAre(Vec2{0, 0}, Vec2{8, 0}, Vec2{0, 8}));
    EXPECT_THAT(face.mesh.indices, ElementsAre(0, 1, 2));
    EXPECT_THAT(face.textures, ElementsAre(0, none));
    EXPECT_EQ(face.blend, draw::PuppetBlend::clip_to_lower);
    EXPECT_EQ(face.tint, (Vec3{1, 0.5f, 0}));
    ASSERT_EQ(face.masks.size(), 2);
    EXPECT_TRUE(face.masks[0].dodges);
    EXPECT_EQ(face.masks[1].source, 99);
    const Mask& mask = opened.node<Mask>("Unnamed Node");
    EXPECT_TRUE(!mask.enabled && mask.lock_to_root);
    EXPECT_EQ(opened.node<SimplePhysics>("Hair").model, SimplePhysics::Model::spring_pendulum);
    EXPECT_EQ(opened.node<SimplePhysics>("Hair").map_mode, SimplePhysics::MapMode::yx);
    EXPECT_THAT(opened.node<PathDeform>("Path").joints, ElementsAre(Vec2{0, 0}, Vec2{4, 1}));
    EXPECT_THAT(opened.node<PathDeform>("Path").bindings.at(0).vertices, ElementsAre(ElementsAre(0, 2), IsEmpty()));

    const Parameter& turn = opened->parameters.at(0);
    EXPECT_EQ(turn.merge, Merge::passthrough);
    EXPECT_THAT(turn.axis_points[0], ElementsAre(0, 0.5f, 1));
    ASSERT_EQ(turn.bindings.size(), 4);
    EXPECT_EQ(turn.bindings[0].channel, Channel::opacity);
    EXPECT_EQ(turn.bindings[0].interpolation, Interpolation::cubic);
    EXPECT_THAT(turn.bindings[0].is_set, ElementsAre(1, 0, 1));
    EXPECT_THAT(turn.bindings[1].values, ElementsAre(1, 2, 3, 4, 5, 6, 0, 0, 0, 0, 0, 0, 7, 7, 8, 8, 9, 10));
    EXPECT_EQ(turn.bindings[3].other_channel, "emissionStrength");

    const Animation& nod = opened->animations.at(0);
    EXPECT_EQ(std::tuple(nod.name, nod.length, nod.lead_in, nod.lead_out), std::tuple("Nod", 20, 2, -1));
    EXPECT_EQ(nod.lanes.at(0).interpolation, Interpolation::bezier);
    EXPECT_EQ(nod.lanes[0].keyframes.at(0).tension, 0.25f);
    EXPECT_EQ(opened->automation.at(0).wave, Automation::Wave::cos);
    EXPECT_EQ(opened->automation[0].targets.at(0).range, Vec2{});
    EXPECT_EQ(opened->textures.at(0).image->at(0, 0), straight);
    EXPECT_EQ(opened->textures.at(1).image, nullptr);
    EXPECT_EQ(opened->extensions.at(0).name, "com.example");
    EXPECT_THAT(opened.warnings, IsEmpty());
}

TEST(PuppetFormat, LoadsEveryKindOfThing) {
    Opened opened(sample());
    expect_the_sample(opened);
}

TEST(PuppetFormat, WritesEveryKindOfThingAfresh) {
    Opened opened(sample());
    const auto forget = [](auto& items) {
        for (auto& item : items) item.as_read = nullptr;
    };
    opened->as_read = nullptr;
    for (const Node* node : opened->nodes()) opened->find(node->uuid)->as_read = nullptr;
    forget(opened.node<Part>("Face").masks);
    forget(opened.node<PathDeform>("Path").bindings);
    forget(opened->parameters);
    forget(opened->parameters[0].bindings);
    forget(opened->animations);
    forget(opened->animations[0].lanes);
    forget(opened->animations[0].lanes[0].keyframes);
    forget(opened->automation);
    forget(opened->automation[0].targets);
    opened->automation[0].targets[0].range = {-2, 3};
    for (Texture& texture : opened->textures) texture.stored = nullptr;

    const std::string file = save(*opened).value();
    EXPECT_THAT(json_in(file),
                AllOf(HasSubstr(R"("range":[-2,3])"), HasSubstr(R"("sine_type":1)"), HasSubstr("SpringPendulum"),
                      HasSubstr(R"("isSet":[[true],[true],[true]])"), Not(HasSubstr("pinToMesh"))));
    Opened again(file);
    expect_the_sample(again);
}

TEST(PuppetFormat, AnUnchangedPuppetIsSavedByteForByte) { EXPECT_EQ(save(*Opened(sample())).value(), sample()); }

TEST(PuppetFormat, AChangeLeavesAllElseAsItWas) {
    Opened opened(sample());
    std::string wanted = sample_json;
    const auto change = [&](auto& field, auto value, std::string_view from, std::string_view to) {
        field = value;
        wanted = replaced(wanted, from, to);
    };
    Part& face = opened.node<Part>("Face");
    change(opened->meta.artist, "\"A\"", R"("artist": null)", R"("artist": "\"A\"")");
    change(opened->pixels_per_meter, 0.1f, "500.0", "0.1");
    change(face.transform.scale.x, 5.f, "[2, 3]", "[5, 3]");
    change(face.mesh.origin, Vec2{1, 1}, "[[0, 8], [0]]", R"([[0, 8], [0]], "origin": [1, 1])");
    change(face.tint.z, 1.f, R"([1, 0.5, 0], "tint": [0, 0, 0])", "[1, 0.5, 1]");
    change(face.masks[0].dodges, false, "DodgeMask", "Mask");
    change(opened.node<PathDeform>("Path").bindings[0].vertices[0][1], 1u, "[[0, 2], null]", "[[0, 1], []]");
    change(opened->parameters[0].bindings[0].values[0], 0.f, "[[0.25]", "[[0]");
    change(opened->automation[0].targets[0].axis, 1, R"("axis": 0)", R"("axis": 1)");
    change(opened->animations[0].name, "Bow", R"("Nod")", R"("Bow")");
    change(opened->animations[0].lanes[0].keyframes[0].frame, 1, R"("frame": 0)", R"("frame": 1)");

    const std::string file = save(*opened).value();
    EXPECT_EQ(json_value(json_in(file)), json_value(wanted)) << json_in(file);
    EXPECT_EQ(after_json(file), sample_sections());
}

TEST(PuppetFormat, NodesTakeTheirKeysWithThem) {
    Opened opened(sample());
    auto& group = opened->add<MeshGroup>(opened->root(), "Group");
    group.translate_children = true;
    opened->add<Composite>(group, "Layer").propagate_meshgroup = true;
    opened->add<Camera>(group, "Frame").viewport = {4, 3};
    ASSERT_TRUE(opened->reparent(*opened->find("Face"), group));
    ASSERT_TRUE(opened->remove(*opened->find("Hair")));
    opened->textures[0].image = std::make_shared<Image>(Image{{1, 1}, {premultiplied}});

    const std::string file = save(*opened).value();
    EXPECT_THAT(json_in(file), AllOf(HasSubstr("pinToMesh"), Not(HasSubstr("Hair"))));
    Opened again(file);
    EXPECT_EQ(again->parent_of(*again->find("Face"))->uuid, group.uuid);
    EXPECT_TRUE(again.node<MeshGroup>("Group").translate_children);
    EXPECT_TRUE(again.node<Composite>("Layer").propagate_meshgroup);
    EXPECT_EQ(again.node<Camera>("Frame").viewport, (Vec2{4, 3}));
    EXPECT_EQ(first_texel(std::move(again)), premultiplied);
}

const std::string with_lamps = head(R"({"nodes": {"uuid": 1, "children": [
    {"uuid": 2, "name": "A", "type": "Lamp", "opacity": 0.5, "glow": {"radius": 7}, "children": [{"uuid": 3, "name": "B"}]},
    {"uuid": 4, "type": "Lamp"}, {"uuid": 5, "type": "GridDeformer"}]},
    "param": [{"uuid": 6, "bindings": [{"node": 5, "param_name": "deform", "values": [[[[1, 1]]], [[[2, 2]]]]}]}]})") +
                               "TEX_SECT" + u32(0);

TEST(PuppetFormat, AnUnknownTypeIsOneWarningAndKeepsItsChildrenAndKeys) {
    Opened opened(with_lamps);
    EXPECT_THAT(opened.warnings,
                ElementsAre(AllOf(HasSubstr("p.inp: warning"), HasSubstr("'Lamp'")), HasSubstr("'GridDeformer'")));
    EXPECT_EQ(opened->parent_of(*opened->find("B"))->type_id(), "Lamp");
    opened->find("A")->zsort = 1;
    EXPECT_THAT(save(*opened).value(), AllOf(HasSubstr(R"("type":"Lamp")"), HasSubstr(R"({"radius": 7})")));
}

struct Lamp : Part {
    [[nodiscard]] std::string_view type_id() const override { return "Lamp"; }
    void describe(Keys& keys) override {
        keys.group("glow", [&](Keys& glow) { glow.key("radius", radius); });
    }

    float radius = 1;
};

TEST(PuppetFormat, AUsersTypeHasItsOwnKeysAndItsBases) {
    NodeFactory factory;
    EXPECT_EQ(factory.create("Lamp").error().code, ErrorCode::not_found);
    factory.add<Lamp>();
    Opened opened(with_lamps, {}, &factory);
    EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("GridDeformer")));
    EXPECT_EQ(opened.node<Lamp>("A").radius, 7);
    EXPECT_EQ(opened.node<Lamp>("A").opacity, 0.5f);
    opened->add<Lamp>(opened->root(), "New").radius = 9;
    EXPECT_EQ(Opened(save(*opened).value(), {}, &factory).node<Lamp>("New").radius, 9);
    opened.node<Lamp>("A").radius = std::numeric_limits<float>::infinity();
    EXPECT_THAT(error_of(save(*opened)), HasSubstr("Lamp 'A' (2): 'radius' is not finite"));
}

TEST(PuppetFormat, NansPlayAsNeutralValuesAndAreSavedAgain) {
    std::string json = replaced(sample_json, "[[0.25]", R"([["nan"])");
    json = replaced(replaced(json, "[2, 3]", R"(["-nan", 3])"), "[[[[1, 2]", R"([[[["nan", 2])");
    const std::string file = head(replaced(json, "0.75", R"("nan")")) + sample_sections();
    Opened opened(file);
    EXPECT_EQ(opened->parameters[0].bindings[0].values[0], 1);
    EXPECT_EQ(opened->parameters[0].bindings[1].values[0], 0);
    EXPECT_EQ(opened.node<Part>("Face").transform.scale, (Vec2{1, 3}));
    EXPECT_EQ(opened.node<Part>("Face").opacity, 1);
    EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("'Face' (4000000001): 'scale' has a NaN"),
                                             HasSubstr("'opacity'"), HasSubstr("'values'")));
    EXPECT_EQ(save(*opened).value(), file);
}

TEST(PuppetFormat, WhatCanBePlayedAroundIsAWarning) {
    Opened misspelt(sample_with("ClipToLower", "Multipy"));
    EXPECT_EQ(misspelt.node<Part>("Face").blend, draw::PuppetBlend::normal);
    EXPECT_THAT(misspelt.warnings, ElementsAre(HasSubstr("did you mean 'Multiply'")));

    Opened unsorted(sample_with(R"("frame": 0)", R"("frame": 12)"));
    EXPECT_EQ(unsorted->animations[0].lanes[0].keyframes[0].frame, 9);
    EXPECT_THAT(unsorted.warnings, ElementsAre(HasSubstr("animation 'Nod': keyframes are out of order")));

    const std::string file = head(sample_json) + "TEX_SECT" + u32(1) + record(2, "blocks") + "junk";
    Opened odd(file);
    EXPECT_THAT(odd.warnings, ElementsAre(HasSubstr("4 bytes after"), HasSubstr("texture 0: BC7")));
    EXPECT_EQ(odd->textures[0].image->pixels, placeholder_image().pixels);
    EXPECT_EQ(save(*odd).value(), file);
}

const std::string json_of_2021 =
    R"({"meta": {"version": "1.0-alpha"}, "nodes": {"uuid": 1, "name": "Old", "type": "Part",
    "textures": [0], "mask_mode": "DodgeMask", "masked_by": [4000000001, 8]}})";

TEST(PuppetFormat, OldTexturesArePremultipliedOnlyOnce) {
    const std::string texture = record(0, png_of_one(straight)), tagged = "TEX_SECT" + u32(1) + texture;
    for (const std::string& file : {head(json_of_2021) + texture, head(json_of_2021) + tagged}) {
        EXPECT_EQ(first_texel(Opened(file)), premultiplied);
        Opened opened(file);
        EXPECT_EQ(save(*opened).value(), file);
        opened->add<Part>(opened->root());
        const std::string newer = save(*opened).value();
        EXPECT_THAT(newer, AllOf(HasSubstr("v0.8.6"), HasSubstr("TEX_SECT")));
        EXPECT_EQ(first_texel(Opened(newer)), premultiplied);
    }
    const std::string with_blend_modes = replaced(json_of_2021, "\"textures", R"("blend_mode": "Normal", "textures)");
    EXPECT_EQ(first_texel(Opened(head(with_blend_modes) + tagged)), straight);
}

TEST(PuppetFormat, BareJsonFindsItsTexturesBesideIt) {
    const std::string json = replaced(json_of_2021, "[0]", R"(["art/a.png", "gone.png", "art/a.png"])");
    Opened opened(json, {{"folder/art/a.png", png_of_one(straight)}});
    EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("'gone.png'")));
    Opened packed(save(*opened).value());
    EXPECT_THAT(packed.node<Part>("Old").textures, ElementsAre(0, 1, 0));
    EXPECT_EQ(first_texel(std::move(opened)), premultiplied);
    EXPECT_EQ(first_texel(std::move(packed)), premultiplied);
}

TEST(PuppetFormat, BareJsonTakesAnSvgAndSavesItsPixels) {
    Opened opened(replaced(json_of_2021, "[0]", R"(["a.svg"])"),
                  {{"folder/a.svg", "<svg width='1' height='1'><rect width='1' height='1' fill='#F00'/></svg>"}});
    EXPECT_THAT(opened.warnings, IsEmpty());
    Opened packed(save(*opened).value());
    EXPECT_EQ(first_texel(std::move(packed)), (Pixel{255, 0, 0, 255}));
}

TEST(PuppetFormat, MaskedByIsReadAndCanBeChanged) {
    const auto masks_of = [](Opened& opened) {
        std::string text;
        for (const MaskBinding& mask : opened.node<Part>("Old").masks)
            text += formatted("{}{}", mask.dodges ? '-' : '+', mask.source);
        return text;
    };
    Opened opened(head(json_of_2021) + record(0, png_of_one(straight)));
    EXPECT_EQ(masks_of(opened), "-4000000001-8");
    opened.node<Part>("Old").masks[0].dodges = false;
    Opened again(save(*opened).value());
    EXPECT_EQ(masks_of(again), "+4000000001-8");
}

TEST(PuppetFormat, ParameterFoldersAreFlattenedAndPutBack) {
    const std::string json = R"({"nodes": {"uuid": 1}, "param": [{"uuid": 2, "name": "A"},
        {"groupUUID": 9, "name": "Eyes", "children": [{"uuid": 3, "name": "B"}, {"uuid": 4, "name": "C"}]},
        {"groupUUID": 8, "children": null}, {"uuid": 5, "name": "D"}]})";
    Opened opened(json);
    ASSERT_EQ(opened->parameters.size(), 4);
    opened->parameters[2].name = "E";
    opened->parameters.erase(opened->parameters.begin() + 1);
    EXPECT_EQ(json_value(json_in(save(*opened).value())),
              json_value(replaced(replaced(json, R"({"uuid": 3, "name": "B"},)", ""), "\"C\"", "\"E\"")));
    opened->add_parameter("F");
    EXPECT_EQ(Opened(save(*opened).value())->parameters.at(3).name, "F");
}

TEST(PuppetFormat, GuidsAndNumberedWordsOfFormat09Play) {
    Opened opened(R"({"nodes": {"guid": "aa-01", "name": "Top", "type": "Part", "blend_mode": 17,
        "mesh": {"verts": [[1, 2]], "uvs": [[0, 0]]}, "masks": [{"source": "aa-01", "mode": 1}]},
        "param": [{"guid": "bb-02", "merge_mode": 3, "bindings": [
            {"node": "aa-01", "param_name": "zSort", "values": [[0], [1]], "interpolate_mode": 4}]}],
        "animations": {"A": {"lanes": [{"guid": "bb-02", "target": 0}]}}})");
    Parameter& parameter = opened->parameters.at(0);
    const Part& top = opened.node<Part>("Top");
    EXPECT_EQ(top.blend, draw::PuppetBlend::clip_to_lower);
    EXPECT_EQ(top.masks.at(0).source, top.uuid);
    EXPECT_EQ(parameter.merge, Merge::forced);
    EXPECT_EQ(parameter.bindings.at(0).interpolation, Interpolation::cubic);
    EXPECT_EQ(opened->animations.at(0).lanes.at(0).parameter, parameter.uuid);
    parameter.bindings.push_back({.node = top.uuid, .channel = Channel::opacity, .values = {0, 1}});
    EXPECT_THAT(save(*opened).value(), HasSubstr(R"({"node":"aa-01","param_name":"opacity")"));
}

TEST(PuppetFormat, ErrorsInTheJsonNameTheFileAndThePlace) {
    const std::vector<std::array<std::string, 3>> cases{
        {R"("Part")", R"("Drawable")", "node 'Face': the type Drawable is abstract"},
        {R"("uuid": 4,)", R"("uuid": 3,)", "SimplePhysics 'Hair' (3): its UUID repeats that of Mask"},
        {R"("uuid": 4,)", "", "'Hair' (4294967295): it has no UUID"},
        {R"("uuid": 4,)", R"("uuid": -4,)", "node 'Hair': 'uuid' has -4"},
        {"[0, 1, 2]", "[0, 1, 3]", "Part 'Face' (4000000001): index 3 is outside"},
        {"[0, 1, 2]", "[0, 1, 65538]", "'indices' has 65538"},
        {"[0, 1, 2]", "[0, 1]", "three for each triangle"},
        {"8, 0, 0, 8]", "8, 0, 0]", "'verts' has an x with no y"},
        {"8, 0, 0, 8]", "8, 0, 0, 1e39]", "'verts' must hold only finite numbers"},
        {"1, 0, 0, 1]", "1, 0]", "2 uvs for 3 vertices"},
        {"0.75", R"("inf")", "'opacity' needs a finite number"},
        {"0.75", "1e39", "'opacity' is too large"},
        {"[0, 4294967295]", "[2]", "no texture slot 2"},
        {"[0, 4294967295]", R"(["a.png"])", "'textures' needs slots"},
        {"[[0, 2], null]", "[[0, 3], null]", "PathDeform 'Path' (5): vertex 3 is outside the mesh of Part 'Face'"},
        {"[[0, 2], null]", "[[0, 2]]", "1 lists of vertices for 2 joints"},
        {"[[0, 0.5, 1], [0]]", "[[0, 1, 1], [0]]", "parameter 'Turn': its x axis"},
        {"[[0, 0.5, 1], [0]]", "[[0, 0.5, 1]]", "'axis_points' needs two lists"},
        {"[[0.25], [0.5], [1]]", "[[0.25, 0.5, 1]]", "'Turn': the binding to node 4000000001: the grid 'values'"},
        {"[[true], [false], [true]]", "[[true]]", "the grid 'isSet'"},
        {", [5, 6]]]", "]]", "the cells of 'values' differ"},
        {"[[null], [null], [null]]", "[[[[1, 1]]], [[[1, 1]]], [[[1, 1]]]]", "(3): a deform cell has 1 offsets for 0"},
        {"[[null], [null], [null]]", "[[1], [1], [1]]", "a deform cell needs"},
        {R"("target": 0)", R"("target": 2)", "animation 'Nod': lane 0: its axis is 2"},
        {R"("timestep": 0.1)", R"("timestep": 0)", "animation 'Nod': its timestep"},
        {R"("axis": 0)", R"("axis": -1)", "automation 'Sway': an axis is -1"},
        {R"("children": null)", R"("children": [1])", "'children' must be a list of objects"},
        {R"("nodes")", R"("nods")", "it has no 'nodes'"},
        {R"("wind": 3)", R"("wind": [tru])", "the JSON is damaged in 'wind': a value is mistyped"},
        {R"("wind": 3})", R"("wind": 3)", "the JSON is cut short or damaged"},
    };
    for (const auto& [from, to, message] : cases)
        EXPECT_THAT(error_of(Opened(sample_with(from, to)).result), AllOf(HasSubstr("p.inp: "), HasSubstr(message)));
}

TEST(PuppetFormat, ErrorsInTheContainerNameTheFileAndTheSection) {
    const std::string textures = head(sample_json) + "TEX_SECT";
    std::string huge = png_of_one(straight), deep;
    huge = record(0, huge.replace(16, 8, u32(16'384) + u32(16'384)));
    for (int i = 0; i < 50'000; ++i) deep += R"({"a":)";
    const std::vector<std::array<std::string, 2>> cases{
        {"", "not an Inochi2D puppet"},
        {"TRNSRTS2....", "TRNSRTS2"},
        {"version https://git-lfs.github.com/spec/v1", "Git LFS"},
        {sample().replace(8, 4, u32(0x7FFF'FFFF)), "the JSON section runs past the end"},
        {head(sample_json), "ends before TEX_SECT"},
        {textures + u32(0xFFFF'FFFF), "over the limit of 65,536"},
        {textures + u32(1) + u32(0xFFFF'FFFF) + "x", "texture 0 of TEX_SECT runs past the end"},
        {textures + u32(1) + record(9, "x"), "texture 0: encoding 9"},
        {textures + u32(1) + record(1, "x"), "texture 0: this is not a PNG or TGA"},
        {textures + u32(1) + record(0, png_of_one(straight).substr(0, 40)), "texture 0: the PNG image is damaged"},
        {textures + u32(3) + huge + huge + huge, "texture 2: the textures are over the limit"},
        {sample().substr(0, sample().size() - 1), "entry 0 of EXT_SECT runs past the end"},
        {deep + "1" + std::string(50'000, '}'), "limit of 256"},
    };
    for (const auto& [file, message] : cases)
        EXPECT_THAT(error_of(Opened(file).result), AllOf(HasSubstr("p.inp: "), HasSubstr(message)));
}

TEST(PuppetFormat, ACutFileLoadsOnlyIfJustTheOptionalSectionIsGone) {
    const std::string file = sample();
    for (std::size_t size = 0; size < file.size(); ++size)
        EXPECT_EQ(Opened(file.substr(0, size)).result.has_value(), size == file.find("EXT_SECT")) << size;
}

TEST(PuppetFormat, ADamagedFileIsRefusedOrCanBeChangedAndSaved) {
    const std::string whole = sample();
    constexpr std::string_view likely = "0123456789-e.,:\"[]{} n";
    Random random{9};
    int loaded = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string file = whole;
        for (auto left = random.between(1, 2); left > 0; --left)
            file[random.next() % file.size()] =
                trial % 4 == 0 ? static_cast<char>(random.next()) : likely[random.next() % likely.size()];
        Opened opened(file);
        if (!opened.result) {
            ASSERT_THAT(error_of(opened.result), HasSubstr("p.inp: "));
            continue;
        }
        ++loaded;
        for (const Node* node : opened->nodes()) opened->find(node->uuid)->zsort += 1;
        const std::string saved = save(*opened).value();
        ASSERT_EQ(error_of(parse_json(json_in(saved))), "") << json_in(file);
        ASSERT_EQ(report_json(*Opened(saved)), report_json(*opened)) << json_in(file);
    }
    EXPECT_GT(loaded, 100);
}

}  // namespace
}  // namespace osier::puppet::format_test
