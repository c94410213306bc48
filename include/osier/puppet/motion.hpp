#pragma once

#include "osier/puppet/parts.hpp"

// What moves a puppet: parameters, and the animations and automation that push them.
namespace osier::puppet {

enum class Merge : std::uint8_t { forced, additive, multiplicative, weighted, passthrough };
/// A binding has only the first three.
enum class Interpolation : std::uint8_t { nearest, linear, cubic, stepped, bezier };

/// What a binding changes in its node.
enum class Channel : std::uint8_t {
    // These are added.
    zsort,
    translation_x,
    translation_y,
    translation_z,
    rotation_x,
    rotation_y,
    rotation_z,
    screen_tint_r,
    screen_tint_g,
    screen_tint_b,
    length,
    // These multiply.
    scale_x,
    scale_y,
    opacity,
    tint_r,
    tint_g,
    tint_b,
    gravity,
    frequency,
    angle_damping,
    length_damping,
    output_scale_x,
    output_scale_y,

    deform,
    other,  ///< One that changes nothing here, such as `emissionStrength`. It is kept for saving.
};

struct Binding {
    Uuid node = none;
    Channel channel = Channel::deform;
    Interpolation interpolation = Interpolation::linear;
    /// A cell for each pair of axis points, where (x, y) is cell x × (points in y) + y. A cell is one number or, for
    /// `deform`, x and y for each vertex of the node.
    std::vector<float> values;
    std::vector<std::uint8_t> is_set;  ///< For the editor: 1 for each cell that the rigger made. Empty means all.
    std::string other_channel;         ///< The file's name for `Channel::other`.
    AsRead as_read;
};

struct Parameter {
    Uuid uuid = none;
    std::string name;
    bool is_vec2 = false;
    Vec2 min, max{1, 1}, defaults;
    std::array<std::vector<float>, 2> axis_points{{{0, 1}, {0}}};  ///< Ascending, from 0 to 1.
    Merge merge = Merge::additive;
    std::vector<Binding> bindings;
    AsRead as_read;
};

struct Keyframe {
    int frame = 0;
    float value = 0, tension = 0.5f;
    AsRead as_read;
};

struct Lane {
    Uuid parameter = none;
    int axis = 0;
    Interpolation interpolation = Interpolation::linear;
    Merge merge = Merge::forced;
    std::vector<Keyframe> keyframes;  ///< Ascending.
    AsRead as_read;
};

struct Animation {
    std::string name;
    float timestep = 1.0f / 60;  ///< Seconds a frame.
    int length = 0, lead_in = -1, lead_out = -1;
    std::vector<Lane> lanes;
    AsRead as_read;
};

struct Automation {
    enum class Kind : std::uint8_t { sine, physics, other };
    enum class Wave : std::uint8_t { sin, cos, tan };
    struct Target {
        std::string parameter;  ///< Its name.
        int axis = 0;
        Vec2 range;  ///< Saved but, as in Inochi2D, never loaded.
        AsRead as_read;
    };

    Kind kind = Kind::sine;
    std::string name;
    std::vector<Target> targets;
    float speed = 1;
    Wave wave = Wave::sin;
    std::string other_kind;  ///< The file's name for `Kind::other`.
    AsRead as_read;
};

}  // namespace osier::puppet
