fn shade_material(in: FragmentInput) -> vec4f {
    let wave = in.world_pos.y * 5 + sin(in.world_pos.x * 7 + perro_time()) * 0.4;
    return mix(in.color, custom_param(in, 0u), smoothstep(-0.1, 0.1, sin(wave * 6.283)));
}
