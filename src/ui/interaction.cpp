#include "ui/interaction.hpp"

#include "osier/scene/signals.hpp"

namespace osier::ui {

StyleRole role_of(const World& world, NodeId id) {
    const Interaction::State& state = interaction(world).state();
    if (state.pressed == id && (state.hovered == id || state.pressed_with != key::click)) return StyleRole::pressed;
    return state.hovered == id ? StyleRole::hover : StyleRole::normal;
}

Interaction::Interaction(World& world) : world_(world), stage_(world.system<Stage>()) {
    world.system<Input>().intercept = [this](const InputEvent& event) { return take(event); };
    for (const TypeSlot type : {slot_of<Button2D>(), slot_of<ImageButton2D>(), slot_of<NineSliceButton2D>()})
        world.watch(type, changed_buttons_, Change::edited);
}

bool Interaction::is_usable(NodeId id) const {
    const Facing* facing = facing_of(world_, id);
    const Widget* widget = widget_of(world_, id);
    return facing && facing->input_enabled && !(widget && widget->disabled) && world_.visible_in_tree(id) &&
           !world_.is_suspended(id);
}

void Interaction::signal(NodeId id, std::string_view name, SignalNames Widget::* extra, const Value& value) {
    const Widget* widget = widget_of(world_, id);
    if (!widget) return;
    touch(id);
    const std::array<Value, 2> both{id, value};
    const auto arguments = std::span(both).first(value.is_null() ? 1 : 2);
    send_signal(world_, id, name, arguments);
    for (const std::string& event : (widget->*extra).names)
        if (const Result<void> queued = world_.events().emit(event, arguments); !queued)
            world_.warn(id, queued.error().message);
}

void Interaction::focus(NodeId id) {
    if (id == state_.focus) return;
    const NodeId last = std::exchange(state_.focus, id);
    if (state_.pressed == last && state_.pressed_with != key::click) let_go(false);
    close_popup(world_, last);
    state_.editing = {};
    if (world_.get<UiTextBox>(id)) state_.editing = {std::string::npos, std::string::npos, {}, {}, world_.time()};
    signal(last, "unfocused", &Widget::unfocused_signals);
    signal(id, "focused", &Widget::focused_signals);
}

void Interaction::press(NodeId id, Control with) {
    let_go(false);
    state_.pressed = id;
    state_.pressed_with = with;
    if (!world_.get<UiTextBox>(id)) signal(id, "pressed", &Widget::pressed_signals);
}

void Interaction::let_go(bool clicks) {
    const NodeId id = state_.pressed;
    if (!world_.get<UiTextBox>(id)) {
        signal(id, "released", &Widget::released_signals);
        if (clicks && is_usable(id)) {
            signal(id, "clicked", &Widget::clicked_signals);
            if (auto* checkbox = world_.owned<UiCheckbox>(id)) {
                checkbox->checked = !checkbox->checked;
                signal(id, "changed", &Widget::changed_signals, checkbox->checked);
            }
            if (world_.get<UiDropdown>(id)) click_dropdown(id);
            if (auto* picker = world_.owned<UiColorPicker>(id); picker && state_.picker_control < 0)
                picker->popup_open = !picker->popup_open;
            if (const auto* list = world_.get<UiTreeList>(id); list && state_.pressed_with != key::click)
                toggle_item(id, list->selected_index);
        }
    }
    state_.picker_control = -1;
    state_.pressed = {};
    state_.pressed_with = Control::none;
}

void Interaction::set_slider(NodeId id, float value) {
    UiSlider& slider = *world_.owned<UiSlider>(id);
    if (slider.step > 0) value = slider.min_value + std::round((value - slider.min_value) / slider.step) * slider.step;
    value =
        std::clamp(value, std::min(slider.min_value, slider.max_value), std::max(slider.min_value, slider.max_value));
    if (std::isfinite(value) && std::exchange(slider.value, value) != value)
        signal(id, "changed", &Widget::changed_signals, encode(value));
}

bool Interaction::take(const InputEvent& event) {
    using enum InputEvent::Kind;
    const bool is_down = event.value != 0;
    if (state_.focus && !is_usable(state_.focus)) this->focus({});
    switch (event.kind) {
        case mouse:
            if (!std::isfinite(event.vector.x + event.vector.y)) return false;
            state_.pointer = event.vector;
            state_.has_pointer = true;
            hover();
            drag();
            return false;
        case wheel: return turn_wheel(event.vector);
        case repeat: return press_key(event.control, true);
        case text:
        case compose: {
            const Element* box = text_box();
            if (!box) return false;
            state_.editing.composition =
                event.kind == compose && world_.get<UiTextBox>(box->id)->editable ? event.text : "";
            touch(box->id);
            if (event.kind == text) type(*box, event.text, true);
            return true;
        }
        case focus:
            if (is_down) return false;
            state_.modifiers = 0;
            let_go(false);
            return false;
        case control: break;
        default: return false;
    }
    if (event.control >= Control::first_pad_axis) return tilt_stick(event);
    if (event.control >= key::first_modifier && event.control < key::first_modifier + 8) {
        const unsigned bit = 1u << (std::to_underlying(event.control) - std::to_underlying(key::first_modifier));
        state_.modifiers = static_cast<std::uint8_t>(is_down ? state_.modifiers | bit : state_.modifiers & ~bit);
    }
    if (!is_down) {
        if (event.control != state_.pressed_with) return false;
        hover();
        let_go(event.control != key::click || state_.hovered == state_.pressed);
        return false;
    }
    const bool is_mouse = event.control >= key::click && event.control < Control::first_pad_button;
    return is_mouse ? press_pointer(event.control) : press_key(event.control, false);
}

void Interaction::tell_window() {
    Shell& shell = world_.system<Shell>();
    const Widget* hovered = widget_of(world_, state_.hovered);
    shell.window.cursor = hovered ? hovered->cursor_icon : Cursor::arrow;
    const Element* box = text_box();
    if (!box || !box->shaped.layout || !world_.get<UiTextBox>(box->id)->editable) return shell.window.caret.reset();
    const draw::ShapedText& text = box->shaped;
    const Rect caret = text.caret_place(state_.editing.caret, text_place(world_, *box, text));
    const Vec2 shift = box->rect.centre() + state_.editing.scroll * Vec2{-1, 1};
    const Vec2 corner = shell.fit().to_window(Vec2{caret.low.x, caret.high.y} + shift);
    shell.window.caret = Rect{corner, corner + Vec2{1, caret.size().y}};
}

void Interaction::run(Phase phase, double) {
    if (phase != Phase::input) return;
    // Widgets may have moved, gone or been disabled since the last event.
    if (state_.focus && !is_usable(state_.focus)) focus({});
    if (state_.pressed && !is_usable(state_.pressed)) let_go(false);
    hover();
    tell_window();
}

void Interaction::restore(const std::any& saved) {
    state_ = std::any_cast<State>(saved);
    changed_buttons_ = {};
    plane_buttons_ = {};
    world_.list_all(changed_buttons_);
}

void Interaction::hash(Hasher& hasher) const {
    const Editing& editing = state_.editing;
    hasher.add(std::array{state_.hovered, state_.pressed, state_.focus});
    hasher.add(std::array{state_.pointer, state_.stick, editing.scroll, Vec2{state_.grip}});
    hasher.add(std::array<int, 7>{state_.picker_control, std::to_underlying(state_.pressed_with), state_.has_pointer,
                                  state_.modifiers, state_.option, state_.first_option, editing.is_typing});
    hasher.add(state_.last_click);
    hasher.add(std::array{editing.caret, editing.anchor, editing.undo.size()});
    hasher.add_text(state_.copied);
    hasher.add_text(editing.composition);
    for (const auto* versions : {&editing.undo, &editing.redo}) {
        for (const Editing::Version& version : *versions) {
            hasher.add_text(version.text);
            hasher.add(version.caret);
        }
    }
}

}  // namespace osier::ui
