#include <algorithm>
#include <array>
#include <cmath>

#include "assets/sound/source.hpp"
#include "osier/core/strings.hpp"

namespace osier {
namespace {

constexpr std::int64_t highest_sound_rate = 768'000;
constexpr std::size_t most_sound_channels = 255;
constexpr std::uint64_t most_sound_frames = std::uint64_t{1} << 31;
/// Decoded. A sound that would take more is streamed.
constexpr std::size_t most_kept_sound_bytes = std::size_t{2} << 20;
/// 24 dB over full scale: room for any real recording, and no sum of voices overflows.
constexpr float loudest_sample = 16;

float cleaned_sample(float sample) {
    return std::isfinite(sample) ? std::clamp(sample, -loudest_sample, loudest_sample) : 0;
}

Result<void> check_sound_format(std::int64_t rate, std::size_t channels) {
    if (rate < 1 || rate > highest_sound_rate)
        return fail(ErrorCode::over_limit, formatted("a sound's rate must be from 1 to 768,000 Hz, not {}", rate));
    if (channels < 1 || channels > most_sound_channels)
        return fail(ErrorCode::over_limit, formatted("a sound must have from 1 to 255 channels, not {}", channels));
    return {};
}

/// For channels with no known places: left and right in turn, together as loud as one if they are unrelated.
std::vector<Speaker> alternating_speakers(std::size_t channels) {
    const float gain = std::sqrt(2 / static_cast<float>(channels));
    std::vector<Speaker> all(channels);
    for (std::size_t channel = 0; channel < channels; ++channel)
        (channel % 2 == 0 ? all[channel].left : all[channel].right) = gain;
    return all;
}

using SharedSamples = std::shared_ptr<const std::vector<float>>;

class KeptSoundReader final : public SoundReader {
public:
    KeptSoundReader(SharedSamples samples, std::size_t channels) : samples_(std::move(samples)), channels_(channels) {}

    std::size_t read(std::span<float> samples) override {
        const std::size_t count = std::min(samples.size(), samples_->size() - next_) / channels_;
        std::copy_n(samples_->data() + next_, count * channels_, samples.data());
        next_ += count * channels_;
        return count;
    }
    void seek(std::uint64_t frame) override {
        next_ = std::min<std::uint64_t>(frame, samples_->size() / channels_) * channels_;
    }

private:
    SharedSamples samples_;
    std::size_t channels_, next_ = 0;
};

class KeptSound final : public Sound {
public:
    KeptSound(std::vector<float> samples, std::uint32_t sample_rate, std::uint32_t channel_count)
        : samples_(std::make_shared<const std::vector<float>>(std::move(samples))) {
        rate = sample_rate;
        channels = channel_count;
        frames = samples_->size() / channels;
    }

    [[nodiscard]] Result<std::unique_ptr<SoundReader>> open() const override {
        return std::make_unique<KeptSoundReader>(samples_, channels);
    }

private:
    SharedSamples samples_;
};

/// Holds a codec's reader to the promises of SoundReader: its length, finite samples and at most two channels.
class StreamedSoundReader final : public SoundReader {
public:
    StreamedSoundReader(std::unique_ptr<SoundReader> codec, const SoundSource& source)
        : codec_(std::move(codec)),
          speakers_(source.speakers),
          channels_(std::min<std::size_t>(source.channels, 2)),
          frames_(source.frames),
          unmixed_(source.channels > 2 ? source.channels * frames_mixed_at_once : 0) {}

    std::size_t read(std::span<float> samples) override {
        samples = samples.first(std::min<std::uint64_t>(samples.size() / channels_, frames_ - next_) * channels_);
        if (samples.empty()) return 0;
        const std::size_t count = unmixed_.empty() ? codec_->read(samples) : mix_down(samples);
        for (float& sample : samples.first(count * channels_)) sample = cleaned_sample(sample);
        next_ += count;
        return count;
    }

    void seek(std::uint64_t frame) override {
        if (frame == next_) return;
        next_ = std::min(frame, frames_);
        if (next_ < frames_) codec_->seek(next_);
    }

private:
    static constexpr std::size_t frames_mixed_at_once = 256;

    std::size_t mix_down(std::span<float> stereo) {
        std::size_t done = 0;
        while (done < stereo.size() / 2) {
            const std::size_t wanted = std::min(stereo.size() / 2 - done, frames_mixed_at_once);
            const std::size_t count = codec_->read(std::span(unmixed_).first(wanted * speakers_.size()));
            const float* next = unmixed_.data();
            for (std::size_t frame = 0; frame < count; ++frame, ++done) {
                float left = 0, right = 0;
                for (const Speaker& speaker : speakers_) {
                    const float sample = cleaned_sample(*next++);
                    left += sample * speaker.left;
                    right += sample * speaker.right;
                }
                stereo[2 * done] = left;
                stereo[2 * done + 1] = right;
            }
            if (count < wanted) break;
        }
        return done;
    }

    std::unique_ptr<SoundReader> codec_;
    std::vector<Speaker> speakers_;
    std::size_t channels_;
    std::uint64_t frames_, next_ = 0;
    std::vector<float> unmixed_;
};

class StreamedSound final : public Sound {
public:
    explicit StreamedSound(SoundSource source) : source_(std::move(source)) {
        rate = static_cast<std::uint32_t>(source_.rate);
        channels = source_.channels > 1 ? 2 : 1;
        frames = source_.frames;
    }

    [[nodiscard]] Result<std::unique_ptr<SoundReader>> open() const override {
        auto codec = source_.open();
        if (!codec) return codec;
        return std::make_unique<StreamedSoundReader>(std::move(*codec), source_);
    }

private:
    SoundSource source_;
};

/// The claimed length if its last frame is there. Otherwise the file is decoded to count them, up to the limit.
Result<std::uint64_t> true_frames_of(const SoundSource& source) {
    std::vector<float> samples(1024 * source.channels);
    if (source.frames > 0 && source.frames <= most_sound_frames) {
        const auto reader = source.open();
        if (!reader) return fail(reader);
        (*reader)->seek(source.frames - 1);
        if ((*reader)->read(samples) > 0) return source.frames;
    }
    // With a new reader, since a seek that failed may have spoiled the first.
    const auto reader = source.open();
    if (!reader) return fail(reader);
    for (std::uint64_t frames = 0; frames <= most_sound_frames;) {
        const std::size_t count = (*reader)->read(samples);
        frames += count;
        if (count * source.channels < samples.size()) return frames;
    }
    return fail(ErrorCode::over_limit, "the sound is over the limit of 2,147,483,648 frames");
}

}  // namespace

Result<std::shared_ptr<const Sound>> make_sound(std::span<const float> samples, std::uint32_t rate,
                                                std::uint32_t channels) {
    if (const Result<void> checked = check_sound_format(rate, channels); !checked) return fail(checked);
    if (channels > 2) return fail(ErrorCode::bad_value, "a sound made in code must have 1 or 2 channels");
    if (samples.empty() || samples.size() % channels != 0)
        return fail(ErrorCode::size_mismatch, "a sound must have a whole number of frames, and at least one");
    std::vector<float> kept(samples.size());
    std::ranges::transform(samples, kept.begin(), cleaned_sample);
    return std::make_shared<const KeptSound>(std::move(kept), rate, channels);
}

Result<std::shared_ptr<const Sound>> sound_from(SoundSource source) {
    if (const Result<void> checked = check_sound_format(source.rate, source.channels); !checked) return fail(checked);
    if (source.speakers.size() != source.channels) source.speakers = alternating_speakers(source.channels);
    const Result<std::uint64_t> frames = true_frames_of(source);
    if (!frames) return fail(frames);
    source.frames = *frames;

    auto streamed = std::make_shared<const StreamedSound>(std::move(source));
    if (streamed->frames * streamed->channels * sizeof(float) > most_kept_sound_bytes) return streamed;
    const auto reader = streamed->open();
    if (!reader) return fail(reader);
    std::vector<float> samples(streamed->frames * streamed->channels);
    samples.resize((*reader)->read(samples) * streamed->channels);
    if (samples.empty()) return unplayable_sound("it has no samples");
    return std::make_shared<const KeptSound>(std::move(samples), streamed->rate, streamed->channels);
}

}  // namespace osier
