#pragma once

#include <span>
#include <vector>

#include "osier/core/math.hpp"

namespace osier {

/// How a value goes from one key to the next.
enum class Segment : std::uint8_t { linear, step, ease_in, ease_out, ease_in_out };

/// Where a time falls among keys.
struct KeySpan {
    std::size_t key = 0;  ///< The last key at or before it, else the first.
    float progress = 0;   ///< Toward the next key, with the segment's shape applied; 0 outside the keys.
};

/// `times` rise and are not empty. `segments` has one for each key, or one for all.
[[nodiscard]] KeySpan locate_key(std::span<const double> times, std::span<const Segment> segments, double time);

/// Numbers keyed in time, and the exact way to sample them. Outside its keys a curve holds the nearest.
struct Curve {
    std::size_t width = 3;      ///< Numbers in a value.
    bool is_rotation = false;   ///< Values are quaternions, and turn along the shorter arc.
    bool is_cubic = false;      ///< A key is an in-tangent, a value and an out-tangent, as in glTF.
    bool is_angle = false;      ///< A rotation whose keys are one number: radians about z, which do not wrap.
    std::vector<double> times;  ///< Seconds, rising.
    std::vector<float> values;
    std::vector<Segment> segments{Segment::linear};  ///< One for each key, or one for all.

    /// Writes `width` numbers.
    void sample(double time, std::span<float> output) const;
    /// For a width of at most 4; the rest is zero.
    [[nodiscard]] Vec4 sample(double time) const;
};

/// What a curve drives.
enum class Property : std::uint8_t { position, rotation, scale, morph_weights };

/// The position, rotation or scale, as a curve's sample.
inline Vec4 get_property(const Transform3D& transform, Property property) {
    const Vec3 vector = property == Property::position ? transform.position : transform.scale;
    return property == Property::rotation ? transform.rotation.xyzw() : Vec4{vector.x, vector.y, vector.z, 0};
}

/// Sets the position, rotation or scale from a curve's sample.
inline void set_property(Transform3D& transform, Property property, Vec4 value) {
    if (property == Property::rotation)
        transform.rotation = {value.x, value.y, value.z, value.w};
    else
        (property == Property::position ? transform.position : transform.scale) = value.xyz();
}

}  // namespace osier
