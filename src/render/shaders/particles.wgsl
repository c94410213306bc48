// Squares that face the camera. The vertices match particles.hpp.

struct Swarm {
    color: vec4f,
    emissive: vec3f,
    pixel: f32, // How many of the view's pixels make a size of 1; 0 if sizes are in the world's units.
    frames: vec2u,
    is_round: u32,
}

@group(1) @binding(0) var<uniform> swarm: Swarm;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var image_sampler: sampler;

struct Speck {
    @builtin(position) clip: vec4f,
    @location(0) across: vec2f, // From the top left.
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) frame: vec2f,
}

@vertex
fn place_particle(@builtin(vertex_index) corner: u32, @location(0) place: vec4f, @location(1) angle: f32,
                  @location(2) frame: u32, @location(3) color: vec4f) -> Speck {
    let pixel = pixel_size_at(depth_of(place.xyz));
    let wanted = select(place.w, place.w * swarm.pixel * pixel, swarm.pixel > 0);
    // One that is smaller than a pixel or two is drawn fainter instead, so that it doesn't flicker.
    let size = max(wanted, 1.5 * pixel);
    let across = vec2f(vec2u(corner & 1, corner >> 1));
    let offset = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * ((across - 0.5) * vec2f(size, -size));
    let right = unit(view.ray_origin[0] + view.ray_direction[0]);
    let up = unit(view.ray_origin[1] + view.ray_direction[1]);
    let clearness = clearness_at(place.xyz) * (1 - fog_at(place.xyz));
    let light = vec4f(to_light(color.rgb) + swarm.emissive, color.a * clearness * saturate(wanted * wanted / (size * size))) * swarm.color;
    return Speck(vec4f(place.xyz + right * offset.x + up * offset.y, 1) * view.clip_from_world, across, light,
                 vec2f(vec2u(frame % swarm.frames.x, frame / swarm.frames.x)));
}

@fragment
fn shade_particle(in: Speck) -> @location(0) vec4f {
    let cell = 1 / vec2f(swarm.frames);
    let inset = min(0.5 / (vec2f(textureDimensions(image)) * cell), vec2f(0.5));
    let uv = (in.frame + clamp(in.across, inset, 1 - inset)) * cell;
    var color = in.color * textureSampleGrad(image, image_sampler, uv, dpdx(in.across) * cell, dpdy(in.across) * cell);
    if swarm.is_round != 0 {
        color.a *= 1 - smoothstep(0.3, 0.5, length(in.across - 0.5));
    }
    return vec4f(clamp(color.rgb, vec3f(), vec3f(1e4)) * color.a, color.a);
}
