#pragma once

#include "render/gpu.hpp"

namespace osier::render {

/// What water_flat.wgsl reads, as a canvas item's group 2.
class FlatWater {
public:
    explicit FlatWater(Gpu& gpu) : layout(gpu.layout(std::array{Bind::uniform, Bind::uniform})), gpu_(gpu) {}

    [[nodiscard]] BindGroup group_of(const draw::Water& water, Color background) const;

    const BindGroupLayout layout;

private:
    Gpu& gpu_;
};

}  // namespace osier::render
