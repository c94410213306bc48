// Ambient occlusion from depth, at one pixel in STRIDE. Each 4 by 4 block looks in different directions, and the
// second pass averages such blocks along the surface.

const RADIUS = 0.7; // In world units, but never more than a tenth of the picture.

@group(0) @binding(1) var depths: texture_2d<f32>;
@group(0) @binding(2) var noisy: texture_2d<f32>;

@fragment
fn measure(in: Screen) -> @location(0) vec4f {
    let pixel = vec2i(in.pixel.xy) * i32(STRIDE);
    if textureLoad(depths, pixel, 0).x == 0 {
        return vec4f(1);
    }
    let here = surface_at(depths, pixel);
    let normal = normal_at(depths, pixel);
    let pixel_size = pixel_size_at(depth_of(here));
    let reach = min(RADIUS / pixel_size, view.size.y / 10);
    let jitter = bayer(vec2u(in.pixel.xy));
    var hidden = 0.0;
    for (var i = 0u; i < SAMPLES; i++) {
        let share = (f32(i) + fract(jitter * 5)) / f32(SAMPLES);
        let turn = f32(i) * 2.3999632 + jitter * 2 * PI;
        let offset = surface_at(depths, pixel + vec2i(round(vec2f(cos(turn), sin(turn)) * (1 + share * reach)))) - here;
        let distance = length(offset);
        let rise = (dot(offset, normal) - 0.3 * pixel_size) / max(distance, 1e-9);
        hidden += saturate(rise - 0.12) * saturate(2 - distance / (reach * pixel_size));
    }
    return vec4f(saturate(1 - 1.9 * hidden / f32(SAMPLES)));
}

@fragment
fn smooth_out(in: Screen) -> @location(0) vec4f {
    let centre = vec2i(in.pixel.xy);
    if textureLoad(depths, centre * i32(STRIDE), 0).x == 0 {
        return vec4f(1);
    }
    let here = surface_at(depths, centre * i32(STRIDE));
    let normal = normal_at(depths, centre * i32(STRIDE));
    let slack = pixel_size_at(depth_of(here)) * f32(STRIDE) * 3;
    var sum = vec2f();
    for (var i = 0; i < 16; i++) {
        let other = clamp(centre + vec2i(i & 3, i >> 2) - 2, vec2i(), vec2i(textureDimensions(noisy)) - 1);
        let weight = saturate(1 - abs(dot(surface_at(depths, other * i32(STRIDE)) - here, normal)) / slack);
        sum += vec2f(textureLoad(noisy, other, 0).x, 1) * weight;
    }
    return vec4f(select(1, sum.x / sum.y, sum.y > 0));
}
