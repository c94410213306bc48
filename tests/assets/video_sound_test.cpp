#include "assets/sound_files.hpp"
#include "osier/assets/video.hpp"

#ifdef OSIER_HAS_FFMPEG

namespace osier::testing {
namespace {

constexpr std::size_t track_frames = 288'000;

/// Six seconds of picture and of a sweep. `options` stand before the picture's input and after it.
std::string film_with_sound(const std::string& before, const std::string& after, const std::string& extension) {
    return converted_by_ffmpeg(wav_file(sweep(track_frames, 2), 48'000, 2),
                               before + " -i color=s=16x16:r=10:d=6 -fps_mode passthrough " + after, extension);
}

std::shared_ptr<const Sound> sound_of_film(const std::string& bytes) {
    Project project({{"film", bytes}});
    auto sound = load_video(project.assets, "res://film").value()->sound;
    EXPECT_THAT(project.problems(), IsEmpty());
    return sound;
}

/// By how many frames, up to 2 ms, stereo `samples` best match `original` later than at `frame`.
int lateness(std::span<const float> samples, std::span<const float> original, std::size_t frame) {
    return std::ranges::min(std::views::iota(-96, 97), {}, [&](int late) {
        return largest_difference(samples.first(4000), original.subspan((frame - late) * 2));
    });
}

TEST(VideoSound, IsNullWithoutATrack) {
    EXPECT_EQ(sound_of_film(film_with_sound("-f lavfi", "-an -c:v mpeg4", "mp4")), nullptr);
}

TEST(VideoSound, OutlivesItsVideoAndSeeksInStep) {
    struct Kind {
        const char *codecs, *extension;
        int slack;  ///< Frames. Matroska counts time in milliseconds.
    };
    const std::vector<float> original = sweep(track_frames, 2);
    for (const Kind& kind : {Kind{"-c:v mpeg4 -c:a aac", "mp4", 0},
                             {"-c:v libvpx -c:a libopus", "webm", 48},
                             {"-c:v libvpx -c:a libvorbis", "webm", 48},
                             {"-c:v mpeg4 -c:a pcm_s16le", "avi", 0},
                             {"-c:v mpeg4 -c:a pcm_s24le", "mkv", 48},
                             {"-c:v mpeg4 -c:a pcm_u8", "mov", 0}}) {
        SCOPED_TRACE(kind.codecs);
        const auto sound = sound_of_film(film_with_sound("-f lavfi", kind.codecs, kind.extension));
        ASSERT_TRUE(sound);
        EXPECT_NEAR(sound->frames, track_frames, 2 * kind.slack);
        const auto reader = sound->open().value();
        for (const std::size_t place : {5000, 200'000, 30'000, 280'000}) {
            reader->seek(place);
            const std::vector<float> samples = next_samples(*reader, 2000, 2);
            ASSERT_EQ(samples.size(), 4000u);
            const int late = lateness(samples, original, place);
            EXPECT_LE(std::abs(late), kind.slack) << place;
            EXPECT_LT(largest_difference(samples, std::span(original).subspan((place - late) * 2)), 0.15f) << place;
        }
    }
}

TEST(VideoSound, StartsWithThePicture) {
    const std::vector<float> original = sweep(track_frames, 2);
    const std::string codecs = "-c:v mpeg4 -c:a pcm_f32le";
    const std::vector<float> early =
        all_samples(*sound_of_film(film_with_sound("-itsoffset 0.5 -f lavfi", codecs, "mov")));
    EXPECT_TRUE(std::ranges::equal(early, std::span(original).subspan(48'000)));

    std::vector<float> padded(48'000);
    padded.append_range(original);
    EXPECT_TRUE(all_samples(*sound_of_film(film_with_sound("-f lavfi", codecs + " -af asetpts=PTS+0.5/TB", "mov"))) ==
                padded);
}

TEST(VideoSound, HasAllItsFramesWhenItsTimeStampsDrift) {
    const auto sound =
        sound_of_film(film_with_sound("-f lavfi", "-c:v mpeg4 -c:a pcm_s16le -af asetpts=PTS*1.01", "mkv"));
    EXPECT_GT(sound->frames, track_frames + 2000);
    EXPECT_EQ(all_samples(*sound).size(), sound->frames * 2);
}

TEST(VideoSound, InAnUnknownCodecIsAWarning) {
    std::string bytes = film_with_sound("-f lavfi", "-c:v mpeg4 -c:a aac", "mkv");
    Project project({{"film.mkv", bytes.replace(bytes.find("A_AAC"), 5, "A_XYZ")}});
    EXPECT_EQ(load_video(project.assets, "res://film.mkv").value()->sound, nullptr);
    EXPECT_THAT(project.problems(), ElementsAre(HasSubstr("the video is silent")));
}

}  // namespace
}  // namespace osier::testing

#endif
