#pragma once

#include "osier/puppet/pose.hpp"
#include "osier/visual/canvas_nodes.hpp"

namespace osier {

/// Shows an Inochi2D puppet, with the puppet's origin at its own and a pixel to a unit.
struct Puppet2D {
    Handle<puppet::Rig> puppet;
    bool physics = true;
    float inertia = 0;  ///< From 0 to 1: how far the node's own motion swings the physics.
    CanvasLook look;
    puppet::State state;  ///< Reach it with `puppet::state_of`, which fits it to `puppet`.
};

/// Follows a node inside a puppet.
struct PuppetAttachment2D {
    NodeId puppet;    ///< Its parent if none.
    Value part;       ///< A name or a UUID.
    int vertex = -1;  ///< Of that part, to follow in place of its origin.
};

namespace puppet {

/// Null unless the node is a Puppet2D with a puppet. Valid until a node is created or destroyed.
[[nodiscard]] const State* state_of(const World& world, NodeId node);
/// The same, to write to before the next frame.
[[nodiscard]] State* edit_state(World& world, NodeId node);
/// Null likewise. It is that of the last frame, until the state is written to.
[[nodiscard]] Pose* pose_of(const World& world, NodeId node);

/// `key` is a name or a UUID. A parameter of one axis has only x.
Result<void> set_parameter(World& world, NodeId node, const Value& key, Vec2 value);
[[nodiscard]] Result<Vec2> parameter(const World& world, NodeId node, const Value& key);
/// From a node inside the puppet to the world, with y up.
[[nodiscard]] Result<Affine3> part_matrix(const World& world, NodeId node, const Value& key);

/// How many updates of puppets this world has run. One at rest has none.
[[nodiscard]] std::uint64_t updates_run(const World& world);

}  // namespace puppet

/// After animation and the visual nodes.
void register_puppets(Registry& registry);

}  // namespace osier
