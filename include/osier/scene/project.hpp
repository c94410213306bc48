#pragma once

#include <optional>
#include <string>

#include "osier/scene/audio_settings.hpp"
#include "osier/scene/input.hpp"
#include "osier/scene/physics_settings.hpp"
#include "osier/scene/shell.hpp"

namespace osier {

/// What `project.toml` says.
struct ProjectSettings {
    std::string name = "Osier";
    std::string main_scene;
    Position main_scene_position;
    Color clear_color{0.25f, 0.28f, 0.313f, 1};
    float aspect_ratio = 16.0f / 9;  ///< Of a new window.
    GraphicsSettings graphics;
    CanvasSettings canvas;
    bool snaps_ui = true;
    std::optional<double> frame_rate_cap;  ///< Frames a second; the display's rate if absent, and none if infinite.
    PhysicsSettings physics;
    AudioSettings audio;
    WorldLimits limits;
    double fixed_rate = 60;  ///< Fixed ticks a second.
    List autoload;           ///< The paths of global scripts and scenes, with their positions.
    Map launchable;          ///< The folders of other projects by name, from this one's.
    std::vector<InputAction> input;
    List default_fonts;  ///< As a label's `font` names them, with their positions.
    std::string default_locale = "en";
    Position default_locale_position;
};

/// Reports every problem; nothing if there are errors.
[[nodiscard]] std::optional<ProjectSettings> parse_project(const Source& source, Diagnostics& diagnostics);

}  // namespace osier
