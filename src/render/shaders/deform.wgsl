// Morphing and skinning. An affine map is a mat3x4f of its rows, applied with the point on the left.

struct SurfaceCounts {
    vertices: u32,
    influence_sets: u32,
    morphs: u32,
}

@group(1) @binding(0) var<storage> objects: array<Object>;
@group(1) @binding(1) var<storage> heap: array<vec4f>; // Joint matrices, morph weights, parameters and blends.
@group(3) @binding(0) var<uniform> counts: SurfaceCounts;
@group(3) @binding(1) var<storage> influences: array<vec4u>; // Four joints, then their weights.
@group(3) @binding(2) var<storage> morphs: array<f32>;       // Position, normal and tangent.

struct Frame {
    position: vec3f,
    normal: vec3f,
    tangent: vec4f,
}

fn morph_delta(at: u32) -> vec3f {
    return vec3f(morphs[at], morphs[at + 1], morphs[at + 2]);
}

fn morphed(rest: Frame, object: Object, vertex: u32, copy: u32) -> Frame {
    var frame = rest;
    let first = object.first_weight + copy * object.weights_per_copy;
    for (var i = 0u; i < min(object.weight_count, counts.morphs); i++) {
        let weight = heap[(first + i) / 4][(first + i) % 4];
        if weight == 0 {
            continue;
        }
        let at = (i * counts.vertices + vertex) * 9;
        frame.position += weight * morph_delta(at);
        frame.normal += weight * morph_delta(at + 3);
        frame.tangent += vec4f(weight * morph_delta(at + 6), 0);
    }
    return frame;
}

fn skin_matrix(object: Object, vertex: u32) -> mat3x4f {
    var sum = mat3x4f();
    for (var i = 0u; i < counts.influence_sets; i++) {
        let at = (vertex * counts.influence_sets + i) * 2;
        let rows = object.first_joint + 3 * min(influences[at], vec4u(object.joint_count - 1));
        let weights = bitcast<vec4f>(influences[at + 1]);
        for (var j = 0; j < 4; j++) {
            if weights[j] != 0 {
                sum += weights[j] * mat3x4f(heap[rows[j]], heap[rows[j] + 1], heap[rows[j] + 2]);
            }
        }
    }
    return sum;
}

// Normals take the cofactors, which stay right under uneven scale and finite under zero scale.
fn mapped(frame: Frame, map: mat3x4f) -> Frame {
    let cofactors = mat3x3f(cross(map[1].xyz, map[2].xyz), cross(map[2].xyz, map[0].xyz), cross(map[0].xyz, map[1].xyz));
    let handedness = select(1.0, -1.0, dot(map[0].xyz, cofactors[0]) < 0);
    return Frame(
        vec4f(frame.position, 1) * map,
        unit(frame.normal * cofactors) * handedness,
        vec4f(unit(vec4f(frame.tangent.xyz, 0) * map), frame.tangent.w * handedness),
    );
}
