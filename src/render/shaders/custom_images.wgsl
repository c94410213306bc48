// The images of a user's shader, by index. One that it lacks is white.

fn read_custom_image(index: u32, uv: vec2f) -> vec4f {
    let dx = dpdx(uv);
    let dy = dpdy(uv);
    switch index {
        case 0u: { return textureSampleGrad(custom_image_0, custom_sampler, uv, dx, dy); }
        case 1u: { return textureSampleGrad(custom_image_1, custom_sampler, uv, dx, dy); }
        case 2u: { return textureSampleGrad(custom_image_2, custom_sampler, uv, dx, dy); }
        case 3u: { return textureSampleGrad(custom_image_3, custom_sampler, uv, dx, dy); }
        case 4u: { return textureSampleGrad(custom_image_4, custom_sampler, uv, dx, dy); }
        case 5u: { return textureSampleGrad(custom_image_5, custom_sampler, uv, dx, dy); }
        case 6u: { return textureSampleGrad(custom_image_6, custom_sampler, uv, dx, dy); }
        case 7u: { return textureSampleGrad(custom_image_7, custom_sampler, uv, dx, dy); }
        default: { return vec4f(1); }
    }
}
