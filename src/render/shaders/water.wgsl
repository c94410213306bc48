// What water in 2D and 3D shares. The structs match water.hpp and uniforms.hpp, and the module has `water`.

struct Sheet {
    centre: vec2f,
    axis: vec2f,
    half_size: vec2f,
    level: f32,
    bed: f32,
    deep_color: vec4f,
    shallow_color: vec4f,
    blend_width: f32,
    wave_transfer: f32,
    dome: f32,
    is_round: u32,
    waves: array<vec4f, 6>, // The slope of its phase, its amplitude and its phase.
}

struct Water {
    foam_color: vec4f,
    coast_foam_color: vec4f,
    shallow_depth: f32,
    sky_bias: f32,
    transparency: f32,
    reflectivity: f32,
    roughness: f32,
    fresnel_power: f32,
    normal_strength: f32,
    ripple_scale: f32,
    foam_strength: f32,
    foam_amount: f32,
    crest_foam_threshold: f32,
    caustic_strength: f32,
    refraction_strength: f32,
    scattering_strength: f32,
    distance_fog_strength: f32,
    coast_foam_strength: f32,
    coast_foam_width: f32,
    coast_cutoff_softness: f32,
    coast_wave_reflection: f32,
    coast_wave_damping: f32,
    coast_edge_noise: f32,
    sheets: array<Sheet, 4>,
    color: vec4f,
    drift: vec2f,
    seconds: f32,
    units_per_metre: f32,
    sheet_count: u32,
    rank: u32,
    debug: u32,
}

struct Swell {
    height: f32,
    slope: vec2f,
    crest: f32, // From -1 to 1, of the highest that the waves can be.
    deep_color: vec4f,
    shallow_color: vec4f,
}

fn within(index: u32, place: vec2f) -> f32 {
    let offset = place - water.sheets[index].centre;
    let axis = water.sheets[index].axis;
    let half = water.sheets[index].half_size;
    let own = abs(vec2f(dot(offset, axis), dot(offset, vec2f(-axis.y, axis.x))));
    return select(min(half.x - own.x, half.y - own.y), (1 - length(own / half)) * min(half.x, half.y), water.sheets[index].is_round != 0);
}

// Whether a body that it is linked to draws this place instead.
fn is_yielded(place: vec2f, y: f32) -> bool {
    for (var i = 1u; i <= water.rank; i++) {
        if within(i, place) > 0 && y > water.sheets[i].bed {
            return true;
        }
    }
    return false;
}

// Waves that are not several times as long as `grain` are left out.
fn swell_of(index: u32, place: vec2f, grain: f32) -> vec4f {
    var sum = vec3f();
    var highest = 1e-6;
    for (var i = 0; i < 6; i++) {
        let wave = water.sheets[index].waves[i];
        let phase = dot(wave.xy, place) + wave.w;
        let sine = sin(phase);
        let amplitude = wave.z * (1 - smoothstep(1.2, 2.6, grain * length(wave.xy)));
        sum += amplitude * vec3f(sine + 0.44 * sine * sine - 0.22, wave.xy * cos(phase) * (1 + 0.88 * sine));
        highest += wave.z;
    }
    let out = (place.x - water.sheets[index].centre.x) / water.sheets[index].half_size.x;
    let level = water.sheets[index].level - water.sheets[index].dome * (1 - sqrt(saturate(1 - out * out)));
    return vec4f(level + sum.x, sum.yz, sum.x / highest);
}

fn swell_at(place: vec2f, grain: f32) -> Swell {
    var weights = 0.0;
    var shape = vec4f();
    var deep = vec4f();
    var shallow = vec4f();
    for (var i = 0u; i < water.sheet_count; i++) {
        let presence = smoothstep(0, 1, within(i, place) / max(water.sheets[i].blend_width, 1e-6));
        let weight = presence * water.sheets[i].wave_transfer + select(0, 1e-6, i == 0);
        if weight > 0 {
            shape += weight * swell_of(i, place, grain);
            deep += weight * water.sheets[i].deep_color;
            shallow += weight * water.sheets[i].shallow_color;
            weights += weight;
        }
    }
    shape /= weights;
    return Swell(shape.x, shape.yz, shape.w, deep / weights, shallow / weights);
}

// Smooth noise from about -1 to 1, and its slope.
fn bumps(point: vec2f) -> vec3f {
    let cell = vec2i(floor(point));
    var sum = vec3f();
    for (var corner = 0; corner < 4; corner++) {
        let side = vec2i(corner & 1, corner >> 1);
        let offset = fract(point) - vec2f(side);
        let tilt = scrambled(vec3i(cell + side, 0)).xy * 2 - 1;
        let near = max(1 - dot(offset, offset), 0);
        let rise = dot(tilt, offset);
        sum += near * near * vec3f(near * rise, near * tilt - 6 * rise * offset);
    }
    return sum * 3;
}

// The net of light that ripples throw, from 0 to 1.
fn caustics(place: vec2f) -> f32 {
    let bent = place + 0.12 * bumps(place * 0.8 + water.seconds * 0.35).yz;
    let ridges = abs(vec2f(bumps(bent + vec2f(0.21, 0.13) * water.seconds).x, bumps(bent.yx * 1.3 - vec2f(0.17, 0.23) * water.seconds).x));
    return dot(pow(saturate(1 - ridges * 1.5), vec2f(6)), vec2f(0.5));
}

// How much foam shows where there is `amount` of it: first as lace, and then solid.
fn frothed(amount: f32, place: vec2f, grain: f32) -> f32 {
    if amount <= 0 {
        return 0;
    }
    let large = bumps(place * 1.3 + water.seconds * 0.15);
    let lace = abs(large.x) * 0.75 + abs(bumps(place * 4.1 + large.yz * 0.1).x) * 0.55;
    let near = smoothstep(-0.1, 0.25, amount * 0.9 - lace) * saturate(amount * 3);
    return mix(near, saturate(amount * amount), smoothstep(0.08, 0.4, grain));
}

fn crest_foam(crest: f32) -> f32 {
    return water.foam_amount * smoothstep(-0.35, 0.15, crest - water.crest_foam_threshold);
}

// Of the foam that many metres from a shore.
fn coast_foam(gap: f32, place: vec2f) -> f32 {
    let width = max(water.coast_foam_width / 4 * (1 + 3 * water.coast_edge_noise * bumps(place * 0.9 + water.seconds * 0.3).x), 1e-3);
    return water.coast_foam_strength * saturate(1 - gap / width) * (0.85 + 0.15 * sin(gap * 9 + water.seconds * 2.5));
}

// From 1 at a shore to 0 beyond its reach.
fn coast_nearness(gap: f32) -> f32 {
    return 1 - smoothstep(0, 1, gap / max(water.coast_foam_width, 1e-3));
}
