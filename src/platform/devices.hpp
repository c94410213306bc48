#pragma once

#include <SDL3/SDL.h>

#include "osier/scene/input.hpp"
#include "osier/scene/shell.hpp"

namespace osier {

/// Turns SDL's events into ours, and keeps gamepads open. Each pad takes the lowest number that is free.
class Devices {
public:
    explicit Devices(SDL_Window* window);
    Devices(const Devices&) = delete;
    Devices& operator=(const Devices&) = delete;
    ~Devices();

    [[nodiscard]] std::optional<InputEvent> translate(const SDL_Event& event);
    void show_cursor(Cursor cursor);

private:
    [[nodiscard]] std::optional<InputEvent> translate_key(const SDL_KeyboardEvent& key);
    [[nodiscard]] std::optional<InputEvent> translate_mouse(const SDL_Event& event) const;
    [[nodiscard]] std::optional<InputEvent> translate_pad(const SDL_Event& event);

    SDL_Window* window_;
    bool has_pads_;
    /// By place, what each key last went down as. It repeats and comes up as the same.
    std::array<std::optional<Control>, std::to_underlying(Control::first_mouse_button)> pressed_as_;
    std::array<SDL_Gamepad*, Input::most_pads> pads_{};
    std::array<SDL_Cursor*, std::to_underlying(Cursor::nwse_resize) + 1> cursors_{};
};

}  // namespace osier
