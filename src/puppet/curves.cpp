#include "puppet/curves.hpp"

namespace osier::puppet {
namespace {

/// Uniform Catmull-Rom, between the middle two of four.
std::array<float, 4> cubic_weights(float t) {
    return {0.5f * t * (t * (2 - t) - 1), 1 + 0.5f * t * t * (3 * t - 5), 0.5f * t * (1 + t * (4 - 3 * t)),
            0.5f * t * t * (t - 1)};
}

/// Of up to four points of an axis, from `first`, which may be before its start.
struct AxisWeights {
    int first = 0;
    std::array<float, 4> weights{1};
};

AxisWeights weights_along(std::span<const float> points, float low, float high, float value, Interpolation how) {
    if (points.size() < 2) return {};
    const float share = (value - low) / (high - low), place = share > 0 ? std::min(share, 1.0f) : 0;
    std::size_t segment = 0;
    while (segment + 2 < points.size() && points[segment + 1] <= place) ++segment;
    const float width = points[segment + 1] - points[segment], t = width > 0 ? (place - points[segment]) / width : 0;
    const auto first = static_cast<int>(segment);
    if (how == Interpolation::nearest) return {t >= 0.5f ? first + 1 : first};
    return how == Interpolation::cubic ? AxisWeights{first - 1, cubic_weights(t)} : AxisWeights{first, {1 - t, t}};
}

std::size_t clamped_index(std::ptrdiff_t index, const auto& items) {
    return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(index, 0, std::ssize(items) - 1));
}

}  // namespace

void Stencil::place(const Parameter& parameter, Vec2 value, Interpolation interpolation) {
    const auto& [xs, ys] = parameter.axis_points;
    const AxisWeights across = weights_along(xs, parameter.min.x, parameter.max.x, value.x, interpolation);
    const AxisWeights down =
        parameter.is_vec2 ? weights_along(ys, parameter.min.y, parameter.max.y, value.y, interpolation) : AxisWeights();
    count = 0;
    if (xs.empty() || ys.empty()) return;
    for (int x = 0; x < 4; ++x)
        for (int y = 0; y < 4 && across.weights[x] != 0; ++y) {
            if (down.weights[y] == 0) continue;
            const std::size_t cell =
                clamped_index(across.first + x, xs) * ys.size() + clamped_index(down.first + y, ys);
            all[count++] = {static_cast<std::uint32_t>(cell), across.weights[x] * down.weights[y]};
        }
}

float sample(const Lane& lane, float frame) {
    const std::vector<Keyframe>& keys = lane.keyframes;
    if (keys.empty()) return 0;
    const auto frame_of = [](const Keyframe& key) { return static_cast<float>(key.frame); };
    const auto next = std::ranges::lower_bound(keys, frame, {}, frame_of);
    if (next == keys.begin()) return next->value;
    if (next == keys.end()) return keys.back().value;
    const Keyframe &from = next[-1], &to = *next;
    const float t = (frame - frame_of(from)) / (frame_of(to) - frame_of(from));
    switch (lane.interpolation) {
        case Interpolation::nearest: return t > 0.5f ? to.value : from.value;
        case Interpolation::stepped: return from.value;
        case Interpolation::linear: return mix(from.value, to.value, t);
        case Interpolation::bezier: {
            const float eased = t * t * (3 - 2 * t) + 2 * to.tension * t * (1 + t * (2 * t - 3));
            return mix(from.value, to.value, std::clamp(eased, 0.0f, 1.0f));
        }
        case Interpolation::cubic: break;
    }
    float value = 0;
    for (const auto [step, weight] : std::views::enumerate(cubic_weights(t)))
        value += weight * keys[clamped_index(next - keys.begin() - 2 + step, keys)].value;
    return value;
}

float sample(const Automation& sine, Vec2 range, double time) {
    const double angle = sine.speed * time;
    const double wave = sine.wave == Automation::Wave::sin   ? std::sin(angle)
                        : sine.wave == Automation::Wave::cos ? std::cos(angle)
                                                             : std::tan(angle);
    return mix(range.x, range.y, static_cast<float>((wave + 1) / 2));
}

}  // namespace osier::puppet
