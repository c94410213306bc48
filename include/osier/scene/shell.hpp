#pragma once

#include "osier/assets/canvas_settings.hpp"
#include "osier/assets/graphics_settings.hpp"
#include "osier/scene/scene.hpp"

namespace osier {

class WebcamSource;

enum class LogLevel : std::uint8_t { debug, info, warn, error };

constexpr auto words_of(LogLevel) {
    return std::to_array<Word<LogLevel>>(
        {{"debug", LogLevel::debug}, {"info", LogLevel::info}, {"warn", LogLevel::warn}, {"error", LogLevel::error}});
}

constexpr auto words_of(TextureFilter) {
    return std::to_array<Word<TextureFilter>>({{"nearest", TextureFilter::nearest},
                                               {"linear", TextureFilter::linear},
                                               {"linear_mipmap", TextureFilter::linear_mipmap},
                                               {"anisotropic", TextureFilter::anisotropic}});
}

constexpr auto words_of(AntiAlias) {
    return std::to_array<Word<AntiAlias>>(
        {{"off", AntiAlias::off}, {"fxaa", AntiAlias::fxaa}, {"msaa4", AntiAlias::msaa4}});
}

constexpr auto words_of(OcclusionQuality) {
    using enum OcclusionQuality;
    return std::to_array<Word<OcclusionQuality>>(
        {{"off", off}, {"low", low}, {"medium", medium}, {"high", high}, {"ultra", ultra}});
}

constexpr auto words_of(ShadowQuality) {
    using enum ShadowQuality;
    return std::to_array<Word<ShadowQuality>>({{"low", low}, {"medium", medium}, {"high", high}});
}

/// The shape of the mouse pointer.
enum class Cursor : std::uint8_t {
    arrow,
    pointer,
    text,
    wait,
    progress,
    crosshair,
    move,
    not_allowed,
    ew_resize,
    ns_resize,
    nesw_resize,
    nwse_resize
};

struct WindowSettings {
    std::string title = "Osier";
    Size size{1280, 720};  ///< In pixels.
    bool fullscreen = false;
    bool captures_mouse = false;  ///< Hides the pointer and keeps it in, so that only its motion counts.
    bool takes_text = false;      ///< Lets the system's input method work.
    // The UI sets these.
    Cursor cursor = Cursor::arrow;
    std::optional<Rect> caret;  ///< While text is edited, in pixels from the top left: the input method works there.
    std::string copied;         ///< It goes to the system's clipboard each time that `copies` goes up.
    std::uint32_t copies = 0;
    bool operator==(const WindowSettings&) const = default;
};

/// Where a game meets the program that shows it. The game says what it wants, and that program reads it after each
/// frame, so a world needs no window.
class Shell final : public System {
public:
    struct CurrentScene {
        std::string path;
        NodeId root;
        Value arguments;  ///< From the change of scene that brought it.
    };

    explicit Shell(World&) {}

    [[nodiscard]] CanvasFit fit() const { return {canvas, window.size}; }

    WindowSettings window;
    GraphicsSettings graphics;
    CanvasSettings canvas;
    bool snaps_ui = true;                  ///< UI rects keep to whole pixels.
    std::optional<double> frame_rate_cap;  ///< Frames a second; the display's rate if absent, and none if infinite.
    bool keeps_open = false;               ///< A request to close is only an event.
    std::optional<int> exit_status;        ///< Set once the game has asked to quit.
    CurrentScene scene;
    /// What scripts have loaded in this scene, so that each shot fired doesn't read its files again.
    Assets::Keeper kept;
    std::shared_ptr<WebcamSource> webcams;  ///< Null where there are none, as in a headless run.

    // Each may be empty.
    std::function<void(std::string_view line)> on_print;
    std::function<void(LogLevel, std::string_view line)> on_log;
    std::function<void(const Handle<Scene>&, NodeId parent, KeyedNodes)> on_spawn;  ///< Of a scene by its path.

    void run(Phase, double) override {}
    [[nodiscard]] std::any save() const override { return scene; }
    void restore(const std::any& saved) override { scene = std::any_cast<CurrentScene>(saved); }
    void hash(Hasher& hasher) const override { hasher.add_value(scene.arguments); }
};

}  // namespace osier
