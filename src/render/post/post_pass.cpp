#include "render/post/post_pass.hpp"

namespace osier::render {
namespace {

using namespace post;

template <class... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};

template <class T>
const T* last_in(const Chain& chain) {
    for (const Effect& effect : std::views::reverse(chain))
        if (const T* found = std::get_if<T>(&effect.settings)) return found;
    return nullptr;
}

ScreenPass pass_of(Gpu& gpu, std::string_view file) {
    return {gpu,
            "post effects",
            [file] { return ShaderText{"color", "stylize", "post", file}; },
            {Bind::uniform, Bind::texture, Bind::sampler, Bind::exact_texture}};
}

}  // namespace

PostPass::PostPass(Gpu& gpu)
    : gpu_(gpu),
      ends_(pass_of(gpu, "post_ends")),
      colors_(pass_of(gpu, "post_colors")),
      shapes_(pass_of(gpu, "post_shapes")),
      bloom_(gpu),
      exposure_(gpu),
      custom_(gpu) {}

bool PostPass::reads_depth(const Chain& chain) { return last_in<Custom>(chain) != nullptr; }

bool PostPass::tone_maps(const Chain& chain, bool has_volume) {
    return last_in<Exposure>(chain) || (has_volume && last_in<Bloom>(chain));
}

Scratch PostPass::run(ScreenPass& pass, std::string_view entry, Slice settings, const GpuTexture& source,
                      WGPUTextureView table) {
    Scratch result = gpu_.scratch(source.size, hdr_format);
    pass.draw(entry, Target::of(*result),
              {settings, source.view.get(), gpu_.sampler(Gpu::Filtering::clamped),
               table ? table : gpu_.nothing(Bind::exact_texture)});
    return result;
}

Scratch PostPass::look_up(const Lut& lut, Scratch source) {
    if (lut.side() == 0 || std::max(lut.texture->size.width, lut.texture->size.height) > gpu_.largest_texture())
        return source;
    const auto table = tables_.get(lut.texture.shared(), nullptr, 0, [&] {
        GpuTexture made = gpu_.texture(lut.texture->size, WGPUTextureFormat_RGBA8Unorm,
                                       WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst);
        gpu_.write(made, 0, *lut.texture);
        return made;
    });
    return run(colors_, "look_up", gpu_.constants(Vec2{static_cast<float>(lut.side()), lut.strength}), *source,
               table->view.get());
}

Scratch PostPass::apply(const Effect& effect, const Job& job, Scratch source) {
    const auto recolor = [&](std::string_view entry, const auto& settings) {
        return run(colors_, entry, gpu_.constants(settings), *source);
    };
    const auto reshape = [&](std::string_view entry, const auto& settings) {
        return run(shapes_, entry, gpu_.constants(settings), *source);
    };
    return std::visit(
        Overloads{[&](const Blur& blur) {
                      source = reshape("blur", Vec2{blur.strength, 0});
                      return reshape("blur", Vec2{0, blur.strength});
                  },
                  [&](const Pixelate& settings) { return reshape("pixelate", settings); },
                  [&](const PixelArt& settings) { return reshape("pixel_art", settings); },
                  [&](const Warp& settings) { return reshape("warp", settings); },
                  [&](const Crt& settings) { return reshape("crt", settings); },
                  [&](const Vignette& settings) { return recolor("vignette", settings); },
                  [&](const ColorFilter& settings) { return recolor("color_filter", settings); },
                  [&](const ReverseFilter& settings) { return recolor("reverse_filter", settings); },
                  [&](const ChromaKey& settings) { return recolor("chroma_key", settings); },
                  [&](const Saturate& settings) { return recolor("set_saturation", settings); },
                  [&](const BlackWhite& settings) {
                      return recolor("set_saturation", 1 - std::clamp(settings.amount, 0.0f, 1.0f));
                  },
                  [&](const ColorGrade& settings) { return recolor("color_grade", settings); },
                  [&](const Lut& lut) { return look_up(lut, source); },
                  [&](const Bloom& bloom) { return bloom_.draw(bloom, *source); },
                  [&](const Custom& custom) { return custom_.draw(custom, job.list, job.view, job.volume, *source); },
                  [&](const Exposure&) { return source; }},
        effect.settings);
}

void PostPass::draw(const Job& job, Buffers& buffers) {
    const Chain& chain = job.view.effects;
    const auto* exposure = last_in<Exposure>(chain);
    const struct {
        float stops;
        std::uint32_t tone_maps, encodes_srgb;
    } ends{exposure ? exposure->exposure : 0, tone_maps(chain, job.volume != nullptr), !job.target.encodes_srgb()};
    const Slice settings = gpu_.constants(ends);

    if (!exposure || !exposure->auto_exposure) buffers = {};
    WGPUTextureView adapted =
        exposure && exposure->auto_exposure ? exposure_.adapt(*exposure, job.list, job.source, buffers) : nullptr;
    Scratch picture = run(ends_, "begin", settings, job.source, adapted);
    for (const Effect& effect : chain) picture = apply(effect, job, std::move(picture));
    ends_.draw("finish", job.target,
               std::to_array<Resource>({settings, picture->view.get(), gpu_.sampler(Gpu::Filtering::clamped),
                                        gpu_.nothing(Bind::exact_texture)}),
               {Blending::over, job.area});
}

}  // namespace osier::render
