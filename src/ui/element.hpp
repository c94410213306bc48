#pragma once

#include "ui/style.hpp"

namespace osier::ui {

enum class Kind : std::uint8_t {
    plain,
    panel,
    shape,
    progress_bar,
    label,
    image,
    nine_slice,
    button,
    checkbox,
    slider,
    dropdown,
    color_picker,
    tree_list,
    text_box,
    scroller,
    screen
};

/// What is worked out for a UI node. Lengths are in pixels, in the screen's space.
struct Element {
    /// Each is a canvas item.
    enum Part : std::uint8_t {
        body,
        content,  ///< Text that is clipped to it.
        top,      ///< A caret, a scroll bar or a popup, over what is under it.
        part_count
    };

    /// An image among its content. An item has only one, so each takes an item.
    struct Icon {
        Handle<Image> image;
        draw::Piece piece;
    };

    [[nodiscard]] bool has_popup() const { return kind == Kind::dropdown || kind == Kind::color_picker; }
    /// About the origin, as its items see it.
    [[nodiscard]] Rect local_rect() const { return Rect::around({}, rect.size()); }
    [[nodiscard]] Vec2 to_local(Vec2 point) const;
    /// The box around a rect of its own space.
    [[nodiscard]] Rect on_screen(const Rect& local) const;
    /// That box, cut to its clip.
    [[nodiscard]] Rect clip_to(const Rect& local) const;

    NodeId id;
    Kind kind = Kind::plain;
    Element *parent = nullptr, *first_child = nullptr, *next_sibling = nullptr;  ///< Among UI nodes.
    int depth = 0;
    NodeId scope;  ///< The SubView2D or SubView3D in whose picture it is; none in the window.

    bool is_visible = true;  ///< It, and all above it.
    Rect rect;               ///< Before any rotation.
    Vec2 scale{1, 1};        ///< Its own and its ancestors'.
    float unit = 1;          ///< A virtual pixel, at that scale.
    Vec2 basis;              ///< What its children's ratios are of.
    Vec2 unlimited_size;     ///< Before its limits, and any scale.
    Vec2 overflow;           ///< How far it can scroll.
    Affine3 turn, to_screen;
    std::optional<Rect> clip, children_clip;
    std::int64_t z = 0;

    std::string text;         ///< Localised.
    draw::ShapedText shaped;  ///< Held, so that it isn't shaped again.
    std::array<draw::Slot, part_count> slots{draw::no_slot, draw::no_slot, draw::no_slot};
    std::vector<Icon> icons;
    std::vector<draw::Slot> icon_slots;
    double open_for = 0;  ///< Seconds, until its popup is whole.
    bool needs_paint = true;
    Vec4 painted_for;  ///< Its size and unit, and how far it could scroll.
};

/// `elements` has parents before their children.
void lay_out(World& world, std::span<Element* const> elements);

/// `rect`, less its left, top, right and bottom.
[[nodiscard]] inline Rect inset(const Rect& rect, Vec4 sides) {
    const Vec2 low = rect.low + Vec2{sides.x, sides.w};
    return {low, max(low, rect.high - Vec2{sides.z, sides.y})};
}

/// `hover` or `pressed` while a widget is, else `normal`.
[[nodiscard]] StyleRole role_of(const World& world, NodeId id);

// Painting

using Items = std::array<draw::CanvasItem*, Element::part_count>;
void paint(World& world, Element& element, const Items& items);
void paint_text_box(World& world, Element& element, const Items& items);
void paint_dropdown(World& world, Element& element, const Items& items);
void paint_color_picker(World& world, const Element& element, const Items& items);
void paint_picker_boxes(World& world, const Element& element, std::vector<draw::Piece>& pieces);
void paint_tree_list(World& world, Element& element, draw::CanvasItem& item);
void paint_slider(const World& world, const Element& element, std::vector<draw::Piece>& pieces);
void paint_scroll_bar(const World& world, const Element& element, std::vector<draw::Piece>& pieces);
void paint_plane_button(World& world, NodeId id, draw::CanvasItem& item);

// Screens

/// Nothing for a node that is no screen.
[[nodiscard]] std::optional<Vec4> screen_corners(const World& world, NodeId id);
void paint_screen(World& world, const Element& element, draw::CanvasItem& item);
/// The size of a node's picture, if the UI nodes under it are drawn in that.
[[nodiscard]] std::optional<Size> canvas_of(const World& world, NodeId id);
void watch_canvases(World& world, ChangeList& list);

// Text

/// The text of a label or a text box, as it would be in a rect of that size. With no width, it isn't wrapped.
[[nodiscard]] draw::ShapedText shape_text(World& world, const Element& element, std::string_view text, Vec2 size);
/// Inside a text box's padding, in its own space.
[[nodiscard]] Rect text_area(const World& world, const Element& element);
/// What a text box's text is aligned in, before it is scrolled. Text that doesn't fit starts at the top left.
[[nodiscard]] Rect text_place(const World& world, const Element& element, const draw::ShapedText& text);

// Parts of widgets, each in its own space

struct SliderParts {
    SliderParts(const UiSlider& slider, const Element& element);
    /// From 0 to 1.
    [[nodiscard]] float share_at(Vec2 point) const;

    bool is_upright;
    Rect track, filled, knob;
};

struct ScrollParts {
    ScrollParts(const UiScrollContainer& scroller, const Element& element);

    float Vec2::* axis;
    float range;       ///< Of `scroll` on that axis, in virtual pixels.
    float travel = 0;  ///< Of the thumb.
    Rect track, thumb;
};

/// Whether a dropdown's or a colour picker's popup shows.
[[nodiscard]] bool is_open(const World& world, NodeId id);
void close_popup(World& world, NodeId id);
/// Moves a popup as little as keeps it in the window.
[[nodiscard]] Rect kept_in_window(const World& world, const Element& element, const Rect& place);

/// What shows of a dropdown's list while it grows, in the screen's space. Nothing if it is whole.
[[nodiscard]] std::optional<Rect> growing_popup(const World& world, const Element& element);

struct PickerParts {
    /// That a value is typed in.
    enum Box : std::uint8_t { red, green, blue, alpha, hue, saturation, lightness, hex, box_count };

    PickerParts(const World& world, const Element& element);

    Rect place;
    std::array<Rect, box_count> boxes;  ///< Empty if it is not shown.
    std::array<Rect, 3> controls;       ///< The selector, and the bars for brightness and opacity.
};

struct PopupParts {
    PopupParts(const World& world, const Element& element);
    /// Of the rows that show.
    [[nodiscard]] Rect row(int index) const;

    Rect place;
    float row_height, border;
    int rows, options;
};

}  // namespace osier::ui
