// Draws the pieces of canvas items, premultiplied. The structs match canvas.hpp, canvas_pass.hpp and
// puppet_atlases.hpp.

const IMAGE = 0u;
const BOX = 1u;
const SHADOW_INSIDE = 2u;
const GLYPH = 3u;
const STRIP = 5u;
const SHADOW_OUTSIDE = 6u;
const PICTURE = 7u;
const PUPPET = 8u;
const ON_SCREEN = 0x80000000u; // In an instance, beside its piece's index.

const CULLS_BACK = 1u; // In an item's flags.
const IS_LIT = 2u;

struct Piece {
    corners: array<vec2f, 4>,
    edges: vec4f,
    radii: vec4f,
    box: vec4f,
    vector: vec2f,
    color: u32,
    end_color: u32,
    kind: u32,
    first_curve: u32, // Of a puppet, its place.
    curve_count: u32,
    item: u32,
}

struct Item {
    transform: mat3x4f, // Rows: multiply with the point on the left.
    clip: vec4f,
    snap_point: vec2f,
    color: u32,
    overlay: u32,
    faces_camera: u32,
    flags: u32,
    first_param: u32,
    param_count: u32,
}

struct PuppetPlace {
    pixels: vec4f,
    shift: vec2f,
    size: vec2f,
    from_uv: mat2x4f, // Likewise.
}

struct Frame {
    clip_from_world: mat4x4f, // Likewise.
    plane_to_screen: mat3x4f,
    camera_right: vec3f,
    snap_unit: f32, // Pixels, or 0.
    camera_up: vec3f,
    is_linear: u32, // Whether the target holds light, and not sRGB values.
    half_size: vec2f,
    is_lit: u32,
    is_volume: u32,
    clock: Clockwork,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> items: array<Item>;
@group(0) @binding(2) var<storage> pieces: array<Piece>;
@group(0) @binding(3) var<storage> glyphs: array<Bezier>;
@group(0) @binding(4) var<storage> outlines: array<Bezier>;
@group(0) @binding(5) var<storage> params: array<vec4f>;
@group(0) @binding(6) var light_map: texture_2d<f32>;
@group(0) @binding(7) var light_sampler: sampler;
@group(0) @binding(8) var<storage> puppet_places: array<PuppetPlace>;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) measured: vec2f,
    @location(1) on_screen: vec2f,
    @location(2) @interpolate(flat) piece: u32,
    @location(3) @interpolate(flat) coarsest_level: f32,
    @location(4) @interpolate(flat) is_in_world: u32,
    @location(5) place: vec2f,  // In the 2D world or on the screen.
    @location(6) across: vec2f, // Of the piece, from its top left.
}

fn current_clock() -> Clockwork {
    return frame.clock;
}

fn perro_resolution() -> vec2f {
    return frame.half_size * 2;
}

fn to_clip(item: Item, point: vec2f, instance: u32, in_volume: bool) -> vec4f {
    var place = vec4f(point, 0, 1) * item.transform;
    if in_volume {
        if item.faces_camera != 0 {
            let size = vec2f(length(vec4f(1, 0, 0, 0) * item.transform), length(vec4f(0, 1, 0, 0) * item.transform));
            place = vec4f(0, 0, 0, 1) * item.transform + frame.camera_right * point.x * size.x + frame.camera_up * point.y * size.y;
        }
        return vec4f(place, 1) * frame.clip_from_world;
    }
    if (instance & ON_SCREEN) == 0 {
        place = vec4f(place, 1) * frame.plane_to_screen;
        if frame.snap_unit > 0 {
            let anchor = vec4f(vec4f(item.snap_point, 0, 1) * item.transform, 1) * frame.plane_to_screen;
            let units = (anchor.xy + frame.half_size * vec2f(1, -1)) / frame.snap_unit;
            // The bias keeps what lies on a half from flickering between its neighbours.
            place += vec3f((floor(units + 0.503) - units) * frame.snap_unit, 0);
        }
    }
    return vec4f(place.xy / frame.half_size, 0, 1);
}

// A level whose texels straddle a region's edge would mix in what lies beyond it.
fn coarsest_level_of(edges: vec4f) -> f32 {
    let whole = vec2f(textureDimensions(image));
    let inner = select(vec4u(edges), vec4u(0), edges == vec4f(whole, whole));
    return f32(countTrailingZeros(inner.x | inner.y | inner.z | inner.w));
}

fn place_corner(corner: u32, instance: u32, in_volume: bool) -> Fragment {
    let index = instance & ~ON_SCREEN;
    let piece = pieces[index];
    let item = items[piece.item];
    var point = pieces[index].corners[corner];
    var across = vec2f(vec2u(corner & 1, corner >> 1));
    var position = to_clip(item, point, instance, in_volume);
    if piece.kind != IMAGE {
        // A smooth edge needs a pixel more. The ends of a strip meet its neighbours' exactly.
        let outward = array(point - pieces[index].corners[corner ^ 1], point - pieces[index].corners[corner ^ 2]);
        var margin = vec2f();
        for (var axis = select(0, 1, piece.kind == STRIP); axis < 2; axis++) {
            let further = to_clip(item, point + outward[axis] / 16, instance, in_volume);
            margin[axis] = 1 / max(16 * length((further.xy / further.w - position.xy / position.w) * frame.half_size), 0.05);
        }
        point += outward[0] * margin.x + outward[1] * margin.y;
        across += (across * 2 - 1) * margin;
        position = to_clip(item, point, instance, in_volume);
    }
    if piece.kind == PUPPET && puppet_places[piece.first_curve].pixels.z == 0 {
        position = vec4f(0, 0, 0, 1);
    }
    return Fragment(position, mix(piece.edges.xy, piece.edges.zw, across), position.xy * frame.half_size, index,
                    coarsest_level_of(select(piece.edges, piece.radii, piece.radii.z > 0)), u32((instance & ON_SCREEN) == 0),
                    (vec4f(point, 0, 1) * item.transform).xy, across);
}

@vertex
fn osier_place_flat(@builtin(vertex_index) corner: u32, @location(0) instance: u32) -> Fragment {
    return place_corner(corner, instance, false);
}

@vertex
fn osier_place_in_volume(@builtin(vertex_index) corner: u32, @location(0) instance: u32) -> Fragment {
    return place_corner(corner, instance, true);
}

fn texel_of(in: Fragment, edges: vec4f, pixel: vec2f) -> vec4f {
    let level = clamp(log2(max(pixel.x, pixel.y)), 0, min(in.coarsest_level, f32(textureNumLevels(image) - 1)));
    let low = min(edges.xy, edges.zw);
    let high = max(edges.xy, edges.zw);
    let inset = min(vec2f(exp2(ceil(level)) / 2), (high - low) / 2);
    return textureSampleLevel(image, image_sampler, clamp(in.measured, low + inset, high - inset) / vec2f(textureDimensions(image)), level);
}

// A picture has no smaller levels, so one that is shrunk is read in several places. `pixel` is a share of it.
fn picture_at(uv: vec2f, pixel: vec2f) -> vec4f {
    let taps = clamp(ceil(pixel * vec2f(textureDimensions(image)) / 1.5), vec2f(1), vec2f(4));
    var sum = vec4f();
    for (var y = 0.5; y < taps.y; y += 1) {
        for (var x = 0.5; x < taps.x; x += 1) {
            sum += textureSampleLevel(image, image_sampler, uv + (vec2f(x, y) / taps - 0.5) * pixel, 0);
        }
    }
    return sum / (taps.x * taps.y);
}

// `pixel` is of the atlas, where other puppets lie around this one's place.
fn puppet_at(place: PuppetPlace, pixel: vec2f) -> vec4f {
    let is_inside = all(pixel >= place.pixels.xy) && all(pixel <= place.pixels.zw);
    return select(vec4f(), textureLoad(image, vec2i(pixel), 0), is_inside);
}

// `pixel` is the size of one, in the piece's own measure.
fn coverage_of(piece: Piece, point: vec2f, pixel: vec2f) -> f32 {
    let step = (pixel.x + pixel.y) / 2;
    switch piece.kind {
        case BOX: {
            let away = box_distance(point, piece.box.xy, piece.radii);
            let hollow = select(0, inside(away + piece.box.z, piece.box.w, step), piece.box.z > 0);
            // One that is thinner than a pixel is fainter.
            return (inside(away, piece.box.w, step) - hollow) * saturate(2 * min(piece.box.x, piece.box.y) / step);
        }
        case SHADOW_INSIDE, SHADOW_OUTSIDE: {
            let moved = inside(box_distance(point - piece.vector, piece.box.xy, piece.radii) + piece.box.z, piece.box.w, step);
            let covered = inside(box_distance(point, piece.box.xy, piece.radii), 0, step);
            return select(covered * (1 - moved), moved * (1 - covered), piece.kind == SHADOW_OUTSIDE);
        }
        case PICTURE: {
            // Each axis by itself, since a screen is often sized by an uneven scale.
            let sides = saturate((piece.box.xy - abs(point)) / pixel + 0.5);
            return select(inside(box_distance(point, piece.box.xy, piece.radii), 0, step), sides.x * sides.y, all(piece.radii == vec4f()));
        }
        case STRIP: {
            return saturate((1 - point.y) / pixel.y + 0.5) - saturate((-1 - point.y) / pixel.y + 0.5);
        }
        default: {
            var winding = 0.0;
            for (var i = piece.first_curve; i < piece.first_curve + piece.curve_count; i++) {
                if piece.kind == GLYPH {
                    winding += area_left_of(glyphs[i], point, pixel);
                } else {
                    winding += area_left_of(outlines[i], point, pixel);
                }
            }
            return min(abs(winding), 1);
        }
    }
}

fn premultiplied(packed: u32) -> vec4f {
    let color = unpack4x8unorm(packed);
    return vec4f(color.rgb * color.a, color.a);
}

fn is_mirrored(item: Item) -> bool {
    return dot(cross(item.transform[0].xyz, item.transform[1].xyz), item.transform[2].xyz) < 0;
}

@fragment
fn osier_shade(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let along_x = dpdx(in.measured);
    let along_y = dpdy(in.measured);
    let pixel = max(sqrt(along_x * along_x + along_y * along_y), vec2f(1e-20));
    let piece = pieces[in.piece];
    let item = items[piece.item];
    if any(in.on_screen < item.clip.xy) || any(in.on_screen > item.clip.zw) || ((item.flags & CULLS_BACK) != 0 && is_front == is_mirrored(item)) {
        discard;
    }
    var color = premultiplied(piece.color);
    var texel = vec4f(1);
    var coverage = 1.0;
    if piece.kind == IMAGE {
        // Slices are squeezed along one axis each, and would not match if that alone blurred them.
        let eased = max(min(pixel.x, pixel.y), max(pixel.x, pixel.y) / 2);
        texel = texel_of(in, piece.edges, select(pixel, vec2f(eased), piece.radii.z > 0));
    } else if piece.kind == PUPPET {
        let place = puppet_places[piece.first_curve];
        texel = puppet_at(place, in.position.xy + place.shift);
    } else {
        coverage = coverage_of(piece, in.measured, pixel);
        if piece.kind == PICTURE {
            texel = picture_at(piece.vector + in.measured * piece.box.zw, pixel * abs(piece.box.zw));
        } else {
            color = mix(color, premultiplied(piece.end_color), saturate(dot(in.measured, piece.vector) + 0.5));
        }
    }
    if CUSTOM {
        color = customized(in, color, texel);
    } else {
        color *= texel;
    }
    color *= coverage * premultiplied(item.color);
    if frame.is_lit != 0 && in.is_in_world != 0 && (item.flags & IS_LIT) != 0 {
        let light = textureSampleLevel(light_map, light_sampler, in.on_screen / frame.half_size * vec2f(0.5, -0.5) + 0.5, 0);
        color = vec4f(min(color.rgb * light.rgb, vec3f(color.a)), color.a);
    }
    let overlay = unpack4x8unorm(item.overlay);
    color = vec4f(mix(color.rgb, overlay.rgb * color.a, overlay.a), color.a);
    if frame.is_linear != 0 {
        let light = to_light(color.rgb / max(color.a, 1e-5));
        // A picture is finished, and in 3D would otherwise be tone-mapped again.
        let is_finished = piece.kind == PICTURE && frame.is_volume != 0;
        color = vec4f(select(light, before_tone_map(light), is_finished) * color.a, color.a);
    }
    return color;
}
