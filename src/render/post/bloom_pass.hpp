#pragma once

#include "render/screen_pass.hpp"

namespace osier::render {

/// Spreads what is bright: it halves the picture again and again, and then mixes each size into the one above.
class BloomPass {
public:
    explicit BloomPass(Gpu& gpu)
        : gpu_(gpu),
          pass_(gpu, "bloom", [] { return ShaderText{"color", "bloom"}; },
                {Bind::uniform, Bind::texture, Bind::sampler, Bind::texture}) {}

    [[nodiscard]] Scratch draw(const post::Bloom& bloom, const GpuTexture& source) {
        // The smallest is about as tall at any resolution, so the glow is as wide.
        constexpr std::uint32_t fewest_rows = 12;
        const Slice settings = gpu_.constants(bloom);
        const auto run = [&](std::string_view entry, const GpuTexture& from, const GpuTexture& to, Blending blending) {
            pass_.draw(entry, Target::of(to),
                       std::to_array<Resource>(
                           {settings, from.view.get(), gpu_.sampler(Gpu::Filtering::clamped), source.view.get()}),
                       {blending});
        };
        std::array<Scratch, 12> levels;
        std::size_t count = 0;
        for (const GpuTexture* last = &source;
             count == 0 || (count < levels.size() && last->size.height >= 2 * fewest_rows); ++count) {
            levels[count] = gpu_.scratch({(last->size.width + 1) / 2, (last->size.height + 1) / 2}, hdr_format);
            run(count == 0 ? "take_bright" : "halve", *last, *levels[count], Blending::none);
            last = levels[count].get();
        }
        while (--count > 0) run("spread", *levels[count], *levels[count - 1], Blending::over);
        Scratch result = gpu_.scratch(source.size, hdr_format);
        run("add_glow", *levels[0], *result, Blending::none);
        return result;
    }

private:
    Gpu& gpu_;
    ScreenPass pass_;
};

}  // namespace osier::render
