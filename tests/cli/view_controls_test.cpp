#include <thread>

#include "cli/viewing.hpp"

namespace osier::testing {
namespace {

auto has_pose(float bent, float swollen) { return IsAt(Vec3{bent, swollen, swollen}); }

TEST_F(View, PlaysTheFirstClipRoundAndRound) {
    view(3);
    EXPECT_THAT(pose(), has_pose(0.375f, 0));
    view(3, {"--speed", "4"});
    EXPECT_THAT(pose(), has_pose(0.5f, 0));
    EXPECT_EQ(title, "人.glb - Bend (1/2)  0.5 / 1.0 s  speed 4");
}

TEST_F(View, HoldsAClipAtATime) {
    for (const int frames : {0, 5}) {
        view(frames, {"--clip", "Swell", "--time", "0.25"});
        EXPECT_THAT(pose(), has_pose(0, 0.25f));
    }
    view(1, {"--clip", "1", "--time", "7"});
    EXPECT_THAT(pose(), has_pose(0, 1));
}

TEST_F(View, BlendsBonesNodesAndMorphWeights) {
    view(0, {"--blend", "Swell", "--weight", "0.25", "--time", "0.8"});
    EXPECT_THAT(pose(), has_pose(0.6f, 0.2f));
    EXPECT_EQ(title, "人.glb - Bend (1/2)  0.800 / 1.000 s  + Swell 25%  paused");
    view(3, {"--time", "1"}, tap(1, "KeyB") + tap(1, "KeyX") + tap(1, "KeyX") + tap(1, "KeyZ"));
    EXPECT_THAT(pose(), has_pose(0.4f, 0.6f));
    view(4, {"--time", "1"}, tap(1, "KeyB") + tap(3, "KeyB"));
    EXPECT_THAT(pose(), has_pose(1, 0));
    view(1, {"--time", "1", "--blend", "1"}, drag(1, "MouseLeft", {600, 700}, {670, 300}));
    EXPECT_THAT(pose(), has_pose(0.25f, 0.75f));
}

TEST_F(View, FadesFromClipToClipAndToRest) {
    view(5, {}, tap(5, "BracketRight"));
    EXPECT_THAT(pose(), has_pose(0.625f / 2, 0.125f / 2));
    view(6, {}, tap(5, "BracketLeft"));
    EXPECT_THAT(pose(), has_pose(0, 0.25f));
    view(4, {"--clip", "Swell", "--time", "1"}, tap(1, "BracketRight") + tap(2, "KeyR"));
    EXPECT_THAT(pose(), has_pose(0, 0));
    EXPECT_THAT(title, HasSubstr("rest pose"));
    view(4, {"--rest"}, tap(3, "KeyR"));
    EXPECT_THAT(pose(), has_pose(0.25f, 0));
}

TEST_F(View, PausesStepsAndChangesSpeed) {
    view(5, {}, tap(3, "Space"));
    EXPECT_THAT(pose(), has_pose(0.25f, 0));
    view(3, {}, tap(1, "Equal") + tap(2, "Minus") + tap(2, "Minus"));
    EXPECT_THAT(pose(), has_pose(0.375f, 0));
    view(5, {}, tap(3, "Period") + R"({"frame": 4, "key": "Period", "repeat": true})");
    EXPECT_THAT(pose(), has_pose(17.0f / 60, 0));
    view(3, {}, tap(2, "Home") + tap(2, "Comma") + tap(2, "Comma"));
    EXPECT_THAT(pose(), has_pose(59.0f / 60, 0));
    view(3, {}, tap(1, "End"));
    EXPECT_THAT(pose(), has_pose(1, 0));
}

TEST_F(View, ScrubsByTheTimelineWithoutTurningTheCamera) {
    view(0);
    const Vec3 camera = place("Camera");
    // The track runs from 50 to 700.
    const std::string scrub = mouse(1, {100, 700}) + key(1, "MouseLeft", true) + mouse(2, {375, 200});
    view(4, {}, scrub);
    EXPECT_THAT(pose(), has_pose(0.5f, 0));
    EXPECT_THAT(place("Camera"), IsAt(camera));
    view(4, {}, scrub + key(4, "MouseLeft", false));
    EXPECT_THAT(pose(), has_pose(0.625f, 0));
    view(4, {}, drag(2, "MouseLeft", {20, 700}, {20, 700}));
    EXPECT_THAT(pose(), has_pose(0.125f, 0));
}

TEST_F(View, OrbitsZoomsPansAndFramesAgain) {
    const Words front{"--rest", "--yaw", "0", "--pitch", "0"};
    view(0, front);
    const Vec3 start = place("Camera"), centre{start.x, start.y, 0};
    const float distance = start.z, height = 2 * distance * std::tan(to_radians(15));

    for (const std::string& input : {drag(1, "MouseLeft", {400, 300}, {112, 300}), key(1, "ArrowRight", true)}) {
        view(8, front, input);
        EXPECT_THAT(place("Camera"), IsAt(centre + Vec3{distance, 0, 0}));
        EXPECT_THAT(column(node("Camera"), 2), IsAt(Vec3{1, 0, 0}));
    }
    view(30, front, key(1, "ArrowUp", true));
    EXPECT_THAT(place("Camera"), IsAt(centre + Vec3{0, distance, 0}));
    view(1, front, R"({"frame": 1, "wheel": [0, 1]})");
    EXPECT_THAT(place("Camera"), IsAt(centre + Vec3{0, 0, distance / 1.15f}));
    view(8, front, key(1, "KeyE", true));
    EXPECT_THAT(place("Camera"), IsAt(centre + Vec3{0, 0, distance / 3}));
    view(0, {"--rest", "--yaw", "-90", "--pitch", "0", "--zoom", "100"});
    EXPECT_LT(length(place("Camera") - centre), distance / 50);

    for (const std::string& input : {drag(1, "MouseRight", {0, 0}, {72, 144}),
                                     key(1, "ShiftLeft", true) + drag(1, "MouseLeft", {0, 0}, {72, 144})}) {
        view(1, front, input);
        EXPECT_THAT(place("Camera"), IsAt(start + Vec3{-0.1f, 0.2f, 0} * height));
    }
    const std::string wander = tap(1, "KeyD") + tap(1, "KeyW") + tap(2, "KeyQ");
    view(2, front, wander);
    EXPECT_GT(std::min(place("Camera").x - start.x, place("Camera").y - start.y), 0.1f);
    view(3, front, wander + tap(3, "KeyF"));
    EXPECT_THAT(place("Camera"), IsAt(start));
}

TEST_F(View, ARecordingReplaysToTheSameState) {
    view(9, {"--record", folder / "played.jsonl"},
         tap(2, "KeyB") + drag(3, "MouseLeft", {9, 9}, {50, 70}) + tap(6, "Escape"));
    EXPECT_EQ(*dump.find("frame"), Value(6));
    ASSERT_EQ(osier({"view", folder / file, "--headless", "--input", folder / "played.jsonl", "--threads", "3",
                     "--dump", folder / "again.json"}),
              0);
    EXPECT_EQ(read("again.json"), read("dump.json"));
}

/// Each clip holds the one node at its own x.
std::string model_with_clips(std::string_view node, int first, int last) {
    Gltf file;
    file.add(1, {1});
    std::string clips;
    for (int x = first; x <= last; ++x)
        clips += formatted(R"({}{{"name": "At{}", "samplers": [{{"input": 0, "output": {}}}],
            "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}})",
                           x == first ? "" : ",", x, file.add(3, {static_cast<float>(x), 0, 0}));
    return file.glb(formatted(R"("nodes": [{{"name": "{}"}}], "animations": [{}])", node, clips));
}

TEST_F(View, HasRoomForAnyNumberOfClips) {
    folder.write(file, model_with_clips("Dot", 0, 1100));
    std::string input;
    for (int frame = 1; frame <= 140; ++frame) input += tap(frame, "BracketLeft");
    view(142, {}, input);
    EXPECT_THAT(place("Dot"), IsAt(Vec3{961, 0, 0}));
}

TEST_F(View, FollowsItsFileAndKeepsTheClipByName) {
    folder.write(file, model_with_clips("Old", 1, 3));
    after_frame = [&](World& world) {
        if (world.frame() == 1) folder.write(file, model_with_clips("New", 3, 4));
        if (world.find("New")) world.system<Shell>().exit_status = 0;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    };
    view(500, {"--watch", "--clip", "At3", "--blend", "At1"});
    EXPECT_THAT(place("New"), IsAt(Vec3{3, 0, 0}));
    EXPECT_THAT(title, AllOf(HasSubstr("At3 (1/2)"), Not(HasSubstr("+"))));
    EXPECT_THAT(read("dump.json"), Not(HasSubstr("Old")));
}

TEST_F(View, SaysWhatItCannotShow) {
    folder.write("a.scn", "[A] [/A]");
    folder.write("cut.glb", rigged_model().substr(0, 40));
    for (const auto& [words, status, problem] : std::initializer_list<std::tuple<Words, int, const char*>>{
             {{folder / file, "--clip", "Swel"}, 1, "did you mean 'Swell'?"},
             {{folder / file, "--blend", "2"}, 1, "anim[2]"},
             {{folder / "a.scn"}, 1, "`osier run`"},
             {{folder / "cut.glb"}, 1, "cut.glb: error"},
             {{folder / "none.glb"}, 1, "no such file"},
             {{folder / file, "--weight", "1"}, 2, "--blend"},
             {{folder / file, "--pitch", "91"}, 2, "-90 to 90"}}) {
        Words arguments{"view", "--headless", "--frames", "0"};
        arguments.append_range(words);
        EXPECT_EQ(osier(arguments), status) << problem;
        EXPECT_THAT(err, HasSubstr(problem));
    }
}

}  // namespace
}  // namespace osier::testing
