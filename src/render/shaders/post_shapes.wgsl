// Effects that take each pixel from elsewhere. The structs match post.hpp.

struct PixelArt {
    rows: f32,
    levels: f32,
    dither: f32,
}

struct Warp {
    waves: f32,
    strength: f32,
}

struct Crt {
    scanlines: f32,
    curvature: f32,
    chromatic: f32,
    vignette: f32,
}

@group(0) @binding(0) var<uniform> deviation: vec2f; // Along one axis.
@group(0) @binding(0) var<uniform> block_size: f32;
@group(0) @binding(0) var<uniform> art: PixelArt;
@group(0) @binding(0) var<uniform> wobble: Warp;
@group(0) @binding(0) var<uniform> tube: Crt;

@fragment
fn blur(in: Screen) -> @location(0) vec4f {
    let spread = clamp(deviation, vec2f(), vec2f(1e3));
    let taps = clamp(ceil(3 * (spread.x + spread.y)), 1, 32);
    let stride = max(3 * spread / taps, sign(spread));
    let falloff = -0.5 * pow((stride.x + stride.y) / max(spread.x + spread.y, 1e-3), 2);
    var sum = source_at(in.uv);
    var weights = 1.0;
    for (var i = 1.0; i <= taps && any(stride > vec2f()); i += 1) {
        let weight = exp(falloff * i * i);
        let offset = stride * i / source_size();
        sum += weight * (source_at(in.uv - offset) + source_at(in.uv + offset));
        weights += 2 * weight;
    }
    return sum / weights;
}

// The mean of one of a grid's cells.
fn cell_color(cell: vec2f, cells: vec2f) -> vec4f {
    let reach = max(source_size() / cells - 1, vec2f()) / (4 * source_size());
    let middle = (cell + 0.5) / cells;
    let other = reach * vec2f(1, -1);
    return (source_at(middle - reach) + source_at(middle + reach) + source_at(middle - other) + source_at(middle + other)) / 4;
}

@fragment
fn pixelate(in: Screen) -> @location(0) vec4f {
    let cells = source_size() / clamp(block_size, 1, 1e4);
    return cell_color(floor(in.uv * cells), cells);
}

@fragment
fn pixel_art(in: Screen) -> @location(0) vec4f {
    let cells = max(round(clamp(round(art.rows), 1, 1e4) * source_size() / source_size().y), vec2f(1));
    let cell = floor(in.uv * cells);
    let color = cell_color(cell, cells);
    let steps = clamp(round(art.levels), 2, 256) - 1;
    let shown = saturate(to_srgb(straight(color)) + (bayer(vec2u(cell)) - 0.5) * art.dither);
    return covering(to_light(round(shown * steps) / steps), color.a);
}

@fragment
fn warp(in: Screen) -> @location(0) vec4f {
    return source_at(in.uv + vec2f(sin(in.uv.y * wobble.waves * 6.2831853) * wobble.strength / source_size().x, 0));
}

@fragment
fn crt(in: Screen) -> @location(0) vec4f {
    // The middle of each edge stays where it is, and the corners fall away.
    let curvature = max(tube.curvature, 0);
    let flat = in.uv * 2 - 1;
    let bulged = flat * (1 + curvature * dot(flat, flat)) / (1 + curvature);
    let uv = bulged * 0.5 + 0.5;
    let glass = saturate((1 - abs(bulged)) * source_size() / 2 + 0.5);
    let fringe = vec2f(tube.chromatic / source_size().x, 0);
    let own = source_at(uv);
    let color = vec3f(source_at(uv + fringe).r, own.g, source_at(uv - fringe).b);
    // Lines are a whole number of pixels apart and straight, or they would beat against the pixels.
    let period = max(round(source_size().y / 270), 2);
    let lines = 1 - saturate(tube.scanlines) * (0.5 - 0.5 * cos(floor(in.pixel.y) / period * 6.2831853));
    let shade = 1 - saturate(tube.vignette) * smoothstep(0.35, 0.9, distance(uv, vec2f(0.5)));
    return vec4f(color * lines * shade, own.a) * glass.x * glass.y;
}
