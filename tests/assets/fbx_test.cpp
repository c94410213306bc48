#include "support/fbx.hpp"

#include <random>

#include "assets/project.hpp"

namespace osier::testing {
namespace {

struct Imported : Project {
    explicit Imported(std::string bytes, std::map<std::string, std::string> others = {})
        : Project((others.emplace("art/a.fbx", std::move(bytes)), others)), result(assets.load<Model>("art/a.fbx")) {}
    explicit Imported(const Fbx& file) : Imported(file.binary()) {}

    const Model* operator->() const { return result.value().get(); }

    /// Each node's matrix at rest, or at a time in a clip.
    [[nodiscard]] std::vector<Affine3> pose(int clip = -1, double time = 0) const {
        std::vector<ModelNode> nodes = (*this)->nodes;
        if (clip >= 0)
            for (const Channel& channel : (*this)->clips.at(static_cast<std::size_t>(clip)).channels)
                set_property(nodes[static_cast<std::size_t>(channel.source_node)].transform, channel.property,
                             channel.curve.sample(time));
        std::vector<Affine3> world(nodes.size());
        for (const std::uint32_t index : (*this)->scene) {
            const int parent = nodes[index].parent;
            world[index] =
                (parent < 0 ? Affine3{} : world[static_cast<std::size_t>(parent)]) * nodes[index].transform.matrix();
        }
        return world;
    }

    /// The box around the first mesh, as the first skin poses it.
    [[nodiscard]] Bounds skinned(int clip, double time) const {
        const std::vector<Affine3> world = pose(clip, time);
        std::vector<Affine3> palette;
        for (const auto& [bone, bind] : std::views::zip((*this)->skins[0].bones, (*this)->skins[0].inverse_bind))
            palette.push_back(world[bone] * bind);
        const Surface& surface = (*this)->meshes[0].surfaces[0];
        Bounds bounds;
        for (std::size_t i = 0; i < surface.vertices.size(); ++i) bounds.include(surface.deformed(i, {}, palette));
        return bounds;
    }

    Result<Handle<Model>> result;
};

TEST(FbxFiles, ASkinPlaysAlikeFromTextAndBothBinaryLayouts) {
    Fbx wide = rigged_fbx();
    wide.version = 7700;
    for (const std::string& bytes : {rigged_fbx().ascii(), rigged_fbx().binary(), wide.binary()}) {
        Imported model(bytes);
        ASSERT_EQ(error_of(model.result), "");
        EXPECT_THAT(model.problems(), IsEmpty());
        EXPECT_THAT(model->nodes | std::views::transform(&ModelNode::name) | std::ranges::to<std::vector>(),
                    ElementsAre("Root", "Tip", "Socket", "Body"));
        EXPECT_THAT(model->skins.at(0).bones, ElementsAre(0, 1, 2));
        EXPECT_EQ(model->meshes.at(0).surfaces.at(0).vertices.size(), 4);
        EXPECT_THAT(model.pose()[2], IsWithin(Transform3D{.position = {0, 1.5f, 0}}.matrix(), 1e-5f));

        const Clip& bend = *model.assets.load<Clip>("art/a.fbx:anim[Bend]").value();
        EXPECT_EQ(&bend, &model->clips.at(0));
        EXPECT_NEAR(bend.end, 1, 1e-9);
        EXPECT_EQ(bend.channels.at(0).curve.times.size(), 61);
        EXPECT_THAT(model.skinned(0, 0.5).high, IsAt(1.5f, 1, 0));
        EXPECT_THAT(model.skinned(1, 1).low, IsAt(-1, 0, 0));
    }
}

TEST(FbxFiles, TextIsReadAsExportersWriteIt) {
    Imported model("\xEF\xBB\xBF; FBX 7.3.0\r\nFBXHeaderExtension:  {\r\n\tFBXVersion: 7300\r\n}\r\n" + std::string(R"(
        Definitions:  { ObjectType: "Model" { PropertyTemplate: "FbxNode" { Properties70:  {
            P: "Lcl Scaling", "Lcl Scaling", "", "A",2,2,2
        } } } }
        Objects:  {
            Model: 7, "Model::rig:Prop; one", "Mesh" {
                Shading: T
                Culling: "CullingOff"
            }
            Geometry: -8, "Geometry::", "Mesh" {
                Vertices: *9 {
                    a: 0,0,0,1e2,0,0, ; A comment.
                    0,100.0
                    ,0
                }
                PolygonVertexIndex: *3 { a: 0,1,-3 }
            }
        }
        Connections:  {
            C: "OO",7,0
            C: "OO",-8,7
        })"));
    ASSERT_EQ(error_of(model.result), "");
    EXPECT_EQ(model->meshes.at(0).name, "rig:Prop; one");
    EXPECT_THAT(model->meshes[0].bounds.mapped(model.pose()[0]).high, IsAt(2, 2, 0));
}

TEST(FbxFiles, UnitsAndAxesAreBakedIntoEverything) {
    Fbx file = rigged_fbx();
    file.settings = {{"UpAxis", {2}}, {"FrontAxis", {1}}, {"FrontAxisSign", {-1}}, {"UnitScaleFactor", {2}}};
    const Imported model(file);
    EXPECT_THAT(model.pose()[2], IsWithin(Transform3D{.position = {0, 0, -3}}.matrix(), 1e-5f));
    EXPECT_THAT(model->meshes[0].bounds.low, IsAt(0, 0, -2));
    EXPECT_THAT(model.skinned(0, 1).high, IsAt(4, 0, 0));
    EXPECT_THAT(model.pose(1, 1)[1].origin(), IsAt(-2, 0, 0));
}

TEST(FbxFiles, LeftHandedAxesKeepFacesOutward) {
    Fbx file = rigged_fbx();
    file.settings = {{"FrontAxisSign", {-1}}};
    const Imported model(file);
    const Surface& surface = model->meshes[0].surfaces[0];
    const auto corner = [&](std::size_t i) { return surface.vertices[surface.indices[i]].position; };
    EXPECT_THAT(normalize(cross(corner(1) - corner(0), corner(2) - corner(0))), IsAt(0, 0, -1));
    EXPECT_THAT(model.pose(1, 1)[1].origin(), IsAt(-1, 0, 0));
}

TEST(FbxFiles, BlendersScaleOfAHundredDoesNotReachTheBones) {
    Fbx file;
    file.creator = "Blender (stable FBX IO)";
    const auto rig =
        file.add("Model", "Armature", "Null", 0, {{"Lcl Translation", {300, 0, 0}}, {"Lcl Scaling", {100, 100, 100}}});
    file.add("Model", "Hand", "LimbNode", rig, {{"Lcl Translation", {0, 2, 0}}});
    EXPECT_THAT(Imported(file).pose()[1], IsWithin(Transform3D{.position = {3, 2, 0}}.matrix(), 1e-5f));
}

TEST(FbxFiles, PivotsAndFixedTurnsFoldIntoOneNode) {
    Fbx file;
    const auto door =
        file.add("Model", "Door", "Mesh", 0, {{"RotationPivot", {100, 0, 0}}, {"GeometricTranslation", {0, 0, 100}}});
    file.square(door);
    file.add("Model", "Knob", "Null", door);
    file.add("Model", "Dial", "Null", 0,
             {{"PreRotation", {0, 0, 90}}, {"Lcl Rotation", {90, 90, 0}}, {"RotationOrder", {3}}});
    file.key(file.take("Open", 0, 1), door, "Lcl Rotation", "Z", {0, 1}, {0, 360});
    const Imported model(file);
    EXPECT_EQ(model->nodes.size(), 3);
    EXPECT_THAT(model->meshes[0].bounds.low, IsAt(0, 0, 1));
    EXPECT_THAT(model.pose(0, 0.25)[1].origin(), IsAt(1, -1, 0));
    // About y, then x, then the fixed turn about z.
    EXPECT_THAT(model.pose()[2].x_axis(), IsAt(-1, 0, 0));
}

TEST(FbxFiles, CurvesKeepTheirTangentsStepsAndKeysBetweenFrames) {
    const auto x_at = [](const Numbers& times, const Numbers& values, double flags, double time) {
        Fbx file;
        file.key(file.take("Move", 0, 2), file.add("Model", "A", "Null", 0), "Lcl Translation", "X", times, values,
                 flags);
        return Imported(file).pose(0, time)[0].origin().x;
    };
    EXPECT_NEAR(x_at({0, 1}, {0, 100}, Fbx::own_slopes, 0.25), 0.15625, 1e-4);
    EXPECT_NEAR(x_at({0, 1, 2}, {0, 100, 200}, Fbx::automatic, 0.5), 0.375, 1e-4);
    EXPECT_NEAR(x_at({0, 1, 2}, {0, 100, 50}, Fbx::automatic, 0.5), 0.5, 1e-4);
    EXPECT_NEAR(x_at({0, 1}, {0, 100}, Fbx::stepped, 0.995), 0, 1e-4);
    EXPECT_NEAR(x_at({0, 1 / 24.0, 2 / 24.0}, {0, 100, 0}, Fbx::linear, 1 / 24.0), 1, 1e-4);
    EXPECT_NEAR(x_at({-1, 3}, {0, 400}, Fbx::linear, 0), 1, 1e-4);
}

TEST(FbxFiles, AParentsScaleIsIgnoredExactlyOrWithAWarning) {
    const auto arm = [](const Numbers& scale) {
        Fbx file;
        const auto upper = file.add("Model", "Upper", "LimbNode", 0, {{"Lcl Scaling", scale}});
        file.add("Model", "Lower", "LimbNode", upper,
                 {{"InheritType", {2}}, {"Lcl Translation", {0, 100, 0}}, {"Lcl Rotation", {0, 0, 45}}});
        return file;
    };
    Imported even(arm({3, 3, 3})), uneven(arm({1, 3, 1}));
    EXPECT_THAT(even.pose()[1], IsWithin(Transform3D{{0, 3, 0}, from_euler_degrees({0, 0, 45})}.matrix(), 1e-5f));
    EXPECT_THAT(even.problems(), IsEmpty());
    EXPECT_THAT(uneven.problems(), ElementsAre(HasSubstr("warning: 'Lower': scale inheritance")));
}

TEST(FbxFiles, ABlendShapePassesThroughItsInBetweens) {
    Fbx file;
    const auto shapes = file.add("Deformer", "", "BlendShape", file.square(file.add("Model", "Face", "Mesh", 0)));
    const auto slider = file.add("Deformer", "Smile", "BlendShapeChannel", shapes, {{"DeformPercent", {10}}},
                                 {{"FullWeights", {Numbers{20, 100}}}});
    for (const double depth : {100, -300})
        file.add("Geometry", "", "Shape", slider, {},
                 {{"Indexes", {Numbers{0}}}, {"Vertices", {Numbers{0, 0, depth}}}});
    file.key(file.take("Smile", 0, 1), slider, "DeformPercent", "DeformPercent", {0, 1}, {0, 100});
    const Imported model(file);
    EXPECT_THAT(model->nodes[0].morph_weights, ElementsAre(0.5f, 0));
    std::array<float, 2> weights{};
    model->clips[0].channels.at(0).curve.sample(0.6, weights);
    const Surface& surface = model->meshes[0].surfaces[0];
    const auto moved = std::ranges::find(surface.vertices, Vec3{}, &Vertex::position) - surface.vertices.begin();
    EXPECT_THAT(surface.deformed(static_cast<std::size_t>(moved), weights, {}), IsAt(0, 0, -1));
}

TEST(FbxFiles, AVertexFollowsItsFourStrongestJointsOrElseItsNode) {
    Fbx file;
    const auto body = file.add("Model", "Body", "Mesh", 0, {{"Lcl Translation", {0, 0, 100}}});
    const auto skin = file.add("Deformer", "", "Skin", file.square(body));
    for (const double weight : {2, 2, 1, 2, 2})
        file.cluster(skin, file.add("Model", "Twin", "LimbNode", 0, {{"Lcl Translation", {0, 0, weight * -100}}}), {0},
                     weight);
    Imported model(file);
    EXPECT_EQ(model->meshes[0].surfaces[0].influence_sets(), 1);
    EXPECT_THAT(model.skinned(-1, 0).low, IsAt(0, 0, -2));
    EXPECT_THAT(model.skinned(-1, 0).high, IsAt(1, 1, 1));
    EXPECT_THAT(model.problems(), ElementsAre(HasSubstr("'Body': a vertex follows only the four strongest")));
}

TEST(FbxFiles, MaterialsHaveEmbeddedExternalAndMissingTextures) {
    const auto png = [](Pixel pixel) { return encode_png({{1, 1}, {pixel}}).value(); };
    Fbx file;
    const auto first = file.add("Model", "First", "Mesh", 0), second = file.add("Model", "Second", "Mesh", 0);
    file.connect(
        file.square(first, {{"LayerElementUV",
                             {},
                             {{"MappingInformationType", {"ByVertice"}}, {"UV", {Numbers{0, 0, 1, 0, 1, 1, 0, 1}}}}}}),
        second);
    file.add("Material", "Glass", "", first,
             {{"DiffuseColor", {1, 0, 0}}, {"DiffuseFactor", {0.5}}, {"Opacity", {0.25}}});
    const auto painted = file.add("Material", "Painted", "", second);
    const auto texture = [&](const std::string& slot, const std::string& path) {
        const auto id = file.add("Texture", slot, "", -1, {{"Scaling", {2, 3, 1}}}, {{"RelativeFilename", {path}}});
        file.connect(id, painted, slot);
        return id;
    };
    file.add("Video", "", "", texture("DiffuseColor", "in.png"), {}, {{"Content", {png({1, 2, 3, 255})}}});
    texture("TransparentColor", "C:\\Users\\me\\mask.png");
    texture("NormalMap", "..\\maps\\bumps.png");
    texture("EmissiveColor", "lost.png");

    Imported model(file.binary(), {{"art/mask.png", png({9, 9, 9, 255})}, {"maps/bumps.png", png({4, 5, 6, 255})}});
    EXPECT_THAT(model.problems(), ElementsAre(HasSubstr("warning: the texture 'lost.png' cannot be loaded")));
    const Material &glass = *model->meshes.at(0).surfaces[0].material,
                   &paint = *model->meshes.at(1).surfaces[0].material;
    EXPECT_EQ(glass.base_color, (Color{0.5f, 0, 0, 0.25f}));
    EXPECT_EQ(glass.alpha_mode, AlphaMode::blend);
    const TextureUse& base = paint.maps[Material::base_color_map];
    EXPECT_EQ(base.texture.image->at(0, 0), (Pixel{1, 2, 3, 9}));
    EXPECT_EQ(base.offset + base.scale, (Vec2{2, 1}));
    EXPECT_EQ(paint.maps[Material::normal_map].texture.image->at(0, 0), (Pixel{4, 5, 6, 255}));
    for (const Vertex& vertex : model->meshes[0].surfaces[0].vertices)
        EXPECT_NEAR(vertex.uv0.y, 1 - vertex.position.y, 1e-6);
    EXPECT_EQ(model.assets.load<Image>("art/a.fbx:tex[DiffuseColor]").value()->at(0, 0), (Pixel{1, 2, 3, 255}));
}

TEST(FbxFiles, WhatIsNotPlayedIsNamed) {
    Fbx file;
    const auto node = file.add("Model", "Cape", "Mesh", 0);
    file.add("Deformer", "", "Skin", file.square(node), {}, {{"SkinningType", {"DualQuaternion"}}});
    file.add("Geometry", "", "NurbsSurface", file.add("Model", "Vase", "NurbsSurface", 0));
    file.add("Constraint", "Aim", "Aim", -1);
    const auto layer = file.take("Wave", 0, 2);
    file.key(layer, node, "Lcl Translation", "X", {0, 1}, {0, 1}, Fbx::linear,
             {{"Post-Extrapolation", {}, {{"Type", {"R"}}}}});
    file.key(layer, node, "Visibility", "Visibility", {0, 1}, {1, 0});
    const auto take = file.add("AnimationStack", "Mixed", "", -1);
    for (const char* axis : {"X", "Y"})
        file.key(file.add("AnimationLayer", "", "", take), node, "Lcl Scaling", axis, {0, 1}, {1, 2});
    EXPECT_THAT(Imported(file).problems(),
                ::testing::UnorderedElementsAre(HasSubstr("'Cape': dual quaternion"), HasSubstr("'Vase': a NURBS"),
                                                HasSubstr("'Aim': a constraint"), HasSubstr("extrapolation"),
                                                HasSubstr("animated visibility"),
                                                HasSubstr("'Mixed': only the first animation layer")));
}

TEST(FbxFiles, WhatWouldHarmIsRefusedWithItsReason) {
    const auto refusal = [](const auto& change) {
        Fbx file;
        const auto node = file.add("Model", "A", "Mesh", -1);
        change(file, node, file.add("Deformer", "", "Skin", file.square(node)));
        return error_of(Imported(file.ascii()).result);
    };
    EXPECT_THAT(refusal([](Fbx& file, auto, auto) { file.version = 6100; }), HasSubstr("a.fbx: this is FBX 6.1"));
    EXPECT_THAT(refusal([](Fbx& file, auto node, auto) { file.connect(node, node); }), HasSubstr("cycle"));
    EXPECT_THAT(refusal([](Fbx& file, auto node, auto skin) { file.cluster(skin, node, {4}, 1); }),
                HasSubstr("'A' has the index 4"));
    EXPECT_THAT(refusal([](Fbx& file, auto, auto) { file.take("Ages", 0, 1e6); }), HasSubstr("limit of 3600 seconds"));
    EXPECT_THAT(refusal([](Fbx& file, auto, auto) { file.settings = {{"UpAxis", {7}}}; }), HasSubstr("axes"));
    EXPECT_THAT(refusal([](Fbx& file, auto node, auto skin) {
                    for (int i = 0; i <= 0x10000; ++i) file.connect(node, file.add("Deformer", "", "Cluster", skin));
                }),
                HasSubstr("65,537 joints, which is over the limit"));
    EXPECT_THAT(error_of(Imported("<html>").result), HasSubstr("neither a binary nor an ASCII FBX"));
}

TEST(FbxFiles, CutShortTheyAreRefusedAndDamagedTheyNeverCrash) {
    std::mt19937 dice(1);
    for (const std::string& whole : {rigged_fbx().ascii(), rigged_fbx().binary()}) {
        for (std::size_t size = 0; size + 2 < whole.size(); size += 7)
            EXPECT_THAT(error_of(Imported(whole.substr(0, size)).result), HasSubstr("a.fbx: ")) << size;
        int refused = 0;
        for (int round = 0; round < 300; ++round) {
            constexpr std::string_view marks{"019-e{}\":,\0\xFF", 12};
            std::string damaged = whole;
            damaged[dice() % damaged.size()] = marks[dice() % marks.size()];
            refused += Imported(damaged).result ? 0 : 1;
        }
        EXPECT_GT(refused, 30);
    }
}

}  // namespace
}  // namespace osier::testing
