#include "render/screen_pass.hpp"

#include "render/wgsl.hpp"

namespace osier::render {

Rect Area::rect() const {
    const Vec2 corner{static_cast<float>(left), static_cast<float>(top)};
    return {corner, corner + Vec2{static_cast<float>(size.width), static_cast<float>(size.height)}};
}

Area Area::part_under(const Rect& other) const {
    const Rect shared = other.within(rect());
    if (shared.empty()) return {};
    const auto first = [](float edge) { return static_cast<std::uint32_t>(edge); };
    const auto count = [&](float from, float to) { return static_cast<std::uint32_t>(std::ceil(to)) - first(from); };
    const auto [low, high] = shared;
    return {first(low.x), first(low.y), {count(low.x, high.x), count(low.y, high.y)}};
}

void confine(const RenderPass& pass, const Area& area) {
    wgpuRenderPassEncoderSetViewport(pass.get(), static_cast<float>(area.left), static_cast<float>(area.top),
                                     static_cast<float>(area.size.width), static_cast<float>(area.size.height), 0, 1);
    wgpuRenderPassEncoderSetScissorRect(pass.get(), area.left, area.top, area.size.width, area.size.height);
}

ScreenPass::ScreenPass(Gpu& gpu, std::string_view name, std::function<ShaderText()> source, std::vector<Bind> binds)
    : gpu_(gpu), name_(name), source_(std::move(source)), binds_(std::move(binds)) {}

bool ScreenPass::is_sound() {
    if (source_) {
        layout_ = gpu_.layout(binds_);
        shader_ = std::exchange(source_, {})().add({"screen"}).compile(gpu_);
    }
    return shader_ != nullptr;
}

WGPURenderPipeline ScreenPass::pipeline(const Key& key) {
    if (!is_sound()) return nullptr;
    const auto [known, is_new] = pipelines_.try_emplace(key);
    if (!is_new) return known->second.get();
    const std::array groups{layout_.get()};
    const std::string error = gpu_.attempt([&] {
        known->second = make_pipeline(
            gpu_, {.shader = shader_.get(),
                   .vertex_entry = "osier_cover",
                   .fragment_entry = key.entry,
                   .groups = groups,
                   .format = key.format,
                   .blending = key.blending,
                   .depth = key.tests_depth.transform([](bool tests) { return PipelineSpec::Depth{.tests = tests}; }),
                   .samples = key.samples});
    });
    if (error.empty()) return known->second.get();
    gpu_.report({Severity::error, {}, std::string(name_) + " cannot be drawn: " + wgsl::read_complaint(error).message});
    known->second.reset();
    return nullptr;
}

bool ScreenPass::draw(std::string_view entry, const Target& target, std::span<const Resource> resources,
                      const Options& options) {
    WGPURenderPipeline made = pipeline({entry, target.format, options.blending, 1});
    if (!made) return false;
    const bool keeps = options.area || options.blending != Blending::none;
    const RenderPass pass = gpu_.begin_pass(name_, {target.view, keeps ? std::nullopt : std::optional(transparent)});
    if (options.area) confine(pass, *options.area);
    const BindGroup group = gpu_.group(layout_, resources);
    pass.use(made);
    pass.bind(0, group.get());
    pass.draw(3);
    return true;
}

void ScreenPass::draw_in(const RenderPass& pass, std::string_view entry, std::uint32_t samples, bool tests_depth,
                         std::initializer_list<Resource> resources) {
    WGPURenderPipeline made = pipeline({entry, hdr_format, Blending::none, samples, tests_depth});
    if (!made) return;
    const BindGroup group = gpu_.group(layout_, resources);
    pass.use(made);
    pass.bind(0, group.get());
    pass.draw(3);
}

}  // namespace osier::render
