// Stands in for a canvas shader that is broken.

fn customized(in: Fragment, color: vec4f, texel: vec4f) -> vec4f {
    return vec4f(1, 0, 1, 1) * color.a * texel.a;
}
