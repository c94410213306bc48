#include "render/volume/particle_pass.hpp"

namespace osier::render {

std::span<const draw::Particle> ParticlePass::from_the_back(const draw::Swarm& swarm) {
    // The other blends give the same in any order, and among small dots the order doesn't show.
    if (swarm.blend != draw::Blend::mix || (swarm.is_in_pixels && !swarm.image)) return swarm.particles;
    order_.clear();
    for (const draw::Particle& particle : swarm.particles)
        order_.emplace_back(-shot_->viewpoint.depth_of(particle.position), static_cast<std::uint32_t>(order_.size()));
    std::ranges::sort(order_);
    sorted_.clear();
    for (const auto& [nearness, index] : order_) sorted_.push_back(swarm.particles[index]);
    return sorted_;
}

void ParticlePass::collect(const Shot& shot, float pixel, Buffers& buffers) {
    shot_ = &shot;
    buffers_ = &buffers;
    pixel_ = pixel;
    runs_.clear();
    depths.clear();
    std::size_t count = 0;
    shot.list.swarms.for_each([&](draw::Slot, const draw::Swarm& swarm) {
        if (!swarm.visible || swarm.scope != shot.view.scope || is_masked(swarm.layers, shot.view.camera)) return;
        Bounds bounds;
        float largest = 0;
        for (const draw::Particle& particle : swarm.particles) {
            bounds.include(particle.position);
            largest = std::max(largest, particle.size);
        }
        const float depth = shot.viewpoint.depth_of(bounds.centre());
        // A size in pixels has none in the world, so it is allowed a tenth of the distance.
        const float margin = swarm.is_in_pixels ? std::abs(depth) / 10 : largest;
        if (!std::isfinite(depth) || !shot.viewpoint.may_see(bounds.grown({margin, margin, margin}))) return;
        runs_.push_back({&swarm, static_cast<std::uint32_t>(count), depth});
        buffers.particles.set(count, from_the_back(swarm));
        count += swarm.particles.size();
    });
    if (runs_.empty()) return;
    buffers.particles.upload(gpu_);
    std::ranges::sort(runs_, {}, [](const Run& run) { return std::pair(-run.depth, run.first); });
    for (const Run& run : runs_) depths.push_back(run.depth);
}

bool ParticlePass::has_glow() const {
    return std::ranges::any_of(runs_, [](const Run& run) { return run.swarm->blend == draw::Blend::add; });
}

WGPURenderPipeline ParticlePass::pipeline(draw::Blend blend) {
    Pipeline& known = pipelines_[{blend, shot_->samples}];
    if (known) return known.get();
    if (!shader_) {
        shader_ = ShaderText{"color", "clock", "view", "particles"}.compile(gpu_);
        layout_ = gpu_.layout(std::array{Bind::uniform, Bind::texture, Bind::sampler});
    }
    constexpr auto attributes =
        std::to_array<WGPUVertexAttribute>({{WGPUVertexFormat_Float32x4, 0, 0},
                                            {WGPUVertexFormat_Float32, offsetof(draw::Particle, angle), 1},
                                            {WGPUVertexFormat_Uint32, offsetof(draw::Particle, frame), 2},
                                            {WGPUVertexFormat_Unorm8x4, offsetof(draw::Particle, color), 3}});
    const std::array buffers{WGPUVertexBufferLayout{WGPUVertexStepMode_Instance, sizeof(draw::Particle),
                                                    attributes.size(), attributes.data()}};
    const std::array groups{shot_->layout.get(), layout_.get()};
    known = make_pipeline(gpu_, {.shader = shader_.get(),
                                 .vertex_entry = "place_particle",
                                 .fragment_entry = "shade_particle",
                                 .groups = groups,
                                 .buffers = buffers,
                                 .format = hdr_format,
                                 .blending = blending_of(blend),
                                 .depth = PipelineSpec::Depth{},
                                 .samples = shot_->samples,
                                 .topology = WGPUPrimitiveTopology_TriangleStrip});
    return known.get();
}

void ParticlePass::encode(const RenderPass& pass, std::size_t first, std::size_t last) {
    pass.bind(0, shot_->group.get());
    pass.read_vertices(0, buffers_->particles.buffer());
    for (const Run& run : std::span(runs_).subspan(first, last - first)) {
        const draw::Swarm& swarm = *run.swarm;
        const struct {
            Color color;
            Vec3 emissive;
            float pixel;
            std::uint32_t columns, rows, is_round;
        } settings{swarm.color,   swarm.emissive, swarm.is_in_pixels ? pixel_ : 0,
                   swarm.columns, swarm.rows,     swarm.is_round && !swarm.image};
        pass.use(pipeline(swarm.blend));
        const BindGroup group =
            gpu_.group(layout_, {gpu_.constants(settings), assets_.view_of(swarm.image, ColorSpace::srgb),
                                 assets_.sampler({Sampler::Wrap::clamp, Sampler::Wrap::clamp})});
        pass.bind(1, group.get());
        pass.draw(4, static_cast<std::uint32_t>(swarm.particles.size()), run.first);
    }
}

}  // namespace osier::render
