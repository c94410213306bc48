#include "render/volume/shadow_pass.hpp"

namespace osier::render {
namespace {

using Kind = draw::Light::Kind;

constexpr std::size_t most_suns = 2;
constexpr std::array cascade_ends{0.07f, 0.18f, 0.42f, 1.0f};  ///< As shares of the depth that has shadows.
constexpr float widest_spot = to_radians(65);                  ///< One that is wider takes six faces.
constexpr float filter_texels = 4;

/// The least power of two, or so many steps between two, that is not below `value`.
float stepped_up(float value, float steps = 1) {
    return std::exp2(std::ceil(std::log2(std::max(value, 1e-6f)) * steps) / steps);
}

std::uint32_t faces_of(const draw::Light& light) {
    return light.kind == Kind::spot && light.outer_angle <= widest_spot ? 1 : 6;
}

Affine3 pose(Vec3 position, Quat rotation) { return Transform3D{position, rotation}.matrix(); }

bool is_near(const Bounds& box, const draw::Light& lamp) {
    return length(max(abs(lamp.position - box.centre()) - box.half_size(), {})) < lamp.range;
}

}  // namespace

ShadowPass::ShadowPass(Gpu& gpu, MeshPass& meshes, ShadowQuality quality)
    : gpu_(gpu),
      meshes_(meshes),
      sun_side_(std::min(std::array{1536u, 2560u, 4096u}[std::to_underlying(quality)], gpu.largest_texture())),
      lamp_side_(std::array{512u, 768u, 1024u}[std::to_underlying(quality)]),
      most_lamp_faces_(std::array{30u, 48u, 72u}[std::to_underlying(quality)]),
      sun_reach_(std::array{128.0f, 192.0f, 256.0f}[std::to_underlying(quality)]) {}

/// Each is a sphere around a slice of the view, on a grid of its own texels. Its size and its texels' places then stay
/// the same as the camera turns and moves, so edges don't crawl. For that too, the depths change only in steps.
void ShadowPass::plan_cascades(const Shot& shot, const MeshPass::Survey& seen, const Bounds& casters,
                               const SeenLight& sun) {
    const float far = std::min(stepped_up(seen.furthest), std::max(sun_reach_, stepped_up(4 * seen.nearest)));
    const float near = seen.nearest > far / 8 ? stepped_up(seen.nearest) / 2 : 0;
    const auto sphere = [&](float from, float to) {
        const Vec3 centre = shot.uniforms.point_at({}, mix(from, to, shot.uniforms.eye.w > 0 ? 0.8f : 0.5f));
        float radius = 0;
        for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {-1, 1}, {1, 1}})
            for (const float depth : {from, to})
                radius = std::max(radius, length(shot.uniforms.point_at(corner, depth) - centre));
        return std::pair(centre, stepped_up(radius * 1.1f, 8));
    };

    const Quat turn = look_rotation(sun.light.direction);
    const float top = casters.mapped(pose({}, conjugate(turn))).high.z, widest = sphere(near, far).second;
    float from = near;
    for (const float share : cascade_ends) {
        const float to = mix(near, far, share);
        const auto [centre, radius] = sphere(from, to);
        if (share < 1 && radius > 0.6f * widest) continue;
        from = to;
        const float texel = 2 * radius / static_cast<float>(sun_side_);
        const Vec3 local = rotate(conjugate(turn), centre);
        const Vec3 snapped{std::round(local.x / texel) * texel, std::round(local.y / texel) * texel,
                           std::round(local.z / radius) * radius};
        const float behind = stepped_up(std::max(top - snapped.z, 2 * radius));
        plans_.push_back(
            {{pose(rotate(turn, snapped), turn),
              {.projection = draw::Projection::orthographic, .height = 2 * radius, .near = -behind, .far = 2 * radius}},
             &sun.light,
             sun.light.shadow.value_or({})});
    }
}

void ShadowPass::plan_lamp(const SeenLight& lamp) {
    const draw::Light& light = lamp.light;
    const auto add = [&](Vec3 direction, float tangent) {
        const float angle = 2 * std::atan(tangent * (1 + 4 * filter_texels / static_cast<float>(lamp_side_)));
        plans_.push_back({{pose(light.position, look_rotation(direction)),
                           {.height = angle, .near = std::min(light.range / 500, 0.05f), .far = light.range}},
                          &light,
                          light.shadow.value_or({})});
    };
    if (faces_of(light) == 1) return add(light.direction, std::tan(std::max(light.outer_angle, 0.01f)));
    for (const Vec3 direction : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}})
        add(direction, 1);
}

/// Those that matter most to the picture. Shadows fade as their lamp nears the end of the list, so that none pops.
void ShadowPass::choose_lamps(const Shot& shot, std::span<SeenLight> lights) {
    lamps_.clear();
    for (SeenLight& lamp : lights) {
        const draw::Light& light = lamp.light;
        if (light.kind == Kind::ray || lamp.shadow_strength == 0) continue;
        const float distance = length(light.position - shot.viewpoint.position());
        const float weight = std::sqrt(std::max({light.color.x, light.color.y, light.color.z, 0.0f})) * light.range /
                             (distance + light.range);
        if (std::isfinite(weight)) lamps_.emplace_back(weight, &lamp);
    }
    std::ranges::sort(lamps_, [](const auto& a, const auto& b) {
        return std::pair(b.first, a.second) < std::pair(a.first, b.second);
    });
    std::size_t kept = 0;
    for (std::uint32_t faces = 0; kept < lamps_.size(); ++kept) {
        faces += faces_of(lamps_[kept].second->light);
        if (faces > most_lamp_faces_) break;
    }
    if (kept < lamps_.size())
        for (const auto& [weight, lamp] : std::span(lamps_).first(kept))
            lamp->shadow_strength *= std::min((weight - lamps_[kept].first) / (0.05f * weight + 1e-9f), 1.0f);
    lamps_.resize(kept);
    // In a steady order, so that each keeps its maps.
    std::ranges::sort(lamps_, {}, [](const auto& entry) { return entry.second; });
}

void ShadowPass::draw_stack(const Shot& shot, std::size_t first, std::size_t last, std::uint32_t side, Stack& stack,
                            Buffers& buffers) {
    if (const auto count = static_cast<std::uint32_t>(last - first); count > stack.maps.size()) {
        stack = {gpu_.texture({side, side}, depth_format,
                              WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding, 1, 1, count)};
        for (std::uint32_t layer = 0; layer < count; ++layer) stack.maps.push_back({stack.texture.part(layer)});
    }
    for (std::size_t index = first; index < last; ++index) {
        const auto& [camera, light, shadow] = plans_[index];
        const bool is_sun = light->kind == Kind::ray;
        if (!is_sun && (index == first || plans_[index - 1].light != light))
            near_lamp_.assign_range(std::views::filter(
                meshes_.candidates(), [&](const Candidate& each) { return is_near(each.bounds, *light); }));
        const draw::Viewpoint viewpoint(camera, 1);
        const float width = is_sun ? camera.lens.height : 2 * std::tan(camera.lens.height / 2);
        buffers.faces.set(index, {viewpoint.clip_from_world(), width / static_cast<float>(side),
                                  static_cast<std::uint32_t>(index - first),
                                  shadow.depth_bias * (camera.lens.far - camera.lens.near), shadow.normal_bias});

        // A lamp inside a mesh, such as its own bulb, shines out through the backs of its faces.
        Map& map = stack.maps[index - first];
        const std::uint64_t signature =
            meshes_.collect_casters(is_sun ? meshes_.candidates() : near_lamp_, viewpoint, is_sun, map.casters);
        if (map.signature == signature && (signature == 0 || map.drawn_from == viewpoint.clip_from_world())) continue;
        map.signature = signature;
        map.drawn_from = viewpoint.clip_from_world();

        ViewUniforms uniforms(viewpoint, is_sun, {side, side}, shot.list.now);
        uniforms.is_for_shadows = 1;
        ViewInputs inputs(gpu_);
        inputs[ViewInputs::uniforms] = gpu_.constants(uniforms);
        const BindGroup group = gpu_.group(shot.layout, inputs.resources);
        meshes_.draw_casters(gpu_.begin_pass("shadows", {.depth = map.view.get(), .clears_depth = true}), group.get(),
                             map.casters);
    }
}

void ShadowPass::draw(Shot& shot, const MeshPass::Survey& seen, std::span<SeenLight> lights, Buffers& buffers) {
    for (SeenLight& each : lights) each.shadow_strength = each.light.shadow ? each.light.shadow->strength : 0;
    Bounds casters;
    if (seen.has_lit && std::ranges::any_of(lights, [](const SeenLight& each) { return each.shadow_strength > 0; }))
        for (const Candidate& candidate : meshes_.candidates())
            if (candidate.casts_shadows) casters.include(candidate.bounds);
    if (casters.empty()) return;

    plans_.clear();
    const auto plan = [&](SeenLight& light, const auto& add_faces) {
        light.first_face = static_cast<std::uint32_t>(plans_.size());
        add_faces();
        light.face_count = static_cast<std::uint32_t>(plans_.size()) - light.first_face;
    };
    const auto is_shadowing_sun = [](const SeenLight& each) {
        return each.light.kind == Kind::ray && each.shadow_strength > 0;
    };
    for (SeenLight& sun : lights | std::views::filter(is_shadowing_sun) | std::views::take(most_suns))
        plan(sun, [&] { plan_cascades(shot, seen, casters, sun); });
    const std::size_t sun_faces = plans_.size();
    choose_lamps(shot, lights);
    for (SeenLight* lamp : std::views::values(lamps_)) plan(*lamp, [&] { plan_lamp(*lamp); });

    draw_stack(shot, 0, sun_faces, sun_side_, buffers.sun, buffers);
    draw_stack(shot, sun_faces, plans_.size(), lamp_side_, buffers.lamps, buffers);
    buffers.faces.upload(gpu_);
    shot.features.shadows = true;
    shot.inputs[ViewInputs::shadow_faces] = buffers.faces.buffer();
    if (buffers.sun.texture.view) shot.inputs[ViewInputs::sun_maps] = buffers.sun.texture.view.get();
    if (buffers.lamps.texture.view) shot.inputs[ViewInputs::lamp_maps] = buffers.lamps.texture.view.get();
}

}  // namespace osier::render
