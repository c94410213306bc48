#include "audio/damper.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace osier::audio {
namespace {

/// Two trapezoidal integrators with a Butterworth knee, multiplied out.
struct Shelf {
    float band_kept, cross, low_taken;  ///< From one state to the next.
    float input, band, low;             ///< The shares in the output.
};

Shelf shelf_at(float corner, float middle) {
    constexpr float damping = std::numbers::sqrt2_v<float>;
    const float tuning = middle * corner, scale = 2 / (1 + tuning * (tuning + damping));
    const float middle_gain = corner * corner, treble = middle_gain * middle_gain;
    return {.band_kept = scale - 1,
            .cross = scale * tuning,
            .low_taken = scale * tuning * tuning,
            .input = treble,
            .band = damping * (middle_gain - treble) / 2,
            .low = (1 - treble) / 2};
}

}  // namespace

void Damper::aim(float dampening, float rate, std::size_t frames) {
    // The shelf is half way down at the middle, in decibels.
    constexpr float middle_hertz = 5000, lowest_corner = 0.032f;
    if (dampening <= 0 && corner_ == 1 && ramp_frames_ == 0) return;
    middle_ = std::min(std::numbers::pi_v<float> * middle_hertz / rate, 100.0f);
    const float goal = std::pow(lowest_corner, std::clamp(dampening, 0.0f, 1.0f));
    if (goal == goal_ && frames > 0) return;
    goal_ = goal;
    ramp_frames_ = frames;
    if (frames == 0) corner_ = goal;
    step_ = frames == 0 ? 0 : (goal - corner_) / static_cast<float>(frames);
}

template <std::size_t Width>
void Damper::filter(std::span<float> samples) {
    std::array<State, 2> states = states_;
    const auto pass = [&](const Shelf& shelf, float* frame) {
        for (std::size_t side = 0; side < Width; ++side) {
            const auto [band, low] = states[side];
            const float input = frame[side];
            // Bracketed so that little waits for the last sample.
            const State next{(shelf.cross * input - shelf.cross * low) + shelf.band_kept * band,
                             (shelf.low_taken * input + shelf.cross * band) + (1 - shelf.low_taken) * low};
            frame[side] = shelf.input * input + shelf.band * (band + next.band) + shelf.low * (low + next.low);
            states[side] = next;
        }
    };
    std::size_t at = 0;
    for (; at < samples.size() && ramp_frames_ > 0; at += Width) {
        corner_ = goal_ - step_ * static_cast<float>(--ramp_frames_);
        pass(shelf_at(corner_, middle_), &samples[at]);
    }
    for (const Shelf steady = shelf_at(corner_, middle_); at < samples.size(); at += Width) pass(steady, &samples[at]);
    states_ = states;
}

void Damper::apply(std::span<float> samples, std::size_t width) {
    if (samples.empty()) return;
    // One that sets in from no dampening starts as if it had been running.
    if (!is_running_ && corner_ == 1) states_ = {{{0, samples[0]}, {0, samples[width - 1]}}};
    is_running_ = corner_ != 1 || ramp_frames_ > 0;
    if (is_running_) width == 1 ? filter<1>(samples) : filter<2>(samples);
}

}  // namespace osier::audio
