#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// A shadow or a highlight. Lengths are in virtual pixels.
struct StyleEffect {
    Color color{0, 0, 0, 0};
    float distance = 0, falloff = 0;
    Vec2 vector{0, -1};
    float size = 1;  ///< Of the box that casts it, as a share of the node's.
};

/// How a box is drawn. It holds only floats, so that a patch can set any of them. The defaults are a panel's.
struct Style {
    Color fill{0.11f, 0.12f, 0.14f, 0.92f};
    float is_linear = 0;  ///< 1 if the gradient is drawn in place of `fill`.
    Color gradient_start{0, 0, 0, 0}, gradient_end{0, 0, 0, 0};
    Vec2 gradient_vector{0, -1};
    Color stroke{0.22f, 0.24f, 0.28f, 1};
    float stroke_width = 1;
    Vec4 radii{0.2f, 0.2f, 0.2f, 0.2f};  ///< Shares of half the shorter side, clockwise from the top left.
    StyleEffect outer_shadow{{0, 0, 0, 0.28f}, 2, 4}, inner_shadow;
    StyleEffect inner_highlight{{1, 1, 1, 0.035f}, 1, 1, {0, 1}}, outer_highlight;
};

/// Some of a Style's floats.
struct StylePatch {
    using Floats = std::array<float, sizeof(Style) / sizeof(float)>;

    void set(std::size_t first, std::span<const float> numbers);
    void apply(Style& style) const;
    bool operator==(const StylePatch&) const = default;

    Floats values{};
    std::uint64_t mask = 0;  ///< A bit for each that is set.
};

/// What a style is for.
enum class StyleRole : std::uint8_t {
    normal,
    hover,
    pressed,
    checked,
    checked_hover,
    checked_pressed,
    focused,
    fill,  ///< The filled part of a bar or a slider.
    popup,
    option,
    option_hover,
    option_pressed
};

/// What takes the place of a button's own fields while it is hovered or pressed.
struct ButtonPose {
    std::optional<Vec2> size_ratio, size_px, translation_ratio, translation_px, self_translation_ratio, scale;
    std::optional<float> rotation;
    std::optional<Color> tint;
};

/// What a node was given for one role. Write it through the node's fields.
struct StyleLayer {
    StyleRole role = StyleRole::normal;
    Value source;      ///< The object or path that `sheet` and `pose` came from.
    StylePatch sheet;  ///< Under `keys`.
    StylePatch keys;   ///< Fields such as `hover_fill`.
    ButtonPose pose;
    Handle<StylePatch> file;  ///< Of `sheet`. Only what is held is reloaded.
};

/// With its type's defaults, and the roles that this one builds on.
[[nodiscard]] Style style_of(const World& world, NodeId node, StyleRole role = StyleRole::normal);

}  // namespace osier
