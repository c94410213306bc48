#include "render/canvas_pass.hpp"

namespace osier::render {
namespace {

constexpr std::uint32_t on_screen_bit = 1u << 31;

bool shows(const draw::CanvasItem* item, draw::Scope scope, BitMask hidden) {
    return item && item->visible && item->scope == scope && !item->layers.intersects(hidden) && !item->pieces.empty();
}

Vec2 half_of(Size size) { return Vec2{static_cast<float>(size.width), static_cast<float>(size.height)} * 0.5f; }

ShaderText source_with(bool is_custom) {
    ShaderText text{"color", "clock", "coverage", "canvas"};
    text.add_constant("CUSTOM", is_custom);
    return text;
}

ShaderModule compile_custom(Gpu& gpu, const Shader& shader) {
    return source_with(true)
        .add({"canvas_custom", "custom_images", "stylize"})
        .add_user(shader, {"shade_canvas"})
        .compile(gpu);
}

}  // namespace

CanvasPass::CanvasPass(Gpu& gpu, const GpuCanvas& canvas)
    : gpu_(gpu), canvas_(canvas), water_(gpu), puppets_(gpu, canvas) {}

void CanvasPass::check(const Shader& shader) const { std::ignore = compile_custom(gpu_, shader); }

Pipeline CanvasPass::make(const Program& program, Destination destination, const Batch& batch) const {
    const auto [format, samples] = destination;
    constexpr WGPUVertexAttribute attribute{WGPUVertexFormat_Uint32, 0, 0};
    const std::array buffers{WGPUVertexBufferLayout{WGPUVertexStepMode_Instance, sizeof(std::uint32_t), 1, &attribute}};
    const bool is_water = batch.water != draw::no_slot;
    const std::array groups{canvas_.layout.get(), canvas_.texture_layout.get(),
                            (is_water ? water_.layout : canvas_.images_layout).get()};
    return make_pipeline(
        gpu_, {.shader = program.shader.get(),
               .vertex_entry = samples > 0 ? "osier_place_in_volume" : "osier_place_flat",
               .fragment_entry = "osier_shade",
               .groups = std::span(groups).first(batch.paintwork || is_water ? 3 : 2),
               .buffers = buffers,
               .format = format,
               .blending = blending_of(batch.blend),
               .depth = samples > 0 ? std::optional(PipelineSpec::Depth{.tests = !batch.is_over_all}) : std::nullopt,
               .samples = std::max(samples, 1u),
               .topology = WGPUPrimitiveTopology_TriangleStrip,
               .front = WGPUFrontFace_CW});
}

WGPURenderPipeline CanvasPass::pipeline(Destination destination, const Batch& batch) {
    const std::tuple key(destination, batch.blend, batch.is_over_all);
    if (const Handle<Shader> shader = batch.paintwork ? batch.paintwork->shader : Handle<Shader>()) {
        Program& custom = **custom_.get(shader.shared(), nullptr, 0,
                                        [&] { return std::make_unique<Program>(compile_custom(gpu_, *shader)); });
        if (custom.shader && !custom.pipelines.contains(key)) {
            const std::string error = gpu_.attempt([&] { custom.pipelines[key] = make(custom, destination, batch); });
            if (!error.empty()) report_in(gpu_, *shader, "shade_canvas", error), custom = {};
        }
        if (custom.shader) return custom.pipelines[key].get();
    }
    Program& program = batch.water != draw::no_slot ? watery_ : batch.paintwork ? placeholder_ : plain_;
    if (!program.shader && &program == &watery_)
        program.shader = source_with(true).add({"stylize", "ripples", "water", "water_flat"}).compile(gpu_);
    if (!program.shader)
        program.shader = source_with(batch.paintwork != nullptr).add({"canvas_placeholder"}).compile(gpu_);
    Pipeline& known = program.pipelines[key];
    if (!known) known = make(program, destination, batch);
    return known.get();
}

void CanvasPass::add(const draw::CanvasItem& item, draw::Slot slot, std::uint32_t flags, Buffers& buffers) {
    const GpuCanvas::Kept& kept = canvas_.kept(slot);
    const BindGroup* texture = kept.texture.get();
    const bool shows_puppet = kept.puppet_place.size > 0;
    if (shows_puppet) buffers.puppets.push_back({slot, static_cast<std::uint32_t>(instances_.size()), flags == 0});
    const auto takes_it = [&](const Batch& last) {
        return last.blend == item.blend && last.is_over_all == item.is_over_all && last.picture == item.picture &&
               last.water == item.water && last.shows_puppets == shows_puppet &&
               last.paintwork == kept.paintwork.get() && (!texture || !last.texture || last.texture == texture);
    };
    if (buffers.batches.empty() || !takes_it(buffers.batches.back()))
        buffers.batches.push_back({static_cast<std::uint32_t>(instances_.size()), 0, nullptr, item.picture,
                                   kept.paintwork.get(), item.blend, item.is_over_all, item.water, shows_puppet});
    Batch& batch = buffers.batches.back();
    if (texture) batch.texture = texture;
    batch.count += kept.pieces.size;
    for (std::uint32_t i = 0; i < kept.pieces.size; ++i) instances_.push_back((kept.pieces.first + i) | flags);
}

void CanvasPass::encode(const RenderPass& pass, Destination destination, const BindGroup& group, const Buffers& buffers,
                        std::uint32_t first, std::uint32_t last, const GpuTexture* atlas) {
    pass.bind(0, group.get());
    pass.read_vertices(0, buffers.instances.buffer());
    auto batch =
        std::ranges::upper_bound(buffers.batches, first, {}, [](const Batch& each) { return each.first + each.count; });
    for (; batch != buffers.batches.end() && batch->first < last; ++batch) {
        WGPUTextureView picture = batch->picture != 0 && find_picture ? find_picture(batch->picture) : nullptr;
        if (batch->shows_puppets && atlas) picture = atlas->view.get();
        if ((batch->picture != 0 || batch->shows_puppets) && !picture) continue;
        const BindGroup live = picture ? canvas_.group_of(picture) : BindGroup();
        pass.use(pipeline(destination, *batch));
        pass.bind(1, (live ? live : batch->texture ? *batch->texture : canvas_.blank()).get());
        if (batch->paintwork) pass.bind(2, batch->paintwork->images.get());
        if (batch->water != draw::no_slot) {
            const draw::Water* water = list_->waters.find(batch->water);
            if (!water || water->sheets.empty()) continue;
            pass.bind(2, water_.group_of(*water, background_).get());
        }
        const std::uint32_t from = std::max(first, batch->first),
                            count = std::min(last, batch->first + batch->count) - from;
        pass.draw(4, count, from);
        gpu_.stats.pieces_drawn += count;
    }
}

void CanvasPass::draw(const draw::DrawList& list, const Flat& flat, Buffers& buffers) {
    using enum draw::Canvas::Layer;
    const draw::View& view = flat.view;
    if (const std::tuple wanted(canvas_.batches_version, view.camera_2d.hidden_layers, view.scope, flat.first,
                                flat.last);
        std::exchange(buffers.batched_for, wanted) != wanted) {
        buffers.batches.clear();
        buffers.puppets.clear();
        instances_.clear();
        for (std::size_t layer = flat.first; layer <= flat.last; ++layer)
            for (const draw::Slot slot : list.canvas.orders[layer])
                if (const draw::CanvasItem* item = list.canvas.items.find(slot);
                    shows(item, view.scope, layer == plane ? view.camera_2d.hidden_layers : BitMask{}))
                    add(*item, slot, layer >= screen ? on_screen_bit : 0, buffers);
        buffers.instances.set(0, instances_);
    }
    if (buffers.batches.empty()) return;
    buffers.instances.upload(gpu_);

    const Uniforms uniforms{.plane_to_screen = view.camera_2d.to_screen(view.canvas, flat.fit),
                            .snap_unit = view.canvas.pixel_snap ? flat.fit.scale : 0,
                            .is_linear = flat.target.encodes_srgb(),
                            .half_size = half_of(flat.area.size),
                            .is_lit = flat.light != nullptr,
                            .clock = Clockwork(list.now)};
    puppets_.arrange(list, buffers.puppets, {flat.area, uniforms.plane_to_screen, uniforms.snap_unit},
                     buffers.puppet_places);
    const BindGroup group = canvas_.group(gpu_.constants(uniforms), flat.light, buffers.puppet_places.buffer());
    list_ = &list;
    background_ = view.background;
    // One pass, unless the puppets need several atlases.
    for (std::size_t index = 0; index == 0 || index < puppets_.size(); ++index) {
        const Scratch atlas = index < puppets_.size() ? puppets_.draw(index) : nullptr;
        const RenderPass pass = gpu_.begin_pass("canvas", {flat.target.view});
        confine(pass, flat.area);
        encode(pass, {flat.target.format, 0}, group, buffers, index > 0 ? puppets_.first_instance(index) : 0,
               index + 1 < puppets_.size() ? puppets_.first_instance(index + 1) : ~0u, atlas.get());
    }
}

void CanvasPass::sort_volume(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint,
                             Size size, std::uint32_t samples, Buffers& buffers) {
    by_depth_.clear();
    depths.clear();
    for (const draw::Slot slot : list.canvas.orders[draw::Canvas::volume])
        if (const draw::CanvasItem* item = list.canvas.items.find(slot);
            shows(item, view.scope, view.camera.hidden_layers))
            if (const float depth = viewpoint.depth_of(item->transform.origin()); std::isfinite(depth))
                by_depth_.emplace_back(item->is_over_all ? Bounds::huge : -depth, -depth, slot);
    if (by_depth_.empty()) return;
    std::ranges::sort(by_depth_);
    buffers.batches.clear();
    buffers.puppets.clear();
    instances_.clear();
    first_instances_.assign(1, 0);
    for (const auto& [nearness, own_nearness, slot] : by_depth_) {
        add(*list.canvas.items.find(slot), slot, 0, buffers);
        depths.push_back(-nearness);
        first_instances_.push_back(static_cast<std::uint32_t>(instances_.size()));
    }
    buffers.instances.set(0, instances_);
    buffers.instances.upload(gpu_);
    const Uniforms uniforms{.clip_from_world = viewpoint.clip_from_world(),
                            .camera_right = normalize(view.camera.transform.x_axis()),
                            .camera_up = normalize(view.camera.transform.y_axis()),
                            .is_linear = 1,
                            .half_size = half_of(size),
                            .is_volume = 1,
                            .clock = Clockwork(list.now)};
    volume_group_ = canvas_.group(gpu_.constants(uniforms), nullptr, gpu_.nothing(Bind::storage));
    volume_buffers_ = &buffers;
    samples_ = samples;
}

void CanvasPass::encode(const RenderPass& pass, std::size_t first, std::size_t last) {
    encode(pass, {hdr_format, samples_}, volume_group_, *volume_buffers_, first_instances_[first],
           first_instances_[last], nullptr);
}

}  // namespace osier::render
