#pragma once

#include <any>

#include "osier/core/hash.hpp"
#include "osier/scene/owner.hpp"

namespace osier {

/// The parts of a frame in which systems work.
enum class Phase : std::uint8_t {
    input,    ///< Input and finished loads are taken in.
    fixed,    ///< One fixed tick, of which a frame has none to eight.
    animate,  ///< Actions and clips advance, and fields are written. Events are delivered after it.
    update,   ///< Scripts' Update.
    pose,     ///< Skeletons are posed.
    late,     ///< Scripts' LateUpdate, which sees what will be drawn.
    finish,   ///< A change of scene takes effect.
    draw,     ///< The draw list is brought up to date. Nothing here may affect the simulation.
};

/// Does the work for some node types of one world. It is constructed from that `World&`.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// `dt` is the length of the frame or tick, in seconds that no clock has scaled.
    virtual void run(Phase phase, double dt) = 0;
    /// Ends whatever `owner` started.
    virtual void release(Owner /*owner*/) {}

    /// A copy of all that affects later frames.
    [[nodiscard]] virtual std::any save() const = 0;
    /// Called once the world's nodes are as they were. Whatever was derived from the old ones must go.
    virtual void restore(const std::any& saved) = 0;
    /// Covers what `save` does, but never caches, addresses or interned names.
    virtual void hash(Hasher& hasher) const = 0;
};

/// A system that keeps nothing which affects later frames.
class StatelessSystem : public System {
public:
    void run(Phase, double) override {}
    [[nodiscard]] std::any save() const final { return {}; }
    void restore(const std::any&) override {}
    void hash(Hasher&) const final {}
};

}  // namespace osier
