#pragma once

#include "puppet/cage.hpp"

namespace osier::puppet {

/// Eight points or offsets. The last block of a mesh repeats the last of them.
struct alignas(32) PointBlock {
    static constexpr std::size_t points = 8;
    std::array<float, points> x{}, y{};

    static constexpr std::size_t count_for(std::size_t vertices) { return (vertices + points - 1) / points; }
};

/// Places the vertices of one mesh: it sums their offsets, warps them by a cage, and transforms them.
struct DeformJob {
    struct Term {
        const PointBlock* offsets;  ///< As many as `rest`.
        float weight;
    };

    std::span<const PointBlock> rest;
    std::span<const Term> terms;

    const Cage* cage = nullptr;
    std::span<const PlaneMap> shifts;  ///< From Cage::stretch.
    bool is_dynamic = false;           ///< It warps deformed vertices and leaves them in its space, not rest ones.
    PlaneMap into_cage, out_of_cage;

    PlaneMap transform;
    std::span<Vec2> output;  ///< With room for whole blocks.

    /// Both return the bounds of the output. `rest` is not empty.
    [[nodiscard]] Rect run() const;
    [[nodiscard]] Rect run_scalar() const;
};

}  // namespace osier::puppet
