// Metallic-roughness shading as glTF defines it: Lambert diffuse and GGX specular.

const PI = 3.14159265;

struct Patch {
    position: vec3f,
    normal: vec3f,
    albedo: vec3f,
    roughness: f32,
    metallic: f32,
    occlusion: f32,
}

fn fresnel(facing: vec3f, grazing: vec3f, cosine: f32) -> vec3f {
    let away = 1 - cosine;
    return mix(facing, grazing, away * away * away * away * away);
}

// The normal distribution times height-correlated visibility. `alpha2` is roughness to the fourth.
fn ggx(alpha2: f32, n_h: f32, n_l: f32, n_v: f32) -> f32 {
    let spread = n_h * n_h * (alpha2 - 1) + 1;
    let shadowing = n_l * sqrt(mix(n_v * n_v, 1, alpha2)) + n_v * sqrt(mix(n_l * n_l, 1, alpha2));
    return alpha2 / max(2 * PI * spread * spread * shadowing, 1e-12);
}

// The way to a light, and in w how much of it arrives.
fn incidence(light: Light, position: vec3f) -> vec4f {
    if light.inverse_range_squared == 0 {
        return vec4f(-light.direction, 1);
    }
    let offset = light.position - position;
    let squared = max(dot(offset, offset), 1e-4);
    let way = offset * inverseSqrt(squared);
    let reach = squared * light.inverse_range_squared;
    let window = saturate(1 - reach * reach);
    let cone = saturate(dot(light.direction, -way) * light.cone_scale + light.cone_offset);
    return vec4f(way, window * cone * cone / squared);
}

fn lit(at: Patch) -> vec3f {
    let to_eye = unit(view.eye.xyz - at.position * view.eye.w);
    let n_v = clamp(dot(at.normal, to_eye), 1e-4, 1);
    let diffuse = at.albedo * (1 - at.metallic);
    let facing = mix(vec3f(0.04), at.albedo, at.metallic);
    let alpha = max(at.roughness * at.roughness, 0.002);

    let sheen = fresnel(facing, max(facing, vec3f(1 - at.roughness)), n_v);
    var sum = view.ambient * at.occlusion * (diffuse * (1 - sheen) + sheen);
    for (var i = 0u; i < view.light_count; i++) {
        let light = lights[i];
        let arriving = incidence(light, at.position);
        let n_l = saturate(dot(at.normal, arriving.xyz));
        if n_l * arriving.w > 0 {
            let halfway = unit(arriving.xyz + to_eye);
            let reflected = fresnel(facing, vec3f(1), saturate(dot(to_eye, halfway)));
            let specular = ggx(alpha * alpha, saturate(dot(at.normal, halfway)), n_l, n_v);
            sum += mix(diffuse / PI, vec3f(specular), reflected) * light.color * (n_l * arriving.w);
        }
    }
    return sum;
}
