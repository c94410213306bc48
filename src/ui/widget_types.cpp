#include "ui/fields.hpp"
#include "ui/interaction.hpp"
#include "ui/widget_codecs.hpp"

namespace osier {

namespace {

using WidgetFields = Fields::Members<Widget>;
constexpr const char* extra_events = "Global events that are emitted with that signal.";

/// Each name has `verb` or `other_verb` in it, with `input_` before it or not.
void describe_devices(const Fields::Members<DeviceSet>& field, const char* verb, const char* other_verb,
                      const char* doc) {
    const auto add = [&](const char* devices, auto member) {
        field(formatted("input_{}_{}", verb, devices).c_str(), member, doc,
              {.aliases = {formatted("input_{}_{}", other_verb, devices), formatted("{}_{}", verb, devices),
                           formatted("{}_{}", other_verb, devices)}});
    };
    add("players", &DeviceSet::players);
    add("gamepads", &DeviceSet::gamepads);
    add("kbm", &DeviceSet::kbm);
}

template <DeviceSet Widget::* Set>
void* find_devices(World& world, NodeId id) {
    return &(const_cast<Widget*>(ui::widget_of(world, id))->*Set);
}

void describe_widget(const WidgetFields& field) {
    describe_devices({field.fields, find_devices<&Widget::allowed>}, "allow", "only",
                     "If any are allowed, it obeys no others.");
    describe_devices({field.fields, find_devices<&Widget::denied>}, "deny", "block", "It never obeys these.");
    field("disabled", &Widget::disabled, "It is dimmed and does nothing, but still stops clicks.");
    field("cursor_icon", &Widget::cursor_icon, "While it is hovered.", {.aliases = {"hover_cursor_icon"}});
    field("hover_signals", &Widget::hover_signals, extra_events,
          {.aliases = {"hovered_signals", "hover_enter_signals"}});
    field("hover_exit_signals", &Widget::hover_exit_signals, extra_events,
          {.aliases = {"unhover_signals", "unhovered_signals"}});
}

void describe_focus(const WidgetFields& field) {
    field("focusable", &Widget::focusable, "Keys and gamepads can move the focus to it.");
    field.fields.property<bool>(
        "focused", [](const World& world, NodeId id) { return ui::interaction(world).state().focus == id; },
        [](World& world, NodeId id, bool is_on) {
            if (is_on || ui::interaction(world).state().focus == id)
                ui::interaction(world).focus(is_on ? id : NodeId{});
        },
        "It has the keyboard and the gamepads.", {.stored = false});
    field("focused_signals", &Widget::focused_signals, extra_events, {.aliases = {"focus_signals"}});
    field("unfocused_signals", &Widget::unfocused_signals, extra_events, {.aliases = {"unfocus_signals"}});
}

void describe_ringed_focus(const WidgetFields& field) {
    describe_focus(field);
    field("focus_color", &Widget::focus_color, "Of the ring around it while it has the focus. By default, blue.");
}

void describe_button(const WidgetFields& field) {
    describe_widget(field);
    field("pressed_signals", &Widget::pressed_signals, extra_events, {.aliases = {"press_signals"}});
    field("released_signals", &Widget::released_signals, extra_events, {.aliases = {"release_signals"}});
    field("clicked_signals", &Widget::clicked_signals, extra_events, {.aliases = {"click_signals"}});
}

void describe_ui_button(const WidgetFields& field) {
    describe_button(field);
    describe_ringed_focus(field);
    ui::describe_style(field.fields, StyleRole::hover, "hover", "Its style, size and place while it is hovered.");
    ui::describe_style(field.fields, StyleRole::pressed, "pressed", "Likewise, while it is pressed.");
}

void describe_button_styles(Fields& type) {
    ui::describe_style(type, StyleRole::normal, "style", "An object of style keys, or a `.uistyle`.");
    ui::describe_style_keys(type, StyleRole::normal);
    ui::describe_style_keys(type, StyleRole::hover, "hover_");
    ui::describe_style_keys(type, StyleRole::pressed, "pressed_");
}

void describe_tints(Fields& type) {
    for (const auto& [state, member] :
         {std::pair("hover", &TintedButton::hover_tint), {"pressed", &TintedButton::pressed_tint}}) {
        const std::string prefix = state;
        type.property<Color>(
            prefix + "_tint",
            [member](const World& world, NodeId id) {
                return (ui::tinted_button_of(world, id)->*member).value_or(ui::picture_of(world, id)->tint);
            },
            [member](World& world, NodeId id, Color color) {
                const_cast<TintedButton*>(ui::tinted_button_of(world, id))->*member = color;
                world.notify(id, Change::edited);
            },
            "It follows `tint` until it is set.", {.aliases = {prefix + "_color", prefix + "_modulate"}});
    }
}

template <class T>
void describe_plane_button(NodeType<T>& type, const char* doc) {
    type.template is_a<Node2D>(doc);
    type.template members<T>()("size", &T::size, "In units.");
    ui::describe_facing(type.template members<T, Facing>());
    describe_button(type.template members<T, Widget>());
    if constexpr (std::derived_from<T, Picture>) {
        ui::describe_picture(type.template members<T, Picture>());
        describe_tints(type);
    }
}

void describe_scroll_axis(Fields& type, const char* name, float Vec2::* axis, std::vector<std::string> aliases) {
    type.property<float>(
        name, [axis](const World& world, NodeId id) { return world.get<UiScrollContainer>(id)->scroll.*axis; },
        [axis](World& world, NodeId id, float to) { world.edit<UiScrollContainer>(id)->scroll.*axis = to; },
        "One axis of `scroll`.", {.aliases = std::move(aliases), .stored = false});
}

}  // namespace

static void describe(NodeType<UiButton>& type) {
    type.is_a<UiNode>("A styled box that can be clicked. Its caption is a child UiLabel.");
    describe_ui_button(type.members<UiButton, Widget>());
    describe_button_styles(type);
}

static void describe(NodeType<UiImageButton>& type) {
    type.is_a<UiImage>("An image that can be clicked.");
    describe_ui_button(type.members<UiImageButton, Widget>());
    describe_tints(type);
}

static void describe(NodeType<UiNineSliceButton>& type) {
    type.is_a<UiNineSlice>("A nine-slice image that can be clicked.");
    describe_ui_button(type.members<UiNineSliceButton, Widget>());
    describe_tints(type);
}

static void describe(NodeType<UiCheckbox>& type) {
    type.is_a<UiButton>("A button that a click turns on or off.");
    const auto field = type.members<UiCheckbox>();
    field("checked", &UiCheckbox::checked, "Whether it is on.", {.aliases = {"value"}});
    field("dot_fill", &UiCheckbox::dot_fill, "The colour of its mark.", {.aliases = {"dot_color", "mark_color"}});
    type.members<UiButton>()("changed_signals", &Widget::changed_signals, extra_events);
    ui::describe_style(type, StyleRole::checked, "checked_style", "While it is on.");
    ui::describe_style_keys(type, StyleRole::checked, "checked_");
    ui::describe_style_keys(type, StyleRole::checked_hover, "checked_hover_");
    ui::describe_style_keys(type, StyleRole::checked_pressed, "checked_pressed_");
}

static void describe(NodeType<UiSlider>& type) {
    type.is_a<UiNode>("A knob that is dragged along a bar. It is upright if it is higher than it is wide.");
    const auto field = type.members<UiSlider>();
    field("value", &UiSlider::value, "Where the knob is.");
    field("min_value", &UiSlider::min_value, "At the left or the bottom.", {.aliases = {"min"}});
    field("max_value", &UiSlider::max_value, "At the other end.", {.aliases = {"max"}});
    field("step", &UiSlider::step, "A player moves it by multiples of this; 0 for any amount.", {.range = at_least(0)});
    field("knob_color", &UiSlider::knob_color, "Of its knob.");
    field("changed_signals", &Widget::changed_signals, extra_events, {.aliases = {"value_changed_signals"}});
    describe_button(type.members<UiSlider, Widget>());
    describe_ringed_focus(type.members<UiSlider, Widget>());
    ui::describe_bar_styles(type);
}

static void describe(NodeType<UiDropdown>& type) {
    using D = UiDropdown;
    type.is_a<UiButton>("A button that opens a list to choose from.", "UiDropDown");
    const auto field = type.members<D>();
    field("options", &D::options, "Each may be only a label.", {.aliases = {"items"}});
    field("selected_index", &D::selected_index, "From 0.", {.aliases = {"selected", "index"}});
    field("open", &D::open, "Whether the list shows.", {.aliases = {"popup_open"}});
    field("option_height", &D::option_height, "Virtual pixels.", {.range = at_least(1), .aliases = {"item_height"}});
    field("popup_size", &D::popup_size, "Virtual pixels. At 0, the button's width, and the height of all options.");
    field("popup_offset", &D::popup_offset, "Virtual pixels.");
    field("popup_direction", &D::popup_direction, "From the button.", {.aliases = {"direction"}});
    field("open_animation", &D::open_animation, "The list is there at once, or grows out of the button.",
          {.aliases = {"popup_animation"}});
    field("open_animation_duration", &D::open_animation_duration, "Real seconds that it takes to grow.",
          {.range = at_least(0), .aliases = {"popup_animation_duration"}});
    field("font", &D::font, "`default`, a file or `system://Name`.");
    field("text_color", &D::text_color, "Of the labels.");
    type.members<UiButton>()("selected_signals", &Widget::changed_signals, extra_events,
                             {.aliases = {"changed_signals", "value_changed_signals"}});
    ui::describe_style(type, StyleRole::popup, "popup_style", "Of the list.");
    ui::describe_style(type, StyleRole::option, "option_style", "Of each option.");
    ui::describe_style(type, StyleRole::option_hover, "option_hover_style", "Of the one that would be chosen.");
    ui::describe_style(type, StyleRole::option_pressed, "option_pressed_style", "Of that one while it is pressed.");
}

static void describe(NodeType<UiColorPicker>& type) {
    using P = UiColorPicker;
    type.is_a<UiButton>("A button that shows a colour, and opens a popup to change it.");
    const auto field = type.members<P>();
    field("color", &P::color, "What is picked.", {.aliases = {"value", "tint"}});
    field("popup_open", &P::popup_open, "Whether the popup shows.", {.aliases = {"open"}});
    field("picker_mode", &P::picker_mode, "Of the selector.", {.aliases = {"wheel_type", "selection_mode"}});
    field("wheel_radius", &P::wheel_radius, "Virtual pixels.", {.range = at_least(8)});
    field("popup_size", &P::popup_size, "Virtual pixels. It grows to hold what is shown.");
    field("show_selector", &P::show_selector, "Shows the wheel or the swatches.",
          {.aliases = {"selector_visible", "wheel_visible"}});
    field("show_rgba", &P::show_rgba, "Shows boxes for the four channels.", {.aliases = {"rgba_visible"}});
    field("show_hsl", &P::show_hsl, "Shows boxes for hue, saturation and lightness.", {.aliases = {"hsl_visible"}});
    field("show_hex", &P::show_hex, "Shows a box for `#RRGGBBAA`.", {.aliases = {"hex_visible"}});
    type.members<UiButton>()("color_changed_signals", &Widget::changed_signals, extra_events,
                             {.aliases = {"changed_signals", "value_changed_signals"}});
    ui::describe_style(type, StyleRole::popup, "popup_style", "Of the popup.");
}

static void describe(NodeType<UiTreeList>& type) {
    using L = UiTreeList;
    type.is_a<UiNode>("Rows that nest, fold and can be selected.");
    const auto field = type.members<L>();
    field("items", &L::items, "Each may be only a label. A `parent` is the index of an earlier one.");
    field("selected_index", &L::selected_index, "Among the items; -1 for none.");
    field("indent", &L::indent, "Virtual pixels for each level.");
    field("row_height", &L::row_height, "Virtual pixels.", {.range = at_least(1), .aliases = {"height"}});
    field("icon_size", &L::icon_size, "Of an item's `icon`, in virtual pixels.", {.range = at_least(0)});
    field("toggle_size", &L::toggle_size, "Of the triangles, in virtual pixels.", {.range = at_least(0)});
    field("line_width", &L::line_width, "Of the guides, in virtual pixels.", {.range = at_least(0)});
    field("v_spacing", &L::v_spacing, "Between rows, as a share of its height.",
          {.range = at_least(0), .aliases = {"vertical_spacing", "spacing"}});
    field("scroll", &L::scroll, "Virtual pixels downward.");
    field("line_color", &L::line_color, "Of the guides.");
    field("triangle_color", &L::triangle_color, "Of the triangles.");
    field("text_color", &L::text_color, "Of the labels.");
    field("font", &L::font, "`default`, a file or `system://Name`.");
    field("toggled_signals", &Widget::toggled_signals, extra_events, {.aliases = {"toggle_signals"}});
    field("selected_signals", &Widget::changed_signals, extra_events,
          {.aliases = {"changed_signals", "value_changed_signals"}});
    describe_widget(type.members<L, Widget>());
    describe_ringed_focus(type.members<L, Widget>());
}

static void describe(NodeType<UiTextBox>& type) {
    using B = UiTextBox;
    type.is_a<UiNode>("Edits a line of text.");
    ui::describe_lettering(type.members<B, Lettering>());
    const auto field = type.members<B>();
    field("placeholder", &B::placeholder, "Shows while it is empty.", {.aliases = {"hint"}});
    field("placeholder_color", &B::placeholder_color, "Of that text.", {.aliases = {"hint_color"}});
    field("selection_color", &B::selection_color, "Behind what is selected.");
    field("caret_color", &B::caret_color, "Of its caret.", {.aliases = {"cursor_color"}});
    field("text_padding", &B::text_padding, "Virtual pixels.", {.aliases = {"content_padding"}});
    field("editable", &B::editable, "Else its text can only be selected and copied.");
    field("input_type", &B::input_type, "What a player may type.", {.aliases = {"text_input_type"}});
    field("text_changed_signals", &Widget::changed_signals, extra_events, {.aliases = {"changed_signals"}});
    field("submitted_signals", &Widget::submitted_signals, extra_events);
    describe_widget(type.members<B, Widget>());
    describe_focus(type.members<B, Widget>());
    ui::describe_style(type, StyleRole::normal, "style", "An object of style keys, or a `.uistyle`.");
    ui::describe_style(type, StyleRole::focused, "focused_style", "While it has the focus.");
    ui::describe_style_keys(type, StyleRole::normal);
    ui::describe_style_keys(type, StyleRole::focused, "focused_");
    type.named("fill").aliases.clear();  // `color` is the text's.
}

static void describe(NodeType<UiTextBlock>& type) { type.is_a<UiTextBox>("Edits many lines of text, which wrap."); }

static void describe(NodeType<UiScrollContainer>& type) {
    using S = UiScrollContainer;
    type.is_a<UiNode>("Scrolls children that are larger than it is.", "UiScroll");
    const auto field = type.members<S>();
    field("scroll", &S::scroll, "Virtual pixels, rightward and downward.", {.aliases = {"scroll_offset"}});
    describe_scroll_axis(type, "h_scroll", &Vec2::x, {"horizontal_scroll", "scroll_x"});
    describe_scroll_axis(type, "v_scroll", &Vec2::y, {"vertical_scroll", "scroll_y"});
    field("scroll_dir", &S::scroll_dir, "Of the wheel and the bar.", {.aliases = {"scroll_direction", "direction"}});
    field("scroll_bar_side", &S::scroll_bar_side, "Where its bar is.",
          {.aliases = {"scrollbar_side", "bar_side", "side"}});
    field("scroll_bar_padding", &S::scroll_bar_padding, "Virtual pixels from that side; 3 if it is negative.",
          {.aliases = {"scrollbar_padding", "bar_padding"}});
    field("clip_children", &S::clip_children, "Nothing under it shows outside its rect.");
}

static void describe(NodeType<Button2D>& type) {
    describe_plane_button(type, "A styled box in the 2D world that can be clicked.");
    describe_button_styles(type);
}

static void describe(NodeType<ImageButton2D>& type) {
    describe_plane_button(type, "An image in the 2D world that can be clicked.");
}

static void describe(NodeType<NineSliceButton2D>& type) {
    describe_plane_button(type, "A nine-slice image in the 2D world that can be clicked.");
    type.members<NineSliceButton2D>()("margins", &NineSliceButton2D::margins,
                                      "Left, top, right and bottom, in texels. All zero is thirds.",
                                      {.aliases = {"slice", "slices"}});
}

void ui::register_widgets(Registry& registry) {
    registry.add_type<UiButton>("UiButton");
    registry.add_type<UiImageButton>("UiImageButton");
    registry.add_type<UiNineSliceButton>("UiNineSliceButton");
    registry.add_type<UiCheckbox>("UiCheckbox");
    registry.add_type<UiSlider>("UiSlider");
    registry.add_type<UiDropdown>("UiDropdown");
    registry.add_type<UiColorPicker>("UiColorPicker");
    registry.add_type<UiTreeList>("UiTreeList");
    registry.add_type<UiTextBox>("UiTextBox");
    registry.add_type<UiTextBlock>("UiTextBlock");
    registry.add_type<UiScrollContainer>("UiScrollContainer");
    registry.add_type<Button2D>("Button2D");
    registry.add_type<ImageButton2D>("ImageButton2D");
    registry.add_type<NineSliceButton2D>("NineSliceButton2D");
}

}  // namespace osier
