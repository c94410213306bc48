#include "render/volume/clusters.hpp"

namespace osier::render {
namespace {

using Kind = draw::Light::Kind;

constexpr std::array<std::uint32_t, 3> fine_grid{16, 9, 24};
/// Up to so many lights and decals share one cell.
constexpr std::size_t few = 4;

Bounds bounds_of(const draw::Light& light) {
    const auto ball = [](Vec3 centre, float radius) { return Bounds{centre, centre}.grown(Vec3{1, 1, 1} * radius); };
    if (light.kind != Kind::spot || light.outer_angle > to_radians(55)) return ball(light.position, light.range);
    const float radius = light.range / (2 * std::cos(light.outer_angle));
    return ball(light.position + light.direction * radius, radius);
}

Clusters::GpuLight gpu_light_of(const SeenLight& seen) {
    const draw::Light& light = seen.light;
    Clusters::GpuLight result{
        light.position, 0, light.direction, 0, light.color, 1, seen.first_face, seen.face_count, seen.shadow_strength};
    if (light.kind != Kind::ray)
        result.inverse_range_squared = std::clamp(1 / (light.range * light.range), 1e-30f, 1e30f);
    if (light.kind == Kind::spot) {
        result.cone_scale = 1 / std::max(std::cos(light.inner_angle) - std::cos(light.outer_angle), 1e-3f);
        result.cone_offset = -std::cos(light.outer_angle) * result.cone_scale;
    }
    return result;
}

Vec2 depths_of(const draw::Viewpoint& viewpoint, const Bounds& bounds) {
    const float middle = viewpoint.depth_of(bounds.centre()), reach = dot(abs(viewpoint.forward()), bounds.half_size());
    return {middle - reach, middle + reach};
}

/// NaN gives the first.
std::uint32_t cell_at(float place, std::uint32_t count) {
    return place > 0 ? static_cast<std::uint32_t>(std::min(place, static_cast<float>(count - 1))) : 0;
}

}  // namespace

bool gather_lights(Shot& shot, std::vector<SeenLight>& lights) {
    lights.clear();
    bool has_any = false, has_ambient = false;
    shot.list.lights.for_each([&](draw::Slot, const draw::Light& light) {
        has_any |= light.scope == shot.view.scope;
        if (!is_in(shot.view, light)) return;
        if (light.kind == Kind::ambient && !std::exchange(has_ambient, true)) shot.uniforms.ambient = light.color;
        if (light.kind == Kind::ambient || light.color == Vec3{}) return;
        if (light.kind == Kind::ray)
            lights.insert(lights.begin() + shot.uniforms.ray_count++, {light});
        else if (light.range > 0 && shot.viewpoint.may_see(bounds_of(light)))
            lights.push_back({light});
    });
    return has_any;
}

void add_default_lights(Shot& shot, std::vector<SeenLight>& lights) {
    // Over the camera's left shoulder, so that whatever it faces is lit.
    lights.push_back({{.kind = Kind::ray,
                       .color = {2.4f, 2.4f, 2.4f},
                       .direction = normalize(shot.view.camera.transform.direction({0.35f, -0.55f, -0.75f}))}});
    shot.uniforms.ray_count = 1;
    shot.uniforms.ambient = {0.2f, 0.2f, 0.2f};
}

/// Slices thicken with depth, between the nearest and the furthest that anything reaches.
void Clusters::slice(Shot& shot) const {
    Vec2 span{Bounds::huge, 1e-3f};
    for (const Member& member : members_) {
        const Vec2 depths = depths_of(shot.viewpoint, member.bounds);
        span = {std::min(span.x, depths.x), std::max(span.y, std::min(depths.y, 1e9f))};
    }
    const float near = std::clamp(span.x, span.y / 256, span.y / 2),
                scale = static_cast<float>(fine_grid[2]) / std::log2(span.y / near);
    shot.uniforms.grid = fine_grid;
    shot.uniforms.slicing = {scale, -std::log2(near) * scale};
}

void Clusters::place(const Shot& shot, Member& member) {
    const ViewUniforms& view = shot.uniforms;
    const Vec3 centre = member.bounds.centre(), half = member.bounds.half_size();
    // Of the planes between columns or rows, those that have the whole box on one side narrow it.
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::uint32_t count = view.grid[axis];
        const Vec4 along = view.clip_from_world[axis] * (axis == 0 ? 1.0f : -1.0f);
        member.last[axis] = count - 1;
        for (std::uint32_t edge = 1; edge < count; ++edge) {
            const Vec4 plane =
                along - view.clip_from_world[3] * (2 * static_cast<float>(edge) / static_cast<float>(count) - 1);
            const float distance = dot(plane.xyz(), centre) + plane.w, reach = dot(abs(plane.xyz()), half);
            if (distance > reach) member.first[axis] = edge;
            if (distance < -reach) member.last[axis] = std::min(member.last[axis], edge - 1);
        }
    }
    const Vec2 depths = depths_of(shot.viewpoint, member.bounds);
    const auto slice_at = [&](float depth) {
        return cell_at(std::log2(std::max(depth, 1e-9f)) * view.slicing.x + view.slicing.y, view.grid[2]);
    };
    member.first[2] = slice_at(depths.x);
    member.last[2] = slice_at(depths.y);
}

void Clusters::build(Shot& shot, std::span<const SeenLight> lights, std::span<const Bounds> decals, Buffers& buffers) {
    members_.clear();
    for (std::uint32_t i = 0; i < lights.size(); ++i) {
        buffers.lights.set(i, gpu_light_of(lights[i]));
        if (lights[i].light.kind != Kind::ray) members_.push_back({bounds_of(lights[i].light), i});
    }
    for (std::uint32_t i = 0; i < decals.size(); ++i) members_.push_back({decals[i], i, 1});
    if (members_.size() > few) {
        slice(shot);
        for (Member& member : members_) place(shot, member);
    }

    const auto [columns, rows, slices] = shot.uniforms.grid;
    const auto for_lists = [&](const auto& visit) {
        for (const Member& member : members_)
            for (std::uint32_t z = member.first[2]; z <= member.last[2]; ++z)
                for (std::uint32_t y = member.first[1]; y <= member.last[1]; ++y)
                    for (std::uint32_t x = member.first[0]; x <= member.last[0]; ++x)
                        visit(2 * ((z * rows + y) * columns + x) + member.is_decal, member.index);
    };
    cells_.assign(std::size_t{2} * columns * rows * slices + 1, 0);
    for_lists([&](std::uint32_t list, std::uint32_t) { ++cells_[list]; });
    std::exclusive_scan(cells_.begin(), cells_.end(), cells_.begin(), static_cast<std::uint32_t>(cells_.size()));
    next_ = cells_;
    cells_.resize(next_.back());
    for_lists([&](std::uint32_t list, std::uint32_t index) { cells_[next_[list]++] = index; });

    buffers.cells.set(0, cells_);
    buffers.cells.upload(gpu_);
    buffers.lights.upload(gpu_);
    shot.inputs[ViewInputs::cells] = buffers.cells.buffer();
    shot.inputs[ViewInputs::lights] = buffers.lights.buffer();
}

}  // namespace osier::render
