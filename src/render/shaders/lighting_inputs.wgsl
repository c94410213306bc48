// What lights a view. The structs match clusters.hpp, shadow_pass.hpp and decals.hpp.

struct Light {
    position: vec3f,
    inverse_range_squared: f32, // 0 for a ray light.
    direction: vec3f,
    cone_scale: f32,
    color: vec3f,
    cone_offset: f32,
    first_face: u32, // Of its shadow maps.
    face_count: u32,
    shadow_strength: f32,
}

struct ShadowFace {
    clip_from_world: mat4x4f,
    texel: f32, // Its size in the world, where clip space has a w of 1.
    layer: u32,
    depth_bias: f32, // Both in world units.
    normal_bias: f32,
}

struct Decal {
    from_world: mat3x4f,
    color: vec4f,
    images: vec3i, // The layers of its albedo, normals and emission, or -1.
    albedo_mix: f32,
    emission_energy: f32,
    normal_strength: f32,
    normal_fade: f32,
}

@group(0) @binding(1) var<storage> lights: array<Light>; // Ray lights first.
@group(0) @binding(2) var<storage> cells: array<u32>;    // Where each cluster's lights and decals start, then their indices.
@group(0) @binding(3) var<storage> shadow_faces: array<ShadowFace>;
@group(0) @binding(4) var sun_maps: texture_depth_2d_array;
@group(0) @binding(5) var lamp_maps: texture_depth_2d_array;
@group(0) @binding(6) var comparing: sampler_comparison;
@group(0) @binding(7) var reflections: texture_2d<f32>;
@group(0) @binding(8) var irradiance: texture_2d<f32>;
@group(0) @binding(9) var around: sampler;
@group(0) @binding(10) var occlusion_map: texture_2d<f32>;
@group(0) @binding(11) var clamped: sampler;
@group(0) @binding(12) var<storage> decals: array<Decal>;
@group(0) @binding(13) var decal_images: texture_2d_array<f32>;
@group(0) @binding(14) var ground_depth: texture_2d<f32>;
@group(0) @binding(15) var ground_ids: texture_2d<u32>;

// A point of a surface that is to be lit.
struct Patch {
    pixel: vec2f,
    position: vec3f,
    normal: vec3f,
    plain_normal: vec3f, // Before any bumps.
    albedo: vec3f,
    emission: vec3f,
    roughness: f32,
    metallic: f32,
    occlusion: f32,
    is_shadowed: bool,
}

// Where in `cells` a patch's lights start, where its decals do, and where those end.
fn cluster_of(at: Patch) -> vec3u {
    let slice = log2(max(depth_of(at.position), 1e-9)) * view.slicing.x + view.slicing.y;
    let cell = min(vec3u(vec3f(at.pixel / view.size * vec2f(view.grid.xy), max(slice, 0))), view.grid - 1);
    let index = 2 * ((cell.z * view.grid.y + cell.y) * view.grid.x + cell.x);
    return vec3u(cells[index], cells[index + 1], cells[index + 2]);
}
