#pragma once

#include <compare>
#include <cstdint>

namespace osier {

/// Names a node of one world. The id of a destroyed node never names another; the default names none.
struct NodeId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return index != 0; }
    auto operator<=>(const NodeId&) const = default;
};

}  // namespace osier
