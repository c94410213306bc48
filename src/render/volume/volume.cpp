#include "render/volume/volume.hpp"

namespace osier::render {
namespace {

using Purpose = MeshPass::Purpose;

/// Orthographic depth is linear, so a far plane beyond everything would waste its precision.
draw::Camera tightened(draw::Camera camera, float furthest) {
    if (camera.lens.projection == draw::Projection::orthographic)
        camera.lens.far = std::min(camera.lens.far, std::max(furthest * 4, 2000.0f));
    return camera;
}

Size scaled(Size size, float scale) {
    const auto side = [&](std::uint32_t pixels) {
        return std::max(1u, static_cast<std::uint32_t>(std::lround(static_cast<float>(pixels) * scale)));
    };
    return {side(size.width), side(size.height)};
}

}  // namespace

Volume::Volume(Gpu& gpu, CanvasPass& canvas, const GraphicsSettings& settings)
    : gpu_(gpu),
      anti_alias_(settings.anti_alias),
      view_layout_(gpu.layout(ViewInputs::binds)),
      assets_(gpu, settings.texture_filter),
      scene_(gpu, assets_),
      meshes_(gpu, view_layout_, assets_, scene_),
      canvas_(canvas),
      clusters_(gpu),
      shadows_(gpu, meshes_, settings.shadow_quality),
      sky_(gpu),
      sky_light_(gpu, sky_),
      decals_(gpu),
      occlusion_(gpu, settings.ssao),
      seams_(gpu, meshes_, scene_),
      water_(gpu),
      particles_(gpu, assets_),
      fxaa_(gpu) {}

bool Volume::check(const Shader& shader) const {
    const bool is_material = shader.defines("shade_material") || shader.defines("shade_vertex"),
               is_sky = shader.defines("sky_shader");
    if (is_material) meshes_.pipelines.check(shader);
    if (is_sky) sky_.check(shader);
    return is_material || is_sky;
}

bool Volume::light(Shot& shot, const MeshPass::Survey& seen, const draw::Sky* sky, Buffers& buffers) {
    const bool has_lights = gather_lights(shot, lights_) || sky;
    if (!has_lights) add_default_lights(shot, lights_);
    if (sky && (seen.has_lit || sky->fog_density > 0)) sky_light_.shed(shot, *sky, buffers.sky_light);
    shadows_.draw(shot, seen, lights_, buffers.shadows);
    clusters_.build(shot, lights_, decals_.gather(shot, buffers.decals), buffers.clusters);
    return has_lights && seen.has_lit && (sky || shot.uniforms.ambient != Vec3{});
}

Scratch Volume::look_under_water(Shot& shot, const GpuTexture& depth) {
    shot.uniforms.murk = water_.murk(shot);
    const bool is_within = shot.uniforms.murk.y < 0;
    if (!is_within && meshes_.depths.empty() && particles_.depths.empty()) return nullptr;
    shot.bind(gpu_);
    if (is_within) return nullptr;

    Scratch sunken = gpu_.scratch(shot.size, hdr_format);
    const Scratch samples = shot.samples > 1 ? gpu_.scratch(shot.size, hdr_format, shot.samples) : nullptr;
    draw_in_turns(gpu_.begin_pass("under water", {(samples ? samples : sunken)->view.get(), transparent,
                                                  samples ? sunken->view.get() : nullptr, depth.view.get()}),
                  std::to_array<Layered*>({&meshes_, &particles_}));
    shot.uniforms.murk = {};
    shot.bind(gpu_);
    return sunken;
}

std::optional<Volume::Picture> Volume::draw(const draw::DrawList& list, const draw::View& view, const Request& request,
                                            Buffers& buffers) {
    const Size size = scaled(request.size, request.scale);
    const bool wants_depth = request.wants_depth;

    // What there is to see
    const float aspect_ratio = static_cast<float>(size.width) / static_cast<float>(size.height);
    MeshPass::Survey seen = meshes_.collect(list, view, {view.camera, aspect_ratio}, buffers.meshes);
    const draw::Viewpoint viewpoint(tightened(view.camera, seen.furthest), aspect_ratio);
    const bool is_orthographic = view.camera.lens.projection == draw::Projection::orthographic;
    Shot shot{list,
              view,
              viewpoint,
              size,
              anti_alias_ == AntiAlias::msaa4 ? 4u : 1u,
              {viewpoint, is_orthographic, size, list.now},
              ViewInputs(gpu_),
              view_layout_};
    meshes_.aim(shot);
    canvas_.sort_volume(list, view, viewpoint, size, shot.samples, buffers.canvas);
    particles_.collect(shot, request.scale, buffers.particles);
    const bool has_water = water_.collect(list, view, viewpoint);
    seen.has_lit |= has_water;
    const auto layered = std::to_array<Layered*>({&meshes_, &canvas_, &particles_});
    const draw::Sky* sky = sky_of(list, view);
    const bool shows_sky = sky && view.shows_sky;
    const bool has_layered = std::ranges::any_of(layered, [](const Layered* kind) { return !kind->depths.empty(); });
    const bool has_seams = seen.widest_seam > 0;
    const bool needs_behind = has_seams || has_water;
    if (buffers.meshes.opaque.size() == 0 && !shows_sky && !has_layered && !needs_behind) return std::nullopt;

    // What the main passes read
    shot.bind(gpu_);
    const SeamPass::Owners owners = has_seams ? seams_.find_owners(shot, Purpose::identity) : SeamPass::Owners{};
    const SeamPass::Owners ground = seen.has_grounded ? seams_.find_owners(shot, Purpose::ground) : SeamPass::Owners{};

    const bool is_occluded = light(shot, seen, sky, buffers) && occlusion_.is_on();
    shot.depth = owners.depth;
    if (!shot.depth && (is_occluded || needs_behind || wants_depth)) {
        shot.depth = gpu_.scratch(size, depth_format);
        meshes_.draw_opaque(gpu_.begin_pass("depth", {.depth = shot.depth->view.get(), .clears_depth = true}), shot,
                            Purpose::depth);
    }
    const Scratch occlusion = is_occluded ? occlusion_.draw(shot, *shot.depth) : nullptr;
    if (ground.ids) {
        shot.inputs[ViewInputs::ground_ids] = ground.ids->view.get();
        shot.inputs[ViewInputs::ground_depth] = ground.depth->view.get();
    }
    if (shows_sky) sky_.prepare(shot, *sky);
    if (has_water) water_.prepare(shot, buffers.water);
    shot.bind(gpu_);

    // What is opaque. Where the depth that is already drawn can be used, each pixel is shaded once.
    Scratch color = gpu_.scratch(size, hdr_format);
    const Scratch samples = shot.samples > 1 ? gpu_.scratch(size, hdr_format, shot.samples) : nullptr;
    const bool keeps_depth = shot.depth && !samples && !needs_behind;
    const Scratch depth = keeps_depth ? shot.depth : gpu_.scratch(size, depth_format, shot.samples);
    const auto onto = [&](bool is_first) {
        return Attachments{(samples ? samples : color)->view.get(),
                           is_first ? std::optional(transparent) : std::nullopt, samples ? color->view.get() : nullptr,
                           depth->view.get(), is_first && !keeps_depth};
    };
    {
        const RenderPass pass = gpu_.begin_pass("opaque", onto(true));
        meshes_.draw_opaque(pass, shot, Purpose::color);
        if (shows_sky) sky_.draw(pass, shot, *sky);
    }

    // What changes that, or lets it show through
    if (needs_behind) gpu_.copy(*color, *(shot.behind = gpu_.scratch(size, hdr_format)));
    if (has_seams) seams_.draw(gpu_.begin_pass("seams", onto(false)), shot, owners, seen.widest_seam);
    if (has_water) {
        const Scratch sunken = look_under_water(shot, *depth);
        water_.draw(gpu_.begin_pass("water", onto(false)), shot, sunken.get());
    }
    // Labels and particles have smooth edges of their own, which FXAA would only blur.
    const bool has_fxaa = anti_alias_ == AntiAlias::fxaa, smooths_last = !meshes_.depths.empty();
    if (has_fxaa && !smooths_last) color = fxaa_.draw(*color, view.background);
    if (has_layered) draw_in_turns(gpu_.begin_pass("translucent", onto(false)), layered);
    if (has_fxaa && smooths_last) color = fxaa_.draw(*color, view.background);
    return Picture{color, wants_depth ? shot.depth : nullptr, shot.uniforms.depth_map, particles_.has_glow()};
}

}  // namespace osier::render
