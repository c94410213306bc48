#include "render/tone_pass.hpp"

namespace osier::render {

TonePass::TonePass(Gpu& gpu)
    : gpu_(gpu),
      pass_(gpu, "tone map", [] { return ShaderText{"color", "tone_map"}; },
            {Bind::uniform, Bind::texture, Bind::sampler}) {}

void TonePass::draw(const GpuTexture* hdr, Color background, const Target& target, const Area& area) {
    const struct {
        Color background;
        std::uint32_t encodes_srgb;
    } settings{to_linear(background), !target.encodes_srgb()};
    pass_.draw("finish", target,
               std::to_array<Resource>({gpu_.constants(settings), hdr ? hdr->view.get() : gpu_.nothing(Bind::texture),
                                        gpu_.sampler(Gpu::Filtering::clamped)}),
               {Blending::over, area});
}

}  // namespace osier::render
