// Metallic-roughness shading as glTF defines it: Lambert diffuse and GGX specular.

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

struct Arrival {
    way: vec3f,   // To the light.
    light: vec3f, // Before shadows.
    open: f32,    // The share that they let through.
}

fn light_count(cluster: vec3u) -> u32 {
    return view.ray_count + cluster.y - cluster.x;
}

// Of the lights of a patch's cluster, by number.
fn arrival(at: Patch, cluster: vec3u, number: u32) -> Arrival {
    var index = number;
    if number >= view.ray_count {
        index = cells[cluster.x + number - view.ray_count];
    }
    let light = lights[index];
    let arriving = incidence(light, at.position);
    if arriving.w * dot(at.normal, arriving.xyz) <= 0 {
        return Arrival(arriving.xyz, light.color * arriving.w, 0);
    }
    return Arrival(arriving.xyz, light.color * arriving.w, unshadowed(light, at, arriving.xyz));
}

fn lit(at: Patch) -> vec3f {
    let to_eye = to_eye_from(at.position);
    let n_v = clamp(dot(at.normal, to_eye), 1e-4, 1);
    let diffuse = at.albedo * (1 - at.metallic);
    let facing = mix(vec3f(0.04), at.albedo, at.metallic);
    let alpha = max(at.roughness * at.roughness, 0.002);

    let sheen = fresnel(facing, max(facing, vec3f(1 - at.roughness)), n_v);
    // A rough surface reflects most from nearer its normal.
    let mirrored = unit(mix(reflect(-to_eye, at.normal), at.normal, alpha * alpha));
    let surroundings = diffuse * (1 - sheen) * diffuse_surroundings(at.normal) + sheen * reflected_surroundings(mirrored, at.roughness);
    var sum = at.emission + surroundings * at.occlusion;
    let cluster = cluster_of(at);
    for (var i = 0u; i < light_count(cluster); i++) {
        let arriving = arrival(at, cluster, i);
        if arriving.open > 0 {
            let n_l = saturate(dot(at.normal, arriving.way));
            let halfway = unit(arriving.way + to_eye);
            let reflected = fresnel(facing, vec3f(1), saturate(dot(to_eye, halfway)));
            let specular = ggx(alpha * alpha, saturate(dot(at.normal, halfway)), n_l, n_v);
            sum += mix(diffuse / PI, vec3f(specular), reflected) * arriving.light * (n_l * arriving.open);
        }
    }
    return sum;
}
