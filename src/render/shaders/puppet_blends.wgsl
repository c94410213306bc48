// The blend modes of a puppet's parts that no blend state can give. The numbers match puppet_blend.hpp.

const OVERLAY = 3u;
const DARKEN = 4u;
const LIGHTEN = 5u;
const COLOR_DODGE = 6u;
const COLOR_BURN = 9u;
const HARD_LIGHT = 10u;
const SOFT_LIGHT = 11u;

const ZERO = vec3f(0);
const HALF = vec3f(0.5);
// A quotient that should be 1 may fall just short of it.
const WHOLE = vec3f(0.99999);

fn hard_light(s: vec3f, d: vec3f) -> vec3f {
    return select(1 - 2 * (1 - s) * (1 - d), 2 * s * d, s <= HALF);
}

// Of a source and a destination with straight alpha.
fn blended(mode: u32, s: vec3f, d: vec3f) -> vec3f {
    switch mode {
        case OVERLAY: { return hard_light(d, s); }
        case DARKEN: { return min(s, d); }
        case LIGHTEN: { return max(s, d); }
        case COLOR_DODGE: { return min(d / max(1 - s, vec3f(1e-6)), vec3f(1)); }
        case COLOR_BURN: { return select(1 - min((1 - d) / max(s, vec3f(1e-6)), vec3f(1)), vec3f(1), d >= WHOLE); }
        case HARD_LIGHT: { return hard_light(s, d); }
        case SOFT_LIGHT: {
            let lifted = select(sqrt(d), ((16 * d - 12) * d + 4) * d, d <= vec3f(0.25));
            return d + (2 * s - 1) * select(lifted - d, d * (1 - d), s <= HALF);
        }
        default: { return abs(s - d); }
    }
}

fn straight(color: vec4f) -> vec3f {
    return select(ZERO, color.rgb / color.a, color.a > 0);
}

// What gives the mode's result when it is laid over `below` normally. All are premultiplied.
fn source_for(mode: u32, color: vec4f, below: vec4f) -> vec4f {
    return vec4f(mix(color.rgb, blended(mode, straight(color), straight(below)) * color.a, below.a), color.a);
}
