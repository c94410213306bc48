// What the built-in effects share. Each binds its own settings at 0. Pictures have premultiplied alpha.

@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;
@group(0) @binding(3) var table: texture_2d<f32>;

fn source_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, smoothly, uv, 0);
}

fn source_size() -> vec2f {
    return vec2f(textureDimensions(source));
}

fn straight(color: vec4f) -> vec3f {
    return max(color.rgb, vec3f()) / max(color.a, 1e-5);
}

// Kept well inside what a half float holds.
fn covering(color: vec3f, alpha: f32) -> vec4f {
    return vec4f(clamp(color, vec3f(), vec3f(1e4)) * alpha, alpha);
}

// From sRGB values, among which what was only added has no alpha yet.
fn light_of(shown: vec4f) -> vec4f {
    let alpha = saturate(max(shown.a, select(0, peak_of(shown.rgb), shown.a < 0.01)));
    return covering(to_light(straight(vec4f(shown.rgb, alpha))), alpha);
}
