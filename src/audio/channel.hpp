#pragma once

#include "osier/audio/playback.hpp"

namespace osier::audio {

/// How a channel should sound now.
struct Mix {
    enum class State : std::uint8_t {
        held,
        playing_out,  ///< Its voice has reached the end, and it will too.
        released,
    };

    State state = State::held;
    float gain = 0;
    float speed = 1;
    float ramp = 0;  ///< Seconds in which to reach the gain.
    std::optional<Playback::Loop> loop;
    Vec3 direction;  ///< As in Arrival.
    float dampening = 0, reverb = 0, echo = 0;
};

/// One unbroken run through a sound, with its loops, gain and dampening. It ends with the sound, or once it is released
/// and has faded. A placed one is mono, and any other stereo.
class Channel {
public:
    /// From any frame but the first, it fades in.
    Channel(const Sound& sound, std::unique_ptr<SoundReader> reader, std::uint64_t first_frame, bool has_place);

    [[nodiscard]] std::uint32_t rate() const { return rate_; }
    [[nodiscard]] bool has_place() const { return has_place_; }
    [[nodiscard]] bool has_ended() const { return has_ended_; }

    void aim(const Mix& mix);
    /// Writes frames at the sound's own rate, and returns how many samples. Fewer than fit means that it has ended.
    std::size_t fill(std::span<float> samples);

private:
    /// In the sound's own layout. Returns how many frames.
    std::size_t read(std::span<float> samples);
    template <std::size_t In, std::size_t Out>
    void scale(const float* input, float* output, std::size_t frames);

    template <std::size_t Width>
    void dampen(std::span<float> samples);

    std::unique_ptr<SoundReader> reader_;
    std::uint32_t rate_, channels_;
    std::uint64_t frames_, next_frame_;
    std::optional<Playback::Loop> loop_;
    float gain_ = 0, goal_ = 0;
    std::size_t ramp_frames_ = 0;  ///< Until the gain is at its goal.
    /// Two one-pole filters in a row, for each side. OpenAL's own would be run again for each effect.
    std::array<std::array<float, 2>, 2> lowpass_{};
    float openness_ = 1;                   ///< The share of the way to its input that each covers in a frame.
    float openness_goal_ = 1, glide_ = 1;  ///< It is multiplied by `glide_` in each of `glide_frames_`.
    std::size_t glide_frames_ = 0;
    /// Frames of silence to end with. The resampler would otherwise hold the last sample.
    std::size_t tail_frames_ = 64;
    bool has_place_, starts_at_once_, needs_seek_, has_begun_ = false, is_released_ = false, has_ended_ = false;
};

}  // namespace osier::audio
