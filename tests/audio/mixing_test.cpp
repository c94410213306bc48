#include <thread>

#include "audio/heard.hpp"
#include "support/allocations.hpp"

namespace osier::testing {
namespace {

/// The steepest that a 440 Hz `sine` is, and a little for a ramp.
constexpr double smooth_step = 0.025;

TEST(Mixing, KeepsTheLevelAndPitchOfAnyRate) {
    for (const int rate : {8000, 22'050, 44'100, 48'000, 192'000}) {
        Sounding game;
        audio::play(game.world, {sound_of(samples_of(1, sine(440), rate), rate), 0.5f, 1.5f}).value();
        const Heard heard = game.run(0.8).between(0.1, 0.6);
        EXPECT_NEAR(heard.hertz(), 660, 0.1) << rate;
        EXPECT_NEAR(heard.level(), sine_level / 2, 0.003) << rate;
        EXPECT_NEAR(heard.balance(), 1, 1e-6);
        EXPECT_LT(game.heard.between(0.68, 0.8).level(), 1e-6);
    }
}

TEST(Mixing, KeepsTheSidesOfAStereoSoundApart) {
    Sounding game;
    std::vector<float> samples;
    for (const float sample : samples_of(1, sine(440))) samples.append_range(std::array{0.0f, sample});
    audio::play(game.world, {sound_of(samples, 48'000, 2)}).value();
    EXPECT_NEAR(Heard::level_of(game.run(0.5).right), sine_level, 0.002);
    EXPECT_LT(Heard::level_of(game.heard.left), 1e-6);
}

TEST(Mixing, LoopsBetweenItsPointsToTheSample) {
    Sounding game;
    const std::vector<float> ramp = samples_of(0.1, [](double t) { return t * 5; });
    audio::play(game.world,
                {.source = sound_of(ramp), .loop = true, .loop_start = 1001 / 48e3, .loop_end = 1778 / 48e3})
        .value();
    const Heard& heard = game.run(0.5, 0.0137);
    for (std::size_t i = 0; i + Heard::latency < heard.left.size(); ++i)
        ASSERT_NEAR(heard.left[i + Heard::latency], ramp[i < 1778 ? i : 1001 + (i - 1001) % 777], 2e-5) << i;
}

TEST(Mixing, HasNoSeamInAResampledLoop) {
    Sounding game;
    audio::play(game.world, {.source = sound_of(samples_of(0.05, sine(440), 44'100), 44'100), .loop = true}).value();
    EXPECT_LT(game.run(1).between(0.01, 1).largest_step(), smooth_step);
    EXPECT_NEAR(game.heard.between(0.1, 1).level_at(440), sine_level, 0.003);
}

TEST(Mixing, StartsToTheSampleHoweverFramesAreCut) {
    for (const double dt : {tick, 0.0071, 0.25}) {
        Sounding game(R"(
            Audio.play("click.wav") Audio.play("click.wav", { delay = 1234 / 48000 })
            Timer.after(0.2, function() Audio.play("click.wav", { at = 40001 / 48000 }) end))");
        EXPECT_THAT(game.run(1, dt).clicks(), ElementsAre(0, 1234, 40'001)) << dt;
    }
}

TEST(Mixing, KeepsAScheduleOnADeviceThatRunsByItself) {
    Sounding game(R"(
        Audio.play("click.wav", { at = 0.25 })
        Timer.after(0.5, function() Audio.play("click.wav", { at = 0.75 }) end))");
    for (int frame = 0, mixed = 0; frame < 60; ++frame) {
        game.step(tick);
        for (; mixed < frame * 800 + frame % 3 * 700; mixed += 512) game.mix(512);
    }
    EXPECT_THAT(game.heard.clicks(), ElementsAre(12'000, 36'000));
}

TEST(Mixing, CatchesUpWithADeviceAfterAStall) {
    Sounding game(R"(Timer.after(0.5, function() Audio.play("click.wav", { at = Audio.time() + 0.25 }) end))");
    game.run(0.1);
    game.mix(48'000);
    for (int frame = 0; frame < 54; ++frame) game.step(tick), game.mix(800);
    EXPECT_THAT(game.heard.clicks(), ElementsAre(48'000 + 29 * 800 + 12'000));
}

TEST(Mixing, ADelayKeepsItsVoicesClock) {
    Sounding game(R"(Audio.play("click.wav", { delay = 0.25 }))");
    game.run(0.1);
    game.world.clock().paused = true;
    game.run(0.5);
    game.world.clock().paused = false;
    EXPECT_THAT(game.run(0.4).clicks(), ElementsAre(36'000));
}

TEST(Mixing, NoChangeClicks) {
    Sounding game;
    const audio::Voice voice = audio::play(game.world, {sound_of(samples_of(9, sine(440)))}).value();
    const std::vector<std::pair<std::function<void()>, double>> changes{
        {[&] { voice.set_volume(0.1f).value(); }, 0.1},
        {[&] { voice.set_volume(1).value(); }, 1},
        {[&] { voice.pause(); }, 0},
        {[&] { voice.resume(); }, 1},
        {[&] { voice.seek(2.0006).value(); }, 1},
        {[&] { audio::bus(game.world, "master").muted = true; }, 0},
        {[&] { audio::bus(game.world, "master").muted = false; }, 1},
        {[&] { game.world.clock().paused = true; }, 0},
        {[&] { game.world.clock().paused = false; }, 1},
        {[&] { voice.stop(); }, 0}};
    game.run(0.103, 0.0103);
    for (const auto& [change, level] : changes) {
        change();
        const double now = static_cast<double>(game.run(0.103, 0.0103).left.size()) / audio::mix_rate;
        EXPECT_NEAR(game.heard.between(now - 0.05, now).level(), level * sine_level, 0.003) << now;
    }
    EXPECT_LT(game.heard.largest_step(), smooth_step);
}

TEST(Mixing, DampeningCutsTheTrebleAndChangesWithoutAClick) {
    for (const char* call : {"play('low.wav')", "playAt('low.wav', {0, 0, 0})"}) {
        Sounding game(formatted("Audio.{}", call), "", {{"low.wav", wav_file(samples_of(2, sine(100)))}});
        for (const double dampening : {0.0, 1.0, 0.0, 0.1, 0.5, 0.0}) {
            game.set("Eye", "dampening", dampening);
            game.run(7 * tick);
        }
        EXPECT_LT(game.heard.largest_step(), 0.01) << call;
    }
    for (const int rate : {22'050, 96'000})
        for (const auto& [dampening, kept] : {std::pair(0.5, 0.76), {0.75, 0.22}, {1.0, 0.024}}) {
            Sounding game("Audio.play('c.wav', { pitch = 2 })", "",
                          {{"c.wav", wav_file(samples_of(1, sine(500), rate), rate)}});
            game.set("Eye", "dampening", dampening);
            EXPECT_NEAR(game.run(0.2).between(0.1, 0.2).level() / sine_level, kept, kept * 0.03) << rate;
        }
}

TEST(Mixing, AVoiceThatSlowsToAHaltFallsSilent) {
    Sounding game(R"(Audio.play("a.wav") Tween.to(me, "time_scale", 0, 0.3, Ease.OutCubic))");
    EXPECT_LT(game.run(0.5).between(0.4, 0.5).level(), 1e-6);
}

TEST(Mixing, AVoiceThatWaitsTakesNoRoomFromOneThatSounds) {
    ProjectSettings settings;
    settings.audio.max_voices = 1;
    Sounding game(R"(Audio.play("a.wav", { volume = 0.5 }) Audio.play("b.wav", { delay = 0.3 }))", "", {}, settings);
    EXPECT_NEAR(game.run(0.5).between(0.1, 0.3).level_at(440), sine_level / 2, 0.002);
    EXPECT_NEAR(game.heard.between(0.4, 0.5).level_at(1000), sine_level, 0.002);
}

TEST(Mixing, ALoopIsTurnedOnOrOffWhenTheDeviceIsAlreadyPastItsEnd) {
    for (const bool loop : {true, false}) {
        Sounding game;
        const audio::Playback playback{.source = sound_of(samples_of(3, sine(440))), .loop = !loop, .time = 2.8};
        const audio::Voice voice = audio::play(game.world, playback).value();
        game.run(0.1);
        game.mix(9600);
        voice.set_loop(loop).value();
        EXPECT_NEAR(game.run(1.2).between(1.1, 1.2).level(), loop ? sine_level : 0, 0.002);
    }
}

TEST(Mixing, LimitsManyVoicesWithoutClipping) {
    Sounding game(R"(for i = 1, 40 do Audio.play("a.wav") end)");
    const Heard heard = game.run(1).between(0.5, 1);
    EXPECT_GT(heard.level(), 0.4);
    EXPECT_GT(heard.level_at(440) / heard.level(), 0.999);
}

TEST(Mixing, TheLeastAudibleVoiceGivesWayAndComesBack) {
    ProjectSettings settings;
    settings.audio.max_voices = 2;
    Sounding game(R"(Audio.play("a.wav", { volume = 0.2 }) Audio.play("b.wav", { volume = 0.5 }))", "", {}, settings);
    game.run(0.2);
    audio::play(game.world, {sound_of(samples_of(0.3, sine(2000)))}).value();
    const Heard crowded = game.run(0.8).between(0.25, 0.45), after = game.heard.between(0.6, 1);
    EXPECT_LT(crowded.level_at(440), 0.001);
    EXPECT_NEAR(crowded.level_at(1000), sine_level / 2, 0.003);
    EXPECT_NEAR(crowded.level_at(2000), sine_level, 0.003);
    EXPECT_NEAR(after.level_at(440), sine_level / 5, 0.003);
}

TEST(Mixing, MixesAThousandAndTwentyFourVoices) {
    Sounding game(R"(for i = 1, 1024 do Audio.play("a.wav", { volume = 1 / 1024 }) end)");
    EXPECT_NEAR(game.run(0.1).between(0.025, 0.1).level(), sine_level, 1e-4);
}

TEST(Mixing, PlaysOnThroughASlowFrame) {
    Sounding game(R"(Audio.play("a.wav", { loop = true }))");
    game.step(tick);
    game.mix(std::size_t{4} * 48'000);
    EXPECT_NEAR(game.heard.between(3.5, 4).level(), sine_level, 0.002);
    EXPECT_LT(game.heard.largest_step(), smooth_step);
}

TEST(Mixing, RendersOnAnotherThreadBesideAnotherWorld) {
    Sounding busy(
        R"(Timer.every(0.02, function() Audio.fadeOut(Audio.playAt("a.wav", {1, 0, 0}, { time = 2.9 }), 0.05) end))");
    Sounding calm(R"(Audio.play("b.wav"))");
    {
        const std::jthread device([&](const std::stop_token& stop) {
            while (!stop.stop_requested() || busy.heard.left.empty()) busy.mix(256);
        });
        for (int frame = 0; frame < 30; ++frame) busy.step(tick), calm.run(tick);
    }
    EXPECT_NEAR(calm.heard.between(0.1, 0.5).level(), sine_level, 0.002);
    EXPECT_LT(calm.heard.between(0.1, 0.5).level_at(440), 1e-3);
    EXPECT_THAT(busy.problems(), IsEmpty());
}

TEST(Mixing, AMixerFallsSilentWhenItsWorldGoes) {
    auto game = std::make_unique<Sounding>(R"(Audio.play("a.wav", { loop = true }))");
    game->run(0.1);
    const std::shared_ptr<audio::Mixer> mixer = game->mixer;
    game.reset();
    std::vector<float> samples(9600);
    mixer->render(samples);
    EXPECT_GT(Heard::level_of(samples), 0.01);
    mixer->render(samples);
    EXPECT_LT(Heard::level_of(samples), 1e-6);
}

TEST(Mixing, ASteadyFrameAllocatesNothing) {
    Sounding game(R"(Audio.fadeOut(Audio.play("a.wav", { loop = true }), 9) Tween.move("Bee", {9, 0, 0}, 9))",
                  R"([Bee] [AudioPlayer3D] source = "b.wav" loop = true [/AudioPlayer3D] [/Bee])");
    game.run(0.2);
    std::vector<float> samples(1600);
    EXPECT_EQ(allocations_during([&] {
                  for (int frame = 0; frame < 20; ++frame) game.step(tick), game.mixer->render(samples);
              }),
              0);
}

TEST(Placing, FallsOffWithDistanceAndPans) {
    const auto heard_at = [](std::string_view arguments) {
        return Sounding(formatted("Audio.playAt('a.wav', {})", arguments)).run(0.3).between(0.1, 0.3);
    };
    EXPECT_NEAR(heard_at("{0, 0, -1}").level(), sine_level / 2, 0.01);
    EXPECT_NEAR(heard_at("{0, 0, -9}").level(), sine_level / 10, 0.002);
    EXPECT_NEAR(heard_at("{0, 0, -9}, { halfDistance = 9 }").level(), sine_level / 2, 0.01);
    EXPECT_NEAR(heard_at("{0, 0, -9}").balance(), 1, 0.01);
    EXPECT_GT(heard_at("{-3, 0, 0}").balance(), 4);
    EXPECT_LT(heard_at("{3, 0, 0}").balance(), 0.25);
    EXPECT_NEAR(heard_at("{0, 0, 0}").balance(), 1, 0.01);
    EXPECT_NEAR(heard_at("{0, 0, 0}").level(), sine_level, 0.05);
    EXPECT_LT(heard_at("{0, 0, -900}").level(), 1e-6);
}

TEST(Placing, FollowsTheCameraAndTheVoice) {
    Sounding game(R"(local voice = Audio.playAt("a.wav", {-3, 0, 0})
        Timer.after(0.3, function() Scene.find("Eye").rotation_deg = {0, 180, 0} end)
        Timer.after(0.6, function() voice:setPosition({3, 0, 0}) end))");
    EXPECT_GT(game.run(0.9).between(0.1, 0.25).balance(), 4);
    EXPECT_LT(game.heard.between(0.4, 0.55).balance(), 0.25);
    EXPECT_GT(game.heard.between(0.7, 0.9).balance(), 4);
}

TEST(Placing, A2DCameraHearsThreeNumbersToo) {
    ProjectSettings settings;
    settings.physics.pixels_per_meter = 300;
    Sounding game("Audio.playAt('a.wav', {1000, 900, 0})",
                  "[Eye] [Camera2D] active = true position = (1000, 0) [/Camera2D] [/Eye]", {}, settings);
    EXPECT_NEAR(game.run(0.3).between(0.1, 0.3).level(), sine_level / 4, 0.005);
}

TEST(Placing, HrtfDelaysTheFarEar) {
    const auto lag = [](std::string_view setup) {
        const Heard heard = Sounding(formatted("{} Audio.playAt('click.wav', {{-1, 0, 0}})", setup)).run(0.05);
        const auto peak = [](const std::vector<float>& side) { return std::ranges::max_element(side) - side.begin(); };
        return peak(heard.right) - peak(heard.left);
    };
    EXPECT_EQ(lag(""), 0);
    EXPECT_GT(lag("Audio.setHrtf(true)"), 15);
    EXPECT_NEAR(Sounding("Audio.setHrtf(true) Audio.playAt('a.wav', {0, 0, -1})").run(0.3).level(), sine_level / 2,
                0.04);
}

TEST(Placing, ChangingHrtfMakesNoClick) {
    for (const char* play : {"Audio.play('a.wav')", "Audio.playAt('a.wav', {-1, 0, -1})"}) {
        const Heard heard =
            Sounding(formatted("{} Timer.every(0.11, function() Audio.setHrtf(not Audio.hrtf()) end, 4)", play))
                .run(0.6);
        // The first is with HRTF, and the second without.
        const double steady = std::max(heard.between(0.16, 0.2).largest_step(), heard.between(0.5, 0.6).largest_step());
        EXPECT_LT(heard.between(0.05, 0.6).largest_step(), 1.1 * steady) << play;
        EXPECT_NEAR(heard.between(0.5, 0.6).level(), heard.between(0.03, 0.09).level(), 0.01) << play;
    }
}

TEST(Placing, EffectsAreHeard) {
    const auto heard_with = [](std::string_view fields, std::string_view file) {
        const FileMap files{{"high.wav", wav_file(samples_of(0.1, sine(5000)))},
                            {"low.wav", wav_file(samples_of(0.1, sine(200)))}};
        return Sounding(formatted("Audio.playAt('{}', {{0, 0, -1}})", file),
                        formatted("[Eye] [Camera3D] active = true {} [/Camera3D] [/Eye]", fields), files)
            .run(0.7);
    };
    const Heard dry = heard_with("", "low.wav"), echoed = heard_with("reverb = 0 echo = 1", "low.wav");
    EXPECT_LT(dry.between(0.12, 0.7).level(), 1e-6);
    EXPECT_GT(heard_with("reverb = 1", "low.wav").between(0.4, 0.7).level(), 1e-3);
    EXPECT_LT(echoed.between(0.12, 0.17).level(), 1e-4);
    EXPECT_GT(echoed.between(0.19, 0.27).level(), 0.03);
    EXPECT_NEAR(heard_with("reverb = 0 dampening = 0.5", "low.wav").level() / dry.level(), 1, 0.1);
    EXPECT_LT(heard_with("reverb = 0 dampening = 0.5", "high.wav").level() / dry.level(), 0.2);
}

}  // namespace
}  // namespace osier::testing
