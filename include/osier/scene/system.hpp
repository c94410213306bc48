#pragma once

#include <any>

#include "osier/core/hash.hpp"

namespace osier {

/// The parts of a frame in which systems work.
enum class Phase : std::uint8_t {
    animate,  ///< Clocks advance, and fields are written.
    pose,     ///< Skeletons are posed.
    draw,     ///< The draw list is brought up to date. Nothing here may affect the simulation.
};

/// Does the work for some node types of one world. It is constructed from that `World&`.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// `dt` is in seconds.
    virtual void run(Phase phase, double dt) = 0;

    /// A copy of all that affects later frames.
    [[nodiscard]] virtual std::any save() const = 0;
    /// Called once the world's nodes are as they were. Whatever was derived from the old ones must go.
    virtual void restore(const std::any& saved) = 0;
    /// Covers what `save` does, but never caches, addresses or interned names.
    virtual void hash(Hasher& hasher) const = 0;
};

}  // namespace osier
