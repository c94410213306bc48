#pragma once

#include <optional>
#include <string>

#include "osier/scene/world.hpp"

namespace osier {

/// What `project.toml` says.
struct ProjectSettings {
    std::string name = "Osier";
    std::string main_scene;
    Position main_scene_position;
    Color clear_color{0.25f, 0.28f, 0.313f, 1};
    float aspect_ratio = 16.0f / 9;  ///< Of a new window.
    bool vsync = false;
    bool multisampling = true;
    TextureFilter texture_filter = TextureFilter::linear_mipmap;
    std::optional<double> frame_rate_cap;  ///< Frames a second; the display's rate if absent, and none if infinite.
    WorldLimits limits;
};

/// Reports every problem; nothing if there are errors.
[[nodiscard]] std::optional<ProjectSettings> parse_project(const Source& source, Diagnostics& diagnostics);

}  // namespace osier
