#pragma once

#include "render/mirror.hpp"
#include "render/volume/shot.hpp"

namespace osier::render {

/// A light that reaches what a view sees, and its shadow maps.
struct SeenLight {
    draw::Light light;
    std::uint32_t first_face = 0, face_count = 0;
    float shadow_strength = 0;
};

/// The ray lights first. Ambient lights go straight to the shot. Returns whether its scope has any light at all.
bool gather_lights(Shot& shot, std::vector<SeenLight>& lights);
/// For a view with none.
void add_default_lights(Shot& shot, std::vector<SeenLight>& lights);

/// Cuts a view into cells, and lists the lights and decals that reach each, so that a pixel pays only for those.
class Clusters {
public:
    /// Matches lighting_inputs.wgsl.
    struct GpuLight {
        Vec3 position;
        float inverse_range_squared = 0;  ///< 0 for a ray light.
        Vec3 direction;
        float cone_scale = 0;
        Vec3 color;
        float cone_offset = 1;
        std::uint32_t first_face = 0, face_count = 0;
        float shadow_strength = 0, unused = 0;
    };
    /// What one view keeps from frame to frame.
    struct Buffers {
        Mirror<GpuLight> lights{WGPUBufferUsage_Storage};
        Mirror<std::uint32_t> cells{WGPUBufferUsage_Storage};
    };

    explicit Clusters(Gpu& gpu) : gpu_(gpu) {}

    void build(Shot& shot, std::span<const SeenLight> lights, std::span<const Bounds> decals, Buffers& buffers);

private:
    /// A light or decal, and the cells that it may reach, from the first to the last.
    struct Member {
        Bounds bounds;
        std::uint32_t index = 0, is_decal = 0;
        std::array<std::uint32_t, 3> first{}, last{};
    };

    void slice(Shot& shot) const;
    static void place(const Shot& shot, Member& member);

    Gpu& gpu_;
    std::vector<Member> members_;
    std::vector<std::uint32_t> cells_, next_;
};

}  // namespace osier::render
