#pragma once

#include "osier/actions/actions.hpp"

namespace osier {

/// A number that belongs to no node, such as a voice's volume.
struct Dial {
    std::uint64_t id = 0;
    /// Nothing once its holder is gone, which cancels what turns it.
    std::optional<double> (*get)(const World&, std::uint64_t id) = nullptr;
    void (*set)(World&, std::uint64_t id, double value) = nullptr;
    double least = 0;  ///< An easing that overshoots stops here.
    NodeId clock;      ///< Whose time it keeps; the scene's if none.
};

namespace tween {

/// From where it is, unless `from` is given.
[[nodiscard]] Action dial(const Dial& dial, double to, const Timing& timing, std::optional<double> from = {});

}  // namespace tween

/// Nothing if `subject`, which a script gave in place of a node, is not of its kind.
using DialFinder = std::optional<Result<Dial>> (*)(World&, const Value& subject, std::string_view property);

/// Lets `Tween.to` and `Sequence.to` take another kind of subject.
void add_dial_finder(World& world, DialFinder finder);

}  // namespace osier
