// A material's values and textures. MAPS has a bit for each texture that is there.

const STANDARD = 0u; // SHADING is one of these.
const UNLIT = 1u;
const TOON = 2u;
const HAND_DRAWN = 3u;
const PIXEL = 4u;
const CUSTOM = 5u;

const BASE_COLOR = 0u;
const METALLIC_ROUGHNESS = 1u;
const NORMAL = 2u;
const OCCLUSION = 3u;
const EMISSIVE = 4u;
const RAMP = 5u;

struct Modifier {
    direction: vec3f,
    amount: f32,
    speed: f32,
    frequency: f32,
    phase: f32,
    kind: u32,
    start: f32,
    end: f32,
    axes: u32, // Its own, its ramp's or 3 for none, and whether that is local: two bits each.
}

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    roughness: f32,
    metallic: f32,
    occlusion_strength: f32,
    normal_scale: f32,
    band_count: f32,
    rim_strength: f32,
    outline_width: f32,
    hatch_scale: f32,
    grain_strength: f32,
    pixel_count: f32,
    color_levels: f32,
    dither_strength: f32,
    modifier_count: u32,
    alpha_mode: u32,
    double_sided: u32,
    uv_rows: array<vec4f, 12>, // Two for each map. The first one's w picks the UV set.
    modifiers: array<Modifier, 16>,
}

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var base_color_texture: texture_2d<f32>;
@group(2) @binding(2) var base_color_sampler: sampler;
@group(2) @binding(3) var metallic_roughness_texture: texture_2d<f32>;
@group(2) @binding(4) var metallic_roughness_sampler: sampler;
@group(2) @binding(5) var normal_texture: texture_2d<f32>;
@group(2) @binding(6) var normal_sampler: sampler;
@group(2) @binding(7) var occlusion_texture: texture_2d<f32>;
@group(2) @binding(8) var occlusion_sampler: sampler;
@group(2) @binding(9) var emissive_texture: texture_2d<f32>;
@group(2) @binding(10) var emissive_sampler: sampler;
@group(2) @binding(11) var ramp_texture: texture_2d<f32>;
@group(2) @binding(12) var ramp_sampler: sampler;

fn has_map(map: u32) -> bool {
    return (MAPS & (1u << map)) != 0;
}

fn uv_of(map: u32, uvs: vec4f) -> vec2f {
    let row = material.uv_rows[2 * map];
    let uv = vec3f(select(uvs.xy, uvs.zw, row.w != 0), 1);
    return vec2f(dot(row.xyz, uv), dot(material.uv_rows[2 * map + 1].xyz, uv));
}

// White where the material has no such map.
fn read_map(map: u32, image: texture_2d<f32>, filtering: sampler, uvs: vec4f) -> vec4f {
    if !has_map(map) {
        return vec4f(1);
    }
    let uv = uv_of(map, uvs);
    if SHADING == PIXEL {
        return textureSampleLevel(image, filtering, perro_pixel_uv(uv, vec2f(material.pixel_count)), 0);
    }
    return textureSample(image, filtering, uv);
}

// Bends `normal` by the normal map. With no tangent, one is found from how the UVs cross the surface.
fn bumped(normal: vec3f, tangent: vec4f, position: vec3f, uvs: vec4f) -> vec3f {
    let texel = read_map(NORMAL, normal_texture, normal_sampler, uvs).xyz * 2 - 1;
    let uv = uv_of(NORMAL, uvs);
    let du = vec2f(dpdx(uv.x), dpdy(uv.x));
    let dv = vec2f(dpdx(uv.y), dpdy(uv.y));
    let winding = sign(du.x * dv.y - du.y * dv.x);
    var along = (dpdx(position) * dv.y - dpdy(position) * dv.x) * winding;
    // A normal map's y is up, while v runs down.
    var across = (dpdx(position) * du.y - dpdy(position) * du.x) * winding;
    if tangent.w != 0 {
        along = tangent.xyz;
        across = cross(normal, along) * tangent.w;
    }
    let x = unit(along - normal * dot(normal, along));
    let y = unit(across - normal * dot(normal, across));
    return unit((x * texel.x + y * texel.y) * material.normal_scale + normal * texel.z);
}
