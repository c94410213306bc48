// The entry points of the mesh pass. The module has `hooked` and `customized`.

const IS_FLAT = 1u; // In a record's flags.
const IS_SHADOWED = 2u;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) surface_color: vec4f,
    @location(6) record: vec4u, // The object, flags, and the start and count of its parameters.
}

struct Copy {
    @location(7) x: vec4f,
    @location(8) y: vec4f,
    @location(9) z: vec4f,
    @location(10) index: u32,
}

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) @interpolate(flat) modulation: vec4f,
    @location(6) @interpolate(flat) overlay: vec4f,
    @location(7) @interpolate(flat) record: vec4u,
    @location(8) @interpolate(flat) copy: u32,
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

fn placed(in: Vertex, object: Object, local: Frame, origin: vec3f, copy: u32) -> Fragment {
    let frame = mapped(local, object.transform);
    let position = frame.position + frame.normal * select(0, material.outline_width, OUTLINE);
    let clip = vec4f(position, 1) * view.clip_from_world;
    var out = VertexOutput(clip, position, frame.normal, in.uvs.xy, in.uvs.zw, 0, in.record.zw);
    if MOVES_VERTICES {
        mesh_origin = vec4f(origin, 1) * object.transform;
        out.packed_color = pack4x8unorm(material.base_color * in.color);
        for (var i = 0u; i < material.modifier_count; i++) {
            out = modified(out, material.modifiers[i]);
        }
        out = hooked(out);
    }
    let normal = select(out.normal_ws, vec3f(0), (in.record.y & IS_FLAT) != 0 || all(in.normal == vec3f(0)));
    return Fragment(out.clip_pos, out.world_pos, normal, frame.tangent, vec4f(out.uv, out.paint_uv), in.color,
                    in.surface_color * object.color, object.overlay, in.record, copy);
}

@vertex
fn osier_place_single(in: Vertex) -> Fragment {
    let object = objects[in.record.x];
    return placed(in, object, deformed(in, object, 0), vec3f(), 0);
}

@vertex
fn osier_place_copy(in: Vertex, copy: Copy) -> Fragment {
    let object = objects[in.record.x];
    let local = mapped(deformed(in, object, copy.index), mat3x4f(copy.x, copy.y, copy.z));
    return placed(in, object, local, vec3f(copy.x.w, copy.y.w, copy.z.w), copy.index);
}

fn base_color_of(in: Fragment) -> vec4f {
    return material.base_color * in.color * read_map(BASE_COLOR, base_color_texture, base_color_sampler, in.uvs);
}

// The normal of what a blending mesh stands in, and in w how much the mesh gives way to that here.
fn ground_under(in: Fragment, normal: vec3f) -> vec4f {
    let pixel = vec2i(in.clip.xy);
    let other = textureLoad(ground_ids, pixel, 0).x;
    let blend = blend_of(in.record.x);
    if other == 0 || !melts_into(blend, blend_of(other - 1)) {
        return vec4f();
    }
    let ground = normal_at(ground_depth, pixel);
    let offset = in.position - surface_at(ground_depth, pixel);
    // The second term keeps a wall that is far behind, and seen edge on, from counting as near.
    let gap = max(abs(dot(offset, ground)), length(offset) / 6);
    let nearness = 1 - smoothstep(0, blend_width(blend, in.position), gap);
    return vec4f(ground, nearness * blend_strength(blend, normal, ground));
}

// `shown` is lowered where it fades into the ground.
fn patch_of(in: Fragment, is_front: bool, albedo: vec3f, shown: ptr<function, f32>) -> Patch {
    let side = select(-1.0, 1.0, is_front);
    // The face's own normal, which always points to the camera's side of it.
    let flat = unit(cross(unit(dpdy(in.position)), unit(dpdx(in.position)))) * side;
    let plain = select(unit(in.normal), flat, all(in.normal == vec3f(0)));
    var normal = plain * side;
    if has_map(NORMAL) {
        normal = bumped(plain, in.tangent, in.position, in.uvs) * side;
    }
    if GROUNDED {
        let ground = ground_under(in, normal);
        let flags = blend_of(in.record.x).flags;
        normal = unit(mix(normal, ground.xyz, select(0, ground.w, (flags & BLEND_NORMALS) != 0)));
        *shown = 1 - select(ground.w, 0, (flags & BLEND_ON_SCREEN) != 0);
    }
    let finish = read_map(METALLIC_ROUGHNESS, metallic_roughness_texture, metallic_roughness_sampler, in.uvs);
    let open = mix(1, read_map(OCCLUSION, occlusion_texture, occlusion_sampler, in.uvs).r, material.occlusion_strength);
    return Patch(in.clip.xy, in.position, normal, plain * side, albedo,
                 material.emissive * in.modulation.rgb * read_map(EMISSIVE, emissive_texture, emissive_sampler, in.uvs).rgb,
                 saturate(material.roughness * finish.g), saturate(material.metallic * finish.b),
                 open * exposure_at(in.clip.xy), (in.record.y & IS_SHADOWED) != 0);
}

// With straight alpha, which is 1 if the material is not blended.
fn color_of(in: Fragment, is_front: bool) -> vec4f {
    var color = base_color_of(in);
    var shown = 1.0;
    let at = patch_of(in, is_front, color.rgb * in.modulation.rgb, &shown);
    var light = at.albedo + at.emission;
    if OUTLINE {
        light = at.albedo * 0.02;
    } else if SHADING == STANDARD {
        light = lit(decorated(at));
    } else if SHADING == TOON {
        light = toon_shaded(decorated(at), material.band_count, material.rim_strength, 0.3);
    } else if SHADING == HAND_DRAWN {
        light = hand_drawn(decorated(at), in.uvs.xy, material.band_count, material.hatch_scale, material.grain_strength);
    } else if SHADING == PIXEL {
        light = pixel_shaded(decorated(at), fract(in.uvs.xy) * material.pixel_count, material.color_levels, material.dither_strength);
    } else if SHADING == CUSTOM {
        color = customized(in, at, color);
        light = color.rgb;
    }
    if CUTS && color.a < material.alpha_cutoff {
        discard;
    }
    return vec4f(light, saturate(select(1.0, color.a, BLENDS) * in.modulation.a * shown));
}

@fragment
fn osier_shade(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var color = color_of(in, is_front);
    if view.murk.y != 0 {
        color.a *= clearness_at(in.position);
    }
    // Kept well inside what a half float holds.
    return vec4f(clamp(fogged(mix(color.rgb, in.overlay.rgb, in.overlay.a), in.position), vec3f(0), vec3f(1e4)) * color.a, color.a);
}

// For depth alone. What is blended casts a shadow where it is mostly there.
@fragment
fn osier_cut(in: Fragment, @builtin(front_facing) is_front: bool) {
    if color_of(in, is_front).a < 0.5 {
        discard;
    }
}

@fragment
fn osier_identify(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec2u {
    if color_of(in, is_front).a < 0.5 {
        discard;
    }
    return vec2u(in.record.x + 1, in.copy);
}
