#pragma once

#include "osier/assets/graphics_settings.hpp"
#include "osier/core/os.hpp"
#include "osier/draw/draw_list.hpp"

namespace osier {

struct RenderOptions {
    std::optional<os::NativeWindow> window;  ///< It must outlive the renderer.
    GraphicsSettings graphics;
    bool times_passes = false;  ///< On the GPU, which makes each picture wait for it.
};

/// Of all the passes that have one name.
struct PassStats {
    std::string_view name;  ///< A literal.
    std::size_t count = 0, draw_calls = 0;
    double gpu_seconds = 0;  ///< 0 unless passes are timed, and the GPU can do that.
};

/// Something wrong in what was to be drawn, which got a placeholder or was left out.
struct RenderProblem {
    Severity severity = Severity::error;
    Position where;
    std::string message;
};

/// Of the last picture.
struct RenderStats {
    std::size_t draw_calls = 0;
    std::size_t surfaces_drawn = 0;   ///< Counting each copy of a multimesh.
    std::size_t pieces_drawn = 0;     ///< Sprites, tiles, glyphs and shapes.
    std::size_t bytes_uploaded = 0;   ///< Apart from the constants of each pass.
    std::size_t triangles_drawn = 0;  ///< Of meshes, apart from those for shadows and depth.
    double cpu_seconds = 0;           ///< Until the commands go to the driver.
    std::vector<PassStats> passes;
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

    /// From now on the UI of this list goes over each picture of target 0. It is borrowed; null is none.
    void set_overlay(draw::DrawList* overlay);

    [[nodiscard]] const RenderStats& stats() const;
    /// The GPU or software driver in use.
    [[nodiscard]] std::string device_name() const;

    /// Compiles a shader for each use that its functions suggest.
    void check(const Shader& shader);
    /// Those found since the last call, each once.
    [[nodiscard]] std::vector<RenderProblem> take_problems();

private:
    struct Parts;
    explicit Renderer(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace osier
