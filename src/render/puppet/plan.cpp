#include "render/puppet/plan.hpp"

#include "render/puppet/blends.hpp"

namespace osier::render {
namespace {

template <class T>
std::span<const T> part_within(std::span<const T> all, std::size_t first, std::size_t count) {
    first = std::min(first, all.size());
    return all.subspan(first, std::min(count, all.size() - first));
}

bool mask_alike(const draw::Puppet::Mask& a, const draw::Puppet::Mask& b) {
    return a.triangles.first_index == b.triangles.first_index && a.triangles.index_count == b.triangles.index_count &&
           a.triangles.texture == b.triangles.texture && a.threshold == b.threshold && a.dodges == b.dodges;
}

class PuppetPlanner {
public:
    PuppetPlanner(PuppetPlan& plan, const draw::Puppet& puppet) : plan_(plan), puppet_(puppet) {}

    void add_all() {
        const std::span layers(puppet_.layers);
        for (std::size_t at = 0; at < layers.size(); ++at) {
            const Layer& layer = layers[at];
            if (layer.kind == Layer::Kind::part) {
                add_part(layer);
                continue;
            }
            const std::span members = part_within(layers, at + 1, layer.members);
            add_group(layer, members);
            at += members.size();
        }
    }

private:
    using Layer = draw::Puppet::Layer;
    using Mask = draw::Puppet::Mask;
    using Shows = PuppetPlan::Masking::Shows;

    [[nodiscard]] std::uint32_t corners_of(const draw::Puppet::Triangles& triangles) const {
        const std::span indices =
            part_within(std::span(puppet_.art->indices), triangles.first_index, triangles.index_count);
        return static_cast<std::uint32_t>(indices.size() / 3 * 3);
    }

    static PuppetPlan::Mesh mesh_of(const Layer& layer) {
        return {.tint = layer.tint,
                .opacity = layer.opacity,
                .screen_tint = layer.screen_tint,
                .blend = std::to_underlying(layer.blend)};
    }

    [[nodiscard]] PuppetPlan::Run empty_run(std::uint32_t texture) const {
        return {static_cast<std::uint32_t>(plan_.meshes.size()), 0, texture};
    }

    /// The run must end at the last mesh.
    void extend(PuppetPlan::Run& run, PuppetPlan::Mesh mesh, const draw::Puppet::Triangles& triangles) {
        mesh.first_index = triangles.first_index;
        mesh.first_corner = run.corners;
        plan_.meshes.push_back(mesh);
        plan_.meshes[run.first_mesh].run_length = static_cast<std::uint32_t>(plan_.meshes.size()) - run.first_mesh;
        run.corners += corners_of(triangles);
    }

    PuppetPlan::Masking masking_of(const Layer& layer) {
        const std::span masks = part_within(std::span(puppet_.masks), layer.first_mask, layer.mask_count);
        if (masks.empty()) return {};
        if (std::ranges::equal(masks, last_masks_, mask_alike)) return last_masking_;

        std::vector<PuppetPlan::MaskRun>& runs = plan_.mask_runs;
        const auto first = static_cast<std::uint32_t>(runs.size());
        for (const Mask& mask : masks) {
            const std::uint32_t texture = mask.triangles.texture;
            if (runs.size() == first || runs.back().dodges != mask.dodges || runs.back().run.texture != texture)
                runs.push_back({empty_run(texture), mask.dodges});
            extend(runs.back().run, {.threshold = texture == draw::Puppet::no_texture ? -1 : mask.threshold},
                   mask.triangles);
        }
        last_masks_ = masks;
        last_masking_ = {std::ranges::all_of(masks, &Mask::dodges) ? Shows::where_unmarked : Shows::where_marked, first,
                         static_cast<std::uint32_t>(runs.size()) - first};
        return last_masking_;
    }

    void add_part(const Layer& part) {
        const bool is_unseen = part.opacity <= 0 && part.blend != draw::PuppetBlend::destination_in;
        if (is_unseen || part.bounds.empty() || corners_of(part.triangles) == 0) return;
        const PuppetPlan::Masking masking = masking_of(part);
        const auto takes_it = [&](const PuppetPlan::Step& last) {
            return last.blend == part.blend && last.run.texture == part.triangles.texture && last.masking == masking;
        };
        if (!last_step_is_open_ || !takes_it(plan_.steps.back()))
            plan_.steps.push_back({.run = empty_run(part.triangles.texture),
                                   .blend = part.blend,
                                   .masking = masking,
                                   .bounds = part.bounds});
        PuppetPlan::Step& step = plan_.steps.back();
        extend(step.run, mesh_of(part), part.triangles);
        step.bounds = {min(step.bounds.low, part.bounds.low), max(step.bounds.high, part.bounds.high)};
        last_step_is_open_ = part_recipe(part.blend).is_plain();
    }

    void add_group(const Layer& group, std::span<const Layer> members) {
        if (group.opacity <= 0 && group.blend != draw::PuppetBlend::destination_in) return;
        const PuppetPlan::Masking masking = masking_of(group);
        const std::size_t at = plan_.steps.size();
        plan_.steps.push_back({empty_run(draw::Puppet::no_texture), group.blend, true, 0, masking, group.bounds});
        plan_.meshes.push_back(mesh_of(group));
        last_step_is_open_ = false;
        for (const Layer& member : members) add_part(member);
        plan_.steps[at].members = static_cast<std::uint32_t>(plan_.steps.size() - at - 1);
        last_step_is_open_ = false;
    }

    PuppetPlan& plan_;
    const draw::Puppet& puppet_;
    std::span<const Mask> last_masks_;
    PuppetPlan::Masking last_masking_;
    bool last_step_is_open_ = false;  ///< To more parts that are like its own.
};

}  // namespace

void PuppetPlan::lay_out(const draw::Puppet& puppet) {
    meshes.clear();
    mask_runs.clear();
    steps.clear();
    PuppetPlanner(*this, puppet).add_all();
}

}  // namespace osier::render
