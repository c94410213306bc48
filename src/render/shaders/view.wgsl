// What every mesh of a view shares.

struct View {
    clip_from_world: mat4x4f, // Transposed: multiply with the point on the left.
    eye: vec4f,               // A position if w is 1; for an orthographic view, the way to the camera.
    ambient: vec3f,
    light_count: u32,
}

struct Light {
    position: vec3f,
    inverse_range_squared: f32, // 0 for a ray light.
    direction: vec3f,
    cone_scale: f32,
    color: vec3f,
    cone_offset: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> lights: array<Light>;

// The zero vector stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}
