#include "support/scripted.hpp"

namespace osier::testing {
namespace {

TEST(ActionApi, BadArgumentsNameTheFunctionAndParameter) {
    for (const auto& [function, arguments, parameter] : std::vector<std::array<std::string, 3>>{
             {"Tween.move", "me, {nan, 0, 0}, 1", "position"},
             {"Tween.move", "me, {0, 0}, 1", "position"},
             {"Tween.move", "me, v, -1", "timing"},
             {"Tween.move", "me, v, {speed = 0}", "speed"},
             {"Tween.move", "me, v, {speed = 1, duration = 1}", "timing"},
             {"Tween.move", "me, v, 1, 'OutQuadd'", "easing"},
             {"Tween.move", "'Nobody', v, 1", "node"},
             {"Tween.to", "me, 'Opacity', inf, 1", "value"},
             {"Tween.to", "me, {}, 1, 1", "property"},
             {"Tween.rotate", "me, {0, 0, 0, 0}, 1", "rotation"},
             {"Tween.rotate", "me, 1, 1", "rotation"},
             {"Tween.scale", "me, 'big'", "scale"},
             {"Tween.value", "0, v, 1, print", "to"},
             {"Tween.value", "0, 1, 1, 7", "callback"},
             {"Movement.move", "me, {inf, 0, 0}", "offset"},
             {"Movement.lookAt", "me, v, nan", "duration"},
             {"Movement.follow", "me, true, 1", "target"},
             {"Movement.orbit", "me, v, 1, inf, 1", "turns"},
             {"Path.create", "{v}", "points"},
             {"Path.create", "{v, v}, 'Curly'", "kind"},
             {"Path.follow", "me, Path.create{v, v}, {}", "options"},
             {"Path.follow", "me, Path.create{v, v}, {duration = 1, repeats = -1}", "repeats"},
             {"Timer.after", "nan, print", "delay"},
             {"Timer.every", "0, print", "interval"},
             {"Timer.every", "1, print, 0", "count"},
             {"Timer.every", "1, print, 1.5", "count"},
             {"Effects.fade", "me, nan", "opacity"},
             {"Effects.flash", "me, 'reddish', 1", "color"},
             {"Effects.pulse", "me, v, -1", "duration"},
             {"Effects.shake", "me, inf, 1", "strength"},
             {"Smooth.lerp", "0, v, 0.5", "b"},
             {"Smooth.remap", "nan, 0, 1, 0, 1", "x"},
             {"Smooth.smoothDamp", "0, 1, 0, 0, 1", "smoothTime"},
             {"Camera.zoom", "me, 4, 1", "fov"},
             {"Camera.ray", "{nan, 0}", "pixel"},
             {"Camera.ray", "{0, 0}, me", "camera"},
             {"Camera.worldToScreen", "v, me", "camera"},
             {"Camera.screenToWorld", "{0, 0}, 1, me", "camera"},
             {"Animation.play", "me, 7", "clip"},
             {"Animation.play", "me, {name = 'a', duration = 0}", "duration"},
             {"Animation.play", "me, {name = 'a', duration = 1}, {speed = 0}", "speed"},
             {"Animation.play", "me, {name = 'a', duration = 1}, {weight = nan}", "weight"},
             {"Animation.play", "me, {name = 'a', duration = 1}, {blendIn = -1}", "blendIn"},
             {"Animation.register", "me, {name = 'a', duration = 1, markers = {{time = 2, name = 'm'}}}", "time"},
             {"Animation.addMarker", "me, 'a', nan, 'm'", "time"},
             {"Animation.value", "{{time = 1, value = 0}, {time = 2, value = 1}}, print", "keys"},
             {"Animation.value", "{{time = 0, value = 0}, {time = 0, value = 1}}, print", "keys"},
             {"Animation.load", "me, 'main.lua'", "source"}}) {
        Scripted game(formatted("local nan, inf, v = 0/0, 1/0, Vector3(1, 2, 3) print(select(2, pcall({}, {})))",
                                function, arguments));
        EXPECT_THAT(game.printed(), ElementsAre(AllOf(HasSubstr(function), HasSubstr("'" + parameter + "'"))))
            << function << '(' << arguments << ')';
    }
}

TEST(ActionApi, EachCallReachesItsAction) {
    for (const auto& [call, field, halfway] : std::vector<std::array<std::string, 3>>{
             {"Movement.moveTo(me, {4, 0, 0}, {speed = 2, easing = Ease.InQuad}, Ease.OutQuad)", "position.x", "1"},
             {"Tween.move(nil, {4, 0, 0})", "position.x", "4"},
             {"Movement.follow('Actor', 'Far', 2, nil, {2, 0, 0})", "position.x", "5"},
             {"Camera.orbit(me, {1, 0, 0}, 3, 1, 2)", "position.x", "-2"},
             {"Path.follow(me, Path.create{{point = {0, 0, 0}, easing = 'InQuad'}, {4, 0, 0}},"
              "{duration = 0.8, repeats = 1, pingPong = true})",
              "position.x", "2.25"},
             {"Effects.fade(me, 0, 2)", "Opacity", "0.5"},
             {"Effects.flash(me, {1, 0, 0}, 1)", "overlay", "(1, 0, 0, 1)"},
             {"Effects.pulse(me, {3, 3, 3}, 2)", "scale.x", "2"},
             {"Animation.recoil(me, {1, 0, 0, 0}, 1)", "rotation", "(1, 0, 0, 0)"},
             {"Animation.value({{time = 0, value = {0, 0, 0}}, {time = 2, value = {6, 0, 0}}},"
              "function(v) me.position = v end)",
              "position.x", "3"},
             {"Timeline.new().wait(0.5):parallel{Sequence.new().to(me, 'scale.y', 3, 1)}.play()", "scale.y", "2"},
             {"Tween.move(me, {4, 0, 0}, 2).pause():resume().onFinished(print)", "position.x", "2"}}) {
        Scripted game(call, "[Far] [Node3D] position = (8, 0, 0) [/Node3D] [/Far]");
        game.step(0.5, 2);
        EXPECT_EQ(game.field("Actor", field), halfway) << call;
        EXPECT_THAT(game.problems(), IsEmpty()) << call;
    }
}

TEST(ActionApi, SmoothComputesAtOnce) {
    Scripted game(R"(
        print(Smooth.lerp(2, 4, 9) == 4, Interpolation.lerp({0, 0, 0}, {8, 0, 0}, 0.5, Ease.InQuad).x == 2)
        print(Smooth.inverseLerp(2, 4, 5) == 1.5, Smooth.inverseLerp(2, 2, 5) == 0, Smooth.remap(3, 0, 2, 10, 20) == 25)
        print(math.abs(Smooth.slerp({0, 0, 0, 1}, {0, 1, 0, 0}, 0.5).y - 0.5 ^ 0.5) < 1e-6)
        print(Smooth.smoothDamp(3, 9, 2, 1, 0).velocity == 2))");
    EXPECT_THAT(game.printed(), ElementsAre("true\ttrue", "true\ttrue\ttrue", "true", "true"));
}

TEST(ActionApi, OnlyABuilderWithoutCallbacksPlaysTwice) {
    Scripted game(R"(
        local plain, calling = Sequence.new().wait(1), Sequence.new().parallel{Sequence.new().call(print)}
        plain.play() calling.play()
        print(plain.play().state().status)
        print(pcall(calling.play)))");
    EXPECT_THAT(game.printed(), ElementsAre("running", HasSubstr("only once")));
}

TEST(ActionApi, WhatAScriptStartedEndsWithIt) {
    for (const char* ending : {"osier.set_enabled(false)", "error('broken')", "me:destroy()"}) {
        Scripted game(formatted("Tween.move('Far', {{8, 0, 0}}, 8) Effects.pulse('Far', {{2, 2, 2}}, 8)"
                                "Timer.every(0.25, function() print('tick') {} end)",
                                ending),
                      "[Far] [Node3D/] [/Far]");
        game.step(1, 3);
        EXPECT_THAT(game.printed(), ElementsAre("tick")) << ending;
        EXPECT_EQ(game.field("Far", "position.x") + game.field("Far", "scale.x"), "11") << ending;
    }
}

TEST(Effects, KeepWhatOthersWriteMeanwhile) {
    Scripted game(
        "Tween.move(me, {8, 0, 0}, 1) Effects.shake(me, 0.1, 1.5) Tween.to(me, 'Color', {1, 0, 0}, 0.5) "
        "Effects.flash(me, '#FFF', 0.5)");
    game.step(0.02, 25);
    EXPECT_THAT(game.position("Actor"), IsWithin(Vec3{4, 0, 0}, 0.18f));
    EXPECT_NE(game.position("Actor").y, 0);
    game.step(0.02, 55);
    EXPECT_EQ(game.position("Actor"), (Vec3{8, 0, 0}));
    EXPECT_EQ(game.field("Actor", "modulate"), "(1, 0, 0, 1)");
}

TEST(ActionApi, ASequenceIsAStepOfAnother) {
    Scripted game(R"(
        local hop = Sequence.new().move(me, {2, 0, 0}, 1).move(me, {0, 0, 0}, 1)
        local tell = Sequence.new().call(function() print(osier.frame()) end)
        Sequence.new().append(hop):append(tell).append(hop).play()
        hop.move(me, {9, 0, 0}, 0)
        print(pcall(tell.play)))");
    game.step(0.5, 5);
    EXPECT_THAT(game.printed(), ElementsAre(HasSubstr("only once"), "4"));
    EXPECT_EQ(game.field("Actor", "position.x"), "1");
    game.step(0.5, 5);
    EXPECT_EQ(game.field("Actor", "position.x"), "0");
}

}  // namespace
}  // namespace osier::testing
