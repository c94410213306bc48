// Stands in for a material's shader that is missing or broken.

fn hooked(vertex: VertexOutput) -> VertexOutput {
    return vertex;
}

fn customized(in: Fragment, at: Patch, base: vec4f) -> vec4f {
    return vec4f(0.8, 0, 0.8, 1);
}
