// The meshes of the draw list. The module has `objects` and `heap`.

struct Object {
    transform: mat3x4f,
    color: vec4f,
    overlay: vec4f,
    first_joint: u32,
    joint_count: u32,
    first_weight: u32,
    weight_count: u32,
    weights_per_copy: u32,
    blend: u32, // In the heap, or all ones.
}

const BLEND_ENABLED = 1u;
const BLEND_ON_SCREEN = 2u;
const BLEND_NORMALS = 4u;
const BLEND_COPIES = 8u;

struct Blend {
    layers: u32,
    mask: u32,
    distance: f32,
    min_distance: f32,
    noise_factor: f32,
    noise_scale: f32,
    slope_factor: f32,
    strength: f32,
    flags: u32,
}

fn blend_of(object: u32) -> Blend {
    let at = objects[object].blend;
    if at == ~0u {
        return Blend(~0u, 0, 0, 0, 0, 0, 0, 0, 0);
    }
    let bits = vec4u(heap[at]);
    let sizes = heap[at + 1];
    let rest = heap[at + 2];
    return Blend(bits.x | (bits.y << 16), bits.z | (bits.w << 16), sizes.x, sizes.y, sizes.z, sizes.w, rest.x, rest.y, u32(rest.z));
}

fn melts_into(source: Blend, other: Blend) -> bool {
    return (source.flags & BLEND_ENABLED) != 0 && source.layers != 0 && other.layers != 0 && (source.mask & other.layers) == 0;
}

// How far a blend reaches here, which wanders so that it shows no line.
fn blend_width(blend: Blend, position: vec3f) -> f32 {
    let wander = value_noise(position * blend.noise_scale / 4);
    return max(max(blend.distance * (1 - blend.noise_factor * wander), blend.min_distance), 1e-5);
}

// Surfaces that meet steeply blend less.
fn blend_strength(blend: Blend, one: vec3f, other: vec3f) -> f32 {
    return blend.strength * pow(0.85 + 0.15 * dot(one, other), blend.slope_factor / 2);
}
