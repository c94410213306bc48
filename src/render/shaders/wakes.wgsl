// Sums the rings on a body of water in a map: the slope along x and z, and the foam.

@group(0) @binding(0) var<uniform> region: vec4f; // Its corner and its side.

struct Ring {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat) ring: vec3f,
}

@vertex
fn place_ring(@builtin(vertex_index) corner: u32, @location(0) place: vec2f, @location(1) ring: vec3f) -> Ring {
    let offset = (vec2f(vec2u(corner & 1, corner >> 1)) * 2 - 1) * (ring_front(ring) + 2 * ring_width(ring));
    let uv = (place + offset - region.xy) / region.z;
    return Ring(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), offset, ring);
}

@fragment
fn add_ring(in: Ring) -> @location(0) vec4f {
    let away = max(length(in.offset), 1e-4);
    let here = ring_at(in.ring, away);
    return vec4f(in.offset / away * here.y, here.z, 0);
}
