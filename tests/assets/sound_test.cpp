#include <malloc.h>

#include <cstring>
#include <random>
#include <thread>

#include "assets/sound_files.hpp"
#include "support/allocations.hpp"

namespace osier::testing {
namespace {

/// Of stereo: too long to be kept decoded, and no multiple of any codec's block.
constexpr std::size_t streamed_frames = 300'007;

class SoundFormats : public ::testing::TestWithParam<std::string> {
protected:
    static std::string name() { return "sound." + GetParam(); }
    static Handle<Sound> encoded(std::span<const float> samples, std::uint32_t rate, std::uint16_t channels) {
        return sound_in(name(), sound_file(GetParam(), samples, rate, channels)).value();
    }
    static const std::string& long_file() {
        static std::map<std::string, std::string> made;
        std::string& bytes = made[GetParam()];
        if (bytes.empty()) bytes = sound_file(GetParam(), sweep(streamed_frames, 2), 48'000, 2);
        return bytes;
    }
    /// Bare AAC has nowhere to say what the encoder added at each end.
    static bool is_gapless() { return GetParam() != "aac"; }
};

INSTANTIATE_TEST_SUITE_P(Each, SoundFormats,
                         ::testing::Values(
#ifdef OSIER_HAS_FFMPEG
                             "m4a", "aac",
#endif
                             "wav", "flac", "ogg", "opus", "mp3"),
                         [](const auto& each) { return each.param; });

TEST_P(SoundFormats, KeepPitchLevelAndLength) {
    for (const auto& [rate, channels] : {std::pair<std::uint32_t, std::uint16_t>{48'000, 2}, {24'000, 1}, {8000, 2}}) {
        const Handle<Sound> sound = encoded(tone(440, rate + 7, rate, 0.5f, channels), rate, channels);
        EXPECT_EQ(sound->rate, rate);
        ASSERT_EQ(sound->channels, channels);
        if (is_gapless()) EXPECT_EQ(sound->frames, rate + 7);
        const std::vector<float> samples = all_samples(*sound);
        ASSERT_EQ(samples.size(), sound->frames * channels);
        const auto middle = std::span(samples).subspan(samples.size() / 8 * 2, rate * channels / 2);
        EXPECT_NEAR(amplitude_at(440, middle, rate, channels, channels - 1), 0.5, 0.03);
        EXPECT_LT(amplitude_at(444, middle, rate, channels), 0.01);
    }
}

TEST_P(SoundFormats, StreamWhatWasEncodedWithNoShift) {
    const Handle<Sound> sound = sound_in(name(), long_file()).value();
    const std::vector<float> samples = all_samples(*sound), original = sweep(streamed_frames, 2);
    ASSERT_EQ(samples.size(), sound->frames * 2);
    if (is_gapless()) ASSERT_EQ(sound->frames, streamed_frames);
    const std::size_t priming = is_gapless() ? 0 : 2 * 1024, edge = 8000;
    EXPECT_LT(largest_difference(std::span(samples).subspan(edge + priming),
                                 std::span(original).subspan(edge, original.size() - 2 * edge)),
              0.08f);

    const auto reader = sound->open().value();
    std::vector<float> in_parts;
    for (std::size_t part = 1; part < 800; ++part) in_parts.append_range(next_samples(*reader, part, 2));
    EXPECT_TRUE(in_parts == samples);
}

TEST_P(SoundFormats, SeekToTheFrame) {
    for (const Handle<Sound>& sound : {sound_in(name(), long_file()).value(), encoded(sweep(20'000, 2), 48'000, 2)}) {
        const std::vector<float> straight = all_samples(*sound);
        const std::uint64_t end = sound->frames;
        std::vector<std::uint64_t> places{end - 1, 0, 0, 1, 1024, 1023, end, 5, end - 300, end - 3000, end + 9, 0};
        std::mt19937 random(1);
        while (places.size() < 60) places.push_back(random() % end);
        const auto reader = sound->open().value();
        for (const std::uint64_t place : places) {
            reader->seek(place);
            const std::vector<float> samples = next_samples(*reader, 500, 2);
            const auto wanted = std::span(straight).subspan(std::min(place, end) * 2);
            ASSERT_EQ(samples.size(), std::min<std::size_t>(1000, wanted.size())) << place;
            // The block that primes an AAC decoder takes its window from whatever was decoded before.
            const bool is_priming = !is_gapless() && place < 1024;
            ASSERT_LT(largest_difference(samples, wanted), is_priming ? 0.02f : 1e-3f) << place;
        }
    }
}

TEST_P(SoundFormats, ReadAndSeekWithoutNew) {
    const auto reader = sound_in(name(), long_file()).value()->open().value();
    std::vector<float> samples(2000);
    std::size_t frames = 0;
    const auto play = [&] {
        reader->seek(200'000);
        frames = reader->read(samples);
    };
    EXPECT_EQ(allocations_during(play), 0u);
    EXPECT_EQ(frames, 1000u);
}

TEST_P(SoundFormats, OfTenMinutesTakeLittleMemory) {
    const auto heap_bytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    if (heap_bytes() == 0) GTEST_SKIP() << "a sanitizer has replaced malloc";
    const ScratchFolder folder;
    folder.write(name(), sound_file(GetParam(), std::vector(600uz * 8000, 0.25f), 8000));
    Assets assets;
    assets.files().mount("res", folder_mount(folder / ""));
    (void)encoded(tone(440, 8000), 8000, 1);  // Libraries make their tables once.

    const std::size_t before = heap_bytes();
    const auto reader = assets.load<Sound>(name()).value()->open().value();
    reader->seek(590uz * 8000);
    EXPECT_EQ(next_samples(*reader, 8000, 1).size(), 8000u);
    EXPECT_LT(heap_bytes(), before + 2'000'000);
}

/// Whatever loads keeps a reader's promises.
void expect_playable_or_named(const std::string& name, const std::string& bytes) {
    const Result<Handle<Sound>> loaded = sound_in(name, bytes);
    if (!loaded) {
        EXPECT_THAT(error_of(loaded), HasSubstr(name));
        return;
    }
    const Sound& sound = **loaded;
    EXPECT_GT(sound.frames, 0u);
    const auto reader = sound.open().value();
    for (const std::uint64_t place : {std::uint64_t{0}, sound.frames / 2, sound.frames - 1}) {
        reader->seek(place);
        const std::vector<float> samples = next_samples(*reader, 5000, sound.channels);
        EXPECT_LE(samples.size() / sound.channels, sound.frames - place);
        EXPECT_TRUE(std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= 16; }));
    }
}

TEST_P(SoundFormats, ThatAreDamagedPlayOrAreRefusedAndPrintNothing) {
    const std::array files{long_file(), sound_file(GetParam(), sweep(9000))};
    std::mt19937 random(2);
    ::testing::internal::CaptureStdout();
    ::testing::internal::CaptureStderr();
    for (std::size_t round = 0; round < 60; ++round) {
        std::string bytes = files[round % 2];
        const std::size_t reach = round % 3 == 0 ? 64 : bytes.size();
        for (std::size_t count = 1 + random() % 8; count > 0; --count)
            bytes[random() % reach] = static_cast<char>(random());
        if (round % 5 == 0) bytes.resize(random() % reach);
        expect_playable_or_named(name(), bytes);
    }
    EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(::testing::internal::GetCapturedStdout(), "");
}

TEST_P(SoundFormats, ThatAreCutShortPlayWhatTheyHave) {
    const Result<Handle<Sound>> cut = sound_in(name(), long_file().substr(0, long_file().size() * 19 / 20));
    if (GetParam() == "m4a") {
        EXPECT_THAT(error_of(cut), HasSubstr(name()));  // Its index is at the end.
        return;
    }
    const Sound& sound = *cut.value();
    EXPECT_THAT(sound.frames, AllOf(::testing::Gt(streamed_frames / 2), ::testing::Lt(streamed_frames)));
    const std::vector<float> samples = all_samples(sound);
    EXPECT_EQ(samples.size(), sound.frames * 2);
    EXPECT_LT(largest_difference(samples, all_samples(*sound_in(name(), long_file()).value())), 1e-3f);
}

TEST_P(SoundFormats, AreKnownByContentEvenAfterATag) {
    if (GetParam() == "m4a") {
        EXPECT_EQ(sound_in("a.mp3", long_file()).value()->frames, streamed_frames);
        return;
    }
    const std::string tag = std::string("ID3\3\0\0\0\0\1\0", 10) + std::string(128, '\0');
    EXPECT_EQ(sound_in("a.bin", tag + long_file()).value()->frames, sound_in(name(), long_file()).value()->frames);
}

TEST_P(SoundFormats, MixSurroundDownByEachChannelsPlace) {
    if (GetParam() == "mp3") GTEST_SKIP() << "MP3 has two channels at most";
    // In WAV's order: left, right, center, low frequency, and the two behind.
    constexpr std::array hertz{300.0, 500.0, 700.0, 60.0, 900.0, 1100.0};
    constexpr std::array left{1.0, 0.0, 0.707, 0.0, 0.707, 0.0}, right{0.0, 1.0, 0.707, 0.0, 0.0, 0.707};
    const bool is_ogg = GetParam() == "ogg" || GetParam() == "opus";
    const std::array<std::size_t, 6> slots =
        is_ogg ? std::array{0uz, 2uz, 1uz, 5uz, 3uz, 4uz} : std::array{0uz, 1uz, 2uz, 3uz, 4uz, 5uz};
    std::vector<float> surround(6uz * 24'000);
    for (std::size_t channel = 0; channel < 6; ++channel)
        for (const auto [frame, sample] : std::views::enumerate(tone(hertz[channel], 24'000, 48'000, 0.2f)))
            surround[frame * 6 + slots[channel]] = sample;

    const Handle<Sound> sound = encoded(surround, 48'000, 6);
    ASSERT_EQ(sound->channels, 2u);
    const std::vector<float> samples = all_samples(*sound);
    const auto middle = std::span(samples).subspan(9600, 28'800);
    for (std::size_t channel = 0; channel < 6; ++channel) {
        EXPECT_NEAR(amplitude_at(hertz[channel], middle, 48'000, 2, 0), 0.2 * left[channel], 0.02) << channel;
        EXPECT_NEAR(amplitude_at(hertz[channel], middle, 48'000, 2, 1), 0.2 * right[channel], 0.02) << channel;
    }
}

TEST(Sounds, FollowAWavFilesOwnMapOrElseAlternate) {
    using ::testing::FloatNear;
    const std::string mapped = sound_file("wav", std::array{0.1f, 0.2f, 0.9f}, 48'000, 3,
                                          {SF_CHANNEL_MAP_LEFT, SF_CHANNEL_MAP_RIGHT, SF_CHANNEL_MAP_LFE});
    EXPECT_THAT(all_samples(*sound_in("a.wav", mapped).value()),
                ElementsAre(FloatNear(0.1f, 1e-3f), FloatNear(0.2f, 1e-3f)));
    std::vector<float> many(32);
    many[30] = 1;
    EXPECT_THAT(all_samples(*sound_in("a.wav", wav_file(many, 48'000, 32)).value()), ElementsAre(0.25f, 0));
}

TEST(Sounds, HaveOnlyFiniteSamples) {
    const std::array samples{NAN, INFINITY, -1e30f, 1.5f};
    EXPECT_THAT(all_samples(*make_sound(samples, 8000, 2).value()), ElementsAre(0, 0, -16, 1.5f));
    EXPECT_THAT(all_samples(*sound_in("a.wav", wav_file(samples)).value()), ElementsAre(0, 0, -16, 1.5f));
}

TEST(Sounds, MadeInCodeAreChecked) {
    const std::array<float, 3> samples{};
    EXPECT_EQ(make_sound(samples, 6).value()->duration(), 0.5);
    EXPECT_THAT(error_of(make_sound({}, 8000)), HasSubstr("at least one"));
    EXPECT_THAT(error_of(make_sound(samples, 8000, 2)), HasSubstr("whole number"));
    EXPECT_THAT(error_of(make_sound(samples, 0)), HasSubstr("rate"));
    for (const std::uint32_t channels : {0, 3})
        EXPECT_THAT(error_of(make_sound(samples, 8000, channels)), HasSubstr("channels"));
}

TEST(Sounds, ThatAreShortNoLongerNeedTheirFile) {
    const ScratchFolder folder;
    Assets assets;
    assets.files().mount("res", folder_mount(folder / ""));
    for (const std::size_t frames : {524'288, 524'289}) {
        const std::string name = std::to_string(frames) + ".wav";
        folder.write(name, wav_file(std::vector(frames, 0.5f)));
        const Handle<Sound> sound = assets.load<Sound>(name).value();
        std::filesystem::resize_file(folder / name, 0);
        EXPECT_EQ(sound->open().has_value(), frames == 524'288);
    }
}

TEST(Sounds, ThatCannotBePlayedAreNamed) {
    const std::array one{0.5f};
    for (const auto& [bytes, why] : {std::pair<std::string, std::string>{"", "empty"},
                                     {"some words, and no sound", "not WAV, MP3"},
                                     {wav_file({}), "no samples"},
                                     {wav_file(one).substr(0, 30), "no sound that can be played"},
                                     {wav_file(one, 2'000'000'000), "768,000 Hz"},
                                     {wav_file(std::vector(256, 0.0f), 8000, 256), "255 channels"}})
        EXPECT_THAT(error_of(sound_in("bad.wav", bytes)), AllOf(HasSubstr("bad.wav"), HasSubstr(why)));
    EXPECT_THAT(error_of(sound_in("bad.mp3", std::string(5000, 'x'))), HasSubstr("no MP3 frames"));
    EXPECT_THAT(error_of(Project({{"jump.wav", ""}}).assets.load<Sound>("junp.wav")),
                AllOf(HasSubstr("junp.wav"), HasSubstr("did you mean")));
}

/// Changes where the last page says that the sound ends, and mends its checksum.
std::string ogg_claiming(std::string bytes, std::uint64_t frames) {
    const std::span page = std::span(bytes).subspan(bytes.rfind("OggS"));
    std::uint32_t sum = 0;
    std::memcpy(&page[6], &frames, sizeof frames);
    std::memcpy(&page[22], &sum, sizeof sum);
    for (const char byte : page) {
        sum ^= static_cast<std::uint32_t>(byte) << 24;
        for (int bit = 0; bit < 8; ++bit) sum = sum << 1 ^ (sum >> 31) * 0x04C11DB7;
    }
    std::memcpy(&page[22], &sum, sizeof sum);
    return bytes;
}

TEST(Sounds, ThatClaimAHugeLengthHaveTheirTrueOne) {
    const std::vector<float> samples = sweep(streamed_frames, 2);
    EXPECT_EQ(sound_in("a.wav", wav_file(samples, 48'000, 2).replace(40, 4, "\xf0\xff\xff\x7f")).value()->frames,
              streamed_frames);
    for (const char claim : {'\0', '\x70', '\xff'})
        EXPECT_EQ(sound_in("a.flac", sound_file("flac", samples, 48'000, 2).replace(22, 4, 4, claim)).value()->frames,
                  streamed_frames);
    for (const char* extension : {"ogg", "opus"})
        for (const std::uint64_t claim : {1uz << 30, 1uz << 60})
            EXPECT_NEAR(
                sound_in("a.ogg", ogg_claiming(sound_file(extension, samples, 48'000, 2), claim)).value()->frames,
                streamed_frames, 2048)
                << extension << claim;
    std::string mp3 = sound_file("mp3", samples, 48'000, 2);
    mp3.replace(mp3.find("Xing") + 8, 4, "\x01\xff\xff\xff");
    EXPECT_NEAR(sound_in("a.mp3", mp3).value()->frames, streamed_frames, 2 * 1152);
}

TEST(Sounds, InMp3MayBeWrappedAsWav) {
    const std::string mp3 = sound_file("mp3", sweep(9000));
    const std::string wrapped = wav_file({}).replace(20, 1, "U") + mp3;
    EXPECT_TRUE(all_samples(*sound_in("a.wav", wrapped).value()) == all_samples(*sound_in("a.mp3", mp3).value()));
}

TEST(Sounds, LoadedOnTwoThreadsEachGetTheirOwnError) {
    const auto keeps_failing_alike = [](const std::string& bytes, const std::string& wanted) {
        for (int round = 0; round < 500; ++round) ASSERT_EQ(error_of(sound_in("a.wav", bytes)), wanted);
    };
    const std::string cut = wav_file({}).substr(0, 30), no_channels = wav_file(std::array{0.5f}, 8000, 0);
    const std::string first = error_of(sound_in("a.wav", cut)), second = error_of(sound_in("a.wav", no_channels));
    ASSERT_NE(first, second);
    const std::jthread other(keeps_failing_alike, cut, first);
    keeps_failing_alike(no_channels, second);
}

#ifndef OSIER_HAS_FFMPEG
TEST(Sounds, InAacSayWhatToInstall) {
    EXPECT_THAT(error_of(sound_in("a.m4a", "anything")), AllOf(HasSubstr("a.m4a"), HasSubstr("install ffmpeg")));
}
#endif

}  // namespace
}  // namespace osier::testing
