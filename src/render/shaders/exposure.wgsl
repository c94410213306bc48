// Measures a picture, and moves the stops in the table toward those that suit it.

struct Eye {
    fewest_stops: f32,
    most_stops: f32,
    share_up: f32, // Of the way that it goes in this frame.
    share_down: f32,
    wanted: f32, // The mean luminance.
}

@group(0) @binding(0) var<uniform> eye: Eye;

@fragment
fn adapt(in: Screen) -> @location(0) vec4f {
    var sum = 0.0;
    var weights = 1e-6;
    for (var y = 0.5; y < 24; y += 1) {
        for (var x = 0.5; x < 32; x += 1) {
            let color = light_of(source_at(vec2f(x / 32, y / 24)));
            sum += color.a * log2(max(luminance(straight(color)), 1e-3));
            weights += color.a;
        }
    }
    let goal = min(max(log2(max(eye.wanted, 1e-4)) - sum / weights, eye.fewest_stops), eye.most_stops);
    let now = textureLoad(table, vec2u(), 0).x;
    return vec4f(mix(now, goal, select(eye.share_down, eye.share_up, goal > now)));
}
