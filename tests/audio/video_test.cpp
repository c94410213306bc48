#include "audio/heard.hpp"
#include "support/ffmpeg.hpp"

#ifdef OSIER_HAS_FFMPEG

namespace osier::testing {
namespace {

/// A player of half a second of picture, with `samples` as its sound.
Sounding cinema(const std::vector<float>& samples, std::string_view fields) {
    const std::string film =
        converted_by_ffmpeg(wav_file(samples), "-f lavfi -i color=s=16x16:r=10:d=0.5 -c:v mpeg4 -c:a pcm_f32le", "mov");
    return Sounding("", formatted(R"([Film] [VideoPlayer2D] source = "f.mov" {} [/VideoPlayer2D] [/Film])", fields),
                    {{"f.mov", film}});
}

/// Clicks at frames 100 and 12,000.
std::vector<float> two_clicks(std::size_t frames) {
    std::vector<float> samples(frames);
    samples[100] = samples[12'000] = 0.5f;
    return samples;
}

TEST(FilmSounds, GoRoundWithThePictureWhateverTheirLength) {
    for (const std::size_t frames : {20'000, 24'000, 30'000})
        for (const double dt : {tick, 0.023})
            EXPECT_THAT(cinema(two_clicks(frames), "looping = true").run(1.4, dt).clicks(),
                        ElementsAre(100, 12'000, 24'100, 36'000, 48'100, 60'000))
                << frames << ' ' << dt;
}

TEST(FilmSounds, HaveNoSeam) {
    Sounding game = cinema(samples_of(0.5, [](double t) { return sine(100)(t + 0.0025); }), "looping = true");
    EXPECT_LT(game.run(2).between(0.1, 2).largest_step(), 0.006);
    EXPECT_NEAR(game.heard.between(0.1, 2).level(), sine_level, 0.001);
}

TEST(FilmSounds, FollowPausesAndSeeksAndEndWithThePicture) {
    Sounding game = cinema(two_clicks(24'000), "looping = false");
    game.run(0.1);
    game.set("Film", "playing", false);
    game.run(0.2);
    game.set("Film", "playing", true);
    game.run(0.2);
    game.set("Film", "time", 0.2);
    EXPECT_THAT(game.run(1).clicks(), ElementsAre(100, 12'000 + 9600, 24'000 + 2400));
}

TEST(FilmSounds, TakeSpeedVolumeAndBusAndGoWithTheirPlayer) {
    Sounding game = cinema(samples_of(0.5, sine(200)), "looping = true fps_scale = 2 volume = 0.5 bus = films");
    audio::bus(game.world, "films").volume = 0.5f;
    EXPECT_NEAR(game.run(0.5).between(0.1, 0.5).level_at(400), sine_level / 4, 0.001);
    game.world.destroy(game["Film"]);
    EXPECT_LT(game.run(0.2).between(0.55, 0.7).level(), 1e-6);
    EXPECT_THAT(game.problems(), IsEmpty());
}

}  // namespace
}  // namespace osier::testing

#endif
