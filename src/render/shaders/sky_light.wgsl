// The light that comes from all around: ambient lights and the sky.

fn panorama_uv(direction: vec3f) -> vec2f {
    return panorama_place(direction) + vec2f(view.sky_rotation / (2 * PI), 0);
}

// What a white, matte surface that faces that way gives back.
fn diffuse_surroundings(normal: vec3f) -> vec3f {
    if !SKY {
        return view.ambient;
    }
    return view.ambient + textureSampleLevel(irradiance, around, panorama_uv(normal), 0).rgb * view.sky_intensity;
}

fn reflected_surroundings(direction: vec3f, roughness: f32) -> vec3f {
    if !SKY {
        return view.ambient;
    }
    let level = roughness * f32(textureNumLevels(reflections) - 1);
    return view.ambient + textureSampleLevel(reflections, around, panorama_uv(direction), level).rgb * view.sky_intensity;
}

// Fog has the colour of the sky behind it, a little blurred.
fn fogged(light: vec3f, position: vec3f) -> vec3f {
    if view.fog.x == 0 {
        return light;
    }
    return mix(light, textureSampleLevel(reflections, around, panorama_uv(-to_eye_from(position)), 1).rgb, fog_at(position));
}

// How open a pixel is to its surroundings, by the ambient occlusion pass.
fn exposure_at(pixel: vec2f) -> f32 {
    if !OCCLUDED {
        return 1;
    }
    return textureSampleLevel(occlusion_map, clamped, pixel / view.size, 0).x;
}
