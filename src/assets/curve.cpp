#include "osier/assets/curve.hpp"

namespace osier {
namespace {

float shaped(Segment segment, float u) {
    switch (segment) {
        case Segment::linear: return u;
        case Segment::step: return 0;
        case Segment::ease_in: return u * u;
        case Segment::ease_out: return 1 - (1 - u) * (1 - u);
        case Segment::ease_in_out: return u < 0.5f ? 2 * u * u : 1 - 2 * (1 - u) * (1 - u);
    }
    return u;
}

Quat quat_at(const float* parts) { return unit_quat({parts[0], parts[1], parts[2], parts[3]}); }

}  // namespace

KeySpan locate_key(std::span<const double> times, std::span<const Segment> segments, double time) {
    // A key counts as reached within 1 ns, and within the rounding of a file that keeps times as floats.
    const auto next = std::ranges::upper_bound(times, time + 1e-9 + std::abs(time) * 1e-7);
    if (next == times.begin()) return {};
    const auto key = static_cast<std::size_t>(next - times.begin() - 1);
    if (next == times.end()) return {key};
    const auto u = static_cast<float>(std::max(0.0, (time - times[key]) / (*next - times[key])));
    return {key, shaped(segments[std::min(key, segments.size() - 1)], u)};
}

void Curve::sample(double time, std::span<float> output) const {
    const auto [key, t] = locate_key(times, segments, time);
    if (is_angle) {
        const float half = mix(values[key], values[t > 0 ? key + 1 : key], t) / 2;
        std::ranges::copy(std::array{0.0f, 0.0f, std::sin(half), std::cos(half)}, output.begin());
        return;
    }
    const std::size_t stride = is_cubic ? 3 * width : width;
    const float* from = values.data() + key * stride + (is_cubic ? width : 0);
    const float* to = t > 0 ? from + stride : from;

    if (is_cubic && t > 0) {
        const auto seconds = static_cast<float>(times[key + 1] - times[key]);
        const float *leaving = from + width, *arriving = to - width;
        const float rest = 1 - t, arrived = t * t * (3 - 2 * t);
        for (std::size_t i = 0; i < width; ++i)
            output[i] = mix(from[i], to[i], arrived) + seconds * t * rest * (rest * leaving[i] - t * arriving[i]);
    } else {
        for (std::size_t i = 0; i < width; ++i) output[i] = mix(from[i], to[i], t);
    }
    if (is_rotation) {
        const Quat q = is_cubic ? quat_at(output.data()) : slerp(quat_at(from), quat_at(to), t);
        std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, output.begin());
    }
}

Vec4 Curve::sample(double time) const {
    std::array<float, 4> parts{};
    sample(time, parts);
    return {parts[0], parts[1], parts[2], parts[3]};
}

}  // namespace osier
