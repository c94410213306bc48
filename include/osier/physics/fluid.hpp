#pragma once

#include "osier/physics/physics.hpp"

// What a module needs to float bodies. Lengths are in the nodes' units.
namespace osier::physics {

class Fluid {
public:
    struct Sample {
        float level = 0;  ///< The y of its surface.
        Vec3 normal{0, 1, 0};
        Vec3 flow;
        float density = 1;  ///< As a body's.
        float drag = 0;
    };
    /// A body that is partly in and partly out.
    struct Wader {
        NodeId body;
        Vec3 position;
        float radius = 0;
        float speed = 0;  ///< Through the fluid.
    };

    virtual ~Fluid() = default;
    /// Nothing where it has no say.
    [[nodiscard]] virtual std::optional<Sample> sample(const Collider& body, Vec3 centre, float radius) const = 0;
    virtual void meet(const Wader& wader) = 0;

    Collider collider;
    Bounds bounds;
    bool is_2d = false;
};

/// Lifts and slows the rigid bodies in a fluid, for the tick that follows.
void immerse(World& world, Fluid& fluid, float dt);

/// Appends the x of each place where a level line of the 2D world enters or leaves a static body.
void find_shores(World& world, const Collider& collider, Vec2 from, float length, std::vector<float>& shores);

/// The work of a force emitter with `affect_water`.
struct Stir {
    NodeId emitter;
    Collider collider;
    Point centre;
    float radius = 0, strength = 0;
    bool is_pulse = false;
};
/// Those of the last tick.
[[nodiscard]] std::span<const Stir> stirs(const World& world);

}  // namespace osier::physics
