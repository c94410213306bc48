#pragma once

#include "render/mirror.hpp"
#include "render/volume/shot.hpp"

namespace osier::render {

/// Hands a view's decals to the shaders that light it.
class Decals {
public:
    /// Matches lighting_inputs.wgsl.
    struct GpuDecal {
        Affine3 from_world;
        Color color;
        std::array<std::int32_t, 3> images;
        float albedo_mix, emission_energy, normal_strength, normal_fade, unused;
    };
    /// What one view keeps from frame to frame.
    using Buffers = Mirror<GpuDecal>;

    explicit Decals(Gpu& gpu) : gpu_(gpu) {}

    /// Returns the bounds of those in view, from the lowest. They last until the next call.
    std::span<const Bounds> gather(Shot& shot, Buffers& buffers);

private:
    /// -1 for none.
    [[nodiscard]] std::int32_t layer_of(const Handle<Image>& image) const;
    void stack_images(const draw::DrawList& list);

    Gpu& gpu_;
    std::vector<std::pair<const draw::Decal*, draw::Slot>> seen_;
    std::vector<Bounds> bounds_;
    std::vector<Handle<Image>> images_;  ///< By layer.
    GpuTexture texture_;
};

}  // namespace osier::render
