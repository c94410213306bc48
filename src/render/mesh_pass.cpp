#include "render/mesh_pass.hpp"

namespace osier::render {
namespace {

using Kind = draw::Light::Kind;

MeshPass::GpuLight gpu_light_of(const draw::Light& light) {
    MeshPass::GpuLight result{.position = light.position, .direction = light.direction, .color = light.color};
    if (light.kind != Kind::ray)
        result.inverse_range_squared = std::clamp(1 / (light.range * light.range), 1e-30f, 1e30f);
    if (light.kind == Kind::spot) {
        result.cone_scale = 1 / std::max(std::cos(light.inner_angle) - std::cos(light.outer_angle), 1e-3f);
        result.cone_offset = -std::cos(light.outer_angle) * result.cone_scale;
    }
    return result;
}

}  // namespace

MeshPass::MeshPass(Gpu& gpu, const GpuAssets& assets, const GpuScene& scene, std::uint32_t samples)
    : gpu_(gpu),
      scene_(scene),
      samples_(samples),
      view_layout_(gpu.layout(std::array{Bind::uniform, Bind::storage})),
      pipelines_(
          gpu,
          std::array{view_layout_.get(), scene.layout.get(), assets.material_layout.get(), assets.surface_layout.get()},
          samples) {}

void MeshPass::add_draws(const draw::DrawList& list, draw::Slot slot, const GpuInstances::Run* run, float depth) {
    const draw::MeshItem& item = *list.meshes.find(slot);
    const draw::Palette* palette = list.palettes.find(item.palette);
    const GpuScene::Item& kept = scene_.item(slot);
    for (std::size_t i = 0; i < kept.materials.size(); ++i) {
        const Surface& surface = item.mesh->surfaces[i];
        const draw::SurfaceStyle& style = item.surfaces[i];
        const GpuMaterial* uploaded = kept.materials[i].second.get();
        if (surface.indices.empty() || !uploaded) continue;

        const Material& material = *style.material;
        // glTF: lines and points with no normals are not lit.
        const bool has_faces = surface.topology == Topology::triangles;
        const ShaderKey shader{
            .maps = uploaded->maps,
            .lit = material.shading != Shading::unlit && (has_faces || surface.vertices[0].normal != Vec3{}),
            .skinned = kept.skinned && !surface.influences.empty(),
            .morphed = kept.morphed && !surface.morphs.empty(),
            .many = run != nullptr,
            .cuts = material.alpha_mode == AlphaMode::mask,
            .blends = material.alpha_mode == AlphaMode::blend};
        const bool translucent = shader.blends || item.color.a * style.color.a < 1;
        const bool skin_mirrors = shader.skinned && palette && palette->mirrors;
        const bool mirrored = ((item.transform.determinant() < 0) != skin_mirrors) != (run && run->mirrored);
        draws_.push_back({translucent && std::isfinite(depth) ? depth : 0,
                          {shader, surface.topology, translucent, material.double_sided, mirrored},
                          uploaded,
                          &kept.mesh->surfaces[i],
                          run,
                          {style.color, slot, style.flat_shading && has_faces ? 1u : 0u}});
    }
}

float MeshPass::collect(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint) {
    draws_.clear();
    float furthest = 0;
    list.meshes.for_each([&](draw::Slot slot, const draw::MeshItem& item) {
        if (!item.visible || !item.mesh || item.scope != view.scope || is_masked(item.layers, view.camera) ||
            !viewpoint.may_see(item.bounds))
            return;
        const float depth = viewpoint.depth_of(item.bounds.centre());
        furthest = std::max(furthest, depth + length(item.bounds.half_size()));
        if (!item.instances) add_draws(list, slot, nullptr, depth);
        for (const GpuInstances::Run& run : scene_.item(slot).instances.runs)
            if (const Bounds bounds = run.bounds.mapped(item.transform); viewpoint.may_see(bounds))
                add_draws(list, slot, &run, viewpoint.depth_of(bounds.centre()));
    });
    for (const draw::Slot slot : list.canvas.orders[draw::Canvas::volume])
        if (const draw::CanvasItem* item = list.canvas.items.find(slot))
            furthest = std::max(furthest, 2 * viewpoint.depth_of(item->transform.origin()));
    std::ranges::sort(draws_, {}, [](const Draw& draw) {
        return std::tuple(draw.pipeline.translucent, -draw.depth, draw.pipeline, draw.material->serial,
                          draw.surface->serial, draw.record.object, draw.run);
    });
    return furthest;
}

void MeshPass::write_view(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint,
                          Buffers& buffers) {
    const bool orthographic = view.camera.lens.projection == draw::Projection::orthographic;
    const Vec3 eye = orthographic ? -viewpoint.forward() : viewpoint.position();
    ViewUniforms uniforms{viewpoint.clip_from_world(), {eye.x, eye.y, eye.z, orthographic ? 0.0f : 1.0f}};
    const auto add = [&](const draw::Light& light) {
        if (light.kind == Kind::ambient)
            uniforms.ambient = uniforms.ambient + light.color;
        else if (light.kind == Kind::ray ||
                 viewpoint.may_see(Bounds{light.position, light.position}.grown(Vec3{1, 1, 1} * light.range)))
            buffers.lights.set(uniforms.light_count++, gpu_light_of(light));
    };
    bool has_lights = false;
    list.lights.for_each([&](draw::Slot, const draw::Light& light) {
        has_lights |= light.scope == view.scope;
        if (light.scope == view.scope && light.enabled && !is_masked(light.layers, view.camera)) add(light);
    });
    if (!has_lights) {
        // Over the camera's left shoulder, so that whatever it faces is lit.
        add({.kind = Kind::ray,
             .color = {2.4f, 2.4f, 2.4f},
             .direction = normalize(view.camera.transform.direction({0.35f, -0.55f, -0.75f}))});
        add({.kind = Kind::ambient, .color = {0.2f, 0.2f, 0.2f}});
    }
    buffers.uniforms.set(0, uniforms);
    const bool new_uniforms = buffers.uniforms.upload(gpu_), new_lights = buffers.lights.upload(gpu_);
    if (new_uniforms || new_lights)
        buffers.group =
            gpu_.group(view_layout_, std::to_array<Resource>({buffers.uniforms.buffer(), buffers.lights.buffer()}));
}

void MeshPass::resize(Buffers& buffers, Size size) const {
    if (buffers.color.size == size) return;
    buffers.color = gpu_.texture(size, hdr_format, WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding);
    buffers.depth = gpu_.texture(size, depth_format, WGPUTextureUsage_RenderAttachment, samples_);
    if (samples_ > 1) buffers.samples = gpu_.texture(size, hdr_format, WGPUTextureUsage_RenderAttachment, samples_);
}

void MeshPass::encode(WGPURenderPassEncoder pass, const Buffers& buffers) {
    wgpuRenderPassEncoderSetBindGroup(pass, 0, buffers.group.get(), 0, nullptr);
    wgpuRenderPassEncoderSetBindGroup(pass, 1, scene_.group(), 0, nullptr);
    const auto together = [](const Draw& a, const Draw& b) {
        return !a.run && a.pipeline == b.pipeline && a.material == b.material && a.surface == b.surface;
    };
    for (const auto batch : std::views::chunk_by(draws_, together)) {
        const Draw& draw = batch.front();
        const auto count = draw.run ? draw.run->count : static_cast<std::uint32_t>(batch.size());
        const auto first_record = static_cast<std::size_t>(&draw - draws_.data());
        wgpuRenderPassEncoderSetPipeline(pass, pipelines_.get(draw.pipeline));
        wgpuRenderPassEncoderSetBindGroup(pass, 2, draw.material->group.get(), 0, nullptr);
        wgpuRenderPassEncoderSetBindGroup(pass, 3, draw.surface->group.get(), 0, nullptr);
        wgpuRenderPassEncoderSetIndexBuffer(pass, draw.surface->indices.get(), WGPUIndexFormat_Uint32, 0,
                                            WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderSetVertexBuffer(pass, 0, draw.surface->vertices.get(), 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderSetVertexBuffer(pass, 1, buffers.records.buffer(), first_record * sizeof(DrawRecord),
                                             WGPU_WHOLE_SIZE);
        if (draw.run) wgpuRenderPassEncoderSetVertexBuffer(pass, 2, draw.run->copies.get(), 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexed(pass, draw.surface->index_count, count, 0, 0, 0);
        ++gpu_.stats.draw_calls;
        gpu_.stats.surfaces_drawn += count;
    }
}

void MeshPass::draw(const CommandEncoder& commands, const draw::DrawList& list, const draw::View& view, Size size,
                    Buffers& buffers, const Sequel& sequel) {
    const float aspect_ratio = static_cast<float>(size.width) / static_cast<float>(size.height);
    draw::Camera camera = view.camera;
    const float furthest = collect(list, view, {camera, aspect_ratio});
    // Orthographic depth is linear, so a far plane beyond everything would waste its precision.
    if (camera.lens.projection == draw::Projection::orthographic)
        camera.lens.far = std::min(camera.lens.far, furthest * 1.01f + 1);
    write_view(list, view, {camera, aspect_ratio}, buffers);
    for (std::size_t i = 0; i < draws_.size(); ++i) buffers.records.set(i, draws_[i].record);
    buffers.records.upload(gpu_);
    resize(buffers, size);

    const bool resolves = samples_ > 1;
    const WGPURenderPassColorAttachment color{.view = (resolves ? buffers.samples : buffers.color).view.get(),
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .resolveTarget = resolves ? buffers.color.view.get() : nullptr,
                                              .loadOp = WGPULoadOp_Clear,
                                              .storeOp = resolves ? WGPUStoreOp_Discard : WGPUStoreOp_Store};
    const WGPURenderPassDepthStencilAttachment depth{
        .view = buffers.depth.view.get(), .depthLoadOp = WGPULoadOp_Clear, .depthStoreOp = WGPUStoreOp_Discard};
    const WGPURenderPassDescriptor descriptor{
        .colorAttachmentCount = 1, .colorAttachments = &color, .depthStencilAttachment = &depth};
    const RenderPass pass(wgpuCommandEncoderBeginRenderPass(commands.get(), &descriptor));
    encode(pass.get(), buffers);
    sequel(pass.get(), {camera, aspect_ratio});
    wgpuRenderPassEncoderEnd(pass.get());
}

}  // namespace osier::render
