#pragma once

#include "render/layered.hpp"
#include "render/mirror.hpp"
#include "render/pipeline.hpp"
#include "render/volume/gpu_assets.hpp"
#include "render/volume/shot.hpp"

namespace osier::render {

/// Draws each swarm in one call. As a Layered, it is the swarms by their middles.
class ParticlePass final : public Layered {
public:
    /// What one view keeps from frame to frame.
    struct Buffers {
        Mirror<draw::Particle> particles{WGPUBufferUsage_Vertex};
    };

    ParticlePass(Gpu& gpu, GpuAssets& assets) : gpu_(gpu), assets_(assets) {}

    /// Before `encode`. `pixel` is how many of the shot's pixels make one of the screen's.
    void collect(const Shot& shot, float pixel, Buffers& buffers);
    void encode(const RenderPass& pass, std::size_t first, std::size_t last) override;
    /// Whether any of those adds light.
    [[nodiscard]] bool has_glow() const;

private:
    struct Run {
        const draw::Swarm* swarm;
        std::uint32_t first;
        float depth;
    };

    [[nodiscard]] std::span<const draw::Particle> from_the_back(const draw::Swarm& swarm);
    [[nodiscard]] WGPURenderPipeline pipeline(draw::Blend blend);

    Gpu& gpu_;
    GpuAssets& assets_;
    BindGroupLayout layout_;
    ShaderModule shader_;
    std::map<std::pair<draw::Blend, std::uint32_t>, Pipeline> pipelines_;

    // Of the view that is being drawn
    const Shot* shot_ = nullptr;
    const Buffers* buffers_ = nullptr;
    float pixel_ = 1;
    std::vector<Run> runs_;
    std::vector<std::pair<float, std::uint32_t>> order_;
    std::vector<draw::Particle> sorted_;
};

}  // namespace osier::render
