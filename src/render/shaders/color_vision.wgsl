// Finds what an eye loses of a colour, and puts that into the channels that the eye still has.

struct Settings {
    kind: u32,
    strength: f32,
    encodes_srgb: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var source: texture_2d<f32>;

// What dichromats see of linear light, after Machado, Oliveira and Fernandes (2009). Multiply with it on the left.
const PROTAN = mat3x3f(0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998);
const DEUTERAN = mat3x3f(0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881);
const TRITAN = mat3x3f(1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900);

fn corrected(light: vec3f) -> vec3f {
    if settings.kind == 4 {
        // With no colour at all, warm ones are made lighter and cool ones darker.
        return vec3f(luminance(light) * (1 + 0.6 * (light.r - light.b) / max(peak_of(light), 1e-4)));
    }
    if settings.kind == 3 {
        let lost = light - light * TRITAN;
        return light + vec3f(lost.r + 0.7 * lost.b, lost.g + 0.2 * lost.b, 0);
    }
    let lost = light - select(light * DEUTERAN, light * PROTAN, settings.kind == 1);
    return light + vec3f(0, lost.g + 0.35 * lost.r, lost.b + 0.7 * lost.r);
}

@fragment
fn correct(in: Screen) -> @location(0) vec4f {
    let shown = textureLoad(source, vec2u(in.pixel.xy), 0);
    let light = to_light(shown.rgb);
    let helped = mix(light, saturate(corrected(light)), settings.strength);
    return vec4f(select(helped, to_srgb(helped), settings.encodes_srgb != 0), shown.a);
}
