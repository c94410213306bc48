#pragma once

#include <vector>

namespace osier {

/// How much of a channel goes to each side when more than two are mixed down, after ITU-R BS.775.
struct Speaker {
    float left = 0, right = 0;
};

namespace speakers {

inline constexpr float half_power = 0.70710678f;
inline constexpr Speaker left{1, 0}, right{0, 1}, center{half_power, half_power};
inline constexpr Speaker left_surround{half_power, 0}, right_surround{0, half_power}, back{0.5f, 0.5f};
inline constexpr Speaker low_frequency{0, 0};

/// For a WAV or FLAC file that has no map of its own. Empty for a count that has no usual order.
[[nodiscard]] inline std::vector<Speaker> in_wav_order(std::size_t channels) {
    switch (channels) {
        case 3: return {left, right, center};
        case 4: return {left, right, left_surround, right_surround};
        case 5: return {left, right, center, left_surround, right_surround};
        case 6: return {left, right, center, low_frequency, left_surround, right_surround};
        case 7: return {left, right, center, low_frequency, back, left_surround, right_surround};
        case 8:
            return {left, right, center, low_frequency, left_surround, right_surround, left_surround, right_surround};
        default: return {};
    }
}

/// The same for Vorbis and Opus.
[[nodiscard]] inline std::vector<Speaker> in_ogg_order(std::size_t channels) {
    switch (channels) {
        case 3: return {left, center, right};
        case 4: return {left, right, left_surround, right_surround};
        case 5: return {left, center, right, left_surround, right_surround};
        case 6: return {left, center, right, left_surround, right_surround, low_frequency};
        case 7: return {left, center, right, left_surround, right_surround, back, low_frequency};
        case 8:
            return {left, center, right, left_surround, right_surround, left_surround, right_surround, low_frequency};
        default: return {};
    }
}

}  // namespace speakers
}  // namespace osier
