#pragma once

#include "osier/physics/physics.hpp"
#include "physics/jolt.hpp"

namespace osier::physics {

enum class Role : std::uint8_t { none, shape, mesh, joint, fixed, rigid, character, area, bones, sound };

/// All of a node's fields for which its body has to be made again.
struct Traits : Solid {
    Role role = Role::none;
    Dynamics dynamics;
    bool takes_meshes = false, sees_static = false;

    [[nodiscard]] bool is_free() const { return role == Role::rigid && !dynamics.frozen; }
    /// Only the game moves it.
    [[nodiscard]] bool is_anchored() const { return role == Role::fixed || (role == Role::rigid && dynamics.frozen); }
    [[nodiscard]] bool is_sensor() const { return role >= Role::area; }
    bool operator==(const Traits&) const = default;
};

/// A contact that has begun and not yet ended. Both bodies have it.
struct Touch : Contact {
    bool is_watched = false;  ///< Jolt will say when it ends. Else it is checked whenever either body moves.
    std::uint64_t since = 0;  ///< A frame.
};

struct Overlap {
    NodeId other;
    std::uint64_t since = 0;
};

/// What a character keeps from tick to tick.
struct Walk {
    Footing footing;
    std::vector<Contact> contacts;
    Vec3 floor_point;
    Vec3 asked;                     ///< To be added to its next move.
    Vec3 drift;                     ///< In the air, the level velocity of the floor that it left.
    Vec3 shove;                     ///< The level part of its velocity that impulses gave it, which friction wears off.
    std::optional<float> dropping;  ///< One-way platforms don't hold it until it is well below this height.
};

/// What is kept for a node that is a body or an area. Lengths are in its node's units.
struct Body {
    NodeId id;
    Traits traits;
    std::vector<Touch> touches;          ///< By id, as are overlaps.
    std::vector<NodeId> joints, joined;  ///< The second are bodies that a joint keeps it from colliding with.
    std::vector<Overlap> overlaps;

    JPH::BodyID handle;  ///< Invalid while it takes no part.
    ShapeRef shape;
    bool is_2d = false;
    bool has_pieces = false, has_outlines = false, has_one_way = false;
    bool is_driven = false;  ///< It is anchored, but has been moved, and so is kinematic.
    float lag = 0;           ///< Of one that is driven: the seconds that the game took to move it from `to` to `pose`.
    std::uint64_t moved_in = 0;   ///< The last frame that added to that.
    std::uint32_t depth = 0;      ///< How many bodies it is under.
    std::uint64_t placed_at = 0;  ///< The count of ticks when it was made or teleported.

    Affine3 seen, stretch;  ///< Its node's world matrix when last read, and that less its pose.
    Pose pose;
    Pose from, to;        ///< Before and after the last tick.
    Vec3 velocity, spin;  ///< As its node was last known to have them.
    Walk walk;

    [[nodiscard]] bool takes_part() const { return !handle.IsInvalid(); }
};

/// A node that gives pieces to the body above it.
struct Source {
    NodeId id, owner;
    Affine3 place;  ///< In its owner's own space.
};

struct Joint {
    NodeId id, a, b;
    bool is_2d = false, separates = false;
    std::optional<Quat> relative;  ///< The rotation of `b` in the space of `a`, when they were first joined.
    JPH::RefConst<JPH::TwoBodyConstraintSettings> settings;  ///< Null while it takes no part.
    Swivel swivel;
};

/// How a type of node takes part.
struct TypeRole {
    Role role = Role::none;
    Traits (*traits)(const World&, NodeId) = nullptr;
    Solid (*solid)(const World&, NodeId) = nullptr;  ///< Instead, for a type of another module.
    Gather gather = nullptr;
    bool needs_shapes = true;
};

/// Those of this module's own types.
[[nodiscard]] std::vector<std::pair<TypeSlot, TypeRole>> own_roles();

}  // namespace osier::physics
