#include "platform/devices.hpp"

#include "support/matchers.hpp"

namespace osier::testing {
namespace {

/// SDL's own events and virtual gamepads, with no display.
class DevicesTest : public ::testing::Test {
protected:
    /// Each as its pad, its control and its value.
    std::vector<std::string> take() {
        std::vector<std::string> seen;
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (const std::optional<InputEvent> ours = devices.translate(event)) seen.push_back(text_of(*ours));
        return seen;
    }

    static std::string text_of(const InputEvent& event) {
        const std::string_view what = event.kind == InputEvent::Kind::pad      ? "connected"
                                      : event.kind == InputEvent::Kind::repeat ? "repeat"
                                                                               : name_of(event.control);
        return formatted("{} {} {:.2f}", event.pad + 1, what, event.value);
    }

    static SDL_JoystickID plug_in() {
        SDL_VirtualJoystickDesc pad;
        SDL_INIT_INTERFACE(&pad);
        pad.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        pad.naxes = SDL_GAMEPAD_AXIS_COUNT;
        pad.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
        return SDL_AttachVirtualJoystick(&pad);
    }

    void TearDown() override { SDL_ResetHints(); }

    /// Real pads are ignored, so that one on the desk changes nothing.
    bool hinted = SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    Devices devices{nullptr};
};

TEST_F(DevicesTest, KeysHaveTheNamesOfTheirPlaces) {
    for (const auto& [scancode, name] : {std::pair(SDL_SCANCODE_W, "KeyW"),
                                         {SDL_SCANCODE_0, "Digit0"},
                                         {SDL_SCANCODE_APOSTROPHE, "Quote"},
                                         {SDL_SCANCODE_F12, "F12"},
                                         {SDL_SCANCODE_UP, "ArrowUp"},
                                         {SDL_SCANCODE_KP_PERIOD, "NumpadDecimal"},
                                         {SDL_SCANCODE_F24, "F24"},
                                         {SDL_SCANCODE_RGUI, "MetaRight"}}) {
        const SDL_Event event{.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = scancode, .down = true}};
        EXPECT_EQ(text_of(devices.translate(event).value_or(InputEvent{})), formatted("1 {} 1.00", name));
    }
    EXPECT_FALSE(devices.translate({.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_MEDIA_PLAY}}))
        << "its number is a mouse button's or a pad's";
}

TEST_F(DevicesTest, EachPadTakesTheLowestFreeNumber) {
    const SDL_JoystickID first = plug_in(), second = plug_in();
    EXPECT_THAT(take(), ::testing::IsSupersetOf({"1 connected 1.00", "2 connected 1.00"}));

    SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(second), SDL_GAMEPAD_BUTTON_DPAD_LEFT, true);
    SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(first), SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    EXPECT_THAT(take(), ::testing::IsSupersetOf({"2 PadLeft 1.00", "1 PadLeftY 1.00"}));

    SDL_DetachVirtualJoystick(first);
    EXPECT_THAT(take(), Contains("1 connected 0.00"));
    plug_in();
    EXPECT_THAT(take(), Contains("1 connected 1.00"));
}

TEST_F(DevicesTest, ShortcutsFollowTheLayoutWhileTextIsEdited) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_Window* const window = SDL_CreateWindow("", 8, 8, 0);
    ASSERT_TRUE(window) << SDL_GetError();
    {
        Devices german(window);
        const auto z_key = [&](bool down, SDL_Keymod held) {
            const SDL_Event event{.key = {.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP,
                                          .scancode = SDL_SCANCODE_Y,
                                          .key = SDLK_Z,
                                          .mod = held,
                                          .down = down}};
            return text_of(german.translate(event).value_or(InputEvent{}));
        };
        EXPECT_EQ(z_key(true, SDL_KMOD_LCTRL), "1 KeyY 1.00");
        SDL_StartTextInput(window);
        EXPECT_EQ(z_key(true, SDL_KMOD_LCTRL), "1 KeyZ 1.00");
        EXPECT_EQ(z_key(false, SDL_KMOD_NONE), "1 KeyZ 0.00");
        EXPECT_EQ(z_key(true, SDL_KMOD_NONE), "1 KeyY 1.00");
    }
    SDL_DestroyWindow(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

}  // namespace
}  // namespace osier::testing
