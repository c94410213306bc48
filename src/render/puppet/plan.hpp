#pragma once

#include "osier/draw/puppet.hpp"

namespace osier::render {

/// A puppet's layers and masks, gathered into draw calls. Meshes share one whatever their place among the art's
/// indices, since the shader finds each corner through the meshes of its run.
struct PuppetPlan {
    /// A part, a mask or, with no triangles, a group. It matches puppet.wgsl.
    struct Mesh {
        Vec3 tint;
        float opacity = 1;
        Vec3 screen_tint;
        float threshold = 0;
        std::uint32_t first_index = 0;
        std::uint32_t first_corner = 0;  ///< Within its run.
        std::uint32_t run_length = 1;    ///< In meshes, if it is the first of its run.
        std::uint32_t blend = 0;
    };
    /// Meshes that follow each other, and are drawn by one call.
    struct Run {
        std::uint32_t first_mesh = 0, corners = 0;
        std::uint32_t texture = draw::Puppet::no_texture;
    };
    struct MaskRun {
        Run run;
        bool dodges = false;
    };
    /// Steps that follow each other and are masked alike have equal ones.
    struct Masking {
        enum class Shows : std::uint8_t { everywhere, where_marked, where_unmarked };

        Shows shows = Shows::everywhere;
        std::uint32_t first = 0, count = 0;  ///< Among the mask runs.
        bool operator==(const Masking&) const = default;
    };
    struct Step {
        Run run;
        draw::PuppetBlend blend = draw::PuppetBlend::normal;
        bool is_group = false;
        std::uint32_t members = 0;  ///< Of a group: so many steps follow it.
        Masking masking;
        Rect bounds;
    };

    /// The puppet must have art. What reaches outside its lists is left out.
    void lay_out(const draw::Puppet& puppet);

    std::vector<Mesh> meshes;
    std::vector<MaskRun> mask_runs;
    std::vector<Step> steps;
};

}  // namespace osier::render
