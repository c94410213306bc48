// Between light and what a screen shows.

const TONE_KNEE = 0.8;
const TONE_PALING = 0.12;

fn peak_of(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Colours below the knee are left as they are. Brighter ones keep their hue, bend toward 1, and pale as they do.
fn tone_map(color: vec3f) -> vec3f {
    let peak = peak_of(color);
    if peak <= TONE_KNEE {
        return color;
    }
    let excess = peak - TONE_KNEE;
    let shown = TONE_KNEE + (1 - TONE_KNEE) * excess / (excess + 1 - TONE_KNEE);
    let lost = max(peak - 1, 0) * TONE_PALING;
    return mix(color * (shown / peak), vec3f(shown), lost / (lost + 1));
}

// The light that `tone_map` shows as this, or as nearly as light up to twice white can be.
fn before_tone_map(color: vec3f) -> vec3f {
    let shown = peak_of(color);
    if shown <= TONE_KNEE {
        return color;
    }
    let bent = min((shown - TONE_KNEE) / (1 - TONE_KNEE), 0.999);
    let paleness = min(min(color.r, min(color.g, color.b)) / shown, 0.5);
    let peak = min(TONE_KNEE + (1 - TONE_KNEE) * bent / (1 - bent), min(2, 1 + paleness / (1 - paleness) / TONE_PALING));
    let lost = max(peak - 1, 0) * TONE_PALING;
    return max(color / shown * (lost + 1) - lost, vec3f()) * peak;
}

fn to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

fn to_light(shown: vec3f) -> vec3f {
    return select(pow((shown + 0.055) / 1.055, vec3f(2.4)), shown / 12.92, shown <= vec3f(0.04045));
}

fn luminance(light: vec3f) -> f32 {
    return dot(light, vec3f(0.2126, 0.7152, 0.0722));
}
