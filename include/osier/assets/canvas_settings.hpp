#pragma once

#include "osier/core/math.hpp"

namespace osier {

/// How the virtual canvas, in which 2D and UI are measured, meets a window.
struct CanvasSettings {
    Vec2 size{1920, 1080};
    bool letterbox = false;      ///< A window of another shape gets bars, and not more of the world.
    bool integer_scale = false;  ///< A unit is a whole number of pixels, if the window has room for one.
    bool pixel_snap = false;     ///< The 2D camera and what it sees keep to whole units.
    bool operator==(const CanvasSettings&) const = default;
};

/// The canvas in one window.
struct CanvasFit {
    CanvasFit(const CanvasSettings& canvas, Size window) {
        const Vec2 whole{static_cast<float>(window.width), static_cast<float>(window.height)};
        scale = std::min(whole.x / canvas.size.x, whole.y / canvas.size.y);
        if (canvas.integer_scale && scale >= 1) scale = std::floor(scale);
        size = canvas.letterbox ? Vec2{std::round(canvas.size.x * scale), std::round(canvas.size.y * scale)} : whole;
        corner = {std::floor((whole.x - size.x) / 2), std::floor((whole.y - size.y) / 2)};
    }

    /// The screen's space is in pixels from the centre of what is shown, with y up. A window's is from its top left.
    [[nodiscard]] Vec2 to_screen(Vec2 pixel) const { return (pixel - corner - size * 0.5f) * Vec2{1, -1}; }
    [[nodiscard]] Vec2 to_window(Vec2 place) const { return place * Vec2{1, -1} + corner + size * 0.5f; }

    float scale;        ///< Pixels for each unit.
    Vec2 corner, size;  ///< Of what is shown, in the window's pixels.
};

}  // namespace osier
