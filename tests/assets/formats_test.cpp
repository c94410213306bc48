#include <turbojpeg.h>
#include <webp/encode.h>

#include "osier/assets/codec.hpp"
#include "support/matchers.hpp"

namespace osier::testing {
namespace {

struct Loader {
    template <class T>
    Result<Handle<T>> load(std::string text) {
        assets.files().mount("res", memory_mount({{std::to_string(++count), std::move(text)}}));
        return assets.load<T>(std::to_string(count));
    }
    std::vector<std::string> problems() {
        std::vector<std::string> lines;
        for (const Diagnostic& each : assets.diagnostics().all())
            lines.push_back(formatted("{}: {}", each.where.line, each.message));
        return lines;
    }

    Assets assets;
    int count = 0;
};

TEST(Images, ReadsFourFormatsAndRefusesThemCutShort) {
    const Pixel orange{240, 120, 0, 255};
    const Image image{{16, 8}, std::vector(128, orange)};
    unsigned char *jpeg = nullptr, *webp = nullptr;
    std::size_t jpeg_size = 0;
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    tj3Compress8(encoder, image.pixels[0].data(), 16, 0, 8, TJPF_RGBA, &jpeg, &jpeg_size);
    const std::size_t webp_size = WebPEncodeLosslessRGBA(image.pixels[0].data(), 16, 8, 64, &webp);

    for (const std::string& bytes :
         {encode_png(image).value(), std::string(jpeg, jpeg + jpeg_size), std::string(webp, webp + webp_size),
          std::string("\xEF\xBB\xBF<svg width='16' height='8'><rect width='16' height='8' fill='#f07800'/></svg>")}) {
        const Image read = decode_image(bytes).value();
        EXPECT_EQ(read.size, image.size);
        for (std::size_t channel = 0; channel < 4; ++channel) EXPECT_NEAR(read.at(5, 5)[channel], orange[channel], 2);
        EXPECT_THAT(error_of(decode_image(bytes.substr(0, bytes.size() * 2 / 3))), HasSubstr("damaged"));
    }
    EXPECT_EQ(error_of(decode_image(std::string(jpeg, jpeg + jpeg_size).insert(jpeg_size - 2, 16, '\0'))), "");
    tj3Free(jpeg);
    tj3Destroy(encoder);
    WebPFree(webp);
    EXPECT_THAT(error_of(decode_image("<svg width='60000' height='9'/>")), HasSubstr("16,384"));
    EXPECT_THAT(error_of(decode_image("")), HasSubstr("empty"));
}

TEST(Images, AnSvgThatWouldNeverFinishIsRefused) {
    const auto problem = [](const std::string& body) {
        return error_of(decode_image("<svg width='4' height='4'>" + body + "</svg>"));
    };
    std::string deep, fanned = "<rect id='g0' width='1' height='1'/>";
    for (int i = 0; i < 30'000; ++i) deep += "<g>";
    for (int i = 0; i < 40; ++i)
        fanned += formatted("<g id='g{0}'><use href='#g{1}'/><use xlink:href = \"#g{1}\"/></g>", i + 1, i);
    EXPECT_THAT(problem(deep), HasSubstr("128 deep"));
    EXPECT_THAT(problem(fanned), HasSubstr("1,000,000"));
    EXPECT_THAT(problem("<path d='M0 0L1e7 1e7' style='stroke:red;stroke-dasharray:.001'/>"), HasSubstr("dashes"));
    EXPECT_EQ(
        problem("<!-- <g> --><g id='a'><path d='M0 0L4 4' stroke='red' stroke-dasharray='0 1'/></g><use href='#a'/>"),
        "");
}

TEST(Images, MipLevelsAverageLightAndIgnoreWhatIsClear) {
    const Image stripes{{2, 1}, {{0, 0, 0, 255}, {255, 255, 255, 255}}}, edge{{2, 1}, {{0, 0, 0, 0}, {255, 0, 0, 255}}};
    EXPECT_EQ(half_size(stripes, ColorSpace::srgb).pixels[0][0], 188);
    EXPECT_EQ(half_size(stripes, ColorSpace::linear).pixels[0][0], 128);
    EXPECT_EQ(half_size(edge, ColorSpace::srgb).pixels[0], (Pixel{255, 0, 0, 128}));
}

TEST(BuiltinMeshes, HaveTheirSizesAndFaceOutward) {
    const std::map<std::string_view, Bounds> boxes{
        {"__cube__", {{-.5, -.5, -.5}, {.5, .5, .5}}},      {"__quad__", {{-.5, -.5, 0}, {.5, .5, 0}}},
        {"__plane__", {{-.5, 0, -.5}, {.5, 0, .5}}},        {"__sphere__", {{-.5, -.5, -.5}, {.5, .5, .5}}},
        {"__cylinder__", {{-.5, -.5, -.5}, {.5, .5, .5}}},  {"__cone__", {{-.5, -.5, -.5}, {.5, .6, .5}}},
        {"__capsule__", {{-.5, -.75, -.5}, {.5, .75, .5}}}, {"__sq_pyr__", {{-.5, -.5, -.5}, {.5, .65, .5}}},
        {"__tri_pyr__", {{-.5, -.5, -.6}, {.5, .6, .5}}},   {"__tri_prism__", {{-.5, -.5, -.4}, {.5, .5, .4}}}};
    ASSERT_EQ(builtin_mesh_names().size(), boxes.size());
    Assets assets;
    for (const auto& [name, box] : boxes) {
        SCOPED_TRACE(name);
        const Handle<Mesh> mesh = assets.load<Mesh>(name).value();
        EXPECT_THAT(mesh->bounds.low, IsWithin(box.low, 1e-5f));
        EXPECT_THAT(mesh->bounds.high, IsWithin(box.high, 1e-5f));
        const Surface& surface = mesh->surfaces.at(0);
        Vec3 area;
        for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
            const Vertex &a = surface.vertices[surface.indices[i]], &b = surface.vertices[surface.indices[i + 1]],
                         &c = surface.vertices[surface.indices[i + 2]];
            const Vec3 face = cross(b.position - a.position, c.position - a.position);
            ASSERT_GT(dot(normalize(face), a.normal), 0.9f);
            ASSERT_GE(dot(face, a.position), 0);
            area = area + face * 0.5f;
        }
        EXPECT_THAT(area, IsAt(0, name == "__plane__", name == "__quad__"));  // A closed surface sums to nothing.
    }
    EXPECT_THAT(error_of(assets.load<Mesh>("__cub__")), HasSubstr("did you mean '__cube__'"));
}

TEST(Materials, ReadEitherSpellingAndWarnOfTheRest) {
    Loader loader;
    const auto material =
        loader
            .load<Material>(
                "pbrMetallicRoughness = { baseColorFactor = (0.5, 0, 0, 0.5) metallicFactor = 1 }\n"
                "alpha_mode = \"blend\" emissive_factor = (4, 2, 0) normal_texture = 2\nroughnes = 1\ndouble_sided = 3")
            .value();
    EXPECT_NEAR(material->base_color.r, 0.214, 1e-3);
    EXPECT_EQ(std::tuple(material->base_color.a, material->metallic, material->alpha_mode),
              std::tuple(0.5f, 1.0f, AlphaMode::blend));
    EXPECT_THAT(material->emissive, IsAt(4, 0.856f, 0));
    EXPECT_EQ(material->maps[Material::normal_map].mesh_texture, 2);
    EXPECT_THAT(loader.problems(), ElementsAre("4: 'double_sided' takes true or false, not 3",
                                               "3: a material has no key 'roughnes'; did you mean 'roughness'?"));
    EXPECT_EQ(loader.load<Material>("{ type = \"unlit\" }").value()->base_color, Color{});
    EXPECT_FALSE(loader.load<Material>("{ color = (1, 0"));
}

TEST(Panim, OrdersKeysAndKeepsEachChannelsSettings) {
    Loader loader;
    const auto clip = loader
                          .load<Clip>(R"(@lift = (0, 4, 0)
        [ANIMATION]
        name = hop-2
        version = 1.2.3
        fps = 2
        default_ease = "Ease-Out"
        [/animation]
        [Objects]
        @Frog = Skeleton3D
        [/Objects]
        [Frame4]
        @Frog { position = (9, 9, 9) position = @lift bone['Left leg'].rotation_deg = (0, 90, 0) }
        [/Frame4]
        [Frame0]
        @Frog {
            position.ease = ease-in out
            position = (0, 0, 0)
            position.interp = step
            bone[rig:Left leg.001].scale = (1, 1, 1)
            scale = (1, 1, 1) // after the control, but another channel
        }
        [/Frame]
        [Frame7]
        [/Frame7])")
                          .value();
    EXPECT_EQ(std::pair(clip->end, clip->cycle), std::pair(3.5, 4.0));
    ASSERT_EQ(clip->tracks.size(), 4);
    EXPECT_EQ(std::pair(Value(clip->name), clip->tracks[2].bone), std::pair(Value("hop-2"), Value("rig:Left leg.001")));
    EXPECT_THAT(clip->tracks[0].times, ElementsAre(0, 2));
    EXPECT_EQ(clip->tracks[0].values[1], Value(Vec3{0, 4, 0}));
    EXPECT_THAT(clip->tracks[0].segments, ElementsAre(Segment::ease_in_out, Segment::step));
    EXPECT_EQ(std::pair(clip->tracks[1].bone, clip->tracks[1].field),
              std::pair(Value("Left leg"), std::string("rotation")));
    EXPECT_THAT(clip->tracks[3].segments, ElementsAre(Segment::ease_out));
}

TEST(Panim, ReportsEveryBadLine) {
    Loader loader;
    EXPECT_FALSE(loader.load<Clip>(
        "[Animation]\nfps = 0\n[/Animation]\n[Objects]\nFrog = Node3D\n[/Objects]\n[Frame0]\n@Frg { scale = @big }\n"
        "@Frog {\nscale.ease = ease_inn\nbone[0].colour = 1\n}\nset_var = { name = a }\n[/Frame0]\nstray\n[Frame1]"));
    EXPECT_THAT(loader.problems(),
                ElementsAre(HasSubstr("2: 'fps'"), HasSubstr("did you mean 'Frog'"),
                            HasSubstr("8: there is no variable"), HasSubstr("did you mean 'ease_in'"),
                            HasSubstr("11: a bone has no field"), HasSubstr("13: expected"),
                            HasSubstr("15: expected a section"), HasSubstr("16: [Frame1] is never closed")));
    EXPECT_FALSE(loader.load<Clip>(""));
}

TEST(Pskel, RefusesUnknownKeysAndCycles) {
    Loader loader;
    EXPECT_FALSE(
        loader.load<Skeleton>("[bone A]\nparent = 1\nrest_poss = (0, 0, 0)\n[/bone]\n[bone B]\nparent = 0\n[/bone]"));
    EXPECT_THAT(loader.problems(),
                ElementsAre(HasSubstr("did you mean 'rest_pos'"), HasSubstr("cycle"), HasSubstr("cycle")));
    EXPECT_FALSE(loader.load<Skeleton>("[bone A]\n= 1\n[/bone]"));
}

}  // namespace
}  // namespace osier::testing
