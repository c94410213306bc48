#pragma once

#include "render/pipeline.hpp"
#include "render/shader.hpp"

namespace osier::render {

/// In pixels from the top left.
struct Area {
    std::uint32_t left = 0, top = 0;
    Size size;

    [[nodiscard]] Rect rect() const;
    /// Those of its pixels that a rectangle touches, of which there may be none.
    [[nodiscard]] Area part_under(const Rect& other) const;
};

/// A picture that is being drawn.
struct Target {
    WGPUTextureView view;
    WGPUTextureFormat format;
    Size size;

    static Target of(const GpuTexture& texture) { return {texture.view.get(), texture.format, texture.size}; }
    [[nodiscard]] bool encodes_srgb() const {
        return format == WGPUTextureFormat_RGBA8UnormSrgb || format == WGPUTextureFormat_BGRA8UnormSrgb;
    }
};

/// Keeps a pass's drawing to an area, which then stands for the whole.
void confine(const RenderPass& pass, const Area& area);

/// Fragment shaders that cover a picture, and take the `Screen` of screen.wgsl. Nothing is made until it first draws.
class ScreenPass {
public:
    struct Options {
        Blending blending = Blending::none;
        std::optional<Area> area;  ///< With neither, what the target held is lost.
    };

    /// `binds` are group 0. `name` is a literal, for the stats.
    ScreenPass(Gpu& gpu, std::string_view name, std::function<ShaderText()> source, std::vector<Bind> binds);

    /// False, with nothing drawn, if a user's shader is broken. `entry` is a literal.
    bool draw(std::string_view entry, const Target& target, std::span<const Resource> resources,
              const Options& options);
    bool draw(std::string_view entry, const Target& target, std::initializer_list<Resource> resources) {
        return draw(entry, target, std::span(resources), {});
    }
    /// Into an open pass of 3D, at the furthest depth.
    void draw_in(const RenderPass& pass, std::string_view entry, std::uint32_t samples, bool tests_depth,
                 std::initializer_list<Resource> resources);
    /// Compiles it, and returns whether that worked.
    bool is_sound();

private:
    struct Key {
        std::string_view entry;
        WGPUTextureFormat format;
        Blending blending;
        std::uint32_t samples;
        std::optional<bool> tests_depth;
        auto operator<=>(const Key&) const = default;
    };

    [[nodiscard]] WGPURenderPipeline pipeline(const Key& key);

    Gpu& gpu_;
    std::string_view name_;
    std::function<ShaderText()> source_;  ///< Emptied once it is used.
    std::vector<Bind> binds_;
    BindGroupLayout layout_;
    ShaderModule shader_;
    std::map<Key, Pipeline> pipelines_;
};

}  // namespace osier::render
