#pragma once

#include "osier/scene/shell.hpp"
#include "osier/ui/nodes.hpp"

// Nodes that take input.
namespace osier {

/// Global events that are emitted as well as a built-in signal.
struct SignalNames {
    std::vector<std::string> names;
};

/// From 0.
struct DeviceNumbers {
    std::vector<int> numbers;
};

struct DeviceSet {
    DeviceNumbers players, gamepads;
    bool kbm = false;  ///< The keyboard and the mouse.
};

struct Widget {
    DeviceSet allowed, denied;
    bool disabled = false, focusable = true;
    Cursor cursor_icon = Cursor::pointer;
    std::optional<Color> focus_color;
    SignalNames hover_signals, hover_exit_signals, pressed_signals, released_signals, clicked_signals;
    SignalNames focused_signals, unfocused_signals, changed_signals, submitted_signals, toggled_signals;
};

struct TintedButton : Widget {
    std::optional<Color> hover_tint, pressed_tint;
};

struct UiButton : Widget {};
/// Also a UiImage.
struct UiImageButton : TintedButton {};
/// Also a UiNineSlice.
struct UiNineSliceButton : TintedButton {};

/// Also a UiButton.
struct UiCheckbox {
    bool checked = false;
    Color dot_fill;
};

struct UiSlider : Widget {
    float value = 0, min_value = 0, max_value = 1, step = 0;
    Color knob_color;
};

struct DropdownOption {
    std::string label;
    Value value;
};

/// Also a UiButton.
struct UiDropdown {
    enum class Direction : std::uint8_t { down, up, left, right };
    enum class Animation : std::uint8_t { pop, extend };
    std::vector<DropdownOption> options;
    int selected_index = 0;
    bool open = false;
    float option_height = 28;
    Vec2 popup_size, popup_offset;
    Direction popup_direction = Direction::down;
    Animation open_animation = Animation::pop;
    float open_animation_duration = 0.18f;
    Handle<Font> font;
    Color text_color;
};

/// Also a UiButton.
struct UiColorPicker {
    enum class Mode : std::uint8_t { smooth_wheel, block_wheel, swatches };
    Color color;
    bool popup_open = false, show_selector = true, show_rgba = true, show_hsl = true, show_hex = true;
    Vec2 popup_size{360, 344};
    float wheel_radius = 88;
    Mode picker_mode = Mode::smooth_wheel;
};

struct TreeItem {
    std::string label, id;
    Value value;
    int parent = -1;  ///< The index of an earlier item; anything else is the top.
    bool open = true, selectable = true;
    Handle<Image> icon;
};

struct UiTreeList : Widget {
    std::vector<TreeItem> items;
    int selected_index = -1;
    float indent = 16, row_height = 24, icon_size = 16, toggle_size = 12, line_width = 1, v_spacing = 0, scroll = 0;
    Color line_color{0.32f, 0.36f, 0.44f, 1}, triangle_color{0.72f, 0.76f, 0.84f, 1}, text_color;
    Handle<Font> font;
};

struct UiTextBox : Widget, Lettering {
    enum class InputType : std::uint8_t { any, letters, integer, unsigned_integer, number, unsigned_number };

    UiTextBox() {
        cursor_icon = Cursor::text;
        h_align = draw::HAlign::start;
    }

    ShownText placeholder;
    Color placeholder_color{0.58f, 0.62f, 0.7f, 1}, selection_color{0.25f, 0.42f, 0.85f, 0.55f}, caret_color;
    Sides text_padding{{8, 6, 8, 6}};
    bool editable = true;
    InputType input_type = InputType::any;
};

/// Also a UiTextBox.
struct UiTextBlock {};

struct UiScrollContainer {
    enum class Direction : std::uint8_t { vertical, horizontal };
    enum class Side : std::uint8_t { right, left, top, bottom };
    Vec2 scroll;  ///< Virtual pixels, rightward and downward.
    Direction scroll_dir = Direction::vertical;
    Side scroll_bar_side = Side::right;
    float scroll_bar_padding = -1;
    bool clip_children = true;
};

struct PlaneButton : TintedButton, Facing {
    Vec2 size{128, 48};
};

struct Button2D : PlaneButton {};
struct ImageButton2D : PlaneButton, Picture {
    ImageButton2D() { size = {64, 64}; }
};
struct NineSliceButton2D : PlaneButton, Picture {
    Sides margins;
};

}  // namespace osier
