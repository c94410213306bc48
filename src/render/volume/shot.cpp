#include "render/volume/shot.hpp"

namespace osier::render {

ViewUniforms::ViewUniforms(const draw::Viewpoint& viewpoint, bool is_orthographic, Size picture,
                           const draw::Moment& now)
    : clip_from_world(viewpoint.clip_from_world()),
      clock(now),
      size{static_cast<float>(picture.width), static_cast<float>(picture.height)} {
    const auto widened = [](Vec3 v, float w = 0) { return Vec4{v.x, v.y, v.z, w}; };
    const Vec3 forward = viewpoint.forward(), position = viewpoint.position();
    eye = is_orthographic ? widened(-forward) : widened(position, 1);
    depth_plane = widened(forward, -dot(forward, position));
    depth_map = {dot(clip_from_world[2].xyz(), forward), dot(clip_from_world[2], widened(position, 1)),
                 is_orthographic ? 0.0f : 1.0f, is_orthographic ? 1.0f : 0.0f};

    constexpr std::array<Vec2, 3> places{{{1, 0}, {0, 1}, {0, 0}}};
    for (std::size_t i = 0; i < places.size(); ++i) {
        const draw::Ray ray = viewpoint.ray_through(places[i]);
        ray_origin[i] = widened(is_orthographic ? ray.origin : position);
        ray_direction[i] = widened(is_orthographic ? forward : ray.direction * (1 / dot(ray.direction, forward)));
    }
    for (std::size_t i = 0; i < 2; ++i) {
        ray_origin[i] = ray_origin[i] - ray_origin[2];
        ray_direction[i] = ray_direction[i] - ray_direction[2];
    }
}

Vec3 ViewUniforms::point_at(Vec2 place, float depth) const {
    const auto at = [&](const std::array<Vec4, 3>& map) {
        return (map[0] * place.x + map[1] * place.y + map[2]).xyz();
    };
    return at(ray_origin) + at(ray_direction) * depth;
}

ShaderText Features::lighting() const {
    ShaderText text{"color",    "clock",     "view",   "lighting_inputs", "shadows",
                    "panorama", "sky_light", "decals", "lighting"};
    text.add_constant("SHADOWS", shadows)
        .add_constant("SKY", sky)
        .add_constant("OCCLUDED", occlusion)
        .add_constant("DECALS", decals);
    return text;
}

ViewInputs::ViewInputs(Gpu& gpu) {
    std::ranges::transform(binds, resources.begin(), [&](Bind kind) { return gpu.nothing(kind); });
    resources[around] = gpu.sampler(Gpu::Filtering::around);
}

}  // namespace osier::render
