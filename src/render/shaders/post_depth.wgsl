// Turns our depth, which is 1 at the near plane, into the usual one that users' effects expect.

@group(0) @binding(0) var depths: texture_2d<f32>;

@fragment
fn turn_depth(in: Screen) -> @builtin(frag_depth) f32 {
    return 1 - textureLoad(depths, vec2u(in.uv * vec2f(textureDimensions(depths))), 0).x;
}
