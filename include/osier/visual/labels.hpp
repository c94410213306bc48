#pragma once

#include "osier/visual/canvas_nodes.hpp"
#include "osier/visual/text.hpp"

namespace osier {

/// What both kinds of label have.
struct LabelText {
    ShownText text;  ///< With markup, or a `%loc:` key.
    Color color;
    float font_size = 20;
    Handle<Font> font;
    draw::HAlign h_align = draw::HAlign::center;
    draw::VAlign v_align = draw::VAlign::center;
    int visible_characters = draw::ShapedText::all;
};

/// A Node2D that shows text, wrapped and aligned in a box around it.
struct Label2D : LabelText {
    Vec2 size{128, 32};
    CanvasLook look;
};

/// Top left, top right, bottom right and bottom left, as shares of half the shorter side. A scene may also give one
/// number for all, or `full`.
struct SignCorners : Vec4 {};

template <>
struct Codec<SignCorners> {
    static constexpr bool mixes = true;
    static std::string name() { return "radius|vec4"; }
    static bool decode(const Value& value, Decoder& decoder, SignCorners& output);
    static Value encode(const SignCorners& input) { return Vec4(input); }
};

/// A Node3D that shows text on a sign, which faces +z or the camera. Text that is too long for it shrinks.
struct Label3D : LabelText {
    /// The height inside the padding, in the units of `font_size`.
    static constexpr float font_units = 20;

    Vec2 size{1, 0.25f};
    bool lock_orientation = false, backface_cull = true, visible_through_objects = false;
    Color backdrop_color{0, 0, 0, 0};
    SignCorners corner_radii;
    Sides padding;  ///< As shares of its size.
};

}  // namespace osier
