// From premultiplied linear HDR to what the screen shows.

struct Settings {
    background: vec4f, // Linear.
    corner: vec2f,     // Of the view, in the target's pixels.
    encodes_srgb: f32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var hdr: texture_2d<f32>;

// Colours below the knee are left as they are. Brighter ones keep their hue, bend toward 1, and pale as they do.
fn tone_map(color: vec3f) -> vec3f {
    const KNEE = 0.8;
    let peak = max(color.r, max(color.g, color.b));
    if peak <= KNEE {
        return color;
    }
    let excess = peak - KNEE;
    let shown = KNEE + (1 - KNEE) * excess / (excess + 1 - KNEE);
    let lost = max(peak - 1, 0) * 0.12;
    return mix(color * (shown / peak), vec3f(shown), lost / (lost + 1));
}

fn to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn finish(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let drawn = textureLoad(hdr, min(vec2u(pixel.xy - settings.corner), textureDimensions(hdr) - 1), 0);
    let behind = settings.background.a * (1 - drawn.a);
    let alpha = drawn.a + behind;
    let light = (tone_map(drawn.rgb / max(drawn.a, 1e-4)) * drawn.a + settings.background.rgb * behind) / max(alpha, 1e-4);
    return vec4f(select(light, to_srgb(light), settings.encodes_srgb != 0), alpha);
}
