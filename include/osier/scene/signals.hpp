#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// Queues a built-in signal of a node, and the global event `Name_signal`, or `Name_global` if that is given.
/// A full queue is a warning.
void send_signal(World& world, NodeId node, std::string_view signal, std::span<const Value> arguments = {},
                 std::string_view global = {});

}  // namespace osier
