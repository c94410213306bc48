#include "platform/devices.hpp"

namespace osier {
namespace {

using Kind = InputEvent::Kind;

InputEvent switched(Kind kind, bool on, Control control = Control::none) {
    return {.kind = kind, .control = control, .value = on ? 1.0f : 0.0f};
}

bool is_shortcut(const SDL_KeyboardEvent& key) {
    return key.down && (key.mod & (SDL_KMOD_CTRL | SDL_KMOD_GUI)) != 0 && (key.mod & SDL_KMOD_ALT) == 0;
}

/// The key that has this one's letter on a US keyboard. With no Latin letters in the layout, it keeps its place.
Control by_letter(const SDL_KeyboardEvent& key) {
    if (key.key >= SDLK_A && key.key <= SDLK_Z) return Control{SDL_SCANCODE_A} + static_cast<int>(key.key - SDLK_A);
    const bool is_sign_in_a_letters_place = key.scancode <= SDL_SCANCODE_Z && key.key < SDLK_DELETE;
    return is_sign_in_a_letters_place ? Control::none : static_cast<Control>(key.scancode);
}

}  // namespace

Devices::Devices(SDL_Window* window) : window_(window), has_pads_(SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {}

Devices::~Devices() {
    for (SDL_Cursor* cursor : cursors_)
        if (cursor) SDL_DestroyCursor(cursor);
    for (SDL_Gamepad* pad : pads_)
        if (pad) SDL_CloseGamepad(pad);
    if (has_pads_) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

void Devices::show_cursor(Cursor cursor) {
    constexpr std::array shapes{
        SDL_SYSTEM_CURSOR_DEFAULT,   SDL_SYSTEM_CURSOR_POINTER,     SDL_SYSTEM_CURSOR_TEXT,
        SDL_SYSTEM_CURSOR_WAIT,      SDL_SYSTEM_CURSOR_PROGRESS,    SDL_SYSTEM_CURSOR_CROSSHAIR,
        SDL_SYSTEM_CURSOR_MOVE,      SDL_SYSTEM_CURSOR_NOT_ALLOWED, SDL_SYSTEM_CURSOR_EW_RESIZE,
        SDL_SYSTEM_CURSOR_NS_RESIZE, SDL_SYSTEM_CURSOR_NESW_RESIZE, SDL_SYSTEM_CURSOR_NWSE_RESIZE};
    SDL_Cursor*& made = cursors_[std::to_underlying(cursor)];
    if (!made) made = SDL_CreateSystemCursor(shapes[std::to_underlying(cursor)]);
    SDL_SetCursor(made);
}

std::optional<InputEvent> Devices::translate_key(const SDL_KeyboardEvent& key) {
    const auto place = static_cast<Control>(key.scancode);
    if (place >= Control::first_mouse_button) return std::nullopt;
    const bool edits = is_shortcut(key) && SDL_TextInputActive(window_);
    std::optional<Control>& pressed_as = pressed_as_[std::to_underlying(place)];
    if (key.down && !key.repeat) pressed_as = edits ? by_letter(key) : place;
    const Control control = pressed_as.value_or(place);
    if (edits && control == Control{SDL_SCANCODE_V}) {
        const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
        if (text && *text != '\0') return InputEvent{.kind = Kind::text, .text = text.get()};
    }
    if (name_of(control).empty()) return std::nullopt;
    return key.repeat ? switched(Kind::repeat, false, control) : switched(Kind::control, key.down, control);
}

std::optional<InputEvent> Devices::translate_mouse(const SDL_Event& event) const {
    const float density = SDL_GetWindowPixelDensity(window_);
    if (event.type == SDL_EVENT_MOUSE_WHEEL)
        return InputEvent{.kind = Kind::wheel, .vector = {event.wheel.x, event.wheel.y}};
    if (event.type == SDL_EVENT_MOUSE_MOTION)
        return SDL_GetWindowRelativeMouseMode(window_)
                   ? InputEvent{.kind = Kind::motion, .vector = {event.motion.xrel, event.motion.yrel}}
                   : InputEvent{.kind = Kind::mouse, .vector = Vec2{event.motion.x, event.motion.y} * density};
    if (event.button.button < SDL_BUTTON_LEFT || event.button.button > SDL_BUTTON_X2) return std::nullopt;
    return switched(Kind::control, event.button.down,
                    Control::first_mouse_button + (event.button.button - SDL_BUTTON_LEFT));
}

std::optional<InputEvent> Devices::translate_pad(const SDL_Event& event) {
    // Every kind of pad event has its device in the same place.
    SDL_Gamepad* const known = SDL_GetGamepadFromID(event.gdevice.which);
    const bool is_new = event.type == SDL_EVENT_GAMEPAD_ADDED;
    const auto slot = std::ranges::find(pads_, is_new ? nullptr : known);
    if (slot == pads_.end() || is_new == (known != nullptr)) return std::nullopt;

    InputEvent translated;
    if (is_new) {
        *slot = SDL_OpenGamepad(event.gdevice.which);
        translated = switched(Kind::pad, *slot != nullptr);
    } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
        SDL_CloseGamepad(std::exchange(*slot, nullptr));
        translated = switched(Kind::pad, false);
    } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
        const bool points_down =
            event.gaxis.axis == SDL_GAMEPAD_AXIS_LEFTY || event.gaxis.axis == SDL_GAMEPAD_AXIS_RIGHTY;
        const float value = std::max(static_cast<float>(event.gaxis.value) / SDL_JOYSTICK_AXIS_MAX, -1.0f);
        translated = {.control = Control::first_pad_axis + event.gaxis.axis, .value = points_down ? 0 - value : value};
    } else {
        if (event.gbutton.button > SDL_GAMEPAD_BUTTON_DPAD_RIGHT) return std::nullopt;
        translated = switched(Kind::control, event.gbutton.down, Control::first_pad_button + event.gbutton.button);
    }
    translated.pad = static_cast<std::uint8_t>(slot - pads_.begin());
    return translated;
}

std::optional<InputEvent> Devices::translate(const SDL_Event& event) {
    switch (event.type) {
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP: return translate_key(event.key);
        case SDL_EVENT_TEXT_INPUT: return InputEvent{.kind = Kind::text, .text = event.text.text};
        case SDL_EVENT_TEXT_EDITING: return InputEvent{.kind = Kind::compose, .text = event.edit.text};
        case SDL_EVENT_MOUSE_MOTION:
        case SDL_EVENT_MOUSE_WHEEL:
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP: return translate_mouse(event);
        case SDL_EVENT_GAMEPAD_ADDED:
        case SDL_EVENT_GAMEPAD_REMOVED:
        case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
        case SDL_EVENT_GAMEPAD_BUTTON_UP: return translate_pad(event);
        case SDL_EVENT_WINDOW_FOCUS_GAINED:
        case SDL_EVENT_WINDOW_FOCUS_LOST: return switched(Kind::focus, event.type == SDL_EVENT_WINDOW_FOCUS_GAINED);
        case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED:
            if (event.window.data1 < 1 || event.window.data2 < 1) return std::nullopt;
            return InputEvent{
                .kind = Kind::resize,
                .vector = {static_cast<float>(event.window.data1), static_cast<float>(event.window.data2)}};
        // Closing the last window brings this too, as does Ctrl+C.
        case SDL_EVENT_QUIT: return InputEvent{.kind = Kind::close};
        default: return std::nullopt;
    }
}

}  // namespace osier
