#include "osier/platform/window.hpp"

#include <SDL3/SDL.h>

#include "platform/devices.hpp"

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
    // Text boxes show what is being composed themselves.
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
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
    window->devices_ = std::make_unique<Devices>(typed(window->handle_));
    return window;
}

Window::Window() = default;

Window::~Window() {
    devices_.reset();
    if (handle_) SDL_DestroyWindow(typed(handle_));
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void Window::poll(std::vector<InputEvent>& events) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (std::optional<InputEvent> translated = devices_->translate(event)) events.push_back(std::move(*translated));
}

void Window::change(const WindowSettings& from, const WindowSettings& to) {
    SDL_Window* const window = typed(handle_);
    if (to.title != from.title) SDL_SetWindowTitle(window, to.title.c_str());
    if (to.fullscreen != from.fullscreen) SDL_SetWindowFullscreen(window, to.fullscreen);
    if (to.captures_mouse != from.captures_mouse) SDL_SetWindowRelativeMouseMode(window, to.captures_mouse);
    if (to.cursor != from.cursor) devices_->show_cursor(to.cursor);
    if (to.copies > from.copies) SDL_SetClipboardText(to.copied.c_str());
    const float density = std::max(SDL_GetWindowPixelDensity(window), 0.1f);
    if (to.caret && to.caret != from.caret) {
        const auto whole = [&](float pixels) { return static_cast<int>(std::lround(pixels / density)); };
        const SDL_Rect area{whole(to.caret->low.x), whole(to.caret->low.y), 1, whole(to.caret->size().y)};
        SDL_SetTextInputArea(window, &area, 0);
    }
    if (const bool takes_text = to.takes_text || to.caret; takes_text != (from.takes_text || from.caret))
        takes_text ? SDL_StartTextInput(window) : SDL_StopTextInput(window);
    if (to.size == from.size || to.size == size()) return;
    const auto in_points = [&](std::uint32_t pixels) {
        return static_cast<int>(std::lround(static_cast<float>(pixels) / density));
    };
    SDL_SetWindowSize(window, in_points(to.size.width), in_points(to.size.height));
    // A window that is full screen or tiled keeps its size, and no event would say so.
    SDL_SyncWindow(window);
    SDL_Event resized{.window = {.type = SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED,
                                 .data1 = static_cast<int>(size().width),
                                 .data2 = static_cast<int>(size().height)}};
    if (size() != to.size) SDL_PushEvent(&resized);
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
