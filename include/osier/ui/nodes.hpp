#pragma once

#include "osier/draw/text.hpp"
#include "osier/ui/style.hpp"
#include "osier/visual/canvas_nodes.hpp"
#include "osier/visual/flipbook.hpp"
#include "osier/visual/text.hpp"

// UI nodes that take no input. y is up, and `_px` is in virtual pixels.
namespace osier {

/// Row by row, so that it gives a direction.
enum class Anchor : std::uint8_t { top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right };
enum class SizeMode : std::uint8_t { fixed, fill, fit_children };
/// `start` is the left or the top.
enum class Align : std::uint8_t { start, center, end, fill };
enum class MouseFilter : std::uint8_t { stop, pass, ignore };

/// How a node meets the player, which UI nodes share with the buttons of the 2D world.
struct Facing {
    bool input_enabled = true;
    MouseFilter mouse_filter = MouseFilter::stop;
    std::vector<StyleLayer> styles;
};

struct UiNode : Facing {
    static constexpr float unbounded = 1e6f;

    Anchor anchor = Anchor::center;
    Vec2 size_ratio, size_px, min_size_px, max_size_px{unbounded, unbounded};
    Vec2 min_size_ratio, max_size_ratio{unbounded, unbounded};
    Vec2 translation_ratio, translation_px, self_translation_ratio;
    Vec2 pivot_ratio{0.5f, 0.5f}, scale{1, 1};
    float rotation = 0;
    SizeMode h_size = SizeMode::fixed, v_size = SizeMode::fixed;
    Align h_align = Align::center, v_align = Align::center;
    Sides padding;  ///< Shares of its own size.
    Sides margin;   ///< Virtual pixels.
    bool clip_children = false;
    CanvasMaterial material;
    /// What the two ratios above multiply, and what it was found for. The layout keeps it.
    struct FirstSize {
        Vec2 size;
        std::array<Vec2, 4> found_for{};
    } first_size;
};

struct UiPanel {};

struct UiShape {
    enum class Kind : std::uint8_t { rect, circle, triangle };
    Kind shape = Kind::rect;
    Color fill, stroke{0, 0, 0, 0};
    float stroke_width = 0;
};

struct UiProgressBar {
    float value = 0;
};

struct Lettering {
    ShownText text;
    Color color;
    Handle<Font> font;
    float text_size_ratio = 0.68f, text_size_px = 0;
    bool font_relative = true;
    float font_min_scale = 0, font_max_scale = UiNode::unbounded;
    draw::HAlign h_align = draw::HAlign::center;
    draw::VAlign v_align = draw::VAlign::center;
};

struct UiLabel : Lettering {
    bool wrap = true, markup = true;
    int visible_characters = draw::ShapedText::all;
};

struct Picture {
    Handle<Image> texture;
    Vec4 texture_region;
    Color tint;
};

struct UiImage : Picture {
    enum class ScaleMode : std::uint8_t { stretch, fit, cover };
    ScaleMode scale_mode = ScaleMode::stretch;
    draw::HAlign h_align = draw::HAlign::center;
    draw::VAlign v_align = draw::VAlign::center;
    float aspect_ratio = 0;
};

/// Also a UiImage, whose texture it replaces.
struct UiAnimatedImage : Flipbook {};

struct UiNineSlice : Picture {
    Sides margins;
};

/// Between the children of a layout.
struct Spacing {
    float ratio = 0;       ///< Of the layout's content.
    bool spreads = false;  ///< Instead, the free space is shared out.
};

struct Arrangement {
    enum class Mode : std::uint8_t { row, column, grid };
    Spacing spacing, h_spacing, v_spacing;
    int columns = 1;
    bool wrap = false;
};

struct UiLayout : Arrangement {
    Mode mode = Mode::row;
};
struct UiHLayout : Arrangement {};
struct UiVLayout : Arrangement {};
struct UiGrid : Arrangement {};

}  // namespace osier
