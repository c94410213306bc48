#include "audio/channel.hpp"

namespace osier::audio {
namespace {

/// Long enough not to click, in seconds.
constexpr float shortest_ramp = 0.008f;

/// The cutoff falls from 20 kHz to 160 Hz, by equal octaves.
float openness_of(float dampening, float frames_a_second) {
    if (!(dampening > 0)) return 1;
    const float cutoff = 20'000 * std::exp2(-7 * dampening);
    // The first twentieth leads into the filter from none at all.
    return 1 - std::exp(-2 * pi * cutoff / frames_a_second) * std::min(20 * dampening, 1.0f);
}

}  // namespace

Channel::Channel(const Sound& sound, std::unique_ptr<SoundReader> reader, std::uint64_t first_frame, bool has_place)
    : reader_(std::move(reader)),
      rate_(sound.rate),
      channels_(sound.channels),
      frames_(sound.frames),
      next_frame_(first_frame),
      has_place_(has_place),
      starts_at_once_(first_frame == 0),
      needs_seek_(first_frame != 0) {}

void Channel::aim(const Mix& mix) {
    loop_ = mix.loop;
    is_released_ = mix.state == Mix::State::released;
    const float goal = is_released_ ? 0 : mix.gain;
    if (starts_at_once_) gain_ = goal;
    const float seconds = is_released_ ? shortest_ramp : std::max(mix.ramp, shortest_ramp);
    const float frames_a_second = mix.speed * static_cast<float>(rate_);
    const auto frames = static_cast<std::size_t>(std::clamp(seconds * frames_a_second, 1.0f, 1e6f));
    if (std::exchange(goal_, goal) != goal && !starts_at_once_) ramp_frames_ = frames;

    const float openness = std::max(openness_of(mix.dampening, frames_a_second), 1e-6f);
    if (!has_begun_) openness_ = openness;
    if (std::exchange(openness_goal_, openness) == openness || !has_begun_) return;
    glide_frames_ = frames;
    glide_ = std::pow(openness / openness_, 1 / static_cast<float>(frames));
}

std::size_t Channel::read(std::span<float> samples) {
    if (loop_ && next_frame_ >= loop_->end) {
        next_frame_ = loop_->start + (next_frame_ - loop_->start) % (loop_->end - loop_->start);
        needs_seek_ = true;
    }
    const std::uint64_t end = loop_ ? loop_->end : frames_;
    if (next_frame_ >= end) return 0;
    if (std::exchange(needs_seek_, false)) reader_->seek(next_frame_);
    const std::size_t wanted = std::min<std::uint64_t>(samples.size() / channels_, end - next_frame_);
    // What a damaged file lacks is silence, so that it keeps time.
    const std::size_t got = reader_->read(samples.first(wanted * channels_));
    std::ranges::fill(samples.subspan(got * channels_, (wanted - got) * channels_), 0.0f);
    next_frame_ += wanted;
    return wanted;
}

template <std::size_t In, std::size_t Out>
void Channel::scale(const float* input, float* output, std::size_t frames) {
    const float first = gain_, step = ramp_frames_ > 0 ? (goal_ - gain_) / static_cast<float>(ramp_frames_) : 0;
    for (int frame = 0; frame < static_cast<int>(frames); ++frame, input += In, output += Out) {
        const float gain = first + step * static_cast<float>(frame);
        if constexpr (Out == 1) {
            output[0] = (input[0] + input[In - 1]) * 0.5f * gain;
        } else {
            output[0] = input[0] * gain;
            output[1] = input[In - 1] * gain;
        }
    }
    ramp_frames_ -= std::min(ramp_frames_, frames);
    gain_ = ramp_frames_ > 0 ? first + step * static_cast<float>(frames) : goal_;
}

template <std::size_t Width>
void Channel::dampen(std::span<float> samples) {
    // While it is open it only follows the sound, so that it can close without a click.
    if (openness_ == 1 && glide_frames_ == 0) samples = samples.last(std::min(samples.size(), Width));
    auto state = lowpass_;
    float taken = openness_;
    for (std::size_t frame = 0; frame < samples.size(); frame += Width) {
        if (glide_frames_ > 0) taken = --glide_frames_ > 0 ? std::min(taken * glide_, 1.0f) : openness_goal_;
        const float kept = 1 - taken;
        for (std::size_t side = 0; side < Width; ++side) {
            auto& [first, second] = state[side];
            first = first * kept + samples[frame + side] * taken;
            samples[frame + side] = second = second * kept + first * taken;
        }
    }
    lowpass_ = state;
    openness_ = taken;
}

std::size_t Channel::fill(std::span<float> samples) {
    starts_at_once_ = false;
    has_begun_ = true;
    const std::size_t width = has_place_ ? 1 : 2;
    std::array<float, 2048> piece;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read.
    std::size_t written = 0;
    while (written < samples.size() && !has_ended_) {
        std::size_t frames = std::min((samples.size() - written) / width, piece.size() / channels_);
        if (ramp_frames_ > 0 || is_released_) frames = std::min(frames, ramp_frames_);
        frames = read(std::span(piece).first(frames * channels_));
        if (frames == 0) {
            const std::size_t silent = std::min(tail_frames_, (samples.size() - written) / width);
            std::ranges::fill(samples.subspan(written, silent * width), 0.0f);
            written += silent * width;
            tail_frames_ -= silent;
            has_ended_ = silent == 0;
        }
        const auto mono = has_place_ ? &Channel::scale<1, 1> : &Channel::scale<1, 2>;
        const auto stereo = has_place_ ? &Channel::scale<2, 1> : &Channel::scale<2, 2>;
        (this->*(channels_ == 1 ? mono : stereo))(piece.data(), samples.data() + written, frames);
        written += frames * width;
    }
    (this->*(has_place_ ? &Channel::dampen<1> : &Channel::dampen<2>))(samples.first(written));
    return written;
}

}  // namespace osier::audio
