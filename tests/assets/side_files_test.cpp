#include "osier/assets/side_files.hpp"

#include "assets/project.hpp"
#include "osier/core/os.hpp"
#include "osier/text/printer.hpp"
#include "support/gltf.hpp"

namespace osier::testing {
namespace {

constexpr const char* walk = R"(
[Objects]
Rig = Skeleton3D
[/Objects]
[Frame0]
@Rig {
    visible = true
    bone[pelvis].position = (1, 4, 0)
    bone[pelvis].scale = (4, 4, 4)
    bone[pelvis].rotation = (0, 1, 0, 0)
    bone["rig:Left Arm.001"].position = (0, 1, 0)
    bone[tail].scale = (2, 2, 2)
    bone[3].scale = (3, 3, 3)
}
[/Frame0])";

/// Each track as `object bone field first-value`.
std::vector<std::string> retargeted(const std::string& lines) {
    Project project({{"walk.panim", walk}, {"walk.pretarget", "source = Rig\ntarget = Hero\n" + lines}});
    const Handle<Clip> clip = project.assets.load<Clip>("walk.panim").value();
    EXPECT_THAT(project.problems(), IsEmpty());
    std::vector<std::string> tracks;
    for (const Track& track : clip->tracks)
        tracks.push_back(formatted("{} {} {} {}", clip->objects[track.object].name,
                                   track.bone.is_null() ? "-" : text::print(track.bone), track.field,
                                   text::print(track.values[0])));
    return tracks;
}

TEST(Retarget, RenamesBonesAndMovesThemToTheTarget) {
    EXPECT_THAT(retargeted("bone pelvis => Hips # A comment.\r\nrig:Left Arm.001 => \"Arm L\""),
                ElementsAre("Rig - visible true", "Hero \"Hips\" position (1, 4, 0)", HasSubstr("Hero \"Hips\" scale"),
                            HasSubstr("Hero \"Hips\" rotation"), HasSubstr("Hero \"Arm L\" position"),
                            HasSubstr("Hero \"tail\" scale"), HasSubstr("Hero 3 scale")));
}

TEST(Retarget, DropsUnmappedBonesAndTranslations) {
    EXPECT_THAT(retargeted("keep_unmapped = no\ntranslation = none\npelvis => Hips"),
                ElementsAre(HasSubstr("visible"), HasSubstr("Hips\" scale"), HasSubstr("Hips\" rotation")));
    EXPECT_THAT(retargeted("translation_policy = root\nroot = pelvis"),
                Contains(AllOf(HasSubstr("position"), HasSubstr("pelvis"))));
    EXPECT_THAT(retargeted("translation = root_only\nroot_bone = pelvis"), Contains(HasSubstr("position")).Times(1));
    EXPECT_THAT(retargeted("pelvis => tail"), Contains(HasSubstr("tail\" scale")).Times(1));
}

TEST(Retarget, CarriesPositionsAndScalesBetweenRests) {
    EXPECT_THAT(retargeted("pelvis => Hips\nsource_rest pelvis = (1, 2, 0) | (0, 0, 0, 1) | (2, 2, 2)\n"
                           "target_rest Hips = (0, 10, 0) | (0, 0, 1, 0) | (3, 3, 3)"),
                ::testing::IsSupersetOf({"Hero \"Hips\" position (0, 7, 0)", "Hero \"Hips\" scale (6, 6, 6)",
                                         "Hero \"Hips\" rotation (0, 1, 0, 0)"}));
}

TEST(Retarget, ReportsEveryMistakeWhereItIs) {
    Project project({{"walk.panim", walk},
                     {"walk.pretarget",
                      "source = Rigg\nkeep_unmaped = no\ntranslation = non\nbone a = b\na => x\nb => x\nc =>\n"
                      "source_rest a = (1, 2, 3) | (1, 2)\n"}});
    EXPECT_EQ(error_of(project.assets.load<Clip>("walk.panim")), "res://walk.pretarget: the file has errors");
    EXPECT_THAT(
        project.problems(),
        ElementsAre("2:1: error: there is no key 'keep_unmaped'; did you mean 'keep_unmapped'?",
                    AllOf(HasSubstr("3:15: error"), HasSubstr("did you mean 'none'?")),
                    "4:6: error: a bone is renamed with '=>', not '='", "6:6: error: 'x' already takes the keys of 'a'",
                    HasSubstr("7:1: error: expected the bone's"), "8:29: error: expected a rotation, (x, y, z, w)",
                    "1:10: error: the clip has no object 'Rigg'; did you mean 'Rig'?", HasSubstr("needs 'target")));
}

TEST(Retarget, LinesThatDoNothingAreWarnings) {
    Project project(
        {{"walk.panim", walk},
         {"walk.pretarget", "source = Rig\ntarget = Rig\npelvs => Hips\ntarget_rest tail = (0, 0, 0) | (0, 0, 0, 1)"},
         {"wolk.pretarget", "a => b"}});
    EXPECT_TRUE(check_side_file(project.assets, "res://walk.pretarget"));
    EXPECT_TRUE(check_side_file(project.assets, "res://wolk.pretarget"));
    EXPECT_THAT(project.problems(),
                ElementsAre("3:1: warning: the clip has no bone 'pelvs'; did you mean 'pelvis'?",
                            HasSubstr("4:13: warning: this rest does nothing without a 'source_rest'"),
                            HasSubstr("no clip or model named 'wolk' is beside it; did you mean 'walk'?")));
}

/// Arm rests a unit up and turned about x, and has cubic curves with tangents.
std::string cubic_model() {
    Gltf file;
    file.add<float>(1, {0, 1});
    file.add<float>(3, {0, 0, 0, 0, 1, 0, 3, 0, 0, 0, 2, 0, 1, 1, 1, 0, 0, 0});
    file.add<float>(4, {0, 0, 0, 0, 0.6, 0, 0, 0.8, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.6, 0, 0.8, 0, 0, 0, 0});
    return file.glb(R"("nodes": [{"name": "Arm", "translation": [0, 1, 0], "rotation": [0.6, 0, 0, 0.8]}],
        "animations": [{"samplers": [{"input": 0, "output": 1, "interpolation": "CUBICSPLINE"},
                                     {"input": 0, "output": 2, "interpolation": "CUBICSPLINE"}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}},
                                     {"sampler": 1, "target": {"node": 0, "path": "rotation"}}]}])");
}

TEST(Retarget, AModelsCubicCurvesFollowTheNewRestBetweenTheirKeys) {
    Project project({{"a.glb", cubic_model()},
                     {"a.pretarget", "target = Knight\nArm => Limb\ntarget_rest Limb = (5, 0, 0) | (0, 0, 0.6, 0.8)"}});
    const Handle<Clip> clip = project.assets.load<Clip>("a.glb:anim[0]").value();
    EXPECT_THAT(project.problems(), IsEmpty());
    EXPECT_EQ(clip->objects[0].name, "Knight");
    ASSERT_THAT(clip->channels | std::views::transform(&Channel::target) | std::ranges::to<std::vector>(),
                ElementsAre("Arm", "Limb", "Arm", "Limb"));
    const Quat turn = Quat{0, 0, 0.6f, 0.8f} * conjugate({0.6f, 0, 0, 0.8f});
    for (const double time : {0.0, 0.3, 0.8}) {
        const auto at = [&](std::size_t channel) { return clip->channels[channel].curve.sample(time); };
        EXPECT_THAT(at(1).xyz(), IsWithin(Vec3{5, 0, 0} + rotate(turn, at(0).xyz() - Vec3{0, 1, 0}), 1e-5f));
        EXPECT_LT(angle_between(unit_quat(at(3)), turn * unit_quat(at(2))), 1e-5f);
    }
}

TEST(Retarget, AChangeToTheModelsOwnMotionMustBeAccepted) {
    const auto load = [](const std::string& lines) {
        Project project({{"a.glb", rigged_model()}, {"a.pretarget", lines}});
        const std::size_t channels = project.assets.load<Clip>("a.glb:anim[Bend]").value()->channels.size();
        return std::pair(channels, project.problems());
    };
    using ::testing::Pair;
    EXPECT_THAT(load("Tip => End"), Pair(2, IsEmpty()));
    EXPECT_THAT(load("Tip => End\nkeep_source = false"), Pair(1, IsEmpty()));
    EXPECT_THAT(load("Tip => Root"), Pair(2, ElementsAre(HasSubstr("changes how the model's own 'Root' moves"))));
    EXPECT_THAT(load("translation = none"), Pair(0, ElementsAre(HasSubstr("the model's own 'Tip'"))));
    EXPECT_THAT(load("translation = none\nkeep_source = true"), Pair(0, IsEmpty()));
}

std::vector<std::string> markers_of(const Clip& clip) {
    std::vector<std::string> markers;
    markers.reserve(clip.events.size());
    for (const ClipEvent& event : clip.events) markers.push_back(formatted("{} {:.4g}", event.name, event.time));
    return markers;
}

TEST(Markers, TheSampleOfVersionOneIsRead) {
    Project project(
        {{"a.glb", rigged_model()}, {"a.pmarkers", os::read_file("tests/samples/markers_v1.pmarkers").value()}});
    EXPECT_THAT(markers_of(*project.assets.load<Clip>("a.glb:anim[Bend]").value()),
                ElementsAre("left 0.25", "right 0.8"));
    EXPECT_THAT(markers_of(*project.assets.load<Clip>("a.glb:anim[Swell]").value()), ElementsAre("start 0"));
    EXPECT_THAT(project.problems(), IsEmpty());
}

TEST(Markers, SnapToFramesAndWarnOfWhatTheModelLacks) {
    Project project(
        {{"a.glb", rigged_model()},
         {"a.pmarkers", R"([clip Bend] marker = { name = a, time = 0.505 } marker = { name = b, time = 1.005 }
marker = { name = c, time = 2 } [/clip]
[clip Swel] [/clip])"}});
    EXPECT_THAT(markers_of(*project.assets.load<Clip>("a.glb:anim[0]").value()), ElementsAre("a 0.5", "b 1"));
    EXPECT_THAT(project.problems(),
                ElementsAre("2:29: warning: this marker is at 2 s, but 'Bend' ends at 1 s",
                            "3:7: warning: the model has no clip 'Swel' among its 2; did you mean 'Swell'?"));
}

TEST(Markers, ReportEveryMistakeWhereItIs) {
    Project project({{"a.glb", rigged_model()}, {"a.pmarkers", R"(verson = 1
[clip Bend]
marker = { name = a, tme = 1 }
marker = { name = a, frame = 1 }
marker = { name = a, time = -1 }
marker = { name = a }
markr = 1
)"}});
    EXPECT_FALSE(check_side_file(project.assets, "res://a.pmarkers"));
    EXPECT_FALSE(project.assets.load<Model>("a.glb"));
    EXPECT_THAT(project.problems(),
                ElementsAre("1:1: error: the file has no key 'verson'; did you mean 'version'?",
                            "3:22: error: a marker has no key 'tme'; did you mean 'time'?",
                            HasSubstr("4:30: error: 'frame' needs"), HasSubstr("5:29: error: 'time' takes"),
                            HasSubstr("6:10: error: a marker takes"), HasSubstr("did you mean 'marker'?"),
                            "2:1: error: this [clip] is never closed"));
}

TEST(Markers, ALaterVersionIsRefusedUnread) {
    Project project({{"a.glb", rigged_model()}, {"a.pmarkers", "version = 2\n[range]"}});
    EXPECT_FALSE(project.assets.load<Clip>("a.glb:anim[0]"));
    EXPECT_THAT(project.problems(),
                ElementsAre("1:11: error: this file is of version 2, and this Osier reads up to 1"));
}

}  // namespace
}  // namespace osier::testing
