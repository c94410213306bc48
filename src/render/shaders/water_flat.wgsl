// Water in 2D, seen from the side. It shades a canvas piece, so its colours are sRGB.

struct Side {
    background: vec4f,
    rings: array<vec4f, 64>, // The x of each, and then the ring.
    shores: array<vec4f, 2>,
    ring_count: u32,
    shore_count: u32,
}

@group(2) @binding(0) var<uniform> water: Water;
@group(2) @binding(1) var<uniform> side: Side;

// To the nearest thing that its surface meets. An end that another body is linked to is none.
fn shore_gap(x: f32) -> f32 {
    var gap = within(0, vec2f(x, 0));
    for (var i = 1u; i < water.sheet_count; i++) {
        gap = max(gap, within(i, vec2f(x, 0)));
    }
    for (var i = 0u; i < side.shore_count; i++) {
        gap = min(gap, abs(x - side.shores[i / 4][i % 4]));
    }
    return gap;
}

fn customized(in: Fragment, color: vec4f, texel: vec4f) -> vec4f {
    let point = in.place / water.units_per_metre;
    let pixel = max(length(dpdx(point)), 1e-6);
    let place = vec2f(point.x, 0);
    let swell = swell_at(place, pixel);
    let gap = shore_gap(point.x);
    let nearness = coast_nearness(gap);

    var stirred = vec3f();
    if abs(point.y - swell.height) < 1.5 {
        for (var i = 0u; i < side.ring_count; i++) {
            stirred += ring_at(side.rings[i].yzw, abs(point.x - side.rings[i].x));
        }
    }
    let carried = point - water.drift;
    let fine = bumps(vec2f(carried.x * 1.4 * water.ripple_scale, water.seconds * 0.8)).x * 0.025 * water.normal_strength;
    let backwash = sin(gap * 7 - water.seconds * 3) * 0.04 * water.coast_wave_reflection * nearness;
    let under = swell.height + (fine + stirred.x) * (1 - water.coast_wave_damping * nearness) + backwash - point.y;

    let out = (point.x - water.sheets[0].centre.x) / water.sheets[0].half_size.x;
    let bed = water.sheets[0].bed + water.sheets[0].dome * (1 - sqrt(saturate(1 - out * out)));
    let edge = pixel + water.coast_cutoff_softness * 0.2 * nearness;
    let cover = saturate(under / edge + 0.5) * saturate((point.y - bed) / pixel + 0.5);
    if cover == 0 || is_yielded(place, point.y) {
        return vec4f();
    }

    let deepness = 1 - exp(-1.6 * max(under, 0) / max(water.shallow_depth, 1e-3));
    var own = mix(swell.shallow_color, swell.deep_color, deepness);
    own.a *= 1 - water.transparency;
    var shown = mix(own.rgb, side.background.rgb, water.sky_bias);
    shown *= 1 - saturate(water.distance_fog_strength) * saturate(under / (water.sheets[0].level - water.sheets[0].bed));
    let bent = carried + water.refraction_strength * 0.8 * bumps(carried * 0.6 + water.seconds * 0.4).yz;
    let shafts = saturate(bumps(vec2f((bent.x + 0.3 * bent.y) * 0.7, water.seconds * 0.25)).x + 0.2);
    shown += (swell.shallow_color.rgb + 0.3) * water.scattering_strength * shafts * (1 - deepness);
    if water.caustic_strength > 0 {
        shown += (swell.shallow_color.rgb + 0.3) * 0.5 * water.caustic_strength * caustics(bent * 0.9) * (1 - 0.8 * deepness);
    }
    let sheen = water.reflectivity * pow(saturate(1 - under / (0.1 + 2 * water.roughness + 2 * pixel)), max(water.fresnel_power, 1e-3));
    own = mix(vec4f(saturate(shown) * own.a, own.a), vec4f(0.85, 0.95, 1, 1), sheen);

    let thinning = saturate(1 - under / 0.45);
    let froth = frothed(water.foam_strength * (crest_foam(swell.crest) + 0.7 * stirred.z) * thinning, carried * 2, pixel * 2);
    let surf = frothed(coast_foam(gap, place) * thinning, carried * 2, pixel * 2);
    own = mix(own, vec4f(water.foam_color.rgb, 1), froth * water.foam_color.a);
    own = mix(own, vec4f(water.coast_foam_color.rgb, 1), surf * water.coast_foam_color.a);
    if water.debug != 0 && min(abs(point.y - water.sheets[0].level + pixel), gap) < pixel {
        return vec4f(1, 0.8, 0, 1);
    }
    return own * cover;
}
