#include "audio/heard.hpp"

namespace osier::testing {
namespace {

/// What the call raises.
std::string refusal_of(std::string_view call, FileMap files = {}) {
    Sounding game(formatted("local ok, why = pcall(function() {} end) print(why)", call), "", std::move(files));
    return game.printed().at(0);
}

TEST(Voices, FadeAlongTheirEasingAndGoOn) {
    Sounding game(R"(local voice = Audio.play("a.wav")
        Audio.fadeIn(voice, 1, Ease.InQuad, 0.8):onFinished(function()
            Audio.fadeOut(voice, 0.5):onFinished(function() print(voice:isPlaying(), voice:volume()) end) end))");
    const Heard& heard = game.run(1.7);
    EXPECT_LT(heard.between(0, tick).level(), 1e-3);
    EXPECT_NEAR(heard.between(0.475, 0.525).level(), sine_level * 0.2, 0.002);
    EXPECT_NEAR(heard.between(1.225, 1.275).level(), sine_level * 0.4, 0.002);
    EXPECT_LT(heard.between(1.55, 1.7).level(), 1e-6);
    EXPECT_THAT(game.printed(), ElementsAre("true\t0"));
}

TEST(Voices, Crossfade) {
    Sounding game(R"(Audio.crossfade(Audio.play("a.wav"), Audio.play("b.wav", { volume = 0.3 }), 1))");
    const Heard quarter = game.run(1.2).between(0.225, 0.275), after = game.heard.between(1.1, 1.2);
    EXPECT_NEAR(quarter.level_at(440), sine_level * 0.75, 0.003);
    EXPECT_NEAR(quarter.level_at(1000), sine_level * 0.25, 0.003);
    EXPECT_NEAR(after.level_at(1000), sine_level, 0.003);
    EXPECT_LT(after.level_at(440), 1e-3);
}

TEST(Voices, AreTweenedByHandleOrId) {
    Sounding game(R"(local voice = Audio.play("a.wav")
        Tween.to(voice.id, "Pitch", 2, 0.1)
        Sequence.new():wait(0.1):to(voice, "volume", 0.5, 0.1, Ease.OutBack):play())");
    EXPECT_NEAR(game.run(0.5).between(0.3, 0.5).hertz(), 880, 0.1);
    EXPECT_NEAR(game.heard.between(0.3, 0.5).level(), sine_level / 2, 0.002);
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Voices, StoppingOneCancelsItsActions) {
    Sounding game(R"(local voice = Audio.play("a.wav")
        Audio.fadeOut(voice, 5):onEnded(function(status) print(status, osier.frame()) end)
        Timer.after(0.05, voice.stop))");
    game.run(0.2);
    EXPECT_THAT(game.printed(), ElementsAre("cancelled\t4"));
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Voices, KeepTimeTheSameWithAndWithoutAMixer) {
    const auto play = [](bool is_mixed) {
        Sounding game(R"(local voice = Audio.play("a.wav", { pitch = 2, time = 1 })
            Timer.after(0.25, voice.pause) Timer.after(0.5, function() print(voice:time() // 0.01) voice:resume() end)
            voice:onFinished(function() print(osier.frame(), voice:isPlaying(), voice:time()) end))");
        if (!is_mixed) game.mixer.reset();
        game.step(tick, 90);
        return std::pair(game.printed(), game.world.hash());
    };
    EXPECT_THAT(play(true).first, ElementsAre("146.0", "76\tfalse\tnil"));
    EXPECT_EQ(play(true), play(false));
}

TEST(Voices, FollowTheirOwnersClock) {
    Sounding game(R"(Audio.play("a.wav") Clock.timeScale(0.5))",
                  R"([Menu] [AudioPlayer] source = "b.wav" ignore_pause = true time_scale = 3 [/AudioPlayer] [/Menu])");
    EXPECT_NEAR(game.run(0.3).between(0.1, 0.3).level_at(220), sine_level, 0.003);
    game.world.clock().paused = true;
    EXPECT_LT(game.run(0.3).between(0.4, 0.6).level_at(220), 1e-3);
    EXPECT_NEAR(game.heard.between(0.4, 0.6).level_at(1500), sine_level, 0.003);
    game.set("Menu", "suspended", true);
    EXPECT_LT(game.run(0.2).between(0.7, 0.8).level(), 1e-6);
}

TEST(Voices, EndWithTheirOwner) {
    for (const char* ending : {"me:destroy()", "error('oops')"}) {
        Sounding game(formatted("Audio.play('a.wav', {{ loop = true }}) Timer.after(0.2, function() {} end)", ending));
        EXPECT_GT(game.run(0.4).between(0.1, 0.15).level(), 0.2);
        EXPECT_LT(game.heard.between(0.25, 0.4).level(), 1e-6) << ending;
    }
}

TEST(Voices, BusesScaleAndMute) {
    Sounding game(R"(Audio.play("a.wav", { bus = "music" }) Audio.play("b.wav")
        Audio.setBusVolume("music", 0.5) Audio.setBusVolume("master", 0.5)
        Timer.after(0.3, function() Audio.muteBus("music") print(Audio.isBusMuted("music"), Audio.busVolume("music")) end))");
    EXPECT_NEAR(game.run(0.6).between(0.1, 0.25).level_at(440), sine_level / 4, 0.002);
    EXPECT_LT(game.heard.between(0.4, 0.6).level_at(440), 1e-3);
    EXPECT_NEAR(game.heard.between(0.4, 0.6).level_at(1000), sine_level / 2, 0.002);
    EXPECT_THAT(game.printed(), ElementsAre("true\t0.5"));
}

TEST(Voices, AClipControlsAllThatItStarted) {
    Sounding game(R"(local clip = game.rustic.files["a.wav"]:load()
        clip:play({ volume = 0.5 }) local second = clip:play({ volume = 0.5 })
        Timer.after(0.2, clip.pause) Timer.after(0.4, clip.resume)
        Timer.after(0.6, function() clip:unload() print(second:isPlaying(), pcall(clip.play)) end))");
    EXPECT_NEAR(game.run(0.8).between(0.05, 0.15).level(), sine_level, 0.002);
    EXPECT_LT(game.heard.between(0.25, 0.35).level(), 1e-6);
    EXPECT_NEAR(game.heard.between(0.45, 0.55).level(), sine_level, 0.002);
    EXPECT_LT(game.heard.between(0.65, 0.8).level(), 1e-6);
    EXPECT_THAT(game.printed(), ElementsAre(AllOf(HasSubstr("false\tfalse"), HasSubstr("unloaded"))));
}

TEST(Voices, HaveCanonicalPaths) {
    Sounding game(R"(game.rustic:audioFadeOut(game.rustic.files["a.wav"]:play(), 0.1)
        game.rustic.files["b.wav"]:playAt({0, 0, -1}) game.scene.main.Actor:tween("Position", {1, 0, 0}))");
    EXPECT_NEAR(game.run(0.4).between(0.2, 0.4).hertz(), 1000, 0.1);
    EXPECT_THAT(game.position("Actor"), IsAt(1, 0, 0));
}

TEST(Voices, RefuseWhatIsWrong) {
    EXPECT_THAT(refusal_of("Audio.play('c.wav')"), AllOf(HasSubstr("c.wav"), HasSubstr("no such file")));
    EXPECT_THAT(refusal_of("Audio.load('e.ogg')", {{"e.ogg", ""}}), HasSubstr("e.ogg"));
    EXPECT_THAT(refusal_of("Audio.play('a.wav', { pitch = 0 })"), HasSubstr("pitch"));
    EXPECT_THAT(refusal_of("Audio.play('a.wav', { volume = 1e300 })"), HasSubstr("volume"));
    EXPECT_THAT(refusal_of("Audio.play('a.wav', { looop = true })"), HasSubstr("loop"));
    EXPECT_THAT(refusal_of("Audio.play('a.wav', { loopStart = 2, loopEnd = 1 })"), HasSubstr("start before it ends"));
    EXPECT_THAT(refusal_of("Audio.play('a.wav', { at = 2, delay = 1 })"), HasSubstr("only one"));
    EXPECT_THAT(refusal_of("Audio.playAt('a.wav', {0 / 0, 0, 0})"), HasSubstr("position"));
    EXPECT_THAT(refusal_of("Audio.volume(Audio.play('a.wav'):stop(), 1)"), HasSubstr("has ended"));
    EXPECT_THAT(refusal_of("Audio.fadeIn(Audio.play('a.wav'):stop(), 1)"), HasSubstr("has ended"));
    EXPECT_THAT(refusal_of("Audio.pitch(me, 1)"), HasSubstr("Voice"));
    EXPECT_THAT(refusal_of("Tween.to(Audio.play('a.wav'), 'Pitch', 0)"), HasSubstr("'value'"));
    EXPECT_THAT(refusal_of("Tween.to(Audio.play('a.wav'), 'Color', 1)"), HasSubstr("'Volume' and 'Pitch'"));
    EXPECT_THAT(refusal_of("for i = 1, 1e5 do Audio.play('click.wav') end"), HasSubstr("65,536"));
}

TEST(Voices, ExtremesStayFinite) {
    Sounding game(R"(Audio.play("a.wav", { volume = 1e38, pitch = 1e38, loop = true })
        Audio.playAt("a.wav", {1e38, 0, 0}, { pitch = 1e-38, halfDistance = 1e-38 })
        Audio.play("a.wav", { time = 1e38, loop = true }) Audio.play("a.wav", { delay = 1e38 })
        Audio.play("a.wav", { time = 1e38 }) Audio.play("a.wav", { at = -1e38 }))");
    EXPECT_THAT(game.run(0.2).left, ::testing::Each(AllOf(::testing::Ge(-1), ::testing::Le(1))));
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Players, SoundFromWhereTheyAre) {
    Sounding game(
        "", R"([Bee] parent = @Actor [AudioPlayer3D] source = "a.wav" position = (-3, 0, 0) [/AudioPlayer3D] [/Bee])");
    EXPECT_GT(game.run(0.2).between(0.1, 0.2).balance(), 4);
    game.set("Actor", "position", Vec3{6, 0, 0});
    EXPECT_LT(game.run(0.2).between(0.3, 0.4).balance(), 0.25);
    game.world.destroy(game["Bee"]);
    EXPECT_LT(game.run(0.2).between(0.45, 0.6).level(), 1e-6);
}

TEST(Players, In2DPanAcrossTheView) {
    const auto heard_at = [](int x) {
        return Sounding("", formatted(R"([Eye] [Camera2D] active = true [/Camera2D] [/Eye]
            [Bee] [AudioPlayer2D] source = "a.wav" position = ({}, 0) [/AudioPlayer2D] [/Bee])",
                                      x))
            .run(0.2);
    };
    EXPECT_NEAR(heard_at(-4).balance(), 1, 0.1);
    EXPECT_GT(heard_at(-350).balance(), 1.3);
    EXPECT_LT(heard_at(350).balance(), 0.75);
    EXPECT_NEAR(heard_at(600).level() / heard_at(0).level(), 0.4, 0.1);
}

TEST(Players, FinishSeekAndStartAgain) {
    Sounding game(R"(local bell = Scene.find("Bell")
        Events.once("Bell_finished", function() print(osier.frame(), bell.playing) bell.playing = true end))",
                  R"([Bell] [AudioPlayer] source = "click.wav" delay = 0.05 [/AudioPlayer] [/Bell])");
    game.run(0.2);
    game.set("Bell", "time", 0);
    EXPECT_THAT(game.run(0.3).clicks(), ElementsAre(2400, 7200, 9600));
    EXPECT_THAT(game.printed(), ElementsAre("10\tfalse"));
}

TEST(Players, TakeTweensAndANewSource) {
    Sounding game(R"(Tween.to("Song", "volume", 0.5, 0.2))",
                  R"([Song] [AudioPlayer] source = "a.wav" loop = true [/AudioPlayer] [/Song])");
    EXPECT_NEAR(game.run(0.4).between(0.25, 0.4).level_at(440), sine_level / 2, 0.002);
    EXPECT_LT(game.heard.largest_step(), 0.025);
    game.set("Song", "source", "b.wav");
    EXPECT_NEAR(game.run(0.2).between(0.45, 0.6).hertz(), 1000, 0.1);
}

TEST(Players, AndClipsTakeASoundThatIsReloaded) {
    Sounding game(R"(local clip = Audio.load("a.wav")
        Timer.after(0.7, function() print(clip:duration()) clip:play({ volume = 0.5 }) end))",
                  R"([Song] [AudioPlayer] source = "a.wav" [/AudioPlayer] [/Song])");
    const auto save = [&](std::string_view bytes) {
        ASSERT_TRUE(game.engine.assets().files().write("res://a.wav", bytes));
        for (int look = 0; look < 2; ++look) game.engine.reload_changes();
    };
    game.run(0.1);
    save("RIFF");
    EXPECT_NEAR(game.run(0.2).between(0.1, 0.3).level_at(440), sine_level, 0.002);
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("a.wav")));
    save(wav_file(samples_of(0.5, sine(700))));
    EXPECT_NEAR(game.run(0.7).between(0.35, 0.45).level_at(700), sine_level, 0.002);
    EXPECT_LT(game.heard.between(0.52, 0.65).level(), 1e-6);
    EXPECT_NEAR(game.heard.between(0.8, 1).level_at(700), sine_level / 2, 0.002);
    EXPECT_THAT(game.printed(), ElementsAre("0.5"));
}

TEST(Players, GoBackWithASnapshot) {
    Sounding game("", R"([Bell] [AudioPlayer] source = "click.wav" delay = 0.15 [/AudioPlayer] [/Bell])");
    game.run(0.1);
    const World::Snapshot snapshot = game.world.snapshot();
    game.run(0.3);
    const std::uint64_t hash = game.world.hash();
    game.world.restore(snapshot).value();
    EXPECT_THAT(game.run(0.3).clicks(), ElementsAre(7200, 7200 + 14'400));
    EXPECT_EQ(game.world.hash(), hash);
}

TEST(Players, WarnOfWhatCannotPlay) {
    Sounding game("", R"([A] [AudioPlayer] source = "c.wav" [/AudioPlayer] [/A]
[B] [AudioPlayer] source = "a.wav" loop = true loop_start = 2 loop_end = 1 [/AudioPlayer] [/B])");
    game.run(0.1);
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("main.scn:2:"), HasSubstr("c.wav")),
                                             AllOf(HasSubstr("main.scn:3:"), HasSubstr("start before it ends"))));
}

}  // namespace
}  // namespace osier::testing
