// Every direction in one picture, by longitude and latitude, with -z in the middle.

fn panorama_direction(uv: vec2f) -> vec3f {
    let angles = (uv - vec2f(0.5, 0)) * vec2f(6.2831853, 3.1415927);
    return vec3f(sin(angles.x) * sin(angles.y), cos(angles.y), -cos(angles.x) * sin(angles.y));
}

fn panorama_place(direction: vec3f) -> vec2f {
    return vec2f(0.5 + atan2(direction.x, 1e-9 - direction.z) / 6.2831853, acos(clamp(direction.y, -1, 1)) / 3.1415927);
}
