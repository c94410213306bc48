// 2D lights, in the screen's space. One that casts shadows has a row, which holds how far each of its rays gets.

const TURN = 6.2831853;
const FAR = 1e30;
const RAY_REACH = 3.0; // How far back a ray light's rays start, in its ranges.

struct Sizes {
    half_size: vec2f,
    rows: vec2f, // Of their texture.
}

struct Light {
    color: vec3f,
    range: f32, // Of a ray light, half the view's diagonal.
    position: vec2f,
    direction: vec2f,
    cone_scale: f32,
    cone_offset: f32,
    is_ray: u32,
    blur: f32,
    samples: u32,
    row: u32,
    first_edge: u32,
    edge_count: u32,
}

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<storage> lights: array<Light>;
@group(0) @binding(2) var<storage> edges: array<vec4f>; // From and to. What is solid is to the left.
@group(0) @binding(3) var rows: texture_2d<f32>;

struct Covered {
    @builtin(position) pixel: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) light: u32,
}

fn corner_of(index: u32) -> vec2f {
    return vec2f(vec2u(index & 1, index >> 1));
}

fn cross_2d(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

@vertex
fn place_row(@builtin(vertex_index) index: u32, @builtin(instance_index) light: u32) -> Covered {
    let corner = corner_of(index) * f32(lights[light].samples > 0);
    return Covered(vec4f(corner.x * 2 - 1, 1 - 2 * (f32(lights[light].row) + corner.y) / sizes.rows.y, 0, 1), corner, light);
}

// To the first edge beyond `after` by which a ray goes in or, with a `side` of -1, comes out.
fn first_crossing(light: Light, origin: vec2f, way: vec2f, side: f32, after: f32) -> f32 {
    var nearest = FAR;
    for (var i = light.first_edge; i < light.first_edge + light.edge_count; i++) {
        let start = edges[i].xy - origin;
        let end = edges[i].zw - origin;
        let lefts = vec2f(cross_2d(way, start), cross_2d(way, end)) * side;
        if lefts.x >= 0 && lefts.y < 0 {
            let distance = dot(mix(start, end, lefts.x / (lefts.x - lefts.y)), way);
            nearest = select(nearest, min(nearest, distance), distance >= after);
        }
    }
    return nearest;
}

// A ray stops where it comes out of something, so that the thing itself is lit. What holds the light is passed over.
@fragment
fn trace(in: Covered) -> @location(0) vec4f {
    let light = lights[in.light];
    if light.is_ray != 0 {
        let across = vec2f(-light.direction.y, light.direction.x) * (2 * in.place.x - 1);
        return vec4f(first_crossing(light, (across - light.direction * RAY_REACH) * light.range, light.direction, -1, 0));
    }
    let way = vec2f(cos((in.place.x - 0.5) * TURN), sin((in.place.x - 0.5) * TURN));
    return vec4f(first_crossing(light, light.position, way, -1, first_crossing(light, light.position, way, 1, 0) - 0.01));
}

@vertex
fn place_light(@builtin(vertex_index) index: u32, @builtin(instance_index) light: u32) -> Covered {
    let place = clamp(lights[light].position + (corner_of(index) * 2 - 1) * lights[light].range, -sizes.half_size, sizes.half_size);
    return Covered(vec4f(place / sizes.half_size, 0, 1), place, light);
}

fn reach_of(light: Light, ray: f32) -> f32 {
    let share = select(fract(ray / sizes.rows.x), saturate(ray / sizes.rows.x), light.is_ray != 0);
    return textureLoad(rows, vec2u(min(u32(share * sizes.rows.x), u32(sizes.rows.x) - 1), light.row), 0).x;
}

// How many rays a penumbra spans to each side, at `distance` behind something at `blocker`.
fn penumbra(light: Light, blocker: f32, distance: f32) -> f32 {
    if light.is_ray != 0 {
        return light.blur * min(distance - blocker, 2 * light.range) / (2 * light.range) * sizes.rows.x;
    }
    return min(light.blur * (1 / max(blocker, 1e-3) - 1 / distance), 0.5) / TURN * sizes.rows.x;
}

fn openness(light: Light, offset: vec2f, jitter: f32) -> f32 {
    var ray = (atan2(offset.y, offset.x + 1e-9) / TURN + 0.5) * sizes.rows.x;
    var distance = max(length(offset), 1e-3);
    if light.is_ray != 0 {
        ray = (cross_2d(light.direction, offset) / light.range + 1) / 2 * sizes.rows.x;
        distance = dot(offset, light.direction) + RAY_REACH * light.range;
    }
    // The widest that a penumbra may be is searched for what casts it. It is never under a pixel wide.
    let pixel = sizes.rows.x / select(TURN * distance, 2 * light.range, light.is_ray != 0);
    let search = penumbra(light, min(distance / 4, distance - 1), distance);
    var blocker = vec2f();
    for (var i = 0u; i < light.samples && light.blur > 0; i++) {
        let reach = reach_of(light, ray + search * (2 * (f32(i) + jitter) / f32(light.samples) - 1));
        blocker += select(vec2f(), vec2f(reach, 1), reach < distance);
    }
    let width = max(select(0, penumbra(light, blocker.x / blocker.y, distance), blocker.y > 0), max(pixel, 1) * 0.7);
    let taps = max(light.samples, 4);
    var open = 0.0;
    for (var i = 0u; i < taps; i++) {
        let share = 2 * (f32(i) + select(0.5, jitter, light.blur > 0)) / f32(taps) - 1;
        open += saturate(reach_of(light, ray + width * share * (0.6 + 0.4 * share * share)) - distance + 1);
    }
    return open / f32(taps);
}

@fragment
fn shine(in: Covered) -> @location(0) vec4f {
    let light = lights[in.light];
    let offset = in.place - light.position;
    var share = 1.0;
    if light.is_ray == 0 {
        let nearness = saturate(1 - length(offset) / light.range);
        let cone = dot(offset, light.direction) / max(length(offset), 1e-6) * light.cone_scale + light.cone_offset;
        share = nearness * nearness * smoothstep(0, 1, cone);
    }
    if share > 0 && light.samples > 0 {
        share *= openness(light, offset, bayer(vec2u(in.pixel.xy)));
    }
    return vec4f(min(light.color * share, vec3f(1e3)), 0);
}
