// Blurs a panorama as surfaces reflect it.

@group(0) @binding(0) var<uniform> roughness: f32;
@group(0) @binding(1) var sharp: texture_2d<f32>;
@group(0) @binding(2) var around: sampler;

@fragment
fn copy(in: Screen) -> @location(0) vec4f {
    return textureSampleLevel(sharp, around, in.uv, 0);
}

// Directions are drawn from GGX's distribution, each reading a level whose texels are as large as the gaps between them.
@fragment
fn reflect_roughly(in: Screen) -> @location(0) vec4f {
    const SAMPLES = 48u;
    let normal = panorama_direction(in.uv);
    let side = normalize(vec3f(normal.z, 0, -normal.x));
    let alpha2 = pow(roughness, 4);
    let size = vec2f(textureDimensions(sharp));
    var sum = vec4f();
    for (var i = 0u; i < SAMPLES; i++) {
        let share = (f32(i) + 0.5) / f32(SAMPLES);
        let cosine2 = (1 - share) / (1 + (alpha2 - 1) * share);
        let turn = f32(i) * 2.3999632;
        let halfway = normal * sqrt(cosine2) + (side * cos(turn) + cross(normal, side) * sin(turn)) * sqrt(1 - cosine2);
        let way = reflect(-normal, halfway);
        let spread = cosine2 * (alpha2 - 1) + 1;
        let texels = size.x * size.y * spread * spread / (alpha2 * f32(SAMPLES));
        let light = textureSampleLevel(sharp, around, panorama_place(way), max(log2(texels) / 2 + 0.5, 0)).rgb;
        sum += vec4f(light, 1) * max(dot(normal, way), 0);
    }
    return sum / sum.a;
}

// Sums every texel of a small level, so that a bright sun leaves no blotches.
@fragment
fn scatter(in: Screen) -> @location(0) vec4f {
    let normal = panorama_direction(in.uv);
    let level = textureNumLevels(sharp) - 3;
    let size = textureDimensions(sharp, level);
    var sum = vec4f();
    for (var y = 0u; y < size.y; y++) {
        for (var x = 0u; x < size.x; x++) {
            let way = panorama_direction((vec2f(vec2u(x, y)) + 0.5) / vec2f(size));
            sum += vec4f(textureLoad(sharp, vec2u(x, y), i32(level)).rgb, 1) * max(dot(normal, way), 0) * length(way.xz);
        }
    }
    return sum / sum.a;
}
