// Follows each edge to both ends of its step, and mixes in as much of the far side as a straight line would cover.

@group(0) @binding(0) var<uniform> background: vec4f;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

fn color_at(place: vec2f) -> vec4f {
    return textureSampleLevel(picture, smoothly, place / vec2f(textureDimensions(picture)), 0);
}

// Over a background that is not known, coverage itself makes an edge.
fn brightness_of(color: vec4f) -> f32 {
    let light = min(luminance(color.rgb), 1) + luminance(background.rgb) * background.a * (1 - color.a);
    return sqrt(light) + color.a * (1 - background.a) / 2;
}

fn brightness_at(place: vec2f) -> f32 {
    return brightness_of(color_at(place));
}

@fragment
fn smooth_edges(in: Screen) -> @location(0) vec4f {
    let centre = in.pixel.xy;
    let own = color_at(centre);
    let here = brightness_of(own);
    let sides = vec4f(brightness_at(centre - vec2f(1, 0)), brightness_at(centre + vec2f(1, 0)),
                      brightness_at(centre - vec2f(0, 1)), brightness_at(centre + vec2f(0, 1)));
    let brightest = max(here, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    let contrast = brightest - min(here, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if contrast < max(0.04, brightest * 0.1) {
        return own;
    }
    let corners = vec4f(brightness_at(centre + vec2f(-1, -1)), brightness_at(centre + vec2f(1, -1)),
                        brightness_at(centre + vec2f(-1, 1)), brightness_at(centre + vec2f(1, 1)));
    let bend_x = abs(corners.xz + corners.yw - 2 * sides.zw);
    let bend_y = abs(corners.xy + corners.zw - 2 * sides.xy);
    let is_level = bend_y.x + bend_y.y + 2 * abs(sides.z + sides.w - 2 * here) >= bend_x.x + bend_x.y + 2 * abs(sides.x + sides.y - 2 * here);
    let along = select(vec2f(0, 1), vec2f(1, 0), is_level);
    let pair = select(sides.xy, sides.zw, is_level);
    let is_after = abs(pair.y - here) > abs(pair.x - here);
    let across = along.yx * select(-1.0, 1.0, is_after);
    let far_side = select(pair.x, pair.y, is_after);

    let least_change = contrast / 8;
    let on_edge = brightness_at(centre + across / 2);
    var lengths = vec2f();
    var changes = vec2f();
    for (var end = 0; end < 2; end++) {
        for (var i = 0; i < 9 && abs(changes[end]) < least_change; i++) {
            lengths[end] += max(1, f32(i) - 2);
            changes[end] = brightness_at(centre + across / 2 + along * lengths[end] * f32(2 * end - 1)) - on_edge;
        }
    }
    let nearer = u32(lengths.y < lengths.x);
    let steps_here = abs(changes[nearer]) >= least_change && (changes[nearer] < 0) == (far_side < here);
    let stair = select(0, 0.5 - (lengths[nearer] - 0.5) / (lengths.x + lengths.y), steps_here);
    let speck = saturate(abs(dot(2 * sides + corners, vec4f(1.0 / 12)) - here) / contrast);
    let share = max(stair, 0.4 * speck * speck * speck);

    // Weighted as the screen will show them, so that a very bright side doesn't swallow the other.
    let other = color_at(centre + across);
    let weights = vec2f(1 - share, share) / max(vec2f(luminance(own.rgb), luminance(other.rgb)), vec2f(1));
    return (own * weights.x + other * weights.y) / (weights.x + weights.y);
}
