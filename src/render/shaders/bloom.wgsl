// The steps of a bloom.

struct Bloom {
    strength: f32,
    threshold: f32,
    radius: f32,
}

@group(0) @binding(0) var<uniform> bloom: Bloom;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;
@group(0) @binding(3) var original: texture_2d<f32>;

// `offset` is in texels.
fn near(uv: vec2f, offset: vec2f) -> vec3f {
    return textureSampleLevel(source, smoothly, uv + offset / vec2f(textureDimensions(source)), 0).rgb;
}

// Of a 3 by 3 tent.
fn softened(uv: vec2f, reach: f32) -> vec3f {
    var sum = vec3f();
    for (var y = -1.0; y <= 1; y += 1) {
        for (var x = -1.0; x <= 1; x += 1) {
            sum += near(uv, vec2f(x, y) * reach) * (2 - abs(x)) * (2 - abs(y));
        }
    }
    return sum / 16;
}

// The excess is limited, so that one very bright pixel doesn't flash as it comes and goes.
fn excess_of(light: vec3f) -> vec3f {
    let peak = max(peak_of(light), 1e-5);
    return light * (clamp(peak - max(bloom.threshold, 0), 0, 24) / peak);
}

@fragment
fn take_bright(in: Screen) -> @location(0) vec4f {
    var sum = vec3f();
    for (var corner = 0u; corner < 4; corner++) {
        sum += excess_of(near(in.uv, vec2f(vec2u(corner & 1, corner >> 1)) - 0.5));
    }
    return vec4f(sum / 4, 1);
}

@fragment
fn halve(in: Screen) -> @location(0) vec4f {
    return vec4f(softened(in.uv, 1.25), 1);
}

// It is blended over the next larger size.
@fragment
fn spread(in: Screen) -> @location(0) vec4f {
    let radius = max(bloom.radius, 0);
    return vec4f(softened(in.uv, 1), 1) * (radius / (radius + 0.6));
}

@fragment
fn add_glow(in: Screen) -> @location(0) vec4f {
    let color = textureSampleLevel(original, smoothly, in.uv, 0);
    let glow = min(softened(in.uv, 0.5) * max(bloom.strength, 0), vec3f(1e4));
    return vec4f(color.rgb + glow, color.a + (1 - color.a) * saturate(peak_of(glow)));
}
