// A sky's gradients, and what a user's `sky_shader` is given. Colours are linear.

struct Sky {
    above: array<vec4f, 3>, // From the horizon.
    below: array<vec4f, 3>,
    time_of_day: f32,
    day_weight: f32,
    evening_weight: f32,
    is_around: u32, // The picture is a panorama, and not the view's.
    has_previous: u32,
    is_broken: u32,
    params: array<vec4f, 16>,
}

struct SkyFragment {
    ray: vec3f,
    uv: vec2f,
    time_of_day: f32,
    time_seconds: f32,
    day_weight: f32,
    evening_weight: f32,
    night_weight: f32,
    horizon_weight: f32,
    color: vec4f,
}

@group(0) @binding(1) var<uniform> sky: Sky;
@group(0) @binding(2) var previous_stage: texture_2d<f32>;

fn custom_param(in: SkyFragment, index: u32) -> vec4f {
    return select(vec4f(), sky.params[index & 15], index < 16);
}

fn custom_f_param(in: SkyFragment, index: u32) -> vec4f {
    return custom_param(in, index);
}

fn along_gradient(stops: array<vec4f, 3>, share: f32) -> vec3f {
    return mix(mix(stops[0].rgb, stops[1].rgb, saturate(2 * share)), stops[2].rgb, saturate(2 * share - 1));
}

// Parallel rays would all see one colour, so an orthographic view gets the sky of the usual lens.
fn ray_of(in: Screen) -> vec3f {
    if sky.is_around != 0 {
        return panorama_direction(in.uv);
    }
    let place = place_of(in.pixel.xy);
    let spread = view.ray_origin * vec3f(place.xy, 0) * (0.577 / max(length(view.ray_origin[1]), 1e-9));
    return unit(view.ray_direction * place + spread);
}

@fragment
fn osier_sky(in: Screen) -> @location(0) vec4f {
    let ray = ray_of(in);
    let ground = smoothstep(0, 0.18, -ray.y);
    var color = mix(along_gradient(sky.above, pow(max(ray.y, 1e-9), 0.45)), along_gradient(sky.below, -ray.y / 0.65), ground);
    if sky.has_previous != 0 {
        color = textureLoad(previous_stage, vec2u(in.pixel.xy), 0).rgb;
    }
    color = sky_shader(SkyFragment(ray, in.uv, sky.time_of_day, perro_time(), sky.day_weight, sky.evening_weight,
                                   1 - sky.day_weight, ground, vec4f(color, 1))).rgb;
    // One NaN would flood all the light that the sky sheds.
    color = select(color, vec3f(), (bitcast<vec3u>(color) & vec3u(0x7FFFFFFFu)) > vec3u(0x7F800000u));
    return vec4f(select(clamp(color, vec3f(), vec3f(1e4)), vec3f(0.8, 0, 0.8), sky.is_broken != 0), 1);
}
