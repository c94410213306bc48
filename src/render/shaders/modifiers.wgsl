// Vertex modifiers, in the world's space. Users' `shade_vertex` may call them too.

struct VertexOutput {
    clip_pos: vec4f,
    world_pos: vec3f,
    normal_ws: vec3f,
    uv: vec2f,
    paint_uv: vec2f,
    packed_color: u32,
    custom_range: vec2u,
}

var<private> mesh_origin: vec3f; // Of the mesh or copy, through which it is bent and twisted.

fn axis_vector(axis: u32) -> vec3f {
    return vec3f(vec3u(0, 1, 2) == vec3u(axis));
}

fn share_between(start: f32, end: f32, value: f32) -> f32 {
    return select(saturate((value - start) / (end - start)), step(start, value), start == end);
}

fn perro_vertex_axis_mask(position: vec3f, axis: f32, start: f32, end: f32) -> f32 {
    return share_between(start, end, dot(position, axis_vector(u32(axis + 0.5))));
}

fn moved_by(vertex: VertexOutput, offset: vec3f) -> VertexOutput {
    var out = vertex;
    out.world_pos += offset;
    out.clip_pos = vec4f(out.world_pos, 1) * view.clip_from_world;
    return out;
}

fn turned_about(v: vec3f, axis: vec3f, angle: f32) -> vec3f {
    let along = axis * dot(axis, v);
    return along + (v - along) * cos(angle) + cross(axis, v) * sin(angle);
}

fn perro_vertex_wind(vertex: VertexOutput, direction: vec3f, strength: f32, speed: f32, frequency: f32, mask: f32) -> VertexOutput {
    let gust = sin(perro_time() * speed + dot(vertex.world_pos.xz, vec2f(0.73, 0.41)) * frequency);
    return moved_by(vertex, unit(direction) * gust * strength * mask);
}

fn perro_vertex_wave(vertex: VertexOutput, axis: vec3f, direction: vec3f, amplitude: f32, speed: f32, frequency: f32, phase: f32, mask: f32) -> VertexOutput {
    let swell = sin(perro_time() * speed + dot(vertex.world_pos, unit(axis)) * frequency + phase);
    return moved_by(vertex, unit(direction) * swell * amplitude * mask);
}

fn perro_vertex_bend(vertex: VertexOutput, along_axis: vec3f, bend_axis: vec3f, angle: f32, start: f32, end: f32) -> VertexOutput {
    let along = unit(along_axis);
    let turn = angle * share_between(start, end, dot(vertex.world_pos, along));
    let arm = vertex.world_pos - mesh_origin - along * (start - dot(mesh_origin, along));
    var out = moved_by(vertex, turned_about(arm, unit(bend_axis), turn) - arm);
    out.normal_ws = turned_about(out.normal_ws, unit(bend_axis), turn);
    return out;
}

fn perro_vertex_twist(vertex: VertexOutput, axis: vec3f, angle: f32, start: f32, end: f32) -> VertexOutput {
    return perro_vertex_bend(vertex, axis, axis, angle, start, end);
}

fn perro_vertex_inflate(vertex: VertexOutput, amount: f32, mask: f32) -> VertexOutput {
    return moved_by(vertex, unit(vertex.normal_ws) * amount * mask);
}

// Vertices in one place move alike, so no crack opens.
fn perro_vertex_jitter(vertex: VertexOutput, amount: f32, scale: f32, rate: f32, seed: f32, mask: f32) -> VertexOutput {
    let beat = i32(floor(perro_time() * max(rate, 0))) * 7919 + i32(seed * 1009);
    let cell = vec3i(floor(vertex.world_pos * scale * 4 + 0.37));
    return moved_by(vertex, (scrambled(cell + vec3i(beat, 3 * beat, 5 * beat)) * 2 - 1) * amount * mask);
}

fn perro_vertex_pixel_snap(vertex: VertexOutput, virtual_height: f32, strength: f32) -> VertexOutput {
    var out = vertex;
    if view.is_for_shadows == 0 && out.clip_pos.w > 0 {
        let cells_a_unit = max(round(view.size * (virtual_height / view.size.y)), vec2f(1)) / 2;
        let place = out.clip_pos.xy / out.clip_pos.w;
        let snapped = (floor((place + 1) * cells_a_unit) + 0.5) / cells_a_unit - 1;
        out.clip_pos = vec4f(mix(place, snapped, saturate(strength)) * out.clip_pos.w, out.clip_pos.zw);
    }
    return out;
}

fn modified(vertex: VertexOutput, by: Modifier) -> VertexOutput {
    let axis = axis_vector(by.axes & 3);
    let along = axis_vector((by.axes >> 2) & 3);
    let ends = vec2f(by.start, by.end) + select(0, dot(mesh_origin, along), (by.axes & 16) != 0);
    let mask = select(share_between(ends.x, ends.y, dot(vertex.world_pos, along)), 1, all(along == vec3f()));
    switch by.kind {
        case 0u: { return perro_vertex_wind(vertex, by.direction, by.amount, by.speed, by.frequency, mask); }
        case 1u: { return perro_vertex_wave(vertex, axis, by.direction, by.amount, by.speed, by.frequency, by.phase, mask); }
        case 2u, 3u: { return perro_vertex_bend(vertex, along, axis, by.amount, ends.x, ends.y); }
        case 4u: { return perro_vertex_inflate(vertex, by.amount, mask); }
        case 5u: { return perro_vertex_jitter(vertex, by.amount, by.frequency, by.speed, by.phase, mask); }
        default: { return perro_vertex_pixel_snap(vertex, by.frequency, by.amount); }
    }
}
