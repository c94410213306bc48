// Toon, hand-drawn and pixel shading.

// From 0 to 1 in that many flat steps, whose edges are `softness` wide.
fn banded(share: f32, band_count: f32, softness: f32) -> f32 {
    let steps = max(round(band_count), 2) - 1;
    let scaled = saturate(share) * steps + 0.8;
    let edge = saturate(fract(scaled) / clamp(softness * steps, 1e-4, 0.7));
    return saturate((floor(scaled) - 1 + edge) / steps);
}

// The light that a white surface gives back in bands. In w, the share of the direct light that the patch catches.
fn banded_light(at: Patch, band_count: f32) -> vec4f {
    let softness = length(fwidth(at.normal)) + 0.01;
    var sum = diffuse_surroundings(vec3f(0, 1, 0)) * at.occlusion;
    var caught = vec2f(0, 1e-9);
    let cluster = cluster_of(at);
    for (var i = 0u; i < light_count(cluster); i++) {
        let arriving = arrival(at, cluster, i);
        let share = saturate(dot(at.normal, arriving.way)) * arriving.open;
        var tone = vec3f(banded(share, band_count, softness));
        if has_map(RAMP) {
            tone = textureSampleLevel(ramp_texture, ramp_sampler, vec2f(share, 0.5), 0).rgb;
        }
        sum += tone * arriving.light / PI;
        caught += vec2f(share, 1) * luminance(arriving.light);
    }
    return vec4f(sum, caught.x / caught.y);
}

fn toon_shaded(at: Patch, band_count: f32, rim_strength: f32, rim_width: f32) -> vec3f {
    let light = banded_light(at, band_count);
    let grazing = 1 - saturate(dot(at.normal, to_eye_from(at.position)));
    let rim = saturate((grazing - 1 + rim_width) / (fwidth(grazing) + 0.03)) * rim_strength;
    return at.emission + light.rgb * at.albedo + rim * mix(at.albedo, vec3f(1), 0.5) * luminance(light.rgb);
}

fn hand_drawn(at: Patch, uv: vec2f, band_count: f32, hatch_scale: f32, grain_strength: f32) -> vec3f {
    let light = banded_light(at, band_count);
    let ink = perro_crosshatch(uv, saturate(1 - light.w / 0.7), hatch_scale, 0.7854, 0.2);
    let grain = 1 + 3 * perro_paper_grain(uv, hatch_scale * 12, grain_strength);
    return at.emission + light.rgb * at.albedo * grain * (1 - 0.75 * ink);
}

// `cell` is the pixel's own place in whatever grid it is dithered on.
fn pixel_shaded(at: Patch, cell: vec2f, color_levels: f32, dither_strength: f32) -> vec3f {
    var matte = at;
    matte.roughness = 1;
    let shown = perro_bayer_dither(to_srgb(max(lit(matte), vec3f())), cell, dither_strength);
    return to_light(max(perro_posterize(shown, color_levels), vec3f()));
}
