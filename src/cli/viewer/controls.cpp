#include "cli/viewer/controls.hpp"

namespace osier::cli {
namespace {

constexpr float radians_a_height = 1.25f * pi;  ///< For a drag from the top of the picture to its bottom.
constexpr float zoom_a_notch = 1.15f;
constexpr float weight_a_press = 0.1f;
// For a held key.
constexpr float radians_a_second = pi / 2, heights_a_second = 0.6f, zoom_a_second = 3;

constexpr Control left_button = Control::first_mouse_button, right_button = left_button + 2;

}  // namespace

Controls::Controls(World& world, ViewState& view)
    : input_(world.system<Input>()),
      shell_(world.system<Shell>()),
      view_(view),
      shift_keys_{key_named("ShiftLeft"), key_named("ShiftRight")} {
    bind_keys();
}

void Controls::bind_keys() {
    OrbitCamera& camera = view_.camera;
    Transport& transport = view_.transport;
    const auto press = [&](std::string_view name, std::function<void()> action) {
        keys_.emplace_back(key_named(name), false, std::move(action));
    };
    const auto step = [&](std::string_view less, std::string_view more, const std::function<void(int)>& action) {
        keys_.emplace_back(key_named(less), true, std::bind_front(action, -1));
        keys_.emplace_back(key_named(more), true, std::bind_front(action, 1));
    };
    const auto hold = [&](std::string_view less, std::string_view more, std::function<void(float)> action) {
        pairs_.emplace_back(key_named(less), key_named(more), std::move(action));
    };

    hold("ArrowLeft", "ArrowRight", [&](float seconds) { camera.orbit(seconds * radians_a_second, 0); });
    hold("ArrowDown", "ArrowUp", [&](float seconds) { camera.orbit(0, seconds * radians_a_second); });
    hold("KeyA", "KeyD", [&](float seconds) { camera.pan({seconds * heights_a_second, 0}); });
    hold("KeyS", "KeyW", [&](float seconds) { camera.pan({0, seconds * heights_a_second}); });
    hold("KeyQ", "KeyE", [&](float seconds) { camera.zoom(std::pow(zoom_a_second, seconds)); });
    press("KeyF", [&] { camera.frame(); });

    press("Space", [&] { transport.paused = !transport.paused; });
    step("BracketLeft", "BracketRight", [&](int way) { transport.change_clip(way); });
    step("Comma", "Period", [&](int way) { transport.step_frame(way); });
    press("Home", [&] { transport.seek_phase(0); });
    press("End", [&] {
        transport.seek_phase(1);
        transport.paused = true;
    });
    step("Minus", "Equal", [&](int way) { transport.set_speed(std::ldexp(transport.speed(), way)); });
    press("KeyB", [&] { transport.change_second(is_shifted() ? -1 : 1); });
    step("KeyZ", "KeyX",
         [&](int way) { transport.set_weight(transport.weight() + static_cast<float>(way) * weight_a_press); });
    press("KeyR", [&] { transport.toggle_rest(); });

    press("KeyK", [&] { view_.shows_skeleton = !view_.shows_skeleton; });
    press("KeyG", [&] { view_.shows_guides = !view_.shows_guides; });
    press("Escape", [&] { shell_.exit_status = 0; });
}

/// A tap between two frames counts.
bool Controls::is_down(Control control) const {
    const ButtonState state = input_.control(control);
    return state.held || state.pressed;
}

bool Controls::is_shifted() const {
    return std::ranges::any_of(shift_keys_, [&](Control key) { return is_down(key) || input_.control(key).released; });
}

void Controls::begin_drag(Control button) {
    drag_button_ = button;
    drag_ = button == left_button && !is_shifted() ? Drag::orbit : Drag::pan;
    if (button != left_button || !view_.shows_timeline()) return;
    switch (BarLayout(shell_.window.size, view_.transport).part_at(pointer_)) {
        case BarLayout::Part::none: break;
        case BarLayout::Part::button:
            view_.transport.paused = !view_.transport.paused;
            drag_ = Drag::none;
            break;
        case BarLayout::Part::time: drag_ = Drag::time; break;
        case BarLayout::Part::weight: drag_ = Drag::weight; break;
    }
    move_pointer(pointer_);
}

void Controls::move_pointer(Vec2 to) {
    const BarLayout bar(shell_.window.size, view_.transport);
    const Vec2 moved = (to - std::exchange(pointer_, to)) * (1 / bar.size.y);
    switch (drag_) {
        case Drag::none: break;
        case Drag::orbit: view_.camera.orbit(-moved.x * radians_a_height, moved.y * radians_a_height); break;
        case Drag::pan: view_.camera.pan({-moved.x, moved.y}); break;
        case Drag::time: view_.transport.seek_phase(bar.time.fraction_at(to.x)); break;
        case Drag::weight:
            if (bar.weight) view_.transport.set_weight(bar.weight->fraction_at(to.x));
            break;
    }
}

void Controls::take(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    if (event.kind == Kind::mouse) move_pointer(event.vector);
    if (event.kind == Kind::wheel) view_.camera.zoom(std::pow(zoom_a_notch, event.vector.y));

    const bool is_press = event.kind == Kind::control && event.value > 0;
    if (event.kind == Kind::control && !is_press && event.control == drag_button_) drag_ = Drag::none;
    if (is_press && drag_ == Drag::none && event.control >= left_button && event.control <= right_button)
        begin_drag(event.control);
    for (const Key& key : keys_)
        if (key.control == event.control && (is_press || (key.repeats && event.kind == Kind::repeat))) key.press();
}

void Controls::apply(double dt) {
    for (const InputEvent& event : input_.events()) take(event);
    view_.transport.is_held = drag_ == Drag::time;
    for (const KeyPair& pair : pairs_)
        if (is_down(pair.less) != is_down(pair.more)) pair.hold(static_cast<float>(is_down(pair.more) ? dt : -dt));
}

}  // namespace osier::cli
