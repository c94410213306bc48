#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// A key, by its USB usage number; or a mouse button, or a gamepad's button or axis, in SDL's order.
enum class Control : std::uint16_t {
    none = 0,
    first_mouse_button = 256,
    first_pad_button = 261,
    first_pad_axis = 276,
    end = 282,
};

constexpr Control operator+(Control first, int offset) {
    return static_cast<Control>(std::to_underlying(first) + offset);
}

/// `KeyW`, `ArrowUp`, `MouseLeft`, `PadSouth`, `PadLeftX`. A key is named for its place on a US keyboard, as in
/// browsers. Empty if it has no name.
[[nodiscard]] std::string_view name_of(Control control);
[[nodiscard]] Result<Control> control_named(std::string_view name);

/// One thing that a player or the system did.
struct InputEvent {
    enum class Kind : std::uint8_t {
        control,  ///< `value` is 1 or 0 for a button, and from -1 to 1 for an axis.
        repeat,   ///< Of a held key.
        mouse,    ///< `vector` is the pointer, in window pixels from the top left. It moves by the difference.
        motion,   ///< `vector` is how far a captured mouse moved.
        wheel,    ///< `vector` is in notches, with y away from the player.
        text,
        pad,     ///< `value` is 1 when it is connected and 0 when it goes.
        focus,   ///< `value` is 1 or 0.
        resize,  ///< `vector` is the window's size.
        close,
        load,     ///< `value` is how much of the scene named by `text` has been preloaded.
        compose,  ///< `text` is what an input method has so far. It is empty when that ends.
    };

    Kind kind = Kind::control;
    Control control = Control::none;
    std::uint8_t pad = 0;  ///< From 0.
    float value = 0;
    Vec2 vector;
    std::string text;
    bool operator==(const InputEvent&) const = default;
};

/// What an action listens to: a button, a whole axis, or one half of an axis (`PadLeftX+`).
struct InputSource {
    Control control = Control::none;
    std::int8_t half = 0;  ///< 1, -1, or 0 for the whole.
    bool operator==(const InputSource&) const = default;
};

/// A name for several controls. Its value, from -1 to 1, is the strongest positive one less the strongest negative.
struct InputAction {
    std::string name;
    std::vector<InputSource> positive, negative;
    float dead_zone = 0.2f;  ///< An axis counts from here, and is stretched so that it still reaches 1.
};

/// From a list of controls, or `{positive, negative, dead_zone}`. It leaves the name alone.
OSIER_DECLARE_CODEC(InputAction, "binding");
/// From a map of them by name.
[[nodiscard]] std::vector<InputAction> decode_input_actions(const Value& actions, Decoder& decoder);

struct ButtonState {
    bool pressed = false, released = false;  ///< Since the last frame or, during a fixed tick, since the last tick.
    bool held = false;
    float axis = 0;
};

/// The keyboard, mouse and gamepads, as of this frame. It also emits the window's events.
class Input final : public System {
public:
    static constexpr std::size_t most_pads = 8;
    static constexpr std::size_t any_pad = most_pads;

    explicit Input(World& world) : world_(world) {}

    /// It takes effect at the start of the next frame.
    void feed(InputEvent event) { state_.fed.push_back(std::move(event)); }

    /// Sees each event first. If it returns true the game sees nothing of it, so it must let every release through.
    std::function<bool(const InputEvent&)> intercept;

    [[nodiscard]] ButtonState control(Control control, std::size_t pad = any_pad) const;
    /// Nothing if there is no such action. With a pad, only that pad's controls count.
    [[nodiscard]] std::optional<ButtonState> action(std::string_view name, std::size_t pad = any_pad) const;
    [[nodiscard]] Vec2 mouse_position() const { return state_.mouse; }
    [[nodiscard]] bool has_focus() const { return state_.has_focus; }
    [[nodiscard]] bool is_connected(std::size_t pad) const { return pad < most_pads && state_.connected[pad]; }

    // Since the last frame or, during a fixed tick, since the last tick.
    [[nodiscard]] std::span<const InputEvent> events() const { return state_.events[state_.view]; }
    [[nodiscard]] Vec2 mouse_motion() const { return sum_of(InputEvent::Kind::motion); }
    [[nodiscard]] Vec2 wheel() const { return sum_of(InputEvent::Kind::wheel); }
    [[nodiscard]] std::string text() const;

    [[nodiscard]] const std::vector<InputAction>& actions() const { return state_.actions; }
    /// Adds an action, or replaces the one of that name.
    void bind(const InputAction& action);
    /// Replaces all actions, and makes them the ones that `reset_bindings` goes back to.
    void set_default_bindings(std::vector<InputAction> actions);
    void reset_bindings();
    /// Writes the actions that differ from the defaults to `user://input.json`.
    Result<void> save_bindings() const;
    /// Does nothing if none were saved.
    Result<void> load_bindings();

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override;

private:
    /// What has happened since a frame or a tick last looked, and what waits for the next tick.
    enum View : std::uint8_t { frame, tick, unticked, view_count };
    enum Edge : std::uint8_t { press = 1, let_go = 2 };
    struct Latch {
        float value = 0;
        bool held = false;
        std::array<std::uint8_t, view_count> edges{};
    };
    struct State {
        std::vector<InputEvent> fed;
        std::array<std::vector<InputEvent>, view_count> events;
        std::vector<InputAction> actions;
        /// Each pad's controls, where the first's stand for the keys and mouse too; then each action's, by pad.
        std::vector<Latch> latches;
        std::array<bool, most_pads> connected{};
        Vec2 mouse;
        bool has_mouse = false, has_focus = true;
        View view = frame;
    };

    [[nodiscard]] Vec2 sum_of(InputEvent::Kind kind) const;
    [[nodiscard]] ButtonState read(std::size_t latch) const;
    [[nodiscard]] float strength(const InputAction& action, std::size_t pad) const;
    void write(std::size_t latch, float value, bool held);
    void update_actions();
    void set_control(const InputEvent& event);
    void let_go_of(Control first, Control end, std::uint8_t pad);
    void note(const InputEvent& event);
    void take(const InputEvent& event);
    void clear(View view);

    World& world_;
    State state_;
    std::vector<InputAction> defaults_;
};

}  // namespace osier
