#pragma once

#include "osier/assets/codec.hpp"

namespace osier {

/// The Penner curves. Each family has the three forms, in this order.
enum class Ease : std::uint8_t {
    linear,
    in_sine,
    out_sine,
    in_out_sine,
    in_quad,
    out_quad,
    in_out_quad,
    in_cubic,
    out_cubic,
    in_out_cubic,
    in_quart,
    out_quart,
    in_out_quart,
    in_quint,
    out_quint,
    in_out_quint,
    in_expo,
    out_expo,
    in_out_expo,
    in_circ,
    out_circ,
    in_out_circ,
    in_back,
    out_back,
    in_out_back,
    in_elastic,
    out_elastic,
    in_out_elastic,
    in_bounce,
    out_bounce,
    in_out_bounce,
};

/// `Linear`, `InSine` and so on.
[[nodiscard]] std::span<const Word<Ease>> words_of(Ease);
constexpr std::string_view name_of_words(Ease) { return "Easing"; }

/// `t` is clamped to 0 and 1, where the result is exact; NaN counts as 0. Back and Elastic overshoot between them.
[[nodiscard]] double ease(Ease curve, double t);

/// A value at a time, and how it goes on to the next.
struct Key {
    double time = 0;
    Value value;
    Ease easing = Ease::linear;
};

/// Outside the keys, which rise in time and are not empty, it holds the nearest.
[[nodiscard]] Value sample_keys(std::span<const Key> keys, double time);
/// Fails unless the times are finite, not negative, and rise strictly.
Result<void> check_key_times(std::span<const Key> keys);

}  // namespace osier
