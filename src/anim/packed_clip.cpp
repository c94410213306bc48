#include <numeric>

#include "anim/packing.hpp"

namespace osier {
namespace {

using Grid = PackedClip::Grid;

constexpr double highest_rate = 250;
constexpr std::size_t most_bytes = std::size_t{16} << 20;

/// A curve's values at the frames of a grid, as they will be stored.
struct Samples {
    struct Corner {
        Vec4 integers;  ///< From the straight way.
        std::uint16_t place = 1 << 15;
    };

    std::vector<Vec4> integers;
    std::vector<Corner> corners;  ///< After each frame but the last, if the grid has them.
    Vec4 offset, step;

    [[nodiscard]] Vec4 value_at(std::size_t frame, float place) const;
};

Vec4 by_component(Vec4 a, Vec4 b, auto operation) {
    return {operation(a.x, b.x), operation(a.y, b.y), operation(a.z, b.z), operation(a.w, b.w)};
}

Vec4 Samples::value_at(std::size_t frame, float place) const {
    Vec4 mixed = mix(integers[frame], integers[frame + 1], place);
    if (!corners.empty())
        mixed = mixed +
                corners[frame].integers * corner_share(place, static_cast<float>(corners[frame].place) / corner_range);
    return offset + by_component(mixed, step, std::multiplies{});
}

Vec4 in_steps(Vec4 value, Vec4 steps) {
    return by_component(value, steps, [](float part, float step) {
        return step > 0 && std::isfinite(part / step) ? std::clamp(std::round(part / step), -packed_range, packed_range)
                                                      : 0;
    });
}

/// Of the keys between a frame and the next, and the middle, the one that is furthest from the straight way.
Samples::Corner corner_after(std::size_t frame, const Curve& curve, const Samples& samples, const Grid& grid) {
    const auto start = static_cast<double>(frame);
    Samples::Corner furthest;
    const auto consider = [&](double between) {
        const double place = std::clamp(std::round(between * corner_range), 1.0, corner_range - 1.0);
        const Vec4 straight = samples.value_at(frame, static_cast<float>(place / corner_range));
        Vec4 value = curve.sample(grid.time_of(start + between));
        if (curve.is_rotation) value = value * std::copysign(std::sqrt(dot(straight, straight)), dot(value, straight));
        const Vec4 apart = in_steps(value - straight, samples.step);
        if (dot(apart, apart) > dot(furthest.integers, furthest.integers))
            furthest = {apart, static_cast<std::uint16_t>(place)};
    };
    const auto keys = std::ranges::subrange(std::ranges::upper_bound(curve.times, grid.time_of(start + 1e-3)),
                                            std::ranges::upper_bound(curve.times, grid.time_of(start + 1 - 1e-3)));
    if (keys.empty()) consider(0.5);
    for (const double time : keys) consider(grid.place_of(time) - start);
    return furthest;
}

Samples resample(const Curve& curve, const Grid& grid) {
    Samples samples;
    Bounds bounds;
    for (std::size_t frame = 0; frame < grid.frame_count; ++frame) {
        Vec4 value = curve.sample(grid.time_of(static_cast<double>(frame)));
        // Neighbours on the same side let the sampler mix them with no test.
        const float side = frame > 0 ? dot(value, samples.integers.back()) : 0;
        // With nothing to go by, the sign must still not depend on the one that the key was written with.
        if (curve.is_rotation && std::array{side, value.w, value.x, value.y, value.z} < std::array<float, 5>{})
            value = value * -1;
        samples.integers.push_back(value);
        bounds.include(value.xyz());
    }
    const Vec3 centre = bounds.centre(), half = bounds.half_size();
    if (!curve.is_rotation) samples.offset = {centre.x, centre.y, centre.z, 0};
    samples.step = (curve.is_rotation ? Vec4{1, 1, 1, 1} : Vec4{half.x, half.y, half.z, 0}) * (1 / packed_range);
    for (Vec4& value : samples.integers) value = in_steps(value - samples.offset, samples.step);
    std::vector<Samples::Corner> corners;
    for (std::size_t frame = 0; grid.has_corners && frame + 1 < grid.frame_count; ++frame)
        corners.push_back(corner_after(frame, curve, samples, grid));
    samples.corners = std::move(corners);
    return samples;
}

/// Compares with the curve at each of its keys, on the way to each, and at three points between frames.
bool fits(const Curve& curve, const Samples& samples, const Grid& grid, float tolerance) {
    const auto last = static_cast<double>(grid.frame_count - 1);
    const auto close_at = [&](double place) {
        place = std::clamp(place, 0.0, last);
        const auto frame = std::min(static_cast<std::size_t>(place), grid.frame_count - 2);
        const Vec4 packed = samples.value_at(frame, static_cast<float>(place - static_cast<double>(frame))),
                   exact = curve.sample(grid.time_of(place));
        // A small turn is twice the distance between its quaternions.
        const Vec4 error = curve.is_rotation
                               ? (unit_quat(packed).xyzw() - exact * (dot(packed, exact) < 0 ? -1.0f : 1.0f)) * 2
                               : packed - exact;
        return dot(error, error) <= tolerance * tolerance;
    };
    for (std::size_t quarter = 0; quarter < 4 * (grid.frame_count - 1); ++quarter)
        if (!close_at(static_cast<double>(quarter) / 4)) return false;
    return std::ranges::all_of(curve.times, [&](double time) {
        const double place = grid.place_of(time);
        // A corner close after a frame would otherwise pass for a step.
        return close_at(place) && close_at(place - 0.01) && close_at(std::midpoint(std::floor(place), place));
    });
}

/// A frame at each time that any curve has a key, and `parts - 1` more between each two.
Grid grid_on_keys(std::span<const double> keys, std::size_t parts) {
    Grid grid{keys.front(), 0, (keys.size() - 1) * parts + 1, {keys.front()}};
    for (std::size_t key = 1; key < keys.size(); ++key)
        for (std::size_t part = 1; part <= parts; ++part)
            grid.times.push_back(
                std::lerp(keys[key - 1], keys[key], static_cast<double>(part) / static_cast<double>(parts)));
    return grid;
}

/// Its size, as so many plain frames.
double size_of(const Grid& grid) { return static_cast<double>(grid.frame_count) * (grid.has_corners ? 2.4 : 1); }

/// The grids worth trying, smallest first: multiples of the keys' rate, and if their times are uneven, of those too.
std::vector<Grid> candidate_grids(std::span<const BoneCurve> curves, double duration, std::size_t bytes_per_frame) {
    double first = duration, last = 0;
    std::vector<double> gaps, keys;
    for (const BoneCurve& bone_curve : curves) {
        const std::vector<double>& times = bone_curve.curve->times;
        if (times.size() < 2) continue;
        for (const double time : times) keys.push_back(std::clamp(time, 0.0, std::max(duration, 0.0)));
        first = std::min(first, std::max(times.front(), 0.0));
        last = std::max(last, std::min(times.back(), duration));
        for (std::size_t key = 1; key < times.size(); ++key)
            if (times[key] > times[key - 1]) gaps.push_back(times[key] - times[key - 1]);
    }
    std::vector<Grid> grids{{std::min(first, last)}};
    if (!(last > first) || gaps.empty()) return grids;

    std::ranges::sort(gaps);
    const double span = last - first;
    std::vector<double> interval_counts;
    // The shortest gap may be an accident, so the usual one and the common frame rates are tried too.
    for (const double base : {1 / gaps.front(), 1 / gaps[gaps.size() / 2], 24.0, 30.0}) {
        double count = std::max(1.0, std::round(span * base));
        while (count <= std::max(2.0, span * highest_rate)) interval_counts.push_back(std::exchange(count, count * 2));
    }
    std::ranges::sort(interval_counts);
    for (const double count : interval_counts)
        if ((count + 1) * static_cast<double>(bytes_per_frame) <= most_bytes && count / span != grids.back().rate)
            grids.push_back({first, count / span, static_cast<std::size_t>(count) + 1});

    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys, [](double a, double b) { return b - a < 1e-6; }).begin(), keys.end());
    const auto affordable = [&](std::size_t intervals) {
        return intervals > 0 && static_cast<double>(intervals) <= span * highest_rate &&
               intervals * bytes_per_frame < most_bytes;
    };
    if (gaps.back() > gaps.front() * 1.001 || static_cast<double>(keys.size()) > span / gaps.front() + 2) {
        for (Grid grid : std::vector(grids.begin() + 1, grids.end())) {
            grid.has_corners = true;
            if (size_of(grid) * static_cast<double>(bytes_per_frame) <= most_bytes) grids.push_back(grid);
        }
        for (std::size_t parts = 1; affordable((keys.size() - 1) * parts); parts *= 2)
            grids.push_back(grid_on_keys(keys, parts));
    }
    std::ranges::stable_sort(grids, {}, size_of);
    return grids;
}

/// A position's bound is in its parent's space, which may be scaled, as in a rig made in centimetres.
std::vector<float> tolerances_of(const Rig& rig, std::span<const BoneCurve> curves) {
    std::vector<float> scale(rig.joint_count()), tolerances;
    const auto parent_scale = [&](std::uint32_t bone) {
        const std::uint32_t parent = rig.parent_of(bone);
        return parent == Rig::no_parent ? 1 : scale[parent];
    };
    for (std::size_t slot = 0; slot < rig.joint_count(); ++slot) {
        const Vec3 own = abs(get_joint(rig.rest, slot).scale);
        scale[rig.slots[slot].bone] = parent_scale(rig.slots[slot].bone) * std::max({own.x, own.y, own.z, 1e-6f});
    }
    for (const auto& [bone, property, curve] : curves) {
        const float size = property == Property::position ? (rig.extent > 0 ? rig.extent : 1) / parent_scale(bone) : 1;
        tolerances.push_back(property == Property::rotation ? PackedClip::rotation_tolerance
                                                            : PackedClip::linear_tolerance * size);
    }
    return tolerances;
}

/// The grid that leaves the fewest curves exact, and which those are.
std::pair<Grid, std::vector<bool>> choose_grid(const Rig& rig, std::span<const BoneCurve> curves, double duration) {
    const std::vector<float> tolerances = tolerances_of(rig, curves);
    const Grid whole_clip{0, 1 / std::max(duration, 1e-9)};
    std::pair<Grid, std::vector<bool>> best;
    std::size_t fewest = curves.size() + 1;
    std::vector<std::size_t> order(std::from_range, std::views::iota(0uz, curves.size()));
    for (const Grid& grid : candidate_grids(
             curves, duration, rig.rest.size() * sizeof(PackedClip::Pair) * PoseBlock::component_count / 2)) {
        std::vector<bool> exact(curves.size());
        std::size_t count = 0;
        for (const std::size_t i : order) {
            if (count == fewest) break;
            const Curve& curve = *curves[i].curve;
            // Only a curve that never changes fits a grid that is one instant.
            const Grid& probed = grid.rate > 0 || !grid.times.empty() ? grid : whole_clip;
            const Samples samples = resample(curve, grid);
            exact[i] = !fits(curve, samples, probed, tolerances[i]);
            count += exact[i] ? 1 : 0;
        }
        if (count == fewest) continue;
        // If those that are left fit the next grid no better, the others need not be tried on it.
        std::ranges::stable_partition(order, [&](std::size_t i) { return static_cast<bool>(exact[i]); });
        best = {grid, std::move(exact)};
        fewest = count;
        if (fewest == 0) break;
    }
    return best;
}

}  // namespace

PackedClip::PackedClip(const Rig& rig, std::span<const BoneCurve> curves, double duration)
    : offsets(rig.rest),
      steps(rig.rest.size()),
      keyed(rig.rest.size() * PoseBlock::joints),
      keyed_properties(keyed.size()) {
    std::vector<bool> stays_exact;
    std::tie(grid, stays_exact) = choose_grid(rig, curves, duration);

    struct Packed {
        std::size_t slot, component, width;
        Samples samples;
    };
    std::vector<Packed> packed;
    for (std::size_t slot = 0; slot < keyed.size(); ++slot) {
        const Quat q = get_joint(rig.rest, slot).rotation;
        packed.push_back(
            {slot, PoseBlock::qx, 4,
             resample({.width = 4, .is_rotation = true, .times = {0}, .values = {q.x, q.y, q.z, q.w}}, {})});
    }
    for (std::size_t i = 0; i < curves.size(); ++i) {
        const auto& [bone, property, curve] = curves[i];
        const std::uint32_t slot = rig.slot_of_bone[bone];
        keyed[slot] = 1;
        keyed_properties[slot] |= 1u << std::to_underlying(property);
        if (stays_exact[i])
            exact.push_back({slot, property, *curve});
        else
            packed.push_back({slot, first_component(property), curve->width, resample(*curve, grid)});
    }

    using Parts = std::array<float, 4>;
    for (const auto& [slot, component, width, samples] : packed) {
        for (std::size_t i = 0; i < width; ++i) {
            const float step = std::bit_cast<Parts>(samples.step)[i];
            offsets[slot / PoseBlock::joints].components[component + i][slot % PoseBlock::joints] =
                std::bit_cast<Parts>(samples.offset)[i];
            steps[slot / PoseBlock::joints].components[component + i][slot % PoseBlock::joints] =
                step / frame_weight_sum;
            // Exporters key scales that differ from 1 only by rounding, which is not worth a place in every frame.
            if (step * packed_range > 1e-6f * std::abs(std::bit_cast<Parts>(samples.offset)[i]))
                pair_count = std::max(pair_count, (component + i) / 2 + 1);
        }
    }
    if (pair_count == 3) pair_count = 4;

    frames.resize(grid.frame_count * offsets.size() * pair_count);
    corner_places.resize(grid.has_corners ? (grid.frame_count - 1) * offsets.size() : 0);
    corners.resize(corner_places.size() * pair_count);
    for (const auto& [slot, component, width, samples] : packed) {
        const std::size_t joint = slot % PoseBlock::joints;
        const auto store = [&](Vec4 integers, Pair* pairs) {
            for (std::size_t i = 0; i < width && (component + i) / 2 < pair_count; ++i)
                pairs[(component + i) / 2].values[place_in_pair(component + i, joint)] =
                    static_cast<std::int16_t>(std::bit_cast<Parts>(integers)[i]);
        };
        for (std::size_t frame = 0; frame < grid.frame_count; ++frame) {
            const std::size_t block = frame * offsets.size() + slot / PoseBlock::joints;
            store(samples.integers[std::min(frame, samples.integers.size() - 1)], &frames[block * pair_count]);
            if (frame >= samples.corners.size()) continue;
            store(samples.corners[frame].integers, &corners[block * pair_count]);
            corner_places[block].places[std::to_underlying(property_of(component))][joint] =
                samples.corners[frame].place;
        }
    }
}

std::size_t PackedClip::bytes() const {
    std::size_t total = sizeof *this + std::span(frames).size_bytes() + 2 * std::span(offsets).size_bytes() +
                        std::span(corners).size_bytes() + std::span(corner_places).size_bytes() +
                        std::span(keyed).size_bytes() + std::span(grid.times).size_bytes();
    for (const ExactCurve& kept : exact)
        total += sizeof kept + std::span(kept.curve.times).size_bytes() + std::span(kept.curve.values).size_bytes();
    return total;
}

}  // namespace osier
