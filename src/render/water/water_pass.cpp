#include "render/water/water_pass.hpp"

#include "render/water/uniforms.hpp"

namespace osier::render {
namespace {

/// By quality: a cell's size as a share of its distance, and the texels along a map of wakes.
constexpr std::array cell_shares{0.07f, 0.045f, 0.028f, 0.018f};
constexpr std::array<std::uint32_t, 4> wake_texels{512, 768, 1024, 1536};
constexpr float most_cells = 512, widest_wakes = 80;

/// In the sheet's own space.
Vec2 place_on(const draw::WaterSheet& sheet, Vec3 point) {
    const Vec2 offset = Vec2{point.x, point.z} - sheet.centre;
    return {dot(offset, sheet.axis), dot(offset, {-sheet.axis.y, sheet.axis.x})};
}

Bounds bounds_of(const draw::WaterSheet& sheet) {
    const float reach = length(sheet.half_size);
    return {{sheet.centre.x - reach, sheet.floor, sheet.centre.y - reach},
            {sheet.centre.x + reach, sheet.level + sheet.swell(), sheet.centre.y + reach}};
}

/// Where the middle of the view meets the water, or as far toward that as `furthest`.
Vec3 looked_at(const Shot& shot, const draw::WaterSheet& sheet, float furthest) {
    const Vec3 eye = shot.viewpoint.position(), way = shot.viewpoint.forward();
    const float distance = (sheet.level - eye.y) / way.y;
    return eye + way * (distance > 0 ? std::min(distance, furthest) : furthest);
}

}  // namespace

bool WaterPass::collect(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint) {
    seen_.clear();
    list.waters.for_each([&](draw::Slot, const draw::Water& water) {
        if (water.visible && !water.is_flat && !water.sheets.empty() && water.scope == view.scope &&
            !is_masked(water.layers, view.camera) && viewpoint.may_see(bounds_of(water.sheets[0])))
            seen_.push_back({&water});
    });
    return !seen_.empty();
}

// The lines of the mesh are closest under the camera, and spread in step with their distance. So detail falls off
// smoothly, with no seams, and a pool that is far away has only a few cells.
void WaterPass::lay_mesh(Seen& seen, const Shot& shot) {
    const draw::WaterSheet& sheet = seen.water->sheets[0];
    const bool is_parallel = shot.view.camera.lens.projection == draw::Projection::orthographic;
    const Vec3 eye = shot.viewpoint.position();
    const Vec2 half = sheet.half_size, under = place_on(sheet, is_parallel ? looked_at(shot, sheet, 1e4f) : eye);
    Layout& layout = seen.layout;
    layout.focus = min(max(under, half * -1), half);
    const float away = is_parallel ? std::abs(shot.view.camera.lens.height)
                                   : std::hypot(eye.y - sheet.level, length(under - layout.focus));
    layout.reach = std::max(3.0f, away);
    const auto spread = [&](Vec2 edge) {
        const Vec2 offset = (edge - layout.focus) * (1 / layout.reach);
        return Vec2{std::asinh(offset.x), std::asinh(offset.y)};
    };
    layout.first = spread(half * -1);
    const Vec2 span = spread(half) - layout.first;
    const auto cells = [&](float along) {
        const float wanted = std::ceil(along / cell_shares[std::min<std::size_t>(seen.water->quality, 3)]);
        return wanted > 4 ? std::min(wanted, most_cells) : 4;
    };
    layout.step = {span.x / cells(span.x), span.y / cells(span.y)};
    seen.cells = {static_cast<std::uint32_t>(cells(span.x)), static_cast<std::uint32_t>(cells(span.y))};
    seen.holds_eye =
        !is_parallel && under == layout.focus && eye.y > sheet.floor && eye.y < sheet.level + sheet.swell();
}

void WaterPass::draw_wakes(Seen& seen, const Shot& shot, Mirror<draw::Ripple>& ripples) {
    const draw::Water& water = *seen.water;
    const draw::WaterSheet& sheet = water.sheets[0];
    const float whole = 2.2f * length(sheet.half_size), side = std::min(whole, widest_wakes);
    const Vec3 ahead = looked_at(shot, sheet, side / 3);
    seen.layout.wake_side = side;
    seen.layout.wake_corner = (side == whole ? sheet.centre : Vec2{ahead.x, ahead.z}) - Vec2{side, side} * 0.5f;

    if (!wakes_) {
        wake_layout_ = gpu_.layout(std::array{Bind::uniform});
        const ShaderModule shader = ShaderText{"ripples", "wakes"}.compile(gpu_);
        constexpr auto attributes = std::to_array<WGPUVertexAttribute>(
            {{WGPUVertexFormat_Float32x2, 0, 0}, {WGPUVertexFormat_Float32x3, offsetof(draw::Ripple, radius), 1}});
        const std::array buffers{WGPUVertexBufferLayout{WGPUVertexStepMode_Instance, sizeof(draw::Ripple),
                                                        attributes.size(), attributes.data()}};
        const std::array groups{wake_layout_.get()};
        wakes_ = make_pipeline(gpu_, {.shader = shader.get(),
                                      .vertex_entry = "place_ring",
                                      .fragment_entry = "add_ring",
                                      .groups = groups,
                                      .buffers = buffers,
                                      .format = hdr_format,
                                      .blending = Blending::add,
                                      .topology = WGPUPrimitiveTopology_TriangleStrip});
    }
    ripples.set(0, water.ripples);
    ripples.upload(gpu_);
    const std::uint32_t texels = wake_texels[std::min<std::size_t>(water.quality, 3)];
    seen.wakes = gpu_.scratch({texels, texels}, hdr_format);
    const Vec2 corner = seen.layout.wake_corner;
    const BindGroup group = gpu_.group(wake_layout_, {gpu_.constants(Vec4{corner.x, corner.y, side, 0})});
    const RenderPass pass = gpu_.begin_pass("wakes", {seen.wakes->view.get(), transparent});
    pass.use(wakes_.get());
    pass.bind(0, group.get());
    pass.read_vertices(0, ripples.buffer());
    pass.draw(4, static_cast<std::uint32_t>(water.ripples.size()));
}

void WaterPass::prepare(const Shot& shot, Buffers& buffers) {
    while (buffers.size() < seen_.size()) buffers.emplace_back(WGPUBufferUsage_Vertex);
    for (const auto& [seen, ripples] : std::views::zip(seen_, buffers)) {
        lay_mesh(seen, shot);
        if (!seen.water->ripples.empty()) draw_wakes(seen, shot, ripples);
    }
}

WGPURenderPipeline WaterPass::pipeline(const Shot& shot, bool from_within) {
    const Features features{.shadows = shot.features.shadows, .sky = shot.features.sky};
    Pipeline& known = pipelines_[{features, shot.samples, from_within}];
    if (known) return known.get();
    const ShaderModule shader = features.lighting().add({"screen", "stylize", "water", "water_volume"}).compile(gpu_);
    const std::array groups{shot.layout.get(), layout_.get()};
    known = make_pipeline(gpu_, {.shader = shader.get(),
                                 .vertex_entry = from_within ? "osier_cover" : "place_surface",
                                 .fragment_entry = from_within ? "shade_within" : "shade_surface",
                                 .groups = groups,
                                 .format = hdr_format,
                                 .depth = PipelineSpec::Depth{.writes = !from_within, .tests = !from_within},
                                 .samples = shot.samples,
                                 .topology = WGPUPrimitiveTopology_TriangleStrip});
    return known.get();
}

Vec2 WaterPass::murk(const Shot& shot) const {
    const auto rank = [&](const Seen& seen) {
        const float level = seen.water->sheets[0].level;
        return std::pair(seen.holds_eye && shot.viewpoint.position().y < level, level);
    };
    const Seen& chosen = *std::ranges::max_element(seen_, {}, rank);
    const auto [is_within, level] = rank(chosen);
    const draw::WaterLook& look = chosen.water->look;
    const float thickness = 3.2f * std::max(1 - look.transparency, 0.01f) / std::max(look.shallow_depth, 1e-3f);
    return {level, is_within ? -thickness / 8 : thickness};
}

void WaterPass::draw(const RenderPass& pass, const Shot& shot, const GpuTexture* sunken) {
    if (!layout_)
        layout_ = gpu_.layout(
            std::array{Bind::uniform, Bind::uniform, Bind::texture, Bind::exact_texture, Bind::texture, Bind::texture});
    pass.bind(0, shot.group.get());
    for (const bool from_within : {true, false}) {
        for (const Seen& seen : seen_) {
            if (from_within && !seen.holds_eye) continue;
            const BindGroup group =
                gpu_.group(layout_, {gpu_.constants(WaterUniforms(*seen.water)), gpu_.constants(seen.layout),
                                     shot.behind->view.get(), shot.depth->view.get(),
                                     seen.wakes ? seen.wakes->view.get() : gpu_.nothing(Bind::texture),
                                     sunken ? sunken->view.get() : gpu_.nothing(Bind::texture)});
            pass.use(pipeline(shot, from_within));
            pass.bind(1, group.get());
            pass.draw(from_within ? 3 : 2 * (seen.cells.width + 1), from_within ? 1 : seen.cells.height);
        }
    }
    seen_.clear();
}

}  // namespace osier::render
