#include "puppet/work.hpp"

namespace osier::puppet {
namespace {

/// Toward the next joint or, for the last, from the one before.
float heading_at(std::span<const Vec2> joints, std::size_t joint) {
    if (joints.size() < 2) return 0;
    const std::size_t from = std::min(joint, joints.size() - 2);
    const Vec2 way = joints[from + 1] - joints[from];
    return std::atan2(way.y, way.x);
}

/// What is not a number counts as 0.
float within_unit(float number) { return number > 0 ? std::min(number, 1.0f) : 0; }
Vec3 within_unit(Vec3 color) { return {within_unit(color.x), within_unit(color.y), within_unit(color.z)}; }

Rect joined_bounds(std::span<const draw::Puppet::Layer> layers) {
    Rect bounds = layers.empty() ? Rect() : layers[0].bounds;
    for (const auto& layer : layers) bounds = {min(bounds.low, layer.bounds.low), max(bounds.high, layer.bounds.high)};
    return bounds;
}

/// Stable, allocates nothing, and takes one pass if nothing has changed places.
void sort_from_back(std::vector<std::uint32_t>& nodes, std::span<const Pose::Work::Placed> placed) {
    const auto is_behind = [&](std::uint32_t a, std::uint32_t b) { return placed[a].zsort > placed[b].zsort; };
    for (auto next = nodes.begin(); next != nodes.end(); ++next)
        if (next != nodes.begin() && is_behind(*next, next[-1]))
            std::rotate(std::upper_bound(nodes.begin(), next, *next, is_behind), next, next + 1);
}

}  // namespace

std::span<Vec2> Pose::Work::vertices_of(std::uint32_t node) {
    const Tables::Entry& entry = tables.entries[node];
    return std::span(picture.vertices)
        .subspan(entry.first_block * PointBlock::points,
                 PointBlock::count_for(entry.vertex_count) * PointBlock::points);
}

std::span<PlaneMap> Pose::Work::shifts_of(const Tables::Group& group) {
    return std::span(shifts).subspan(group.first_shift, group.cage.triangle_count() + 1);
}

void Pose::Work::carry(std::uint32_t node, const Tables::Carried& carried) {
    const std::vector<Vec2>& rest = static_cast<const PathDeform*>(tables.nodes[carried.path])->joints;
    const auto now = std::span(joints).subspan(tables.entries[carried.path].own, rest.size());
    const Mesh& mesh = static_cast<const Drawable*>(tables.nodes[node])->mesh;
    const Affine3 between = inverse(placed[carried.path].matrix) * placed[node].matrix;
    const PlaneMap into_path = PlaneMap::of(between), out_of_path = PlaneMap::of(inverse(between));
    for (std::size_t joint = 0; joint < std::min(rest.size(), carried.bound->vertices.size()); ++joint) {
        const float turn = heading_at(now, joint) - heading_at(rest, joint), c = std::cos(turn), s = std::sin(turn);
        const Vec2 moved = now[joint] - rest[joint];
        const PlaneMap shift{c - 1, -s, moved.x, s, c - 1, moved.y};
        for (const std::uint32_t vertex : carried.bound->vertices[joint]) {
            if (vertex >= mesh.vertices.size()) continue;
            const Vec2 from_joint = into_path.point(mesh.vertices[vertex] - mesh.origin) - rest[joint];
            const Vec2 offset = out_of_path.direction(shift.point(from_joint));
            PointBlock& block = carried_offsets[vertex / PointBlock::points];
            // The last vertex fills its block.
            const std::size_t lane = vertex % PointBlock::points;
            const std::size_t copies = vertex + 1 == mesh.vertices.size() ? PointBlock::points - lane : 1;
            std::fill_n(&block.x[lane], copies, offset.x);
            std::fill_n(&block.y[lane], copies, offset.y);
        }
    }
}

void Pose::Work::deform(std::uint32_t node) {
    const Tables::Entry& entry = tables.entries[node];
    DeformJob job{.rest = std::span(tables.rest).subspan(entry.first_block, PointBlock::count_for(entry.vertex_count)),
                  .output = vertices_of(node)};
    if (job.rest.empty()) return;
    Affine3 matrix = placed[node].matrix;
    terms.clear();
    if (entry.parent == absent || placed[entry.parent].is_enabled) {
        for (const Tables::Deform& bound : entry.deforms)
            for (const auto [cell, weight] :
                 stencils[bound.application][std::to_underlying(bound.interpolation)].taps())
                if (const std::uint32_t first = tables.cell_blocks[bound.first_cell + cell]; first != absent)
                    terms.emplace_back(&tables.offsets[first], weight);
        // A group's cage is stretched before every matrix is known.
        if (!entry.carried.empty() && entry.kind != Kind::group) {
            carried_offsets.assign(job.rest.size(), {});
            for (const Tables::Carried& carried : entry.carried) carry(node, carried);
            terms.emplace_back(carried_offsets.data(), 1.0f);
        }
        if (entry.warped_by != absent) {
            const Tables::Group& group = tables.groups[entry.warped_by];
            const Affine3 into_cage = into_groups[entry.warped_by] * matrix;
            job.cage = &group.cage;
            job.shifts = shifts_of(group);
            job.is_dynamic = group.is_dynamic;
            job.into_cage = PlaneMap::of(into_cage);
            if (group.is_dynamic)
                matrix = placed[group.node].matrix;
            else
                job.out_of_cage = PlaneMap::of(inverse(into_cage));
        }
    }
    job.terms = terms;
    if (entry.kind != Kind::group) {
        job.transform = PlaneMap::of(matrix);
        const Vec2 start = job.transform.point(entry.origin * -1);
        std::tie(job.transform.x, job.transform.y) = std::pair(start.x, start.y);
    }
    placed[node].bounds = kernels == Kernels::vector ? job.run() : job.run_scalar();
}

void Pose::Work::add_layer(std::uint32_t node) {
    const Tables::Entry& entry = tables.entries[node];
    const Rect& bounds = placed[node].bounds;
    if (entry.kind == Kind::part &&
        (entry.triangles.index_count == 0 || !std::isfinite(bounds.size().x + bounds.size().y)))
        return;
    const Channels& own = channels[node];
    const std::size_t index = picture.layers.size();
    picture.layers.push_back({.triangles = entry.triangles,
                              .blend = entry.shading->blend,
                              .opacity = within_unit(own[Channel::opacity]),
                              .tint = within_unit(own.three_from(Channel::tint_r)),
                              .screen_tint = within_unit(own.three_from(Channel::screen_tint_r)),
                              .first_mask = entry.first_mask,
                              .mask_count = entry.mask_count,
                              .bounds = bounds});
    if (entry.kind == Kind::part) return;
    if (const auto parts = members.find(node); parts != members.end()) {
        sort_from_back(parts->second, placed);
        // Within a Composite, Inochi2D heeds only each Part's own state.
        for (const std::uint32_t part : parts->second)
            if (placed[part].is_own_enabled) add_layer(part);
    }
    draw::Puppet::Layer& group = picture.layers[index];
    group.kind = draw::Puppet::Layer::Kind::group;
    group.members = static_cast<std::uint32_t>(picture.layers.size() - index - 1);
    group.bounds = joined_bounds(std::span(picture.layers).last(group.members));
    // With nothing in it, this mode still erases what is below.
    if (group.members == 0 && group.blend != draw::PuppetBlend::destination_in) picture.layers.pop_back();
}

void Pose::Work::draw_all() {
    if (std::exchange(is_drawn, true)) return;
    for (std::uint32_t node = 0; node < placed.size(); ++node)
        if (tables.entries[node].kind == Kind::part || tables.entries[node].kind == Kind::mask) deform(node);
    sort_from_back(order, placed);
    picture.layers.clear();
    for (const std::uint32_t node : order)
        if (placed[node].is_enabled) add_layer(node);
    picture.bounds = joined_bounds(picture.layers);
}

const draw::Puppet& Pose::picture() {
    work_->draw_all();
    return work_->picture;
}

std::span<const Vec2> Pose::vertices(std::uint32_t node) {
    const Rig::Tables::Entry& entry = work_->tables.entries[node];
    if (entry.kind == Work::Kind::group) return {};
    work_->draw_all();
    return work_->vertices_of(node).first(entry.vertex_count);
}

}  // namespace osier::puppet
