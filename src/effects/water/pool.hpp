#pragma once

#include "effects/water/surface.hpp"
#include "osier/physics/fluid.hpp"

namespace osier::water {

/// One body of water during a tick: what it does to the bodies in it, and they to it.
class Pool final : public physics::Fluid {
public:
    /// `linked` starts with its own basin.
    Pool(std::span<const Basin* const> linked, std::vector<draw::Ripple>& ripples, std::uint64_t tick);

    [[nodiscard]] std::optional<Sample> sample(const Collider& body, Vec3 centre, float radius) const override;
    void meet(const Wader& wader) override;
    void stir(const physics::Stir& stir);
    /// Lets its ripples spread, drift and die.
    void age(float dt);

private:
    /// Whether something that goes on stirring it leaves a ring in this tick.
    [[nodiscard]] bool is_due(NodeId cause, std::uint64_t period) const { return (tick_ + cause.index) % period == 0; }
    void add_ripple(Vec2 place, float radius, float strength);

    std::span<const Basin* const> linked_;
    const Basin& own_;
    std::vector<draw::Ripple>& ripples_;
    std::uint64_t tick_;
    std::size_t most_ripples_;
};

}  // namespace osier::water
