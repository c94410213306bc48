#pragma once

#include "osier/assets/handle.hpp"
#include "osier/assets/image.hpp"

namespace osier {

/// A user's WGSL: plain functions, around which a renderer puts bindings and entry points.
struct Shader {
    std::string text;
    std::uint32_t file = 0;  ///< As in a Position.

    /// Whether it has a function of that name, outside comments.
    [[nodiscard]] bool defines(std::string_view function) const;
    /// Whether it has that identifier, outside comments.
    [[nodiscard]] bool mentions(std::string_view name) const;
};

struct ShaderParameter {
    std::string name;       ///< Empty in a list.
    Vec4 value;             ///< Padded with zeros.
    std::uint8_t size = 4;  ///< How many numbers were given.
    bool operator==(const ShaderParameter&) const = default;
};

/// A shader and what it is given, which it reads by index.
struct ShaderUse {
    static constexpr std::size_t most_images = 8;

    Handle<Shader> shader;  ///< If it failed to load, it has a source but no asset.
    std::vector<ShaderParameter> params;
    std::vector<Handle<Image>> images;
    bool operator==(const ShaderUse&) const = default;
};

}  // namespace osier
