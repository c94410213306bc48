// Patterns for drawn and pixelated looks, which users' shaders may call too.

fn unpack_rgba8(packed: u32) -> vec4f {
    return unpack4x8unorm(packed);
}

// Three numbers from 0 to 1 that have nothing to do with those of the next cell.
fn scrambled(cell: vec3i) -> vec3f {
    var bits = bitcast<vec3u>(cell) * 1664525u + 1013904223u;
    bits += bits.yzx * bits.zxy;
    bits ^= bits >> vec3u(16);
    bits += bits.yzx * bits.zxy;
    return vec3f(bits >> vec3u(8)) / 16777216;
}

fn value_noise(point: vec3f) -> f32 {
    let cell = vec3i(floor(point));
    let share = smoothstep(vec3f(0), vec3f(1), fract(point));
    var sum = 0.0;
    for (var corner = 0; corner < 8; corner++) {
        let side = vec3i(corner & 1, (corner >> 1) & 1, corner >> 2);
        let weights = mix(1 - share, share, vec3f(side));
        sum += scrambled(cell + side).x * weights.x * weights.y * weights.z;
    }
    return sum;
}

// From 0 to 1, in an order that spreads each 4 by 4 block evenly.
fn bayer(pixel: vec2u) -> f32 {
    let crossed = pixel.x ^ pixel.y;
    return (f32((crossed & 1) * 8 + (pixel.y & 1) * 4 + (crossed & 2) + ((pixel.y >> 1) & 1)) + 0.5) / 16;
}

fn perro_posterize(color: vec3f, level_count: f32) -> vec3f {
    let steps = max(level_count, 2) - 1;
    return round(color * steps) / steps;
}

fn perro_pixel_uv(uv: vec2f, pixel_count: vec2f) -> vec2f {
    let count = max(pixel_count, vec2f(1));
    return (floor(uv * count) + 0.5) / count;
}

fn perro_bayer_dither(color: vec3f, frag_coord: vec2f, strength: f32) -> vec3f {
    return color + (bayer(vec2u(frag_coord)) - 0.5) * strength;
}

// How much ink parallel lines leave. They widen with `shade`, and blur to a tone when they are too fine to see.
fn perro_hatch(coords: vec2f, shade: f32, scale: f32, angle: f32, line_width: f32) -> f32 {
    let along = dot(coords, vec2f(cos(angle), sin(angle))) * scale;
    let pixel = max(fwidth(along), 1e-5);
    let width = saturate(2 * line_width * saturate(shade));
    let line = saturate((width / 2 - abs(fract(along) - 0.5)) / pixel + 0.5) * saturate(width / pixel);
    return mix(line, width, smoothstep(0.3, 0.7, pixel));
}

fn perro_crosshatch(coords: vec2f, shade: f32, scale: f32, angle: f32, line_width: f32) -> f32 {
    let first = perro_hatch(coords, shade, scale, angle, line_width);
    return 1 - (1 - first) * (1 - perro_hatch(coords, 2 * shade - 1, scale, angle + 1.5708, line_width));
}

fn perro_paper_grain(coords: vec2f, scale: f32, amount: f32) -> f32 {
    return (scrambled(vec3i(vec2i(floor(coords * scale)), 0)).x - 0.5) * amount;
}
