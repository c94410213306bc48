// What a user's `post_process` is given. Colours are linear, and `input_tex` has premultiplied alpha.

struct Post {
    resolution: vec2f,
    inv_resolution: vec2f,
    near: f32,
    far: f32,
    projection_mode: u32, // Perspective, orthographic or frustum.
    time: f32,
    clock: Clockwork,
}

@group(0) @binding(0) var<uniform> post: Post;
@group(0) @binding(1) var<uniform> custom_params: array<vec4f, 64>;
@group(0) @binding(2) var input_tex: texture_2d<f32>;
@group(0) @binding(3) var input_sampler: sampler;
@group(0) @binding(4) var depth_tex: texture_depth_2d;

fn current_clock() -> Clockwork {
    return post.clock;
}

fn perro_resolution() -> vec2f {
    return post.resolution;
}

// How far in front of the camera a depth is.
fn view_distance(depth: f32) -> f32 {
    if post.projection_mode == 1 {
        return mix(post.near, post.far, depth);
    }
    return post.near / mix(1, post.near / post.far, depth);
}

@fragment
fn osier_post(in: Screen) -> @location(0) vec4f {
    let pixel = vec2u(in.pixel.xy);
    let given = textureLoad(input_tex, pixel, 0);
    let made = post_process(in.uv, vec4f(given.rgb / max(given.a, 1e-5), given.a), textureLoad(depth_tex, pixel, 0));
    return vec4f(clamp(made.rgb, vec3f(), vec3f(1e4)), 1) * saturate(made.a);
}
