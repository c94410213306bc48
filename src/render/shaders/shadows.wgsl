// Reads the shadow maps.

// Where a patch is in a face: u, v and depth. It is first moved off its surface by as much as the filter reaches into
// it, so that nothing shadows itself.
fn place_in(face: ShadowFace, at: Patch, to_light: vec3f) -> vec3f {
    let texel = face.texel * (vec4f(at.position, 1) * face.clip_from_world).w;
    let cosine = dot(at.plain_normal, to_light);
    let lift = texel * (0.4 + 2.2 * sqrt(saturate(1 - cosine * cosine))) + face.normal_bias;
    let clip = vec4f(at.position + at.plain_normal * lift + to_light * (texel + face.depth_bias), 1) * face.clip_from_world;
    return clip.xyz / max(clip.w, 1e-9) * vec3f(0.5, -0.5, 1) + vec3f(0.5, 0.5, 0);
}

fn openness(maps: texture_depth_2d_array, layer: u32, place: vec3f) -> f32 {
    let texel = 1 / f32(textureDimensions(maps).x);
    var sum = 0.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            sum += textureSampleCompareLevel(maps, comparing, place.xy + vec2f(vec2i(x, y)) * texel, layer, place.z);
        }
    }
    return sum / 9;
}

// The finest cascade that holds the patch, fading into the next at its rim.
fn sun_openness(light: Light, at: Patch) -> f32 {
    var sum = 0.0;
    var left = 1.0;
    for (var i = 0u; i < light.face_count && left > 0; i++) {
        let face = shadow_faces[light.first_face + i];
        let place = place_in(face, at, -light.direction);
        let rim = max(abs(place.x - 0.5), abs(place.y - 0.5));
        let share = left * saturate((0.495 - rim) * 25) * f32(place.z > 0);
        if share > 0 {
            sum += share * openness(sun_maps, face.layer, place);
            left -= share;
        }
    }
    return sum + left;
}

// Six faces look along +x, -x, +y, -y, +z and -z.
fn lamp_openness(light: Light, at: Patch, to_light: vec3f) -> f32 {
    var index = 0u;
    if light.face_count == 6 {
        let size = abs(to_light);
        let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
        index = 2 * axis + u32(to_light[axis] > 0);
    }
    let face = shadow_faces[light.first_face + index];
    return openness(lamp_maps, face.layer, place_in(face, at, to_light));
}

// The share of a light that shadows let through.
fn unshadowed(light: Light, at: Patch, to_light: vec3f) -> f32 {
    if !SHADOWS || light.face_count == 0 || !at.is_shadowed {
        return 1;
    }
    if light.inverse_range_squared == 0 {
        return mix(1, sun_openness(light, at), light.shadow_strength);
    }
    return mix(1, lamp_openness(light, at, to_light), light.shadow_strength);
}
