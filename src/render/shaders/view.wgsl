// A view of the 3D world.

const PI = 3.14159265;

struct View {
    clip_from_world: mat4x4f, // Transposed: multiply with the point on the left.
    eye: vec4f,               // A position if w is 1; for an orthographic view, the way to the camera.
    ray_origin: mat3x3f,      // From a place in the picture, with a z of 1.
    ray_direction: mat3x3f,   // Likewise. It goes one unit deeper.
    depth_plane: vec4f,
    depth_map: vec4f, // A depth buffer holds (x * depth + y) / (z * depth + w).
    clock: Clockwork,
    size: vec2f,
    is_for_shadows: u32,
    ray_count: u32,
    ambient: vec3f,
    sky_intensity: f32,
    grid: vec3u, // Of clusters.
    sky_rotation: f32,
    slicing: vec2f, // A cluster's slice is x * log2(depth) + y.
    murk: vec2f,    // The level of water, and how fast it hides things: from above, or if negative from within.
    fog: vec4f,     // Its density, the height at which it has that, and its falloff.
}

@group(0) @binding(0) var<uniform> view: View;

fn current_clock() -> Clockwork {
    return view.clock;
}

fn perro_resolution() -> vec2f {
    return view.size;
}

// The zero vector stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

fn depth_of(position: vec3f) -> f32 {
    return dot(view.depth_plane, vec4f(position, 1));
}

fn to_eye_from(position: vec3f) -> vec3f {
    return unit(view.eye.xyz - position * view.eye.w);
}

// How much of something translucent shows through the water. The pass of what is under a surface shows nothing else.
fn clearness_at(position: vec3f) -> f32 {
    if view.murk.y > 0 {
        return select(0, exp((position.y - view.murk.x) * view.murk.y), position.y < view.murk.x);
    }
    return exp(distance(position, view.eye.xyz) * view.murk.y);
}

// How much of a point the fog hides.
fn fog_at(position: vec3f) -> f32 {
    if view.fog.x == 0 {
        return 0;
    }
    let eye = select(position + to_eye_from(position) * depth_of(position), view.eye.xyz, view.eye.w != 0);
    // The mean density on the way, which is greatest at its lower end.
    let rise = max(abs(position.y - eye.y) * view.fog.z, 1e-3);
    let densest = exp(min((view.fog.y - min(position.y, eye.y)) * view.fog.z, 40));
    return 1 - exp(-view.fog.x * densest * (1 - exp(-rise)) / rise * distance(position, eye));
}

// From what a depth buffer holds.
fn linear_depth(stored: f32) -> f32 {
    return (view.depth_map.y - stored * view.depth_map.w) / (stored * view.depth_map.z - view.depth_map.x);
}

fn place_of(pixel: vec2f) -> vec3f {
    return vec3f(pixel / view.size * vec2f(2, -2) + vec2f(-1, 1), 1);
}

fn position_at(pixel: vec2f, depth: f32) -> vec3f {
    return view.ray_origin * place_of(pixel) + view.ray_direction * place_of(pixel) * depth;
}

// The height of a pixel, in world units.
fn pixel_size_at(depth: f32) -> f32 {
    return length(view.ray_origin[1] + view.ray_direction[1] * depth) * 2 / view.size.y;
}

// What a depth buffer of the view's size saw at a pixel.
fn surface_at(depths: texture_2d<f32>, pixel: vec2i) -> vec3f {
    let within = clamp(pixel, vec2i(), vec2i(view.size) - 1);
    return position_at(vec2f(within) + 0.5, linear_depth(textureLoad(depths, within, 0).x));
}

// It takes the nearer neighbour on each axis, so as not to cross an edge.
fn normal_at(depths: texture_2d<f32>, pixel: vec2i) -> vec3f {
    let here = surface_at(depths, pixel);
    var sides: array<vec3f, 2>;
    for (var axis = 0; axis < 2; axis++) {
        let step = vec2i(1 - axis, axis);
        let after = surface_at(depths, pixel + step) - here;
        let before = here - surface_at(depths, pixel - step);
        let is_after_nearer = dot(after, after) < dot(before, before) && any(after != vec3f());
        sides[axis] = unit(select(before, after, is_after_nearer || all(before == vec3f())));
    }
    return unit(cross(sides[1], sides[0]));
}
