// A ring that spreads on water. `ring` is its first radius, its strength and its age.

const RING_LIFE = 5.0;

fn ring_front(ring: vec3f) -> f32 {
    return ring.x + (0.7 + 0.9 * sqrt(ring.x)) * ring.z;
}

fn ring_width(ring: vec3f) -> f32 {
    return 0.2 + 0.35 * ring.x + 0.2 * ring.z;
}

// Its height, its slope outward and its foam, that many metres from its centre.
fn ring_at(ring: vec3f, away: f32) -> vec3f {
    let front = ring_front(ring);
    let width = ring_width(ring);
    let across = (away - front) / width;
    let left = ring.y * saturate(RING_LIFE - ring.z) * saturate(ring.z * 8 + 0.2);
    let size = left * max(exp(-across * across) - 0.018, 0) * sqrt(ring.x / front);
    let foam = left * exp(-1.1 * ring.z) * (1 - smoothstep(0.5 * front, front + width, away));
    return vec3f(size * cos(3.5 * across) * width * 0.25, -size * sin(3.5 * across) * 0.9, foam);
}
