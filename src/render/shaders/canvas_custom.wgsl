// What a user's `shade_canvas` is given. Its colours are sRGB with straight alpha.

struct CanvasInput {
    color: vec4f, // What would be drawn: the texel times the tint.
    tint: vec4f,
    uv: vec2f, // In the whole image, or else across the shape, from the top left.
    piece_uv: vec2f,
    world_pos: vec2f,
    frag_pos: vec4f,
    custom_range: vec2u,
}

@group(2) @binding(0) var custom_image_0: texture_2d<f32>;
@group(2) @binding(1) var custom_image_1: texture_2d<f32>;
@group(2) @binding(2) var custom_image_2: texture_2d<f32>;
@group(2) @binding(3) var custom_image_3: texture_2d<f32>;
@group(2) @binding(4) var custom_image_4: texture_2d<f32>;
@group(2) @binding(5) var custom_image_5: texture_2d<f32>;
@group(2) @binding(6) var custom_image_6: texture_2d<f32>;
@group(2) @binding(7) var custom_image_7: texture_2d<f32>;
@group(2) @binding(8) var custom_sampler: sampler;

// That of the puppet which is being shaded, or all zero.
var<private> own_place: PuppetPlace;

fn straight(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-5), color.a);
}

fn custom_f_param(in: CanvasInput, index: u32) -> vec4f {
    return select(vec4f(), params[in.custom_range.x + index], index < in.custom_range.y);
}

fn custom_param(in: CanvasInput, index: u32) -> vec4f {
    return custom_f_param(in, index);
}

fn custom_image_sample(in: CanvasInput, index: u32, uv: vec2f) -> vec4f {
    return read_custom_image(index, uv);
}

// The node's own image. A puppet's spans its bounds, and is transparent where the view doesn't show it.
fn texture_sample(uv: vec2f) -> vec4f {
    let plain = textureSample(image, image_sampler, uv);
    if own_place.pixels.z > 0 {
        let pixel = vec4f(uv, 0, 1) * own_place.from_uv;
        let within = clamp(pixel, own_place.pixels.xy + 0.5, own_place.pixels.zw - 0.5);
        let texel = textureSampleLevel(image, image_sampler, within / vec2f(textureDimensions(image)), 0);
        let share = saturate(1 - abs(pixel - within));
        return straight(texel * share.x * share.y);
    }
    return straight(plain);
}

fn texture_size() -> vec2f {
    return select(vec2f(textureDimensions(image)), own_place.size, own_place.pixels.z > 0);
}

fn customized(in: Fragment, color: vec4f, texel: vec4f) -> vec4f {
    let piece = pieces[in.piece];
    let item = items[piece.item];
    var uv = select(in.across, in.measured / texture_size(), piece.kind == IMAGE);
    if piece.kind == PICTURE {
        uv = piece.vector + in.measured * piece.box.zw;
    }
    if piece.kind == PUPPET {
        own_place = puppet_places[piece.first_curve];
    }
    let range = vec2u(item.first_param, item.param_count);
    let shaded = saturate(shade_canvas(CanvasInput(straight(color * texel), straight(color), uv, in.across, in.place, in.position, range)));
    return vec4f(shaded.rgb * shaded.a, shaded.a);
}
