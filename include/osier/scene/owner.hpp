#pragma once

#include "osier/core/value.hpp"

namespace osier {

/// Whose an operation or a connection is. It ends when the node is destroyed, or the script stops.
struct Owner {
    NodeId node;               ///< With none, it lasts as long as the world.
    std::uint32_t script = 0;  ///< One running script of that node; 0 for C++.
    auto operator<=>(const Owner&) const = default;
};

/// How a world reaches its scripts. The script module implements it.
class ScriptRunner {
public:
    virtual ~ScriptRunner() = default;

    /// Starts the scripts that were attached since it last looked, and stops those that were taken off.
    virtual void start_new() = 0;
    /// Stops the scripts of a node and all under it, which are about to be destroyed. They may do anything first.
    virtual void stop_under(NodeId top) = 0;
    /// Runs a function of the first of the node's scripts that has it, and returns its results.
    virtual Result<List> call(NodeId node, std::string_view function, std::span<const Value> arguments) = 0;
    /// Stops one script for good.
    virtual void disable(Owner owner) = 0;
};

}  // namespace osier
