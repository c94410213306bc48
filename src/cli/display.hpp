#pragma once

#include <chrono>

#include "cli/statistics.hpp"
#include "osier/engine/inspector.hpp"
#include "osier/platform/window.hpp"
#include "osier/render/renderer.hpp"

namespace osier::cli {

/// Shows a world as its Shell asks: in a window or, with none, only in pictures.
class Display {
public:
    /// `statistics` hears of every picture, and `inspector` is shown over it. Either may be null.
    Display(World& world, Statistics* statistics, Inspector* inspector = nullptr)
        : world_(world), shell_(world.system<Shell>()), statistics_(statistics), inspector_(inspector) {}

    /// With no area in `size`, it fits the screen. The Shell gets the size that it has.
    Result<void> open_window(Size size, float aspect_ratio);
    [[nodiscard]] bool has_window() const { return window_ != nullptr; }

    // For a display with a window.
    /// Takes the input since the last frame, and returns that frame's length in seconds.
    double begin_frame(std::vector<InputEvent>& events);
    /// Draws, and waits until the next frame is due.
    Result<void> end_frame();

    /// With no window, draws this frame only if the next can show it, through a camera stream.
    Result<void> rehearse();
    Result<Image> capture();
    Result<void> save_picture(const std::string& path);

private:
    using Clock = std::chrono::steady_clock;

    /// Makes the renderer, or makes it again if the settings have changed.
    Result<void> prepare_renderer();
    /// After each picture.
    void take_reports();

    World& world_;
    Shell& shell_;
    Statistics* statistics_;
    Inspector* inspector_;
    std::unique_ptr<Window> window_;
    std::unique_ptr<Renderer> renderer_;
    WindowSettings asked_of_window_;
    GraphicsSettings asked_of_renderer_;
    std::optional<Clock::time_point> frame_start_;
};

}  // namespace osier::cli
