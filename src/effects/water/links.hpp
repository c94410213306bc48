#pragma once

#include "effects/water/surface.hpp"

namespace osier::water {

/// Finds the basins that one is linked to, by a tree of boxes.
class Links {
public:
    /// The basins must last until the next call.
    void arrange(std::span<const Basin> basins);
    /// One of those basins, and then the first few that it is linked to. Valid until the next call.
    [[nodiscard]] std::span<const Basin* const> of(const Basin& basin);

private:
    /// One basin, or a group of them.
    struct Box {
        Bounds bounds;
        const Basin* first = nullptr;
    };

    /// A group's halves are at twice its place and the one after.
    void split(std::size_t place, std::span<Box> members);
    void search(std::size_t place, std::size_t count, const Bounds& wanted);

    std::vector<Box> singles_, groups_;
    std::vector<const Basin*> linked_;
};

}  // namespace osier::water
