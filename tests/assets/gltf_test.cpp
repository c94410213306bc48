#include "support/gltf.hpp"

#include "osier/assets/assets.hpp"
#include "support/matchers.hpp"

namespace osier::testing {
namespace {

struct Import {
    explicit Import(std::string bytes, std::map<std::string, std::string> others = {}) {
        others["models/m.gltf"] = std::move(bytes);
        assets.files().mount("res", memory_mount(std::move(others)));
        model = assets.load<Model>("res://models/m.gltf");
    }
    const Surface& surface(std::size_t index = 0) const { return model.value()->meshes.at(0).surfaces.at(index); }

    Assets assets;
    Result<Handle<Model>> model;
};

constexpr std::string_view positions_only = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])";

TEST(Gltf, ReadsStridedNormalisedAndSparseAccessors) {
    Gltf file;
    file.view<float>({1, 2, 3, 99, 4, 5, 6, 99, 7, 8, 9}, R"(,"byteStride":16)");
    file.view<std::uint8_t>({1});
    file.view<float>({-4, -5, -6});
    const std::string sparse =
        R"("componentType":5126,"type":"VEC3","count":3,"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":2}}})";
    file.accessor(R"({"bufferView":0,)" + sparse);
    file.accessor("{" + sparse);
    file.add<std::uint8_t>(3, {255, 0, 51, 0, 0, 0, 0, 0, 0}, R"(,"normalized":true)");
    file.add<std::int16_t>(2, {-32768, 32767, 0, 0, 0, 0}, R"(,"normalized":true)");
    file.add<std::uint16_t>(2, {7, 8, 0, 0, 0, 0});
    const Import read(file.glb(
        R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 2, "TEXCOORD_0": 3, "TEXCOORD_1": 4}, "targets": [{"POSITION": 1}]}]}])"));
    const Surface& surface = read.surface();
    EXPECT_EQ(surface.vertices[1].position, (Vec3{-4, -5, -6}));
    EXPECT_EQ(surface.vertices[2].position, (Vec3{7, 8, 9}));
    EXPECT_EQ(surface.vertices[0].color, (Color{1, 0, 0.2f, 1}));
    EXPECT_EQ(surface.vertices[0].uv0, (Vec2{-1, 1}));
    EXPECT_EQ(surface.vertices[0].uv1, (Vec2{7, 8}));
    EXPECT_EQ(surface.deformed(0, std::array{0.5f}, {}), (Vec3{1, 2, 3}));
    EXPECT_EQ(surface.deformed(1, std::array{0.5f}, {}), (Vec3{-6, -7.5f, -9}));
}

TEST(Gltf, FindsBuffersInDataUrisAndEscapedNames) {
    Gltf file;
    file.add(3, {1, 2, 3});
    EXPECT_EQ(Import(file.json(positions_only, "data:application/octet-stream;base64,AACAPwAAAEAAAEBA"))
                  .surface()
                  .vertices[0]
                  .position,
              (Vec3{1, 2, 3}));
    EXPECT_EQ(Import("\xEF\xBB\xBF" + file.json(positions_only, "../my%20%D1%8F.bin"), {{"my я.bin", file.binary}})
                  .surface()
                  .vertices[0]
                  .position,
              (Vec3{1, 2, 3}));
    EXPECT_THAT(error_of(Import(file.json(positions_only, "../../out.bin")).model), HasSubstr("may not leave"));
    EXPECT_THAT(error_of(Import(file.json(positions_only, "gone.bin")).model),
                AllOf(HasSubstr("m.gltf"), HasSubstr("gone.bin")));
}

TEST(Gltf, TurnsEveryModeIntoLists) {
    Gltf file;
    file.add(3, std::vector<float>(12));
    const auto indices = [&](int mode) {
        return Import(file.glb(formatted(
                          R"("meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": {}}}]}}])", mode)))
            .surface()
            .indices;
    };
    EXPECT_THAT(indices(0), ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(indices(2), ElementsAre(0, 1, 1, 2, 2, 3, 3, 0));
    EXPECT_THAT(indices(3), ElementsAre(0, 1, 1, 2, 2, 3));
    EXPECT_THAT(indices(4), ElementsAre(0, 1, 2));
    EXPECT_THAT(indices(5), ElementsAre(0, 1, 2, 1, 3, 2));
    EXPECT_THAT(indices(6), ElementsAre(1, 2, 0, 2, 3, 0));
}

TEST(Gltf, UsesEverySetOfInfluences) {
    Gltf file;
    file.add(3, {0, 0, 0});
    file.add<std::uint8_t>(4, {0, 0, 0, 0});
    file.add<std::uint8_t>(4, {1, 0, 0, 0});
    file.add(4, {2, 0, 0, 0});
    const Import read(file.glb(
        R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "JOINTS_1": 2, "WEIGHTS_0": 3, "WEIGHTS_1": 3}}]}])"));
    EXPECT_THAT(read.surface().deformed(0, {}, std::array{Affine3{}, Transform3D{{8, 0, 0}}.matrix()}), IsAt(4, 0, 0));
}

TEST(Gltf, SamplesStepAndCubicKeysAndReadsMatrices) {
    Gltf file;
    file.add(1, {1, 3});
    file.add(3, {9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 8, 9, 9, 9});  // In-tangent, value and out-tangent, twice.
    file.add(3, {1, 1, 1, 2, 2, 2});
    const Import read(file.glb(R"("nodes": [{"matrix": [0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 5, 6, 7, 1]}],
        "animations": [{"samplers": [{"input": 0, "output": 1, "interpolation": "CUBICSPLINE"}, {"input": 0, "output": 2, "interpolation": "STEP"}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}, {"sampler": 1, "target": {"node": 0, "path": "scale"}}]}])"));
    const Clip& clip = read.model.value()->clips.at(0);
    EXPECT_EQ(clip.end, 3);
    EXPECT_THAT(clip.channels[0].curve.sample(2).xyz(), IsAt(1, -1, 4));
    EXPECT_THAT(clip.channels[0].curve.sample(0).xyz(), IsAt(0, 0, 0));
    EXPECT_THAT(clip.channels[1].curve.sample(2.99).xyz(), IsAt(1, 1, 1));
    EXPECT_THAT(clip.channels[1].curve.sample(3).xyz(), IsAt(2, 2, 2));
    EXPECT_THAT(read.model.value()->nodes[0].transform.matrix().point({1, 0, 1}), IsAt(5, 8, 9));
}

TEST(Gltf, ReadsTexturesAndStandsInForABrokenOne) {
    Import read(
        Gltf().glb(
            R"("images": [{"uri": "a.png"}, {"uri": "gone.png"}], "samplers": [{"wrapS": 33071, "magFilter": 9728, "minFilter": 9729}],
        "textures": [{"source": 0, "sampler": 0}, {"source": 1}],
        "materials": [{"emissiveFactor": [1, 0, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 5}},
        "normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "texCoord": 1}}}}])"),
        {{"models/a.png", encode_png({{1, 1}, {{1, 2, 3, 4}}}).value()}});
    const Material& material = *read.model.value()->materials.at(0);
    const TextureUse& use = material.maps[Material::normal_map];
    EXPECT_EQ(material.emissive, (Vec3{5, 0, 0}));
    EXPECT_EQ(use.texture.image, read.assets.load<Image>("res://models/a.png").value());
    EXPECT_EQ(use.texture.sampler, (Sampler{.wrap_u = Sampler::Wrap::clamp, .smooth_near = false, .mipmaps = false}));
    EXPECT_EQ(std::pair(use.uv_set, use.offset.x), std::pair(1, 0.5f));
    EXPECT_EQ(read.assets.load<Image>("res://models/m.gltf:tex[1]").value()->pixels, placeholder_image().pixels);
    EXPECT_THAT(read.assets.diagnostics().all().at(0).message, HasSubstr("gone.png"));
}

TEST(Gltf, RefusesWithTheFileAndTheCause) {
    Gltf file;
    file.add(3, {0, 0, 0});
    file.add<std::uint8_t>(1, {0, 0, 5});
    file.accessor(R"({"bufferView":0,"componentType":5126,"type":"VEC3","count":2000000000})");
    file.accessor(R"({"componentType":5126,"type":"VEC3","count":2000000000})");
    file.add(3, {0, NAN, 0});
    const auto mesh = [&](std::string_view primitive) {
        return file.glb(formatted(R"("meshes": [{{"primitives": [{{{}}}]}}])", primitive));
    };
    for (const auto& [bytes, cause] : std::map<std::string, std::string>{
             {"", "empty"},
             {"hello", "neither"},
             {rigged_model().substr(0, 300), "cut short"},
             {R"({"asset": {"version": "2.0")", "JSON"},
             {R"({"asset": {"version": "1.0"}})", "glTF 1.0"},
             {file.glb(R"("extensionsRequired": ["KHR_draco_mesh_compression"])"), "KHR_draco_mesh_compression"},
             {file.glb(R"("nodes": [{"mesh": 3}])"), "nodes[0].mesh is 3, which is out of range"},
             {file.glb(R"("nodes": [{"children": [1]}, {"children": [0]}])"), "cycle"},
             {file.glb(R"("nodes": [{"scale": "big"}])"), "nodes[0].scale should be a list"},
             {mesh(R"("attributes": {"POSITION": 0}, "indices": 1)"), "index 5, which is out of range"},
             {mesh(R"("attributes": {"POSITION": 2})"), "past the end"},
             {mesh(R"("attributes": {"POSITION": 3})"), "2 GiB"},
             {mesh(R"("attributes": {"POSITION": 4})"), "holds nan"}})
        EXPECT_THAT(error_of(Import(bytes).model), AllOf(HasSubstr("m.gltf: "), HasSubstr(cause)));
}

TEST(Gltf, SelectorsTakeIndicesOrNamesAndShareOneModel) {
    Import read(rigged_model());
    Assets& assets = read.assets;
    auto gem = assets.load<Mesh>("res://models/m.gltf:mesh[Gem]").value();
    const std::weak_ptr<const Model> model = read.model->shared();
    read.model = {};
    EXPECT_EQ(gem, assets.load<Mesh>("models/m.gltf:mesh[1]").value());
    EXPECT_EQ(assets.load<Mesh>("res://models/m.gltf").value()->name, "Square");
    EXPECT_EQ(assets.load<Material>("res://models/m.gltf:material[Green]").value(), gem->surfaces[0].material);
    EXPECT_EQ(assets.load<Clip>("res://models/m.gltf:anim[1]").value()->name, "Swell");
    EXPECT_EQ(assets.load<Skeleton>("res://models/m.gltf:skeleton[Pair]").value()->find("node_1"), 1);
    EXPECT_THAT(error_of(assets.load<Clip>("res://models/m.gltf:anim[Bnd]")), HasSubstr("did you mean 'Bend'"));
    EXPECT_THAT(error_of(assets.load<Mesh>("res://models/m.gltf:mesh[2]")), HasSubstr("no mesh[2] among its 2"));
    EXPECT_FALSE(model.expired());
    gem = {};
    EXPECT_TRUE(model.expired());
}

}  // namespace
}  // namespace osier::testing
