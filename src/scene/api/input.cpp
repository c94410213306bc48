#include "osier/scene/input.hpp"

#include "osier/scene/shell.hpp"
#include "scene/api/modules.hpp"

namespace osier {

static void describe(RecordType<ButtonState>& record) {
    using B = ButtonState;
    record.named("ButtonState")
        .member("pressed", &B::pressed)
        .member("released", &B::released)
        .member("held", &B::held)
        .member("axis", &B::axis);
}

namespace {

/// A gamepad's number from 1, or any of them.
using PadNumber = std::optional<std::int64_t>;

struct KeyEvent {
    std::string key, state;
    bool repeat = false;
};

void describe(RecordType<KeyEvent>& record) {
    record.named("KeyEvent")
        .member("key", &KeyEvent::key)
        .member("state", &KeyEvent::state)
        .member("repeat", &KeyEvent::repeat);
}

Input& input_of(Call& call) { return call.world.system<Input>(); }

Result<std::size_t> pad_index(PadNumber number) {
    if (!number) return Input::any_pad;
    if (*number >= 1 && std::cmp_less_equal(*number, Input::most_pads)) return static_cast<std::size_t>(*number - 1);
    return fail(ErrorCode::bad_value, formatted("'pad' takes a number from 1 to {}", Input::most_pads));
}

Result<ButtonState> control_state(Call& call, const std::string& name, PadNumber number) {
    const Result<Control> control = control_named(name);
    if (!control) return fail(ErrorCode::not_found, "in 'name', " + control.error().message);
    return pad_index(number).transform([&](std::size_t pad) { return input_of(call).control(*control, pad); });
}

Result<ButtonState> action_state(Call& call, const std::string& name, PadNumber number) {
    return pad_index(number).transform([&](std::size_t pad) {
        const std::optional<ButtonState> state = input_of(call).action(name, pad);
        if (!state)
            call.assets().diagnostics().warn(
                call.caller.position(), formatted("[input] in project.toml has no action '{}'{}", name,
                                                  did_you_mean(name, input_of(call).actions(), &InputAction::name)));
        return state.value_or(ButtonState{});
    });
}

Result<Vec2> action_vector(Call& call, const std::string& x, const std::string& y, PadNumber pad) {
    const Result<ButtonState> across = action_state(call, x, pad), up = action_state(call, y, pad);
    if (!across) return fail(across);
    return Vec2{across->axis, up->axis} * (1 / std::max(1.0f, std::hypot(across->axis, up->axis)));
}

std::vector<KeyEvent> key_events(Call& call) {
    std::vector<KeyEvent> found;
    for (const InputEvent& event : input_of(call).events()) {
        const bool repeats = event.kind == InputEvent::Kind::repeat;
        if ((repeats || event.kind == InputEvent::Kind::control) && event.control < Control::first_mouse_button)
            found.emplace_back(std::string(name_of(event.control)),
                               repeats || event.value != 0 ? "pressed" : "released", repeats);
    }
    return found;
}

std::vector<std::string> pressed_controls(Call& call) {
    std::vector<std::string> names;
    for (const InputEvent& event : input_of(call).events()) {
        if (event.kind != InputEvent::Kind::control || !input_of(call).control(event.control, event.pad).pressed ||
            std::abs(event.value) <= 0.5f)
            continue;
        std::string name = formatted("{}{}", name_of(event.control),
                                     event.control < Control::first_pad_axis ? ""
                                     : event.value > 0                       ? "+"
                                                                             : "-");
        if (!std::ranges::contains(names, name)) names.push_back(std::move(name));
    }
    return names;
}

void add_devices(ApiModule& input) {
    input
        .add("key(name, pad)",
             "Any key, button or axis: `KeyW`, `MouseLeft`, `PadSouth`, `PadLeftX`. Pads count from 1.", control_state)
        .add("pressed()", "The names of the controls that have just been pressed, as `bind` takes them.",
             pressed_controls)
        .add("mousePosition()", "In window pixels from the top left.",
             [](Call& call) { return input_of(call).mouse_position(); })
        .add("mouseMotion()", "How far it has moved, captured or not.",
             [](Call& call) { return input_of(call).mouse_motion(); })
        .add("wheel()", "In notches, with y away from the player.", [](Call& call) { return input_of(call).wheel(); })
        .add("captureMouse(captured = true)", "Hides the pointer and keeps it in the window.",
             [](Call& call, bool captured) { call.world.system<Shell>().window.captures_mouse = captured; })
        .add("text()", "What was typed. The first call turns on the system's text input.",
             [](Call& call) {
                 call.world.system<Shell>().window.takes_text = true;
                 return input_of(call).text();
             })
        .add("stopText()", "Turns text input off, and with it any input method.",
             [](Call& call) { call.world.system<Shell>().window.takes_text = false; })
        .add("pads()", "The numbers of the connected gamepads.", [](Call& call) {
            std::vector<std::int64_t> numbers;
            for (std::size_t pad = 0; pad < Input::most_pads; ++pad)
                if (input_of(call).is_connected(pad)) numbers.push_back(static_cast<std::int64_t>(pad) + 1);
            return numbers;
        });
}

void add_actions(ApiModule& input) {
    input.add("action(name, pad)", "An action of `[input]`. With a pad, only that pad's controls count.", action_state)
        .add("axis(name, pad)", "Its value alone, from -1 to 1.",
             [](Call& call, const std::string& name, PadNumber pad) {
                 return action_state(call, name, pad).transform([](const ButtonState& state) { return state.axis; });
             })
        .add("vector(x, y, pad)", "Two actions as a vector no longer than 1.", action_vector)
        .add("bind(name, binding)",
             "Adds or replaces an action, from a list of controls or `{positive, negative, dead_zone}`.",
             [](Call& call, std::string name, InputAction action) {
                 action.name = std::move(name);
                 input_of(call).bind(action);
             })
        .add("bindings()", "Every action's binding, by name.",
             [](Call& call) {
                 Map bindings;
                 for (const InputAction& action : input_of(call).actions())
                     bindings.emplace_back(action.name, encode(action));
                 return bindings;
             })
        .add("saveBindings()", "Keeps them in `user://input.json`, which is read when the game starts.",
             [](Call& call) { return input_of(call).save_bindings(); })
        .add("resetBindings()", "Goes back to those of `project.toml`.",
             [](Call& call) { input_of(call).reset_bindings(); });
}

}  // namespace

void add_input_api(Api& api) {
    ApiModule& input = api.module(
        "Input", "Presses, motion and text count since the last frame or, in `FixedUpdate`, since the last tick.");
    add_devices(input);
    add_actions(input);
    api.module("osier")
        .alias("key", "Input.key")
        .alias("input", "Input.action")
        .add("key_events()", "Each press, repeat and release of a key, in order.", key_events)
        .add("any_key_pressed()", "Whether a key has just gone down.", [](Call& call) {
            return std::ranges::any_of(key_events(call),
                                       [](const KeyEvent& event) { return event.state == "pressed" && !event.repeat; });
        });
}

}  // namespace osier
