#include "render/post/custom_pass.hpp"

namespace osier::render {
namespace {

/// Matches post_custom.wgsl.
struct Uniforms {
    Vec2 resolution, inverse_resolution;
    float near, far;
    std::uint32_t projection_mode;
    float time;
    Clockwork clock;
};

ScreenPass pass_for(Gpu& gpu, const Shader* shader) {
    const auto source = [shader] {
        ShaderText text{"clock", "stylize", "post_custom"};
        return shader ? text.add_user(*shader, {"post_process"}) : text.add({"post_placeholder"});
    };
    return {gpu, "post effects", source, {Bind::uniform, Bind::uniform, Bind::texture, Bind::sampler, Bind::depth}};
}

}  // namespace

CustomPass::CustomPass(Gpu& gpu) : gpu_(gpu), placeholder_(pass_for(gpu, nullptr)) {}

void CustomPass::check(const Shader& shader) const { pass_for(gpu_, &shader).is_sound(); }

Scratch CustomPass::depth_of(const Volume::Picture* volume, Size size) {
    if (!depth_) {
        depth_layout_ = gpu_.layout(std::array{Bind::exact_texture});
        const std::array groups{depth_layout_.get()};
        depth_ = make_pipeline(gpu_, {.shader = ShaderText{"screen", "post_depth"}.compile(gpu_).get(),
                                      .vertex_entry = "osier_cover",
                                      .fragment_entry = "turn_depth",
                                      .groups = groups,
                                      .depth = PipelineSpec::Depth{.writes = true, .tests = false}});
    }
    Scratch depth = gpu_.scratch(size, depth_format);
    const BindGroup group =
        gpu_.group(depth_layout_, {volume ? volume->depth->view.get() : gpu_.nothing(Bind::exact_texture)});
    const RenderPass pass = gpu_.begin_pass("post effects", {.depth = depth->view.get(), .clears_depth = true});
    pass.use(depth_.get());
    pass.bind(0, group.get());
    pass.draw(3);
    return depth;
}

Scratch CustomPass::draw(const post::Custom& custom, const draw::DrawList& list, const draw::View& view,
                         const Volume::Picture* volume, const GpuTexture& source) {
    const draw::Lens& lens = view.camera.lens;
    const Vec2 size{static_cast<float>(source.size.width), static_cast<float>(source.size.height)};
    const Clockwork clock(list.now);
    Uniforms uniforms{
        size, {1 / size.x, 1 / size.y}, lens.near, lens.far, std::to_underlying(lens.projection), clock.seconds, clock};
    // An orthographic view is drawn with a nearer far plane than its camera has.
    if (volume && lens.projection == draw::Projection::orthographic)
        uniforms.far = -volume->depth_map.y / volume->depth_map.x;
    std::array<Vec4, post::Custom::most_params> params;
    for (const auto& [param, value] : std::views::zip(custom.params, params)) value = param.value;

    const Scratch depth = depth_of(volume, source.size);
    Scratch result = gpu_.scratch(source.size, hdr_format);
    const auto run = [&](ScreenPass& pass) {
        return pass.draw("osier_post", Target::of(*result),
                         {gpu_.constants(uniforms), gpu_.constants(params), source.view.get(),
                          gpu_.sampler(Gpu::Filtering::clamped), depth->view.get()});
    };
    const auto make = [&] { return std::make_unique<ScreenPass>(pass_for(gpu_, custom.shader.get())); };
    if (!custom.shader || !run(**passes_.get(custom.shader.shared(), nullptr, 0, make))) run(placeholder_);
    return result;
}

}  // namespace osier::render
