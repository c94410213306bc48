// One triangle over the whole picture.

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f, // From the top left.
}

@vertex
fn osier_cover(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(vec2u(index & 1, index >> 1)) * 2;
    return Screen(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv);
}
