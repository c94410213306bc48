#pragma once

#include "osier/core/os.hpp"
#include "osier/draw/draw_list.hpp"

namespace osier {

struct RenderOptions {
    std::optional<os::NativeWindow> window;  ///< It must outlive the renderer.
    bool vsync = false;
    bool multisampling = true;
    TextureFilter texture_filter = TextureFilter::linear_mipmap;
};

/// Of the last picture.
struct RenderStats {
    std::size_t draw_calls = 0;
    std::size_t surfaces_drawn = 0;  ///< Counting each copy of a multimesh.
    std::size_t pieces_drawn = 0;    ///< Sprites, tiles, glyphs and shapes.
    std::size_t bytes_uploaded = 0;
};

/// Turns a draw list into pixels. It takes the list's changes, and keeps on the GPU what has not changed.
class Renderer {
public:
    /// Uses a GPU if there is one, and else the software Vulkan driver that Osier was built beside.
    static Result<std::unique_ptr<Renderer>> create(const RenderOptions& options = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Draws target 0 to the window, which is `size` now. A window with no area is skipped.
    Result<void> present(draw::DrawList& list, Size size);
    /// Draws the views of a target, and reads the picture back.
    [[nodiscard]] Result<Image> capture(draw::DrawList& list, Size size, std::uint32_t target = 0);

    [[nodiscard]] const RenderStats& stats() const;

private:
    struct Parts;
    explicit Renderer(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace osier
