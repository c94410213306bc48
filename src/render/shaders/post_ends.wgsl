// The two ends of a chain: from sRGB values to light, and back.

struct Ends {
    stops: f32,
    tone_maps: u32,
    encodes_srgb: u32,
}

@group(0) @binding(0) var<uniform> ends: Ends;

// The table holds the stops of automatic exposure, or 0.
@fragment
fn begin(in: Screen) -> @location(0) vec4f {
    let color = light_of(source_at(in.uv));
    return covering(straight(color) * exp2(clamp(ends.stops + textureLoad(table, vec2u(), 0).x, -32, 32)), color.a);
}

@fragment
fn finish(in: Screen) -> @location(0) vec4f {
    let color = source_at(in.uv);
    let light = select(saturate(straight(color)), tone_map(straight(color)), ends.tone_maps != 0);
    return covering(select(light, to_srgb(light), ends.encodes_srgb != 0), color.a);
}
