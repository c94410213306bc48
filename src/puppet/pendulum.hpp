#pragma once

#include "osier/puppet/pose.hpp"

namespace osier::puppet {

/// A SimplePhysics node in one update.
struct Pendulum {
    /// `channels` are the node's, with their bindings. `gravity` is the puppet's, in pixels a second squared.
    Pendulum(const SimplePhysics& of, const Channels& channels, double puppet_gravity, Vec2 from);

    /// Returns the most that the bob's speed was, in pixels a second.
    double advance(Bob& bob, double dt) const;
    /// For its parameter. `into_node` maps the bob to the space in which its angle is measured.
    [[nodiscard]] Vec2 output(const Bob& bob, const Affine3& into_node) const;

    const SimplePhysics& node;
    Vec2 anchor, output_scale;
    double gravity, length;
    double angle_drag, stiffness, length_drag;

private:
    void swing(Bob& bob, double dt) const;
    void bounce(Bob& bob, double dt) const;
};

}  // namespace osier::puppet
