#include "render/volume/mesh_pass.hpp"

namespace osier::render {
namespace {

using Draw = MeshList::Draw;

/// Brings together what can share a call.
std::uint64_t rank_of(const Draw& draw, std::uint32_t surface_serial, std::size_t level) {
    const std::uint64_t material = draw.material ? draw.material->serial : 0;
    return material << 38 | std::uint64_t{surface_serial & 0x3FF'FFFF} << 12 | level << 8 | draw.flags;
}

/// From the furthest.
std::uint64_t rank_of(float depth) {
    const auto bits = std::bit_cast<std::uint32_t>(depth);
    return depth < 0 ? bits : ~bits & 0x7FFF'FFFF;
}

void add(MeshList& meshes, const Draw& draw, std::uint64_t rank) {
    meshes.order.emplace_back(rank, static_cast<std::uint32_t>(meshes.draws.size()));
    meshes.draws.push_back(draw);
}

void clear(MeshList& meshes) {
    meshes.draws.clear();
    meshes.order.clear();
}

bool share_a_call(const Draw& a, const Draw& b) {
    return !a.run && !b.run && a.material == b.material && a.indices == b.indices && a.flags == b.flags;
}

Draw with(Draw draw, unsigned flags) {
    draw.flags = static_cast<std::uint8_t>(draw.flags | flags);
    return draw;
}

}  // namespace

MeshPass::MeshPass(Gpu& gpu, const BindGroupLayout& view_layout, GpuAssets& assets, GpuScene& scene)
    : pipelines(gpu, view_layout, scene, assets), gpu_(gpu), scene_(scene), plain_material_(assets.material(plain_)) {}

std::size_t MeshPass::level_for(const draw::MeshItem& item, const Bounds& bounds, float radius) const {
    if (!item.levels) return 0;
    const Vec3 eye = camera_->transform.origin();
    // An orthographic view shows things as large as they would be from this far through the usual lens.
    const float distance = camera_->lens.projection == draw::Projection::orthographic
                               ? std::abs(camera_->lens.height) * 0.866f
                           : item.instances ? length(max(abs(eye - bounds.centre()) - bounds.half_size(), {}))
                                            : length(eye - bounds.centre());
    return std::min(std::max(draw::DetailLevels::level_at(distance / radius), item.finest_level),
                    std::min<std::uint8_t>(item.coarsest_level, draw::DetailLevels::count));
}

void MeshPass::for_draws(const Candidate& candidate, const draw::Viewpoint& viewpoint, const auto& visit) {
    if (!viewpoint.may_see(candidate.bounds)) return;
    const draw::MeshItem& item = *list_->meshes.find(candidate.slot);
    const GpuScene::Item& kept = scene_.item(candidate.slot);
    const auto visit_surfaces = [&](const GpuInstances::Run* run, const Bounds& bounds, float radius) {
        const std::size_t level = level_for(item, bounds, radius);
        const float depth = viewpoint.depth_of(bounds.centre());
        for (std::uint32_t i = 0; i < kept.parts.size(); ++i) {
            const Surface& surface = item.mesh->surfaces[i];
            if (surface.indices.empty() || !kept.parts[i].material) continue;
            const Material& material = *kept.parts[i].source;
            const bool skinned = kept.skinned && !surface.influences.empty();
            const draw::Palette* palette = skinned ? list_->palettes.find(item.palette) : nullptr;
            const bool mirrored = (kept.mirrored != (palette && palette->mirrors)) != (run && run->mirrored);
            const unsigned flags = (mirrored ? MeshList::mirrored : 0) | (skinned ? MeshList::skinned : 0) |
                                   (kept.morphed && !surface.morphs.empty() ? MeshList::morphed : 0) |
                                   (material.double_sided ? MeshList::two_sided : 0) |
                                   (item.color.a * item.surfaces[i].color.a < 1 ? MeshList::faint : 0);
            visit(Draw{kept.parts[i].material.get(), &scene_.indices(item, candidate.slot, i, level), run,
                       candidate.slot, i, std::isfinite(depth) ? depth : 0, static_cast<std::uint8_t>(flags)},
                  item, material,
                  [&](const Draw& draw) { return rank_of(draw, kept.mesh->surfaces[i].serial, level); });
        }
    };
    if (!item.instances) return visit_surfaces(nullptr, item.bounds, length(item.bounds.half_size()));
    const float scale =
        std::max({length(item.transform.x_axis()), length(item.transform.y_axis()), length(item.transform.z_axis())});
    for (const GpuInstances::Run& run : kept.instances.runs)
        if (const Bounds bounds = run.bounds.mapped(item.transform);
            viewpoint.may_see(bounds.grown(Vec3{1, 1, 1} * kept.margin)))
            visit_surfaces(&run, bounds, run.copy_radius * scale);
}

MeshPass::Survey MeshPass::collect(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint,
                                   Buffers& buffers) {
    list_ = &list;
    camera_ = &view.camera;
    buffers_ = &buffers;
    candidates_.clear();
    list.meshes.for_each([&](draw::Slot slot, const draw::MeshItem& item) {
        if (item.visible && item.mesh && item.scope == view.scope && !is_masked(item.layers, view.camera))
            candidates_.emplace_back(item.bounds.grown(Vec3{1, 1, 1} * scene_.item(slot).margin), slot,
                                     item.casts_shadows);
    });

    clear(buffers.opaque);
    clear(buffers.translucent);
    Survey survey;
    const Vec3 facing = abs(viewpoint.forward());
    for (const Candidate& candidate : candidates_) {
        for_draws(candidate, viewpoint,
                  [&](Draw draw, const draw::MeshItem& item, const Material& material, const auto& rank) {
                      const float middle = viewpoint.depth_of(candidate.bounds.centre()),
                                  reach = dot(facing, candidate.bounds.half_size());
                      survey.nearest = std::min(survey.nearest, middle - reach);
                      survey.furthest = std::max(survey.furthest, middle + reach);
                      survey.has_lit |= material.shading != Shading::unlit;
                      bool translucent = material.alpha_mode == AlphaMode::blend || (draw.flags & MeshList::faint) != 0;
                      if (const draw::MeshBlend& blend = item.blend; blend.enabled) {
                          const bool grounded = blend.normals || !blend.on_screen;
                          draw = with(draw, MeshList::melts | (grounded ? MeshList::grounded : 0));
                          survey.has_grounded |= grounded;
                          translucent |= !blend.on_screen;
                          if (!translucent)
                              survey.widest_seam = std::max({survey.widest_seam, blend.distance, blend.min_distance});
                      }
                      const auto list_it = [&](const Draw& each) {
                          add(translucent ? buffers.translucent : buffers.opaque, each,
                              translucent ? rank_of(each.depth) : rank(each));
                      };
                      // An outline is a dark hull behind its mesh, which would show through glass.
                      if (material.shading == Shading::toon && material.style.outline_width > 0 &&
                          material.alpha_mode != AlphaMode::blend)
                          list_it(with(draw, MeshList::outline));
                      list_it(draw);
                  });
    }
    upload(buffers.opaque);
    upload(buffers.translucent);
    depths.clear();
    for (std::size_t place = 0; place < buffers.translucent.size(); ++place)
        depths.push_back(buffers.translucent[place].depth);
    return survey;
}

std::uint64_t MeshPass::collect_casters(std::span<const Candidate> among, const draw::Viewpoint& light, bool both_sides,
                                        MeshList& casters) {
    clear(casters);
    std::uint64_t signature = 0;
    for (const Candidate& candidate : among) {
        if (!candidate.casts_shadows) continue;
        for_draws(candidate, light, [&](Draw draw, const draw::MeshItem& item, const Material&, const auto& rank) {
            if (item.mesh->surfaces[draw.surface].topology != Topology::triangles) return;
            const bool is_plain =
                !draw.material->moves_vertices && !draw.material->cuts && (draw.flags & MeshList::faint) == 0;
            const bool may_move =
                draw.material->moves_vertices || (!is_plain && item.surfaces[draw.surface].material->custom.shader);
            if (is_plain) draw.material = nullptr;
            draw = with(draw, both_sides ? MeshList::two_sided : 0);
            add(casters, draw, rank(draw));
            constexpr std::uint64_t mixer = 0x9E37'79B9'7F4A'7C15;
            signature = std::rotl(signature ^ casters.order.back().rank, 23) * mixer + scene_.item(draw.slot).version;
            if (may_move) signature ^= std::bit_cast<std::uint64_t>(list_->now.seconds) * mixer;
        });
    }
    return signature;
}

void MeshPass::upload(MeshList& meshes) {
    std::ranges::sort(meshes.order, [](const MeshList::Ranked& a, const MeshList::Ranked& b) {
        return std::tie(a.rank, a.draw) < std::tie(b.rank, b.draw);
    });
    for (std::size_t place = 0; place < meshes.size(); ++place) {
        const Draw& draw = meshes[place];
        DrawRecord record{.object = draw.slot};
        if (draw.material) {
            const draw::MeshItem& item = *list_->meshes.find(draw.slot);
            const draw::SurfaceStyle& style = item.surfaces[draw.surface];
            const bool is_flat =
                style.flat_shading && item.mesh->surfaces[draw.surface].topology == Topology::triangles;
            record = {style.color, draw.slot, (is_flat ? 1u : 0u) | (item.receives_shadows ? 2u : 0u),
                      scene_.item(draw.slot).parts[draw.surface].params};
        }
        meshes.records.set(place, record);
    }
    meshes.records.upload(gpu_);
}

ShaderKey MeshPass::shader_for(const Draw& draw, Purpose purpose, Features features) const {
    const auto has = [&](MeshList::Flag flag) { return (draw.flags & flag) != 0; };
    ShaderKey key{
        .skinned = has(MeshList::skinned), .morphed = has(MeshList::morphed), .outline = has(MeshList::outline)};
    if (!draw.material) return key;
    const GpuScene::Item& kept = scene_.item(draw.slot);
    const Material& material = *kept.parts[draw.surface].source;
    key.moves_vertices = draw.material->moves_vertices;
    key.cuts = material.alpha_mode == AlphaMode::mask;
    key.blends = material.alpha_mode == AlphaMode::blend;
    if (material.shading == Shading::custom) {
        key.shading = Shading::custom;
        key.lights_itself = draw.material->lights_itself || purpose != Purpose::color;
    }
    if (purpose != Purpose::color) {
        key.maps = draw.material->cuts ? draw.material->maps & 1u << Material::base_color_map : 0;
        return key;
    }
    // glTF: lines and points with no normals are not lit.
    const Surface& surface = kept.source->surfaces[draw.surface];
    if (surface.topology == Topology::triangles || surface.vertices[0].normal != Vec3{}) key.shading = material.shading;
    if (key.shading != Shading::unlit && !key.outline) key.features = features;
    key.maps = draw.material->maps;
    key.grounded = has(MeshList::grounded);
    return key;
}

void MeshPass::encode(const RenderPass& pass, const MeshList& meshes, std::pair<std::size_t, std::size_t> range,
                      Purpose purpose, const Shot* shot) {
    using enum PipelineKey::Output;
    const bool is_translucent = &meshes == &buffers_->translucent;
    Features features = shot ? shot->features : Features{};
    features.occlusion &= !is_translucent;
    pass.bind(1, scene_.group());
    for (auto [first, end] = std::pair(range.first, range.first); first < range.second; first = end) {
        const Draw& draw = meshes[first];
        for (end = first + 1; end < range.second && share_a_call(draw, meshes[end]);) ++end;
        const auto has = [&](MeshList::Flag flag) { return (draw.flags & flag) != 0; };
        if (purpose == Purpose::ground && has(MeshList::melts)) continue;

        const GpuScene::Item& kept = scene_.item(draw.slot);
        const bool cuts = draw.material && (draw.material->cuts || has(MeshList::faint));
        PipelineKey key{shader_for(draw, purpose, features),
                        purpose == Purpose::color   ? (is_translucent ? translucent : opaque)
                        : purpose == Purpose::depth ? (cuts ? cut_depth : depth)
                                                    : identity,
                        kept.source->surfaces[draw.surface].topology,
                        has(MeshList::outline)     ? WGPUCullMode_Front
                        : has(MeshList::two_sided) ? WGPUCullMode_None
                                                   : WGPUCullMode_Back,
                        draw.run != nullptr,
                        has(MeshList::mirrored),
                        purpose == Purpose::color && shot ? shot->samples : 1};
        const GpuSurface& surface = kept.mesh->surfaces[draw.surface];
        pass.bind(2, (draw.material ? draw.material : plain_material_.get())->group.get());
        pass.bind(3, surface.group.get());
        pass.read_vertices(0, has(MeshList::outline) ? surface.hull_vertices(gpu_, kept.source->surfaces[draw.surface])
                                                     : surface.vertices.get());
        pass.read_vertices(1, meshes.records.buffer(), first * sizeof(DrawRecord));
        if (draw.run) pass.read_vertices(2, draw.run->copies.get());
        const auto count = draw.run ? draw.run->count : static_cast<std::uint32_t>(end - first);
        const auto draw_with = [&](WGPUCullMode cull) {
            key.cull = cull;
            pass.use(pipelines.get(key, kept.parts[draw.surface].source->custom.shader));
            pass.draw_indexed(draw.indices->buffer.get(), draw.indices->count, count);
        };
        // The far side of something that is seen through comes first.
        const bool has_far_side =
            is_translucent && key.cull == WGPUCullMode_None && key.topology == Topology::triangles;
        if (has_far_side) draw_with(WGPUCullMode_Front);
        draw_with(has_far_side ? WGPUCullMode_Back : key.cull);
        if (purpose != Purpose::color) continue;
        gpu_.stats.surfaces_drawn += count;
        if (key.topology == Topology::triangles)
            gpu_.stats.triangles_drawn += std::size_t{count} * (draw.indices->count / 3);
    }
}

void MeshPass::draw_opaque(const RenderPass& pass, const Shot& shot, Purpose purpose) {
    pass.bind(0, shot.group.get());
    encode(pass, buffers_->opaque, {0, buffers_->opaque.size()}, purpose, &shot);
}

void MeshPass::draw_casters(const RenderPass& pass, WGPUBindGroup light, MeshList& casters) {
    upload(casters);
    pass.bind(0, light);
    encode(pass, casters, {0, casters.size()}, Purpose::depth, nullptr);
}

void MeshPass::encode(const RenderPass& pass, std::size_t first, std::size_t last) {
    pass.bind(0, shot_->group.get());
    encode(pass, buffers_->translucent, {first, last}, Purpose::color, shot_);
}

}  // namespace osier::render
