// The mean of 4 by 4 pixels, which takes out an ordered dither.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

@fragment
fn soften(in: Screen) -> @location(0) vec4f {
    var sum = vec4f();
    for (var i = 0; i < 4; i++) {
        let offset = vec2f(vec2i(i & 1, i >> 1)) * 2 - 1.5;
        sum += textureSampleLevel(picture, smoothly, in.uv + offset / vec2f(textureDimensions(picture)), 0);
    }
    return sum / 4;
}
