// The time and the picture's size, for users' shaders. The module has `current_clock()` and `perro_resolution()`.

struct Clockwork {
    seconds: f32,
    frame_length: f32,
    frame: f32,
    unused: f32,
}

fn perro_time() -> f32 {
    return current_clock().seconds;
}

fn perro_time_phase() -> f32 {
    return fract(current_clock().seconds / 60);
}

fn perro_delta_time() -> f32 {
    return current_clock().frame_length;
}

fn perro_frame_index() -> f32 {
    return current_clock().frame;
}

fn perro_inv_resolution() -> vec2f {
    return 1 / perro_resolution();
}
