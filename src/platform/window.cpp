#include "osier/platform/window.hpp"

#include <SDL3/SDL.h>

#include "osier/core/strings.hpp"

namespace osier {
namespace {

SDL_Window* typed(void* handle) { return static_cast<SDL_Window*>(handle); }

std::unexpected<Error> cannot_open(std::string_view why) {
    return fail(ErrorCode::system, formatted("a window cannot be opened: {}", why));
}

Size fitted_to_display(float aspect_ratio) {
    SDL_Rect display{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &display);
    const float height = 0.75f * std::min(static_cast<float>(display.h), static_cast<float>(display.w) / aspect_ratio);
    return {static_cast<std::uint32_t>(height * aspect_ratio), static_cast<std::uint32_t>(height)};
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const WindowOptions& options) {
    // Looking for a Wayland display that isn't there makes its library print an error.
    if (!os::variable("WAYLAND_DISPLAY")) SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11", SDL_HINT_DEFAULT);
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) return cannot_open(SDL_GetError());
    std::unique_ptr<Window> window(new Window);
    const Size size =
        options.size.width > 0 && options.size.height > 0 ? options.size : fitted_to_display(options.aspect_ratio);
    window->handle_ =
        SDL_CreateWindow(options.title.c_str(), static_cast<int>(size.width), static_cast<int>(size.height),
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    if (!window->handle_) return cannot_open(SDL_GetError());

    const SDL_PropertiesID properties = SDL_GetWindowProperties(typed(window->handle_));
    const auto pointer = [&](const char* name) { return SDL_GetPointerProperty(properties, name, nullptr); };
    if (void* x11 = pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER))
        window->native_ = {.display = x11,
                           .x11_window = static_cast<std::uint64_t>(
                               SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
    else if (void* wayland = pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER))
        window->native_ = {os::NativeWindow::Kind::wayland, wayland, pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)};
    else
        return cannot_open("there is no X11 or Wayland display");
    return window;
}

Window::~Window() {
    if (handle_) SDL_DestroyWindow(typed(handle_));
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

bool Window::poll() {
    for (SDL_Event event; SDL_PollEvent(&event);)
        closed_ |= event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED;
    return !closed_;
}

Size Window::size() const {
    int width = 0, height = 0;
    if ((SDL_GetWindowFlags(typed(handle_)) & SDL_WINDOW_MINIMIZED) == 0)
        SDL_GetWindowSizeInPixels(typed(handle_), &width, &height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

double Window::refresh_rate() const {
    const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(typed(handle_)));
    return mode && mode->refresh_rate > 0 ? mode->refresh_rate : 60;
}

}  // namespace osier
