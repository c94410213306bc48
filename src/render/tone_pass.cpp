#include "render/tone_pass.hpp"

namespace osier::render {

TonePass::TonePass(Gpu& gpu)
    : gpu_(gpu),
      pass_(gpu, "tone map", [] { return ShaderText{"color", "tone_map"}; },
            {Bind::uniform, Bind::texture, Bind::sampler}) {}

void TonePass::draw(const Source& source, const Target& target, const std::optional<Area>& area) {
    const struct {
        Color background;
        std::uint32_t encodes_srgb, has_glow, keeps_light;
    } settings{to_linear(source.background), !target.encodes_srgb(), source.has_glow, source.keeps_light};
    pass_.draw("finish", target,
               std::to_array<Resource>({gpu_.constants(settings),
                                        source.hdr ? source.hdr->view.get() : gpu_.nothing(Bind::texture),
                                        gpu_.sampler(Gpu::Filtering::clamped)}),
               {area ? Blending::over : Blending::none, area});
}

}  // namespace osier::render
