#pragma once

#include <array>
#include <span>

namespace osier::audio {

/// Takes the treble off. It is a state-variable shelf that moves with every sample, since OpenAL's own filter clicks
/// when it changes. It costs nothing while there is no dampening.
class Damper {
public:
    /// Reaches `dampening` in `frames`, of which `rate` are heard in a second. At 1 it passes what is below 160 Hz.
    void aim(float dampening, float rate, std::size_t frames);
    /// `width` is 1 or 2.
    void apply(std::span<float> samples, std::size_t width);

private:
    struct State {
        float band = 0, low = 0;
    };

    template <std::size_t Width>
    void filter(std::span<float> samples);

    float corner_ = 1, goal_ = 1;  ///< As a share of the middle frequency.
    float step_ = 0;
    std::size_t ramp_frames_ = 0;
    float middle_ = 0;  ///< That frequency, in radians for half a frame.
    std::array<State, 2> states_{};
    bool is_running_ = false;
};

}  // namespace osier::audio
