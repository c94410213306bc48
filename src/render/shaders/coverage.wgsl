// How much of a pixel a shape covers.

struct Bezier {
    start: vec2f,
    control: vec2f,
    end: vec2f,
}

// Negative inside. The radii go clockwise from the top left.
fn box_distance(point: vec2f, half: vec2f, radii: vec4f) -> f32 {
    let side = select(radii.wz, radii.xy, point.y > 0);
    let radius = select(side.x, side.y, point.x > 0);
    let beyond = abs(point) - half + radius;
    return length(max(beyond, vec2f())) + min(max(beyond.x, beyond.y), 0) - radius;
}

fn inside(away: f32, blur: f32, pixel: f32) -> f32 {
    let share = saturate(0.5 - away / (pixel + 2 * blur));
    return select(share, share * share * (3 - 2 * share), blur > 0);
}

// Where a curve that never turns back is at a height that it reaches. This form of the root holds for a straight one too.
fn x_at_height(start: vec2f, control: vec2f, end: vec2f, height: f32) -> f32 {
    let bend = start - 2 * control + end;
    let slope = start - control;
    let drop = start.y - height;
    let divisor = slope.y + sign(start.y - end.y) * sqrt(max(slope.y * slope.y - bend.y * drop, 0));
    let t = select(saturate(drop / divisor), 0, divisor == 0);
    return (bend.x * t - 2 * slope.x) * t + start.x;
}

// The share of the pixel at `point` that lies level with a curve and to its left: positive if the curve rises.
// Over a closed outline these sum to its coverage. Within the pixel's own height the curve counts as straight.
fn area_left_of(curve: Bezier, point: vec2f, pixel: vec2f) -> f32 {
    let start = (curve.start - point) / pixel + 0.5;
    let end = (curve.end - point) / pixel + 0.5;
    let heights = saturate(vec2f(start.y, end.y));
    let rise = heights.y - heights.x;
    if rise == 0 || max(start.x, end.x) <= 0 {
        return 0;
    }
    if min(start.x, end.x) >= 1 {
        return rise;
    }
    let control = (curve.control - point) / pixel + 0.5;
    let xs = vec2f(x_at_height(start, control, end, heights.x), x_at_height(start, control, end, heights.y));
    let within = saturate(xs);
    if abs(xs.y - xs.x) < 1e-3 {
        return rise * (within.x + within.y) / 2;
    }
    let swept = within * within / 2 + max(xs - 1, vec2f());
    return rise * (swept.y - swept.x) / (xs.y - xs.x);
}
