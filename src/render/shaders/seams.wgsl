// Near where two meshes meet, each is mixed with the mirror image of the other, half and half at the seam itself.

@group(0) @binding(1) var<uniform> widest: f32;
@group(0) @binding(2) var<storage> objects: array<Object>;
@group(0) @binding(3) var<storage> heap: array<vec4f>;
@group(0) @binding(4) var owners: texture_2d<u32>; // The object from 1, and its copy.
@group(0) @binding(5) var depths: texture_2d<f32>;
@group(0) @binding(6) var behind: texture_2d<f32>;

fn within(place: vec2f) -> vec2i {
    return clamp(vec2i(place), vec2i(), vec2i(view.size) - 1);
}

fn owner_at(place: vec2f) -> vec2u {
    return textureLoad(owners, within(place), 0).xy;
}

// Of whichever of the two blends into the other on the screen. It has no flags if neither does.
fn blend_between(one: vec2u, other: vec2u) -> Blend {
    if other.x == 0 || all(one == other) {
        return Blend();
    }
    let first = blend_of(max(one.x, other.x) - 1);
    let second = blend_of(min(one.x, other.x) - 1);
    if one.x == other.x && (first.flags & BLEND_COPIES) == 0 {
        return Blend();
    }
    if melts_into(first, second) && (first.flags & BLEND_ON_SCREEN) != 0 {
        return first;
    }
    if melts_into(second, first) && (second.flags & BLEND_ON_SCREEN) != 0 {
        return second;
    }
    return Blend();
}

@fragment
fn blend_seams(in: Screen) -> @location(0) vec4f {
    const WAYS = 16;
    let centre = in.pixel.xy;
    let own = owner_at(centre);
    if own.x == 0 {
        discard;
    }
    let here = surface_at(depths, within(centre));
    let pixel_size = pixel_size_at(depth_of(here));
    let reach = min(widest / 2 / pixel_size, view.size.y / 12);
    var sum = vec4f();
    var most = 0.0;
    var inward = vec2f();
    for (var i = 0; i < WAYS; i++) {
        let way = vec2f(cos(f32(i) * 2 * PI / WAYS), sin(f32(i) * 2 * PI / WAYS));
        var ends = vec2f(0, select(reach / 3, reach, all(owner_at(centre + way * reach / 3) == own)));
        if all(owner_at(centre + way * ends.y) == own) {
            continue;
        }
        while ends.y - ends.x > 0.75 {
            let middle = (ends.x + ends.y) / 2;
            ends = select(vec2f(ends.x, middle), vec2f(middle, ends.y), all(owner_at(centre + way * middle) == own));
        }
        let other = owner_at(centre + way * ends.y);
        let blend = blend_between(own, other);
        let seam = surface_at(depths, within(centre + way * ends.y));
        // Where one only stands in front of the other, there is a gap.
        let gap = distance(seam, surface_at(depths, within(centre + way * ends.x)));
        let mirrored = centre + way * max(ends.x + ends.y + 1, ends.y + 2);
        if blend.flags == 0 || gap > 6 * pixel_size + blend.min_distance || any(owner_at(mirrored) != other) {
            continue;
        }
        let away = max(distance(here, seam) / (blend_width(blend, here) / 2), ends.x / reach);
        let strength = blend_strength(blend, normal_at(depths, within(centre)), normal_at(depths, within(mirrored)));
        let share = (1 - smoothstep(0, 1, away)) * strength;
        sum += vec4f(textureLoad(behind, within(mirrored), 0).rgb, 1) * share * share;
        most = max(most, share);
        inward -= way * f32(ends.y < 2);
    }
    if most < 0.004 {
        discard;
    }
    // With multisampling, a pixel on the seam already holds some of both.
    let clear = centre + unit(vec3f(inward, 0)).xy * 1.5;
    let color = textureLoad(behind, within(select(centre, clear, all(owner_at(clear) == own))), 0);
    return vec4f(mix(color.rgb, sum.rgb / sum.a, most / 2), color.a);
}
