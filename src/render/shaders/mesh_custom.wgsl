// What a user's `shade_material` and `shade_vertex` are given. Colours are linear, with straight alpha.

struct FragmentInput {
    frag_pos: vec4f,
    world_pos: vec3f,
    normal_ws: vec3f,
    uv: vec2f,
    paint_uv: vec2f,
    color: vec4f, // The material's, times its texture and the vertex's.
    packed_color: u32,
    packed_emissive: u32,
    packed_pbr_params_0: u32,
    packed_pbr_params_1: u32,
    packed_material_params: u32,
    custom_range: vec2u,
}

struct MaterialParams {
    alpha_mode: u32,
    alpha_cutoff: f32,
    double_sided: bool,
    flat_shading: bool,
    receive_shadows: bool,
    has_base_color_texture: bool,
}

@group(2) @binding(13) var custom_image_0: texture_2d<f32>;
@group(2) @binding(14) var custom_image_1: texture_2d<f32>;
@group(2) @binding(15) var custom_image_2: texture_2d<f32>;
@group(2) @binding(16) var custom_image_3: texture_2d<f32>;
@group(2) @binding(17) var custom_image_4: texture_2d<f32>;
@group(2) @binding(18) var custom_image_5: texture_2d<f32>;
@group(2) @binding(19) var custom_image_6: texture_2d<f32>;
@group(2) @binding(20) var custom_image_7: texture_2d<f32>;
@group(2) @binding(21) var custom_sampler: sampler;

var<private> current_patch: Patch;

fn parameter_in(range: vec2u, index: u32) -> vec4f {
    return select(vec4f(), heap[range.x + index], index < range.y);
}

fn custom_f_param(in: FragmentInput, index: u32) -> vec4f {
    return parameter_in(in.custom_range, index);
}

fn custom_v_param(vertex: VertexOutput, index: u32) -> vec4f {
    return parameter_in(vertex.custom_range, index);
}

fn custom_param(in: FragmentInput, index: u32) -> vec4f {
    return custom_f_param(in, index);
}

fn custom_param_vertex(vertex: VertexOutput, index: u32) -> vec4f {
    return custom_v_param(vertex, index);
}

fn custom_image_sample(in: FragmentInput, index: u32, uv: vec2f) -> vec4f {
    return read_custom_image(index, uv);
}

fn decode_standard_pbr_params(first: u32, second: u32) -> vec4f {
    return vec4f(unpack2x16float(first), unpack2x16float(second));
}

fn decode_toon_params(first: u32, second: u32) -> vec3f {
    return vec3f(material.band_count, material.rim_strength, material.outline_width);
}

fn decode_material_params(flags: u32) -> MaterialParams {
    return MaterialParams(material.alpha_mode, material.alpha_cutoff, material.double_sided != 0, (flags & IS_FLAT) != 0,
                          (flags & IS_SHADOWED) != 0, has_map(BASE_COLOR));
}

fn perro_material_alpha(in: FragmentInput, alpha: f32) -> f32 {
    return select(1, alpha, CUTS || BLENDS);
}

fn perro_camera_position() -> vec3f {
    return view.ray_origin[2];
}

fn perro_distance_lod(world_pos: vec3f, near_distance: f32, far_distance: f32, level_count: u32) -> u32 {
    let share = share_between(near_distance, far_distance, distance(world_pos, perro_camera_position()));
    return min(u32(share * f32(level_count)), max(level_count, 1) - 1);
}

fn perro_palette_snap(in: FragmentInput, color: vec3f, image_index: u32, color_count: u32) -> vec3f {
    let count = clamp(color_count, 1, 64);
    var nearest = vec4f(color, 1e30);
    for (var i = 0u; i < count; i++) {
        let swatch = read_custom_image(image_index, vec2f((f32(i) + 0.5) / f32(count), 0.5)).rgb;
        nearest = select(nearest, vec4f(swatch, distance(swatch, color)), distance(swatch, color) < nearest.w);
    }
    return nearest.rgb;
}

// The patch that is being shaded, as the user's code has changed it.
fn patch_for(in: FragmentInput, albedo: vec3f, emission: vec3f) -> Patch {
    var at = current_patch;
    at.normal = unit(in.normal_ws);
    at.albedo = albedo;
    at.emission = emission;
    return at;
}

fn perro_standard(in: FragmentInput, color: vec4f, roughness: f32, metallic: f32, ao: f32, emissive: vec3f) -> vec4f {
    var at = patch_for(in, color.rgb, emissive);
    at.roughness = saturate(roughness);
    at.metallic = saturate(metallic);
    at.occlusion *= ao;
    return vec4f(lit(decorated(at)), color.a);
}

fn perro_lit_standard(in: FragmentInput, color: vec4f, roughness: f32, metallic: f32, ao: f32, emissive: vec3f) -> vec4f {
    return perro_standard(in, color, roughness, metallic, ao, emissive);
}

fn perro_toon(in: FragmentInput, color: vec4f, band_count: f32, rim_strength: f32, rim_width: f32, emissive: vec3f) -> vec4f {
    return vec4f(toon_shaded(decorated(patch_for(in, color.rgb, emissive)), band_count, rim_strength, rim_width), color.a);
}

fn perro_lit_toon(in: FragmentInput, color: vec4f, band_count: f32, rim_strength: f32, rim_width: f32, emissive: vec3f) -> vec4f {
    return perro_toon(in, color, band_count, rim_strength, rim_width, emissive);
}

fn perro_unlit(in: FragmentInput, color: vec4f, emissive: vec3f) -> vec4f {
    return vec4f(color.rgb + emissive, color.a);
}

fn perro_hand_drawn(in: FragmentInput, color: vec4f, band_count: f32, hatch_scale: f32, grain_strength: f32, emissive: vec3f) -> vec4f {
    return vec4f(hand_drawn(decorated(patch_for(in, color.rgb, emissive)), in.uv, band_count, hatch_scale, grain_strength), color.a);
}

fn perro_pixel_surface(in: FragmentInput, color: vec4f, color_levels: f32, dither_strength: f32, emissive: vec3f) -> vec4f {
    return vec4f(pixel_shaded(decorated(patch_for(in, color.rgb, emissive)), in.frag_pos.xy, color_levels, dither_strength), color.a);
}

// A vertex that the user moved only in the world is projected again.
fn hooked(vertex: VertexOutput) -> VertexOutput {
    let out = shade_vertex(vertex);
    if all(out.clip_pos == vertex.clip_pos) && any(out.world_pos != vertex.world_pos) {
        return moved_by(out, vec3f());
    }
    return out;
}

fn customized(in: Fragment, at: Patch, base: vec4f) -> vec4f {
    current_patch = at;
    let shaded = shade_material(FragmentInput(
        in.clip, in.position, at.normal, in.uvs.xy, in.uvs.zw, base, pack4x8unorm(base), pack4x8unorm(vec4f(material.emissive, 1)),
        pack2x16float(vec2f(at.roughness, at.metallic)), pack2x16float(vec2f(material.occlusion_strength, material.normal_scale)),
        in.record.y, in.record.zw));
    var surface = at;
    surface.albedo = shaded.rgb * in.modulation.rgb;
    if LIGHTS_ITSELF {
        return vec4f(surface.albedo, shaded.a);
    }
    return vec4f(lit(decorated(surface)), shaded.a);
}
