#include "render/volume/occlusion_pass.hpp"

namespace osier::render {

OcclusionPass::OcclusionPass(Gpu& gpu, OcclusionQuality quality)
    : gpu_(gpu),
      quality_(quality),
      pass_(gpu, "ambient occlusion",
            [quality] {
                return ShaderText{"clock", "view", "stylize", "occlusion"}
                    .add_constant("SAMPLES", 4u * std::to_underlying(quality))
                    .add_constant("STRIDE", quality == OcclusionQuality::ultra ? 1u : 2u);
            },
            {Bind::uniform, Bind::exact_texture, Bind::exact_texture}) {}

Scratch OcclusionPass::draw(Shot& shot, const GpuTexture& depth) {
    const Size size =
        quality_ == OcclusionQuality::ultra ? shot.size : Size{(shot.size.width + 1) / 2, (shot.size.height + 1) / 2};
    const Slice view = gpu_.constants(shot.uniforms);
    const Scratch noisy = gpu_.scratch(size, WGPUTextureFormat_R8Unorm);
    Scratch smooth = gpu_.scratch(size, WGPUTextureFormat_R8Unorm);
    pass_.draw("measure", Target::of(*noisy), {view, depth.view.get(), gpu_.nothing(Bind::exact_texture)});
    pass_.draw("smooth_out", Target::of(*smooth), {view, depth.view.get(), noisy->view.get()});
    shot.features.occlusion = true;
    shot.inputs[ViewInputs::occlusion] = smooth->view.get();
    return smooth;
}

}  // namespace osier::render
