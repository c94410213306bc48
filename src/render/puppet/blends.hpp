#pragma once

#include "osier/draw/puppet_blend.hpp"
#include "render/gpu.hpp"

namespace osier::render {

/// How a layer of a puppet is laid on what is below it.
struct BlendRecipe {
    WGPUBlendState first;
    std::optional<WGPUBlendState> second;  ///< With this, it is drawn twice.
    bool reads_backdrop = false;           ///< Its shader needs a copy of what is below.

    /// Whether layers that overlap can share a draw call.
    [[nodiscard]] bool is_plain() const { return !second && !reads_backdrop; }
};

[[nodiscard]] BlendRecipe part_recipe(draw::PuppetBlend blend);
/// Inochi2D never gives a group its advanced formulas, so some modes differ from a part's, and some are just normal.
[[nodiscard]] WGPUBlendState group_blending(draw::PuppetBlend blend);

}  // namespace osier::render
