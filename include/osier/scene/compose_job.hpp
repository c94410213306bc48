#pragma once

#include <span>

#include "osier/core/math.hpp"

namespace osier {

/// For each listed row in turn: `matrices[row] = matrices[parents[row]] * locals[row].matrix()`.
/// A row's result is the same to the bit whichever rows are listed with it.
struct ComposeJob {
    std::span<const Transform3D> locals;
    std::span<const std::uint32_t> parents;
    std::span<const std::uint32_t> rows;  ///< In range of the other three, and each after its parent.
    std::span<Affine3> matrices;

    void run() const;
    /// The plain twin that tests compare `run` with.
    void run_scalar() const;
};

}  // namespace osier
