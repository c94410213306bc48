// In place of a post effect that is missing or broken. The game can still be seen.

fn post_process(uv: vec2f, color: vec4f, depth: f32) -> vec4f {
    let from_edge = min(uv, 1 - uv) * post.resolution;
    return select(color, vec4f(1, 0, 1, 1), min(from_edge.x, from_edge.y) < max(post.resolution.y / 60, 2));
}
