// Draws the parts, masks and groups of a puppet onto its cell of an atlas. Colours are premultiplied, and are never
// decoded. The structs match puppet_pass.hpp and plan.hpp.

struct Cell {
    to_pixels: mat3x4f, // Rows: multiply with the point on the left.
    atlas_size: vec2f,
    group_shift: vec2f,
    group_pixels: vec4f,
    group_reach: vec4f,
    is_smooth: u32,
}

struct Mesh {
    tint: vec3f,
    opacity: f32,
    screen_tint: vec3f,
    threshold: f32,
    first_index: u32,
    first_corner: u32,
    run_length: u32,
    blend: u32,
}

@group(0) @binding(0) var<uniform> cell: Cell;
@group(0) @binding(1) var drawn: texture_2d<f32>; // The backdrop of a part, or the atlas that a group is on.
@group(1) @binding(0) var<storage> vertices: array<vec2f>;
@group(1) @binding(1) var<storage> meshes: array<Mesh>;
@group(1) @binding(2) var<storage> uvs: array<vec2f>;
@group(1) @binding(3) var<storage> indices: array<u32>;
@group(2) @binding(0) var art: texture_2d<f32>;
@group(2) @binding(1) var art_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) tint: vec4f, // With the opacity.
    @location(2) @interpolate(flat) screen_tint: vec3f,
    @location(3) @interpolate(flat) threshold: f32,
    @location(4) @interpolate(flat) blend: u32,
}

fn fragment_at(pixel: vec2f, uv: vec2f, mesh: Mesh) -> Fragment {
    let position = vec4f((pixel / cell.atlas_size - 0.5) * vec2f(2, -2), 0, 1);
    return Fragment(position, uv, vec4f(mesh.tint, 1) * mesh.opacity, mesh.screen_tint, mesh.threshold, mesh.blend);
}

@vertex
fn place_corner(@builtin(vertex_index) corner: u32, @builtin(instance_index) first_mesh: u32) -> Fragment {
    // The last mesh of the run that starts at or before this corner.
    var found = first_mesh;
    for (var count = meshes[first_mesh].run_length; count > 1; count -= count / 2) {
        if meshes[found + count / 2].first_corner <= corner {
            found += count / 2;
        }
    }
    let mesh = meshes[found];
    let index = indices[mesh.first_index + corner - mesh.first_corner];
    return fragment_at((vec4f(vertices[index], 0, 1) * cell.to_pixels).xy, uvs[index], mesh);
}

@vertex
fn place_group(@builtin(vertex_index) corner: u32, @builtin(instance_index) mesh: u32) -> Fragment {
    let is_far = vec2(corner % 2 == 1, corner >= 2 && corner <= 4);
    return fragment_at(select(cell.group_reach.xy, cell.group_reach.zw, is_far), vec2f(), meshes[mesh]);
}

// As if the texture had a transparent border, which filtering mixes in over the width of a texel or of a pixel.
fn texel_at(uv: vec2f) -> vec4f {
    let along_x = dpdx(uv);
    let along_y = dpdy(uv);
    let fringe = max(1 / vec2f(textureDimensions(art)), sqrt(along_x * along_x + along_y * along_y));
    let inward = min(uv, 1 - uv);
    let share = select(step(vec2f(), inward), saturate(inward / fringe + 0.5), cell.is_smooth != 0);
    return textureSample(art, art_sampler, uv) * share.x * share.y;
}

fn tinted(in: Fragment, texel: vec4f) -> vec4f {
    return vec4f(texel.rgb + (1 - texel.rgb) * in.screen_tint * texel.a, texel.a) * in.tint;
}

@fragment
fn mark(in: Fragment) -> @location(0) vec4f {
    if texel_at(in.uv).a <= in.threshold {
        discard;
    }
    return vec4f();
}

@fragment
fn shade_part(in: Fragment) -> @location(0) vec4f {
    return tinted(in, texel_at(in.uv));
}

@fragment
fn shade_against_backdrop(in: Fragment) -> @location(0) vec4f {
    return source_for(in.blend, tinted(in, texel_at(in.uv)), textureLoad(drawn, vec2i(in.position.xy), 0));
}

@fragment
fn shade_group(in: Fragment) -> @location(0) vec4f {
    let pixel = in.position.xy;
    if any(pixel < cell.group_pixels.xy) || any(pixel > cell.group_pixels.zw) {
        return vec4f();
    }
    return tinted(in, textureLoad(drawn, vec2i(pixel + cell.group_shift), 0));
}
