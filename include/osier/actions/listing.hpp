#pragma once

#include "osier/actions/operation.hpp"

namespace osier {

/// A live operation, for people.
struct ListedOperation {
    std::string kind;  ///< "Tween", "Wait", "Clip"
    OperationStatus status = OperationStatus::running;
    NodeId node;  ///< The first that it works on, or else its owner.
    Position where;
};

struct OperationListing {
    std::size_t count = 0;
    std::vector<ListedOperation> some;
};

/// Counts those that are running or paused, and describes at most `most`. With a node, only those of that node.
[[nodiscard]] OperationListing list_operations(const World& world, std::size_t most, NodeId node = {});

}  // namespace osier
