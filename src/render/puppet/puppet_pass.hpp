#pragma once

#include "render/puppet/gpu_puppets.hpp"
#include "render/screen_pass.hpp"

namespace osier::render {

/// Draws puppets side by side on a transparent atlas. They all share each pass, which ends only when none can go on
/// without a copy of what it has drawn, or without more groups than an atlas of their own holds.
class PuppetPass {
public:
    /// Where a puppet, or one of its groups, is drawn.
    struct Cell {
        const GpuPuppets::Pose* pose = nullptr;
        Affine3 to_pixels;  ///< From the puppet's space.
        Area area;

        /// The same picture in another area of that size.
        [[nodiscard]] Cell moved_to(const Area& other) const;
        /// Cut down to the pixels that `bounds` touch, of which there may be none.
        [[nodiscard]] Cell cut_to(const Rect& bounds) const;
        [[nodiscard]] bool empty() const { return area.size.width == 0 || area.size.height == 0; }
    };

    PuppetPass(Gpu& gpu, const GpuPuppets& puppets);

    /// Onto an atlas of that size, whose colours are premultiplied. That of their groups may be as large as `limit`.
    [[nodiscard]] Scratch draw(std::span<const Cell> cells, Size size, Size limit);

private:
    using Step = PuppetPlan::Step;
    using Shows = PuppetPlan::Masking::Shows;

    /// Matches puppet.wgsl.
    struct Uniforms {
        Affine3 to_pixels;
        Vec2 atlas_size;
        Vec2 group_shift;                ///< From a pixel to the same one on the atlas of groups.
        Rect group_pixels, group_reach;  ///< What a group covers, and what it has an effect on.
        std::uint32_t is_smooth = 0;
    };
    /// A cell, and how far its steps have been drawn.
    struct Job {
        Cell cell;
        std::uint32_t next = 0, end = 0;
        std::uint32_t next_group = 0, end_group = 0;  ///< Among `group_areas_`: those of its groups that are ready.

        [[nodiscard]] const Step& step() const { return cell.pose->plan.steps[next]; }
    };
    /// What the jobs of one pass share.
    struct Round {
        const RenderPass& pass;
        Size size;
        const GpuTexture* backdrop;  ///< Holds what is below the next step of each job that needs it. Null for none.
    };

    /// One pass, after which the jobs that are done are dropped.
    void draw_round(std::vector<Job>& jobs, const GpuTexture& atlas, bool is_first);
    void draw_groups(std::span<Job> jobs, Size limit);
    [[nodiscard]] Scratch copy_backdrops(std::span<const Job> jobs, const GpuTexture& atlas);
    /// Draws steps until the job is done, or has to wait for another pass.
    void advance(const Round& round, Job& job);
    void mark(const RenderPass& pass, const GpuPuppets::Pose& pose, const PuppetPlan::Masking& masking,
              std::uint32_t value);
    void lay_parts(const RenderPass& pass, const GpuPuppets::Pose& pose, const Step& step);
    void lay_group(const Round& round, const Cell& cell, const Step& step, const Area& drawn);
    [[nodiscard]] BindGroup group_of(const Uniforms& uniforms, const GpuTexture* texture);
    /// With no blending, it only marks the stencil. The entries are literals.
    [[nodiscard]] WGPURenderPipeline pipeline(std::string_view vertex_entry, std::string_view fragment_entry,
                                              const std::optional<WGPUBlendState>& blending, Shows shows);

    Gpu& gpu_;
    const GpuPuppets& puppets_;
    BindGroupLayout layout_;
    ShaderModule shader_;
    std::map<std::tuple<std::string_view, std::array<std::uint32_t, 6>, Shows>, Pipeline> pipelines_;

    std::vector<Job> puppet_jobs_, group_jobs_;
    Scratch groups_;
    std::vector<Area> group_areas_;  ///< On `groups_`.
};

}  // namespace osier::render
