// Streaks of cloud over the sky's gradient, and the glow of a low sun.

fn lattice(cell: vec2f) -> f32 {
    let bits = bitcast<vec2u>(vec2i(cell)) * vec2u(1597334673u, 3812015801u);
    return f32(((bits.x ^ bits.y) * 1597334673u) >> 16) / 65535;
}

fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let share = smoothstep(vec2f(0), vec2f(1), at - cell);
    let near = mix(lattice(cell), lattice(cell + vec2f(1, 0)), share.x);
    let far = mix(lattice(cell + vec2f(0, 1)), lattice(cell + vec2f(1, 1)), share.x);
    return mix(near, far, share.y);
}

fn sky_shader(in: SkyFragment) -> vec4f {
    let overhead = in.ray.xz / (abs(in.ray.y) + 0.15) * vec2f(0.8, 1.5);
    let density = 0.6 * noise(overhead) + 0.28 * noise(overhead * 2.3) + 0.12 * noise(overhead * 6.1);
    let cover = smoothstep(0.52, 0.68, density) * smoothstep(0.02, 0.2, in.ray.y);
    let to_sun = max(dot(in.ray, vec3f(-0.7112, 0.5446, 0.4444)), 0);
    let glow = 0.3 * pow(to_sun, 12) + 3 * smoothstep(0.9985, 0.999, to_sun);
    return vec4f(mix(in.color.rgb, vec3f(1, 0.76, 0.66), 0.75 * cover) + vec3f(1, 0.7, 0.35) * glow, 1);
}
