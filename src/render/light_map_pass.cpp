#include "render/light_map_pass.hpp"

namespace osier::render {
namespace {

using Light2DKind = draw::Light2D::Kind;
using Edge = draw::Occluder::Edge;

constexpr std::uint32_t rays = 4096, most_rows = 256;
constexpr std::size_t edges_per_bunch = 64;
constexpr float ray_reach = 3;  ///< How far toward a ray light things cast shadows, in the view's half diagonals.
constexpr WGPUTextureFormat row_format = WGPUTextureFormat_R32Float;

Vec2 mapped(const Affine3& map, Vec2 point) {
    const Vec3 result = map.point({point.x, point.y, 0});
    return {result.x, result.y};
}

bool overlap(const Rect& a, const Rect& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

Rect bounds_of(const Edge& edge) { return {min(edge.from, edge.to), max(edge.from, edge.to)}; }

LightMapPass::Light on_screen(const draw::Light2D& light, const Affine3& to_screen, Vec2 half_size) {
    const Vec3 direction = normalize(to_screen.direction({light.direction.x, light.direction.y, 0}));
    LightMapPass::Light result{light.color,
                               light.range * length(to_screen.x_axis()),
                               mapped(to_screen, light.position),
                               {direction.x, direction.y}};
    if (light.kind == Light2DKind::ray) result = {light.color, length(half_size), {}, result.direction, 0, 1, 1};
    if (light.kind == Light2DKind::spot) {
        result.cone_scale = 1 / std::max(std::cos(light.inner_angle) - std::cos(light.outer_angle), 1e-3f);
        result.cone_offset = -std::cos(light.outer_angle) * result.cone_scale;
    }
    if (light.samples > 1)
        result.blur = light.softness * (light.kind == Light2DKind::ray ? to_radians(2) : result.range / 20);
    return result;
}

}  // namespace

LightMapPass::LightMapPass(Gpu& gpu)
    : gpu_(gpu), soften_(gpu, "2D light", [] { return ShaderText{"soften"}; }, {Bind::texture, Bind::sampler}) {}

void LightMapPass::prepare() {
    if (layout_) return;
    layout_ = gpu_.layout(std::array{Bind::uniform, Bind::storage, Bind::storage, Bind::exact_texture});
    const ShaderModule shader = ShaderText{"stylize", "light_map"}.compile(gpu_);
    const std::array groups{layout_.get()};
    constexpr auto quads = WGPUPrimitiveTopology_TriangleStrip;
    trace_ = make_pipeline(gpu_, {.shader = shader.get(),
                                  .vertex_entry = "place_row",
                                  .fragment_entry = "trace",
                                  .groups = groups,
                                  .format = row_format,
                                  .topology = quads});
    shine_ = make_pipeline(gpu_, {.shader = shader.get(),
                                  .vertex_entry = "place_light",
                                  .fragment_entry = "shine",
                                  .groups = groups,
                                  .format = hdr_format,
                                  .blending = Blending::add,
                                  .topology = quads});
}

void LightMapPass::update(draw::DrawList& list) {
    draw::Slots<draw::Occluder>& occluders = list.canvas.occluders;
    if (std::exchange(reader_, list.reader) != list.reader) occluders.mark_all();
    occluders_.resize(occluders.end());
    occluders.take_changes([&](draw::Slot slot) {
        const draw::Occluder* occluder = occluders.find(slot);
        std::vector<Bunch>& bunches = occluders_[slot];
        bunches.resize(occluder ? (occluder->edges.size() + edges_per_bunch - 1) / edges_per_bunch : 0);
        if (!occluder) return;
        const bool mirrors = occluder->transform.determinant() < 0;
        for (const auto& [edges, bunch] :
             std::views::zip(std::views::chunk(occluder->edges, edges_per_bunch), bunches)) {
            bunch.edges.clear();
            for (const auto& [from, to] : edges) {
                const Rect own = bounds_of(bunch.edges.emplace_back(mapped(occluder->transform, mirrors ? to : from),
                                                                    mapped(occluder->transform, mirrors ? from : to)));
                bunch.bounds = bunch.edges.size() == 1
                                   ? own
                                   : Rect{min(bunch.bounds.low, own.low), max(bunch.bounds.high, own.high)};
            }
        }
    });
}

void LightMapPass::add_edges(const draw::Canvas& canvas, draw::Scope scope, const Affine3& to_screen, Light& light,
                             Buffers& buffers) {
    const Vec2 source = light.position - light.direction * (light.is_ray != 0 ? light.range * (ray_reach - 1) : 0);
    const Rect reach = Rect{min(light.position, source), max(light.position, source)}.grown({light.range, light.range});
    const Bounds in_world =
        Bounds{{reach.low.x, reach.low.y, 0}, {reach.high.x, reach.high.y, 0}}.mapped(inverse(to_screen));
    const Rect near{{in_world.low.x, in_world.low.y}, {in_world.high.x, in_world.high.y}};
    canvas.occluders.for_each([&](draw::Slot slot, const draw::Occluder& occluder) {
        if (occluder.scope != scope) return;
        for (const Bunch& bunch : occluders_[slot]) {
            if (!overlap(bunch.bounds, near)) continue;
            for (const Edge& edge : bunch.edges)
                if (overlap(bounds_of(edge), near))
                    buffers.edges.set(light.first_edge + light.edge_count++,
                                      {mapped(to_screen, edge.from), mapped(to_screen, edge.to)});
        }
    });
}

Scratch LightMapPass::draw(const draw::DrawList& list, const draw::View& view, const CanvasFit& fit, Size size,
                           Buffers& buffers) {
    const Affine3 to_screen = view.camera_2d.to_screen(view.canvas, fit);
    const Vec2 half_size = Vec2{static_cast<float>(size.width), static_cast<float>(size.height)} * 0.5f;
    std::optional<Vec3> ambient;
    std::uint32_t count = 0, rows = 0, edges = 0;
    bool is_soft = false;
    list.canvas.lights.for_each([&](draw::Slot, const draw::Light2D& source) {
        if (!source.enabled || source.scope != view.scope || source.layers.intersects(view.camera_2d.hidden_layers))
            return;
        if (source.kind == Light2DKind::ambient) return void(ambient = ambient.value_or({}) + source.color);
        Light light = on_screen(source, to_screen, half_size);
        if (!(light.range > 0) ||
            !overlap(Rect::around(light.position, Vec2{2, 2} * light.range), {half_size * -1, half_size}))
            return;
        light.first_edge = edges;
        if (source.casts_shadows && rows < most_rows) add_edges(list.canvas, view.scope, to_screen, light, buffers);
        if (light.edge_count > 0) {
            light.samples = light.blur > 0 ? source.samples : 1;
            light.row = rows++;
            edges += light.edge_count;
            is_soft |= light.blur > 0;
        }
        buffers.lights.set(count++, light);
    });
    if (count == 0 && !ambient) return nullptr;

    prepare();
    buffers.lights.upload(gpu_);
    buffers.edges.upload(gpu_);
    const Scratch shadows = rows > 0 ? gpu_.scratch({rays, std::bit_ceil(rows)}, row_format) : nullptr;
    const Slice constants = gpu_.constants(
        Vec4{half_size.x, half_size.y, static_cast<float>(rays), static_cast<float>(std::bit_ceil(rows))});
    const auto draw_lights = [&](const Pipeline& pipeline, const GpuTexture& target, Color clear, Resource read) {
        const BindGroup group = gpu_.group(layout_, {constants, buffers.lights.buffer(), buffers.edges.buffer(), read});
        const RenderPass pass = gpu_.begin_pass("2D light", {target.view.get(), clear});
        pass.use(pipeline.get());
        pass.bind(0, group.get());
        pass.draw(4, count);
    };
    const Resource nothing = gpu_.nothing(Bind::exact_texture);
    if (shadows) draw_lights(trace_, *shadows, transparent, nothing);
    Scratch sum = gpu_.scratch(count > 0 ? size : Size{1, 1}, hdr_format);
    const Vec3 even = ambient.value_or({1, 1, 1});
    draw_lights(shine_, *sum, {even.x, even.y, even.z, 1}, shadows ? shadows->view.get() : nothing);
    if (!is_soft) return sum;
    Scratch smooth = gpu_.scratch(size, hdr_format);
    soften_.draw("soften", Target::of(*smooth), {sum->view.get(), gpu_.sampler(Gpu::Filtering::clamped)});
    return smooth;
}

}  // namespace osier::render
