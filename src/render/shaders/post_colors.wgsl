// Effects that change each pixel's colour where it is. The structs match post.hpp.

struct Vignette {
    strength: f32,
    radius: f32,
    softness: f32,
}

// Of the three effects that have a colour.
struct Keyed {
    color: vec4f,
    amount: f32,
    softness: f32,
}

struct Grade {
    lift: vec3f,
    exposure: f32,
    gain: vec3f,
    contrast: f32,
    offset: vec3f,
    brightness: f32,
    saturation: f32,
    gamma: f32,
    temperature: f32,
    tint: f32,
    hue_shift: f32,
    vibrance: f32,
}

struct Lut {
    side: f32,
    strength: f32,
}

@group(0) @binding(0) var<uniform> edge: Vignette;
@group(0) @binding(0) var<uniform> keyed: Keyed;
@group(0) @binding(0) var<uniform> saturation: f32;
@group(0) @binding(0) var<uniform> grade: Grade;
@group(0) @binding(0) var<uniform> lut: Lut;

fn saturated(light: vec3f, amount: f32) -> vec3f {
    return mix(vec3f(luminance(light)), light, max(amount, 0));
}

// From 0 at `start` to 1 a little later.
fn rising(start: f32, softness: f32, value: f32) -> f32 {
    return smoothstep(0, 1, (value - start) / max(softness, 1e-5));
}

@fragment
fn vignette(in: Screen) -> @location(0) vec4f {
    let color = source_at(in.uv);
    return vec4f(color.rgb * (1 - saturate(edge.strength) * rising(edge.radius, edge.softness, distance(in.uv, vec2f(0.5)))), color.a);
}

@fragment
fn color_filter(in: Screen) -> @location(0) vec4f {
    let color = source_at(in.uv);
    return vec4f(color.rgb * mix(vec3f(1), to_light(keyed.color.rgb), saturate(keyed.amount)), color.a);
}

@fragment
fn reverse_filter(in: Screen) -> @location(0) vec4f {
    let color = source_at(in.uv);
    let likeness = dot(normalize(color.rgb + 1e-5), normalize(to_light(keyed.color.rgb) + 1e-5));
    let kept = rising(1 - keyed.softness, keyed.softness, likeness + 1e-4);
    return vec4f(saturated(color.rgb, 1 - saturate(keyed.amount) * (1 - kept)), color.a);
}

@fragment
fn chroma_key(in: Screen) -> @location(0) vec4f {
    let color = source_at(in.uv);
    return color * rising(keyed.amount, keyed.softness, distance(to_srgb(saturate(straight(color))), keyed.color.rgb) / sqrt(3.0));
}

@fragment
fn set_saturation(in: Screen) -> @location(0) vec4f {
    let color = source_at(in.uv);
    return covering(saturated(straight(color), saturation), color.a);
}

@fragment
fn color_grade(in: Screen) -> @location(0) vec4f {
    let color = source_at(in.uv);
    var light = straight(color) * exp2(clamp(grade.exposure, -32, 32));
    light *= max(1 + 0.3 * vec3f(grade.temperature + grade.tint / 2, -grade.tint / 2, grade.tint / 2 - grade.temperature), vec3f());

    // The rest works on what is shown, where equal steps look equal. Hue turns about the grey axis.
    var shown = to_srgb(light);
    let angle = grade.hue_shift * 6.2831853;
    let grey = vec3f(0.57735027);
    shown = shown * cos(angle) + cross(grey, shown) * sin(angle) + grey * dot(grey, shown) * (1 - cos(angle));
    shown = (shown - 0.5) * max(grade.contrast, 0) + 0.5 + grade.brightness;
    let chroma = saturate(peak_of(shown) + peak_of(-shown));
    shown = saturated(shown, grade.saturation * (1 + grade.vibrance * (1 - chroma)));
    shown = (shown + grade.lift * saturate(1 - shown)) * grade.gain + grade.offset;
    return covering(to_light(pow(clamp(shown, vec3f(1e-9), vec3f(50)), vec3f(1 / max(grade.gamma, 0.05)))), color.a);
}

@fragment
fn look_up(in: Screen) -> @location(0) vec4f {
    let color = source_at(in.uv);
    let side = u32(lut.side);
    let columns = textureDimensions(table).x / side;
    let place = to_srgb(saturate(straight(color))) * (lut.side - 1);
    var found = vec3f();
    for (var corner = 0u; corner < 8; corner++) {
        let beyond = vec3u(corner & 1, (corner >> 1) & 1, corner >> 2);
        let cell = min(vec3u(place) + beyond, vec3u(side - 1));
        let weights = mix(1 - fract(place), fract(place), vec3f(beyond));
        found += textureLoad(table, cell.xy + vec2u(cell.z % columns, cell.z / columns) * side, 0).rgb * weights.x * weights.y * weights.z;
    }
    return covering(mix(straight(color), to_light(found), saturate(lut.strength)), color.a);
}
