#include "osier/scene/input.hpp"

#include "osier/scene/shell.hpp"

namespace osier {
namespace {

constexpr std::size_t shared_controls = std::to_underlying(Control::first_pad_button);
constexpr std::size_t pad_controls = std::to_underlying(Control::end) - shared_controls;
constexpr std::size_t control_latches = shared_controls + Input::most_pads * pad_controls;
/// How far an axis goes before it counts as held, where no action gives it a dead zone.
constexpr float held_beyond = 0.5f;

bool is_of_pad(Control control) { return control >= Control::first_pad_button; }

std::size_t latch_of(Control control, std::size_t pad) {
    return std::to_underlying(control) + (is_of_pad(control) ? pad * pad_controls : 0);
}

std::size_t latch_of(std::size_t action, std::size_t pad) {
    return control_latches + action * (Input::most_pads + 1) + pad;
}

}  // namespace

ButtonState Input::read(std::size_t latch) const {
    if (latch >= state_.latches.size()) return {};
    const auto& [value, held, edges] = state_.latches[latch];
    return {(edges[state_.view] & press) != 0, (edges[state_.view] & let_go) != 0, held, value};
}

ButtonState Input::control(Control control, std::size_t pad) const {
    if (control >= Control::end) return {};
    if (!is_of_pad(control) || pad < most_pads) return read(latch_of(control, pad));
    ButtonState any;
    for (pad = 0; pad < most_pads; ++pad) {
        const ButtonState one = read(latch_of(control, pad));
        any = {any.pressed || one.pressed, any.released || one.released, any.held || one.held,
               std::abs(one.axis) > std::abs(any.axis) ? one.axis : any.axis};
    }
    return any;
}

std::optional<ButtonState> Input::action(std::string_view name, std::size_t pad) const {
    const auto found = std::ranges::find(state_.actions, name, &InputAction::name);
    if (found == state_.actions.end()) return std::nullopt;
    return read(latch_of(static_cast<std::size_t>(found - state_.actions.begin()), std::min(pad, any_pad)));
}

Vec2 Input::sum_of(InputEvent::Kind kind) const {
    Vec2 sum;
    for (const InputEvent& event : events())
        if (event.kind == kind) sum = sum + event.vector;
    return sum;
}

std::string Input::text() const {
    std::string text;
    for (const InputEvent& event : events())
        if (event.kind == InputEvent::Kind::text) text += event.text;
    return text;
}

float Input::strength(const InputAction& action, std::size_t pad) const {
    float most = 0, least = 0;
    for (const auto& [sources, sign] : {std::pair(&action.positive, 1.0f), {&action.negative, -1.0f}}) {
        for (const auto [source, half] : *sources) {
            if (pad != any_pad && !is_of_pad(source)) continue;
            float value = control(source, pad).axis;
            if (half != 0) value = std::max(half > 0 ? value : -value, 0.0f);
            if (source >= Control::first_pad_axis)
                value =
                    std::copysign(std::max(std::abs(value) - action.dead_zone, 0.0f) / (1 - action.dead_zone), value);
            most = std::max(most, value * sign);
            least = std::min(least, value * sign);
        }
    }
    return most + least;
}

void Input::write(std::size_t latch, float value, bool held) {
    state_.latches.resize(std::max(state_.latches.size(), latch_of(state_.actions.size(), 0)));
    Latch& written = state_.latches[latch];
    written.value = value;
    if (std::exchange(written.held, held) == held) return;
    for (const View view : {frame, unticked}) written.edges[view] |= held ? press : let_go;
}

void Input::update_actions() {
    for (std::size_t action = 0; action < state_.actions.size(); ++action) {
        for (std::size_t pad = 0; pad <= any_pad; ++pad) {
            const float value = strength(state_.actions[action], pad);
            write(latch_of(action, pad), value, value != 0);
        }
    }
}

void Input::bind(const InputAction& action) {
    const auto known = std::ranges::find(state_.actions, action.name, &InputAction::name);
    const auto index = static_cast<std::size_t>(known - state_.actions.begin());
    (known != state_.actions.end() ? *known : state_.actions.emplace_back()) = action;
    // The key that a player has just chosen is still down, and must not count as a press of the action.
    for (std::size_t pad = 0; pad <= any_pad; ++pad) {
        const std::size_t latch = latch_of(index, pad);
        const auto edges = latch < state_.latches.size() ? state_.latches[latch].edges : Latch{}.edges;
        const float value = strength(action, pad);
        write(latch, value, value != 0);
        if (latch < state_.latches.size()) state_.latches[latch].edges = edges;
    }
}

void Input::set_default_bindings(std::vector<InputAction> actions) {
    defaults_ = std::move(actions);
    reset_bindings();
}

void Input::reset_bindings() {
    state_.actions = defaults_;
    state_.latches.resize(std::min(state_.latches.size(), control_latches));
    update_actions();
    for (Latch& latch : std::views::drop(state_.latches, control_latches)) latch.edges = {};
}

void Input::note(const InputEvent& event) {
    for (const View view : {frame, unticked}) state_.events[view].push_back(event);
}

void Input::set_control(const InputEvent& event) {
    // A key with no name could be neither asked for nor recorded.
    if (name_of(event.control).empty() || event.pad >= most_pads || !std::isfinite(event.value)) return;
    const float value = std::clamp(event.value, -1.0f, 1.0f);
    if (control(event.control, event.pad).axis == value) return;
    write(latch_of(event.control, event.pad), value, std::abs(value) > held_beyond);
    state_.connected[event.pad] |= is_of_pad(event.control);
    update_actions();
    note(event);
}

void Input::let_go_of(Control first, Control end, std::uint8_t pad) {
    for (Control control = first; control != end; control = control + 1) set_control({.control = control, .pad = pad});
}

void Input::take(const InputEvent& event) {
    using enum InputEvent::Kind;
    const bool is_on = event.value != 0;
    const auto emit = [&](std::string_view name, const List& arguments = {}) {
        std::ignore = world_.events().emit(name, arguments);
    };
    auto& shell = world_.system<Shell>();
    switch (event.kind) {
        case control: set_control(event); return;
        case repeat:
            if (name_of(event.control).empty()) return;
            break;
        case mouse:
            if (std::exchange(state_.has_mouse, true)) note({.kind = motion, .vector = event.vector - state_.mouse});
            state_.mouse = event.vector;
            break;
        case pad:
            if (event.pad >= most_pads) return;
            let_go_of(Control::first_pad_button, Control::end, event.pad);
            state_.connected[event.pad] = is_on;
            emit(is_on ? "pad_connected" : "pad_disconnected", {event.pad + 1});
            break;
        case focus:
            if (std::exchange(state_.has_focus, is_on) == is_on) return;
            // Whatever is let go of in another window is never reported.
            if (!is_on) let_go_of(Control::none, Control::first_pad_button, 0);
            emit(is_on ? "focus_gained" : "focus_lost");
            break;
        case resize:
            shell.window.size = {static_cast<std::uint32_t>(event.vector.x),
                                 static_cast<std::uint32_t>(event.vector.y)};
            emit("window_resized", List{event.vector});
            break;
        case close:
            if (!shell.keeps_open) shell.exit_status = shell.exit_status.value_or(0);
            emit("close_requested");
            break;
        default: break;
    }
    note(event);
}

void Input::clear(View view) {
    // Every edge comes with an event.
    if (state_.events[view].empty()) return;
    state_.events[view].clear();
    for (Latch& latch : state_.latches) latch.edges[view] = 0;
}

void Input::run(Phase phase, double) {
    state_.view = phase == Phase::fixed ? tick : frame;
    if (phase == Phase::input) {
        clear(frame);
        for (const InputEvent& event : state_.fed)
            if (!intercept || !intercept(event)) take(event);
        state_.fed.clear();
        // What is pressed in a pause menu is not for the first tick after it.
        if (world_.clock().rate() == 0) clear(unticked);
    } else if (phase == Phase::fixed) {
        clear(tick);
        if (state_.events[unticked].empty()) return;
        state_.events[tick].swap(state_.events[unticked]);
        for (Latch& latch : state_.latches) latch.edges[tick] = std::exchange(latch.edges[unticked], 0);
    }
}

void Input::hash(Hasher& hasher) const {
    hasher.add(state_.mouse);
    hasher.add(state_.connected);
    hasher.add(state_.has_focus);
    for (std::size_t i = 0; i < state_.latches.size(); ++i) {
        const Latch& latch = state_.latches[i];
        if (latch.value == 0 && latch.edges[unticked] == 0) continue;
        hasher.add(i);
        hasher.add(latch.value);
        hasher.add(latch.edges[unticked]);
    }
    for (const InputAction& action : state_.actions) hasher.add_value(encode(action));
}

}  // namespace osier
