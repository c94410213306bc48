// Water in 3D: its surface from either side, and its body from within.

struct Layout {
    focus: vec2f,
    first: vec2f,
    spacing: vec2f,
    reach: f32,
    wake_side: f32,
    wake_corner: vec2f,
}

@group(1) @binding(0) var<uniform> water: Water;
@group(1) @binding(1) var<uniform> laid: Layout;
@group(1) @binding(2) var behind: texture_2d<f32>;
@group(1) @binding(3) var behind_depth: texture_2d<f32>;
@group(1) @binding(4) var wakes: texture_2d<f32>;
@group(1) @binding(5) var sunken: texture_2d<f32>; // What is translucent, and under the surface.

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) cell: vec2f,
}

// Each instance is a row of cells.
@vertex
fn place_surface(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> Surface {
    let cell = vec2f(vec2u(index >> 1, row + (index & 1)));
    let spread = laid.first + laid.spacing * cell;
    let own = laid.focus + laid.reach * sinh(spread);
    let sides = laid.reach * cosh(spread) * laid.spacing;
    let axis = water.sheets[0].axis;
    let place = water.sheets[0].centre + axis * own.x + vec2f(-axis.y, axis.x) * own.y;
    let position = vec3f(place.x, swell_at(place, max(sides.x, sides.y)).height, place.y);
    return Surface(vec4f(position, 1) * view.clip_from_world, position, cell);
}

fn wakes_at(place: vec2f) -> vec3f {
    if laid.wake_side == 0 {
        return vec3f();
    }
    let uv = (place - laid.wake_corner) / laid.wake_side;
    let rim = max(abs(uv.x - 0.5), abs(uv.y - 0.5));
    return textureSampleLevel(wakes, clamped, uv, 0).xyz * saturate((0.5 - rim) * 25);
}

// The slope of the waves that are too small for the mesh.
fn ripples_at(place: vec2f, grain: f32) -> vec2f {
    var sum = vec2f();
    var turn = vec2f(0.94, 0.34);
    var frequency = 0.45 * water.ripple_scale;
    for (var octave = 0; octave < 4; octave++) {
        let shown = 1 - smoothstep(0.12, 0.5, grain * frequency);
        let frame = mat2x2f(turn, vec2f(-turn.y, turn.x)) * mat2x2f(1, 0, 0, 0.6);
        if shown > 0 {
            sum += frame * bumps(place * frame * frequency + vec2f(water.seconds * sqrt(frequency) * 0.9, 17)).yz * shown;
        }
        turn = vec2f(turn.x * -0.74 - turn.y * 0.67, turn.x * 0.67 - turn.y * 0.74);
        frequency *= 2.3;
    }
    return sum * 0.028 * water.normal_strength;
}

struct Shine {
    diffuse: vec3f, // What a white, matte surface would give back.
    glints: vec3f,
    through: vec3f, // From behind a wave.
}

fn shine_at(pixel: vec2f, position: vec3f, normal: vec3f, roughness: f32) -> Shine {
    let up = vec3f(0, 1, 0);
    let at = Patch(pixel, position, up, up, vec3f(), vec3f(), 0, 0, 1, true);
    let to_eye = to_eye_from(position);
    let alpha = max(roughness * roughness, 0.004);
    var shine = Shine(diffuse_surroundings(normal), vec3f(), vec3f());
    let cluster = cluster_of(at);
    for (var i = 0u; i < light_count(cluster); i++) {
        let arriving = arrival(at, cluster, i);
        let light = arriving.light * arriving.open;
        let n_l = saturate(dot(normal, arriving.way));
        let halfway = unit(arriving.way + to_eye);
        let mirrored = fresnel(vec3f(0.02), vec3f(1), saturate(dot(to_eye, halfway)));
        shine.diffuse += light * n_l / PI;
        shine.glints += light * n_l * mirrored * min(ggx(alpha * alpha, saturate(dot(normal, halfway)), n_l, max(dot(normal, to_eye), 0.05)), 400);
        shine.through += light * (0.15 + pow(saturate(dot(to_eye.xz, -arriving.way.xz)), 3)) / PI;
    }
    return shine;
}

// What is seen through `path` metres of it, premultiplied.
fn veiled(seen: vec4f, swell: Swell, path: f32, light: vec3f) -> vec4f {
    let deepness = 1 - exp(-1.6 * path / max(water.shallow_depth, 1e-3));
    let own = mix(swell.shallow_color, swell.deep_color, deepness);
    let color = mix(own.rgb * light, diffuse_surroundings(vec3f(0, 1, 0)) * 0.6, water.sky_bias);
    let cover = own.a * (1 - water.transparency) * (1 - pow(1 - deepness, 2));
    // What is left has lost the colours that the water lacks.
    let dye = mix(vec3f(1), swell.shallow_color.rgb / max(peak_of(swell.shallow_color.rgb), 1e-3), saturate(deepness * 2) * 0.8);
    return vec4f(color * water.color.rgb, 1) * cover + vec4f(seen.rgb * dye, seen.a) * (1 - cover);
}

// The opaque thing at a pixel, as it is lit under water.
fn bed_at(pixel: vec2f, level: f32) -> vec4f {
    let seen = textureSampleLevel(behind, clamped, pixel / view.size, 0);
    let position = surface_at(behind_depth, vec2i(pixel));
    let under = level - position.y;
    if water.caustic_strength == 0 || under <= 0 || depth_of(position) > 150 {
        return seen;
    }
    let net = caustics((position.xz + position.y * 0.3 - water.drift) * 0.9) - 0.2;
    return vec4f(seen.rgb * (1 + 3 * water.caustic_strength * net * saturate(under * 3) * exp(-under * 0.15)), seen.a);
}

fn finished(color: vec4f, pixel: vec2f, share: f32) -> vec4f {
    let shown = mix(textureLoad(behind, vec2i(pixel), 0), color, share * water.color.a);
    return clamp(shown, vec4f(), vec4f(1e4, 1e4, 1e4, 1));
}

@fragment
fn shade_surface(in: Surface) -> @location(0) vec4f {
    let place = in.position.xz;
    let grain = sqrt(length(dpdx(place)) * length(dpdy(place))) * 1.5;
    let lines = abs(fract(in.cell + 0.5) - 0.5) / fwidth(in.cell);
    let is_above = view.murk.y >= 0 && dot(cross(dpdy(in.position), dpdx(in.position)), vec3f(0, 1, 0)) >= 0;
    if (water.sheets[0].is_round != 0 && within(0, place) < 0) || is_yielded(place, in.position.y) {
        discard;
    }
    let swell = swell_at(place, grain);
    let carried = place - water.drift;
    let to_eye = to_eye_from(in.position);
    let depth = depth_of(in.position);

    // The shore is wherever something opaque is near the surface.
    let pixel = vec2i(in.pixel.xy);
    let offset = in.position - surface_at(behind_depth, pixel);
    var gap = 1e3;
    var seaward = vec2f();
    if length(offset) < 6 * water.coast_foam_width {
        let ground = normal_at(behind_depth, pixel);
        gap = max(abs(dot(offset, ground)), length(offset) / 6);
        seaward = ground.xz;
    }
    let nearness = coast_nearness(gap);
    let wake = wakes_at(place);
    let backwash = seaward * sin(gap * 7 - water.seconds * 3) * 0.25 * water.coast_wave_reflection * nearness;
    let slope = (swell.slope + ripples_at(carried, grain)) * (1 - water.coast_wave_damping * nearness) + wake.xy + backwash;
    let normal = unit(vec3f(-slope.x, 1, -slope.y));
    // Ripples that are smaller than a pixel roughen it.
    let roughness = saturate(water.roughness + 0.16 * smoothstep(0.02, 0.6, grain) * min(water.normal_strength, 1));
    let shine = shine_at(in.pixel.xy, in.position, normal, roughness);

    let shift = vec2f(dot(normal.xz, unit(view.ray_direction[0] + view.ray_origin[0]).xz), length(slope) - dot(slope, to_eye.xz));
    var bent = in.pixel.xy + shift * water.refraction_strength * 2 * min(length(offset), 2) / pixel_size_at(depth);
    if depth_of(surface_at(behind_depth, vec2i(bent))) < depth {
        bent = in.pixel.xy;
    }
    let facing = saturate(abs(dot(normal, to_eye)));
    if !is_above {
        // From below, the sky shows only through a window overhead.
        let dark = veiled(vec4f(), swell, 1e3, shine.diffuse);
        let seen = mix(dark, textureSampleLevel(behind, clamped, bent / view.size, 0), smoothstep(0.35, 0.7, facing));
        return finished(veiled(seen, swell, distance(view.eye.xyz, in.position) / 8, shine.diffuse), in.pixel.xy, 1);
    }
    let deepest = (in.position.y - water.sheets[0].bed) / max(to_eye.y, 0.05);
    let path = min(distance(surface_at(behind_depth, vec2i(bent)), in.position), deepest);
    // Light bends down as it enters, so a flat look goes through less than it seems to.
    var color = veiled(bed_at(bent, in.position.y), swell, path * mix(0.35, 1, saturate(to_eye.y)), shine.diffuse);
    let afloat = textureSampleLevel(sunken, clamped, bent / view.size, 0);
    color = afloat * 0.7 + color * (1 - afloat.a * 0.7);
    color += vec4f(swell.shallow_color.rgb * shine.through * water.scattering_strength * saturate(swell.crest + 0.35) * color.a, 0);

    let mirrored = reflect(-to_eye, normal);
    let sky = reflected_surroundings(unit(vec3f(mirrored.x, abs(mirrored.y) + 0.02, mirrored.z)), roughness);
    let mirroring = saturate(mix(0.03, 1, pow(1 - facing, max(water.fresnel_power, 1e-3))) * water.reflectivity * 1.4);
    color = mix(color, vec4f(sky, 1), mirroring) + vec4f(shine.glints * water.reflectivity * 1.6, 0);

    let froth = frothed(water.foam_strength * (crest_foam(swell.crest) + 0.7 * wake.z), carried, grain);
    color = mix(color, vec4f(water.foam_color.rgb * shine.diffuse, 1), froth * water.foam_color.a);
    if nearness > 0 {
        let surf = frothed(coast_foam(gap, place), carried, grain);
        color = mix(color, vec4f(water.coast_foam_color.rgb * shine.diffuse, 1), surf * water.coast_foam_color.a);
    }
    let horizon = reflected_surroundings(unit(vec3f(-to_eye.x, 0.05, -to_eye.z)), 0.2);
    color = mix(color, vec4f(horizon, 1), 1 - exp(-max(depth, 0) * water.distance_fog_strength / 400));
    color = vec4f(fogged(color.rgb, in.position), color.a);
    if water.debug != 0 && min(lines.x, lines.y) < 0.6 {
        return vec4f(1, 0.8, 0, 1);
    }
    return finished(color, in.pixel.xy, smoothstep(0, 1, gap / max(water.coast_cutoff_softness * 0.15, 1e-4)));
}

@fragment
fn shade_within(in: Screen) -> @location(0) vec4f {
    let eye = view.eye.xyz;
    let swell = swell_at(eye.xz, 0);
    if eye.y > swell.height || within(0, eye.xz) < 0 {
        discard;
    }
    let path = distance(surface_at(behind_depth, vec2i(in.pixel.xy)), eye);
    let light = shine_at(in.pixel.xy, eye, vec3f(0, 1, 0), 1).diffuse;
    return finished(veiled(bed_at(in.pixel.xy, swell.height), swell, path / 8, light), in.pixel.xy, 1);
}
