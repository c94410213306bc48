// From premultiplied linear HDR to what the screen shows.

struct Settings {
    background: vec4f, // Linear.
    encodes_srgb: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var hdr: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

@fragment
fn finish(in: Screen) -> @location(0) vec4f {
    let drawn = textureSampleLevel(hdr, smoothly, in.uv, 0);
    let behind = settings.background.a * (1 - drawn.a);
    let alpha = drawn.a + behind;
    let light = (tone_map(drawn.rgb / max(drawn.a, 1e-4)) * drawn.a + settings.background.rgb * behind) / max(alpha, 1e-4);
    return vec4f(select(light, to_srgb(light), settings.encodes_srgb != 0) * alpha, alpha);
}
