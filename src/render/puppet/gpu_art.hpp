#pragma once

#include "render/gpu.hpp"

namespace osier::render {

/// What the instances of one puppet share, on the GPU.
class GpuArt {
public:
    /// `layout` is of a texture and its sampler.
    GpuArt(Gpu& gpu, const BindGroupLayout& layout, std::shared_ptr<const draw::PuppetArt> art);

    /// Any number that names none of the art's gives a blank one.
    [[nodiscard]] WGPUBindGroup texture(std::uint32_t index) const {
        return textures_[std::min<std::size_t>(index, textures_.size() - 1)].get();
    }

    const std::shared_ptr<const draw::PuppetArt> source;
    const Buffer uvs, indices;

private:
    std::vector<BindGroup> textures_;  ///< The blank one is last.
};

}  // namespace osier::render
