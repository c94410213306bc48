#pragma once

#include "osier/physics/nodes.hpp"
#include "osier/scene/physics_settings.hpp"
#include "osier/scene/world.hpp"

// All of this is in the world's space, and sees every change that has been made to the nodes so far.
// 2D and 3D never meet. A result in 2D has a z of 0.
namespace osier::physics {

/// Adds the node types and the API. The systems that follow see bodies where they will be drawn.
void register_nodes(Registry& registry);
/// Adds the tick, which belongs after scripts' FixedUpdate.
void register_tick(Registry& registry);

/// Null, or why this processor can't run the simulation. It may be called before `main`.
[[nodiscard]] const char* processor_problem();

/// Before the world has a body.
void configure(World& world, const PhysicsSettings& settings);
[[nodiscard]] const PhysicsSettings& settings(const World& world);
/// It wakes every body.
void set_gravity(World& world, Vec3 gravity);

/// A point or a direction, whose type says which dimension is meant.
struct Point {
    Point(Vec2 flat) : xyz{flat.x, flat.y, 0}, is_2d(true) {}
    Point(Vec3 deep, bool is_flat = false) : xyz{deep.x, deep.y, is_flat ? 0 : deep.z}, is_2d(is_flat) {}

    Vec3 xyz;
    bool is_2d;
};

// Queries

struct Filter {
    std::vector<NodeId> ignore;
    BitMask layers = BitMask::all();  ///< Only what is on one of these.
    BitMask mask;                     ///< Nothing that is on one of these.
    bool areas = false;               ///< Areas count too.
};

struct Hit {
    NodeId body;
    Vec3 point, normal;
    float distance = 0;
};

/// The nearest. One that starts inside a body hits it at 0, facing back.
[[nodiscard]] std::optional<Hit> raycast(World& world, Point origin, Point direction, float distance,
                                         const Filter& filter = {});
/// Likewise. Both fail for a shape with no size.
[[nodiscard]] Result<std::optional<Hit>> cast(World& world, const Shape& shape, Point origin, Point direction,
                                              float distance, const Filter& filter = {}, Quat rotation = {});
/// In the order of their ids.
[[nodiscard]] Result<std::vector<NodeId>> overlap(World& world, const Shape& shape, Point centre,
                                                  const Filter& filter = {}, Quat rotation = {});
/// The bodies and areas in an area, in the order of their ids.
[[nodiscard]] Result<std::vector<NodeId>> inside(World& world, NodeId area);

struct Contact {
    NodeId other;
    Vec3 point;
    Vec3 normal;  ///< Toward the body that was asked about.
};
/// What a body touches now; for a character, what it met in its last move.
[[nodiscard]] Result<std::vector<Contact>> contacts(World& world, NodeId body);
[[nodiscard]] bool is_asleep(World& world, NodeId body);

/// The nearest place to `centre` at which a ball is clear of every BoneCollider.
[[nodiscard]] Vec3 clear_of_bone_colliders(World& world, Point centre, float radius);

// Motion. These fail for what is neither a character nor a rigid body that is free to move.

/// Changes its velocity by this over its mass, which for a character counts as 1. Off its centre, that turns it too.
Result<void> impulse(World& world, NodeId body, Point amount, std::optional<Point> at = {});
/// Replaces its velocity.
Result<void> launch(World& world, NodeId body, Point velocity);
/// Pushes outward all that can move, the less the further it is. Returns all that it reached.
Result<std::vector<NodeId>> explode(World& world, Point centre, float radius, float strength,
                                    const Filter& filter = {});
/// Puts any node there. A body at or under it is not interpolated, and carries and pushes nothing on the way.
Result<void> teleport(World& world, NodeId node, Point position);

// Characters

/// As of its last tick.
struct Footing {
    bool on_floor = false, on_wall = false, on_ceiling = false;
    NodeId floor;
    Vec3 floor_normal, wall_normal;
    float air_time = 0;  ///< Seconds since it was on a floor.
};
[[nodiscard]] Result<Footing> footing(World& world, NodeId character);
/// Adds to its next tick's move, leaving its velocity alone.
Result<void> move(World& world, NodeId character, Point displacement);
/// Lets it fall through the one-way platform that it is on.
Result<void> drop_through(World& world, NodeId character);

// For other modules

/// One shape of a body.
struct Piece {
    Shape shape;
    Affine3 place;  ///< In the space of the node that gives it.
    bool is_one_way = false, is_outlined = false;
};
using Gather = void (*)(const World&, NodeId, std::vector<Piece>&);

/// Makes each node of a type a static body, whose pieces are gathered again when it is edited. Call it from a system's
/// constructor.
void add_static_type(World& world, TypeSlot type, Solid (*solid_of)(const World&, NodeId), Gather gather);
/// Likewise, says what a node of a type adds to a body above it that has `mesh_collision`.
void add_mesh_type(World& world, TypeSlot type, Gather gather);

struct Edge {
    enum class Of : std::uint8_t { fixed, awake, asleep, character, area, contact };
    Of of = Of::fixed;
    bool is_2d = false;
    Vec3 from, to;
};
/// Of the shapes that have `debug`; or of `all` shapes, and a short line along each contact's normal.
void trace_edges(World& world, bool all, const std::function<void(const Edge&)>& visit);

}  // namespace osier::physics
