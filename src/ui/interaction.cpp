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

bool Interaction::obeys(NodeId id, int device) const {
    const Widget* widget = widget_of(world_, id);
    if (!widget) return true;
    const auto has = [&](const DeviceSet& set) {
        // The first player has the keyboard, the mouse and the first gamepad.
        return std::ranges::contains(set.players.numbers, std::max(device, 0)) ||
               (device == keyboard_and_mouse ? set.kbm : std::ranges::contains(set.gamepads.numbers, device));
    };
    const DeviceSet& allowed = widget->allowed;
    const bool allows_all = !allowed.kbm && allowed.players.numbers.empty() && allowed.gamepads.numbers.empty();
    return !has(widget->denied) && (allows_all || has(allowed));
}

void Interaction::signal(NodeId id, std::string_view name, SignalNames Widget::* extra,
                         std::initializer_list<Value> values) {
    const Widget* widget = widget_of(world_, id);
    if (!widget) return;
    touch(id);
    std::array<Value, 4> room{id};
    const std::span arguments(room.begin(), std::ranges::copy(values, room.begin() + 1).out);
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
    state_.pressed_by = device_;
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
                signal(id, "changed", &Widget::changed_signals, {checkbox->checked});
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

bool Interaction::take(const InputEvent& event) {
    using enum InputEvent::Kind;
    const bool is_down = event.value != 0;
    if (event.pad >= Input::most_pads) return false;
    device_ = event.control >= Control::first_pad_button ? event.pad : keyboard_and_mouse;
    drop_unusable();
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
            if (state_.entry.picker) {
                if (event.kind == text) type_entry(event.text);
                return true;
            }
            const Element* box = text_box();
            if (!box || !obeys(box->id, device_)) return false;
            state_.editing.composition =
                event.kind == compose && world_.get<UiTextBox>(box->id)->editable ? event.text : "";
            touch(box->id);
            // Longer text was pasted, and is a step of its own to undo.
            if (event.kind == text) type(*box, event.text, draw::grapheme_boundaries(event.text).size() <= 2);
            return true;
        }
        case focus:
            if (is_down) return false;
            state_.modifiers = 0;
            state_.held = {};
            let_go(false);
            return false;
        case pad:
            state_.sticks[event.pad] = {};
            if (state_.held.pad == event.pad) state_.held = {};
            if (state_.pressed_by == event.pad) let_go(false);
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
        if (event.control == state_.held.control && device_ == state_.held.pad) state_.held = {};
        if (event.control != state_.pressed_with || device_ != state_.pressed_by) return false;
        hover();
        let_go(event.control != key::click || state_.hovered == state_.pressed);
        return false;
    }
    const bool is_mouse = event.control >= key::click && event.control < Control::first_pad_button;
    return is_mouse ? press_pointer(event.control) : press_key(event.control, false);
}

void Interaction::drop_unusable() {
    if (state_.focus && !is_usable(state_.focus)) focus({});
    if (state_.pressed && !is_usable(state_.pressed)) let_go(false);
    if (const NodeId picker = state_.entry.picker; picker && !(is_open(world_, picker) && is_usable(picker)))
        end_entry(false);
}

void Interaction::tell_window() {
    Shell& shell = world_.system<Shell>();
    const Widget* hovered = widget_of(world_, state_.hovered);
    shell.window.cursor = hovered ? hovered->cursor_icon : Cursor::arrow;
    if (const Element* picker = state_.entry.picker ? stage_.find(state_.entry.picker) : nullptr) {
        const Rect place = picker->on_screen(PickerParts(world_, *picker).boxes[state_.entry.box]);
        const Vec2 corner = shell.fit().to_window(place.high);
        shell.window.caret = Rect{corner, corner + Vec2{1, place.size().y}};
        return;
    }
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
    drop_unusable();
    repeat_held();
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
    hasher.add(std::array{state_.hovered, state_.pressed, state_.focus, state_.entry.picker});
    hasher.add(std::array{state_.pointer, state_.held.direction, editing.scroll, Vec2{state_.grip}});
    hasher.add(std::array<int, 7>{state_.picker_control, std::to_underlying(state_.pressed_with), state_.has_pointer,
                                  state_.modifiers, state_.option, state_.first_option, editing.is_typing});
    hasher.add(std::array<int, 4>{state_.pressed_by, state_.held.pad, std::to_underlying(state_.held.control),
                                  state_.entry.is_selected});
    hasher.add(state_.sticks);
    hasher.add(std::array{state_.last_click, state_.held.next_time});
    hasher.add(std::array{editing.caret, editing.anchor, editing.undo.size(), state_.entry.box});
    hasher.add_text(state_.entry.text);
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
