// From premultiplied linear HDR to what the screen shows.

struct Settings {
    background: vec4f, // Linear.
    encodes_srgb: u32,
    has_glow: u32,
    keeps_light: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var hdr: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

@fragment
fn finish(in: Screen) -> @location(0) vec4f {
    let drawn = textureSampleLevel(hdr, smoothly, in.uv, 0);
    let behind = settings.background.a * (1 - drawn.a);
    // Light that was only added has no alpha to be divided by.
    let spread = max(drawn.a, select(0, saturate(peak_of(drawn.rgb)), settings.has_glow != 0));
    let own = select(tone_map(drawn.rgb / max(spread, 1e-4)) * spread, drawn.rgb, settings.keeps_light != 0);
    let alpha = max(drawn.a + behind, spread);
    let light = max(own + settings.background.rgb * behind, vec3f()) / max(alpha, 1e-4);
    return vec4f(select(light, to_srgb(light), settings.encodes_srgb != 0) * alpha, alpha);
}
