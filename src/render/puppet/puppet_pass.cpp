#include "render/puppet/puppet_pass.hpp"

#include "render/puppet/blends.hpp"
#include "render/puppet/shelves.hpp"

namespace osier::render {
namespace {

constexpr WGPUTextureFormat atlas_format = WGPUTextureFormat_RGBA8Unorm;
constexpr std::uint32_t highest_mark = 255;

Vec2 sides_of(Size size) { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }

void draw_run(const RenderPass& pass, const PuppetPlan::Run& run) { pass.draw(run.corners, 1, run.first_mesh); }

}  // namespace

PuppetPass::Cell PuppetPass::Cell::moved_to(const Area& other) const {
    Cell moved{pose, to_pixels, other};
    const Vec2 shift = other.rect().low - area.rect().low;
    moved.to_pixels.rows[0].w += shift.x;
    moved.to_pixels.rows[1].w += shift.y;
    return moved;
}

PuppetPass::Cell PuppetPass::Cell::cut_to(const Rect& bounds) const {
    if (bounds.empty()) return {pose, to_pixels, {}};
    // Infinity times a zero of the matrix would be no number.
    constexpr Vec2 furthest{1e18f, 1e18f};
    const auto [low, high] = bounds.within({furthest * -1, furthest});
    const Vec3 first = to_pixels.point({low.x, low.y, 0});
    Rect touched{{first.x, first.y}, {first.x, first.y}};
    for (const Vec2 corner : {Vec2{high.x, low.y}, Vec2{low.x, high.y}, high}) {
        const Vec3 pixel = to_pixels.point({corner.x, corner.y, 0});
        touched = {min(touched.low, {pixel.x, pixel.y}), max(touched.high, {pixel.x, pixel.y})};
    }
    return {pose, to_pixels, area.part_under(touched)};
}

PuppetPass::PuppetPass(Gpu& gpu, const GpuPuppets& puppets)
    : gpu_(gpu), puppets_(puppets), layout_(gpu.layout(std::array{Bind::uniform, Bind::exact_texture})) {}

WGPURenderPipeline PuppetPass::pipeline(std::string_view vertex_entry, std::string_view fragment_entry,
                                        const std::optional<WGPUBlendState>& blending, Shows shows) {
    Pipeline& known = pipelines_[{
        fragment_entry, std::bit_cast<std::array<std::uint32_t, 6>>(blending.value_or(WGPUBlendState{})), shows}];
    if (known) return known.get();
    if (!shader_) shader_ = ShaderText{"puppet_blends", "puppet"}.compile(gpu_);
    const std::array groups{layout_.get(), puppets_.pose_layout.get(), puppets_.texture_layout.get()};
    constexpr std::array tests{WGPUCompareFunction_Always, WGPUCompareFunction_Equal, WGPUCompareFunction_NotEqual};
    known = make_pipeline(gpu_, {.shader = shader_.get(),
                                 .vertex_entry = vertex_entry,
                                 .fragment_entry = fragment_entry,
                                 .groups = groups,
                                 .format = atlas_format,
                                 .other_blending = blending,
                                 .stencil = PipelineSpec::Stencil{tests[std::to_underlying(shows)], !blending}});
    return known.get();
}

BindGroup PuppetPass::group_of(const Uniforms& uniforms, const GpuTexture* texture) {
    return gpu_.group(layout_, {gpu_.constants(uniforms), texture ? texture->view.get() : gpu_.nothing(Bind::texture)});
}

/// Each masking has a value of its own, so that the marks of those before it need not be wiped.
void PuppetPass::mark(const RenderPass& pass, const GpuPuppets::Pose& pose, const PuppetPlan::Masking& masking,
                      std::uint32_t value) {
    pass.use(pipeline("place_corner", "mark", std::nullopt, Shows::everywhere));
    for (const auto& [run, dodges] : std::span(pose.plan.mask_runs).subspan(masking.first, masking.count)) {
        wgpuRenderPassEncoderSetStencilReference(pass.get(),
                                                 dodges && masking.shows == Shows::where_marked ? 0 : value);
        pass.bind(2, pose.art->texture(run.texture));
        draw_run(pass, run);
    }
    wgpuRenderPassEncoderSetStencilReference(pass.get(), value);
}

void PuppetPass::lay_parts(const RenderPass& pass, const GpuPuppets::Pose& pose, const Step& step) {
    const BlendRecipe recipe = part_recipe(step.blend);
    const std::string_view entry = recipe.reads_backdrop ? "shade_against_backdrop" : "shade_part";
    pass.bind(2, pose.art->texture(step.run.texture));
    pass.use(pipeline("place_corner", entry, recipe.first, step.masking.shows));
    draw_run(pass, step.run);
    if (!recipe.second) return;
    pass.use(pipeline("place_corner", entry, recipe.second, step.masking.shows));
    draw_run(pass, step.run);
}

void PuppetPass::lay_group(const Round& round, const Cell& cell, const Step& step, const Area& drawn) {
    const Rect pixels = cell.cut_to(step.bounds).area.rect();
    // This mode erases all that the group does not cover, however far away.
    const Rect reach = step.blend == draw::PuppetBlend::destination_in ? cell.area.rect() : pixels;
    const BindGroup group = group_of({.atlas_size = sides_of(round.size),
                                      .group_shift = drawn.rect().low - pixels.low,
                                      .group_pixels = pixels,
                                      .group_reach = reach},
                                     groups_.get());
    round.pass.bind(0, group.get());
    round.pass.bind(2, cell.pose->art->texture(step.run.texture));
    round.pass.use(pipeline("place_group", "shade_group", group_blending(step.blend), step.masking.shows));
    round.pass.draw(6, 1, step.run.first_mesh);
}

void PuppetPass::advance(const Round& round, Job& job) {
    const RenderPass& pass = round.pass;
    const Cell& cell = job.cell;
    const GpuPuppets::Pose& pose = *cell.pose;
    const BindGroup group = group_of(
        {.to_pixels = cell.to_pixels, .atlas_size = sides_of(round.size), .is_smooth = pose.art->source->is_smooth},
        round.backdrop);
    wgpuRenderPassEncoderSetScissorRect(pass.get(), cell.area.left, cell.area.top, cell.area.size.width,
                                        cell.area.size.height);
    pass.bind(0, group.get());
    pass.bind(1, pose.group.get());

    const std::uint32_t first = job.next;
    PuppetPlan::Masking marked;
    std::uint32_t marks = 0;
    for (; job.next < job.end; job.next += 1 + job.step().members) {
        const Step& step = job.step();
        const bool is_in_view = !cell.cut_to(step.bounds).empty();
        if (!is_in_view && !(step.is_group && step.blend == draw::PuppetBlend::destination_in)) continue;
        if (step.is_group ? is_in_view && job.next_group == job.end_group
                          : part_recipe(step.blend).reads_backdrop && !(round.backdrop && job.next == first))
            return;
        if (step.masking.shows != Shows::everywhere && step.masking != marked) {
            if (marks == highest_mark) return;
            mark(pass, pose, marked = step.masking, ++marks);
        }
        if (step.is_group) {
            lay_group(round, cell, step, is_in_view ? group_areas_[job.next_group++] : Area{});
            pass.bind(0, group.get());
        } else {
            lay_parts(pass, pose, step);
        }
    }
}

/// A group doesn't depend on what is below it, so as many as there is room for are drawn ahead of their turn.
void PuppetPass::draw_groups(std::span<Job> jobs, Size limit) {
    groups_.reset();
    group_areas_.clear();
    Shelves shelves(limit);
    for (Job& job : jobs) {
        const std::span steps(job.cell.pose->plan.steps);
        job.next_group = static_cast<std::uint32_t>(group_areas_.size());
        for (std::uint32_t at = job.next; at < job.end; ++at) {
            if (!steps[at].is_group) continue;
            const Cell cell = job.cell.cut_to(steps[at].bounds);
            if (cell.empty()) continue;
            const std::optional<Area> area = shelves.add(cell.area.size);
            if (!area) break;
            group_areas_.push_back(*area);
            group_jobs_.push_back({cell.moved_to(*area), at + 1, at + 1 + steps[at].members});
        }
        job.end_group = static_cast<std::uint32_t>(group_areas_.size());
    }
    if (group_jobs_.empty()) return;
    Scratch atlas = gpu_.scratch(shelves.size(), atlas_format);
    for (bool is_first = true; !group_jobs_.empty(); is_first = false) draw_round(group_jobs_, *atlas, is_first);
    groups_ = std::move(atlas);
}

Scratch PuppetPass::copy_backdrops(std::span<const Job> jobs, const GpuTexture& atlas) {
    Scratch backdrop;
    for (const Job& job : jobs) {
        if (job.step().is_group || !part_recipe(job.step().blend).reads_backdrop) continue;
        if (!backdrop) backdrop = gpu_.scratch(atlas.size, atlas_format);
        const Area area = job.cell.cut_to(job.step().bounds).area;
        const WGPUOrigin3D corner{area.left, area.top, 0};
        const WGPUTexelCopyTextureInfo from{atlas.texture.get(), 0, corner, WGPUTextureAspect_All},
            to{backdrop->texture.get(), 0, corner, WGPUTextureAspect_All};
        const WGPUExtent3D extent{area.size.width, area.size.height, 1};
        wgpuCommandEncoderCopyTextureToTexture(gpu_.commands(), &from, &to, &extent);
    }
    return backdrop;
}

void PuppetPass::draw_round(std::vector<Job>& jobs, const GpuTexture& atlas, bool is_first) {
    const Scratch backdrop = is_first ? nullptr : copy_backdrops(jobs, atlas);
    const Scratch stencil = gpu_.scratch(atlas.size, stencil_format);
    const RenderPass pass = gpu_.begin_pass("puppets", {.color = atlas.view.get(),
                                                        .clear = is_first ? std::optional(transparent) : std::nullopt,
                                                        .stencil = stencil->view.get()});
    for (Job& job : jobs) advance({pass, atlas.size, backdrop.get()}, job);
    std::erase_if(jobs, [](const Job& job) { return job.next == job.end; });
}

Scratch PuppetPass::draw(std::span<const Cell> cells, Size size, Size limit) {
    for (const Cell& cell : cells)
        puppet_jobs_.push_back({cell, 0, static_cast<std::uint32_t>(cell.pose->plan.steps.size())});
    Scratch atlas = gpu_.scratch(size, atlas_format);
    for (bool is_first = true; !puppet_jobs_.empty(); is_first = false) {
        if (std::ranges::all_of(puppet_jobs_, [](const Job& job) { return job.next_group == job.end_group; }))
            draw_groups(puppet_jobs_, limit);
        draw_round(puppet_jobs_, *atlas, is_first);
    }
    groups_.reset();
    return atlas;
}

}  // namespace osier::render
