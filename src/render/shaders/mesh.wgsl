// The entry points of the mesh pass.

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) surface_color: vec4f,
    @location(6) record: vec2u, // The object, and whether shading is flat.
}

struct Copy {
    @location(7) x: vec4f,
    @location(8) y: vec4f,
    @location(9) z: vec4f,
    @location(10) index: u32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) @interpolate(flat) modulation: vec4f,
    @location(6) @interpolate(flat) overlay: vec4f,
}

fn deformed(in: Vertex, object: Object, copy: u32) -> Frame {
    var frame = Frame(in.position, in.normal, in.tangent);
    if MORPHED {
        frame = morphed(frame, object, in.index, copy);
    }
    if SKINNED {
        frame = mapped(frame, skin_matrix(object, in.index));
    }
    return frame;
}

fn placed(in: Vertex, object: Object, local: Frame) -> Fragment {
    let frame = mapped(local, object.transform);
    let normal = select(frame.normal, vec3f(0), in.record.y != 0 || all(in.normal == vec3f(0)));
    let clip = vec4f(frame.position, 1) * view.clip_from_world;
    let modulation = in.surface_color * object.color;
    return Fragment(clip, frame.position, normal, frame.tangent, in.uvs, in.color, modulation, object.overlay);
}

@vertex
fn place_single(in: Vertex) -> Fragment {
    let object = objects[in.record.x];
    return placed(in, object, deformed(in, object, 0));
}

@vertex
fn place_copy(in: Vertex, copy: Copy) -> Fragment {
    let object = objects[in.record.x];
    return placed(in, object, mapped(deformed(in, object, copy.index), mat3x4f(copy.x, copy.y, copy.z)));
}

fn shading_normal(in: Fragment, is_front: bool) -> vec3f {
    let side = select(-1.0, 1.0, is_front);
    // The face's own normal, which always points to the camera's side of it.
    let flat = unit(cross(unit(dpdy(in.position)), unit(dpdx(in.position)))) * side;
    var normal = select(unit(in.normal), flat, all(in.normal == vec3f(0)));
    if has_map(NORMAL) {
        normal = bumped(normal, in.tangent, in.position, in.uvs);
    }
    return normal * side;
}

@fragment
fn shade(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let base = material.base_color * in.color * read_map(BASE_COLOR, base_color_texture, base_color_sampler, in.uvs);
    var color = base.rgb * in.modulation.rgb;
    if LIT {
        let finish = read_map(METALLIC_ROUGHNESS, metallic_roughness_texture, metallic_roughness_sampler, in.uvs);
        let open = read_map(OCCLUSION, occlusion_texture, occlusion_sampler, in.uvs).r;
        color = lit(Patch(
            in.position,
            shading_normal(in, is_front),
            color,
            saturate(material.roughness * finish.g),
            saturate(material.metallic * finish.b),
            mix(1, open, material.occlusion_strength),
        ));
    }
    color += material.emissive * in.modulation.rgb * read_map(EMISSIVE, emissive_texture, emissive_sampler, in.uvs).rgb;
    color = mix(color, in.overlay.rgb, in.overlay.a);

    if CUTS && base.a < material.alpha_cutoff {
        discard;
    }
    let alpha = saturate(select(1.0, base.a, BLENDS) * in.modulation.a);
    // Kept well inside what a half float holds.
    return vec4f(clamp(color, vec3f(0), vec3f(1e4)) * alpha, alpha);
}
