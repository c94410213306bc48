#pragma once

#include "render/post/bloom_pass.hpp"
#include "render/post/custom_pass.hpp"
#include "render/post/exposure_pass.hpp"

namespace osier::render {

/// Runs a chain of effects, in linear light with premultiplied alpha.
class PostPass {
public:
    /// What one view keeps from frame to frame.
    using Buffers = ExposurePass::Buffers;
    struct Job {
        const draw::DrawList& list;
        const draw::View& view;
        const GpuTexture& source;       ///< Premultiplied sRGB values, of the area's size.
        const Volume::Picture* volume;  ///< The 3D in it, if there is any.
        Target target;
        Area area;
    };

    explicit PostPass(Gpu& gpu);

    [[nodiscard]] static bool reads_depth(const post::Chain& chain);
    /// Whether the chain needs the light that tone mapping would lose, and so does that itself at its end.
    [[nodiscard]] static bool tone_maps(const post::Chain& chain, bool has_volume);

    void draw(const Job& job, Buffers& buffers);
    /// Compiles a user's shader, for its errors.
    void check(const Shader& shader) const { custom_.check(shader); }

private:
    [[nodiscard]] Scratch apply(const post::Effect& effect, const Job& job, Scratch source);
    [[nodiscard]] Scratch look_up(const post::Lut& lut, Scratch source);
    /// Into a new picture. `entry` is a literal.
    [[nodiscard]] Scratch run(ScreenPass& pass, std::string_view entry, Slice settings, const GpuTexture& source,
                              WGPUTextureView table = nullptr);

    Gpu& gpu_;
    ScreenPass ends_, colors_, shapes_;
    BloomPass bloom_;
    ExposurePass exposure_;
    CustomPass custom_;
    DerivedCache<GpuTexture> tables_;
};

}  // namespace osier::render
