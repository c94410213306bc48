#pragma once

#include <memory>

#include "osier/core/os.hpp"
#include "osier/scene/input.hpp"
#include "osier/scene/shell.hpp"

namespace osier {

struct WindowOptions {
    std::string title = "Osier";
    Size size;  ///< If it has no area: three quarters of the display, fitted to the ratio.
    float aspect_ratio = 16.0f / 9;
};

class Devices;

/// A resizable window, and the input that comes to it. Use it from the main thread.
class Window {
public:
    static Result<std::unique_ptr<Window>> open(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Appends what has happened since the last call.
    void poll(std::vector<InputEvent>& events);
    /// Asks the system for whatever differs between the two.
    void change(const WindowSettings& from, const WindowSettings& to);
    /// In pixels; zero while it is minimised.
    [[nodiscard]] Size size() const;
    /// Of its display, in frames a second; 60 if that is unknown.
    [[nodiscard]] double refresh_rate() const;
    [[nodiscard]] const os::NativeWindow& native() const { return native_; }

private:
    Window();

    void* handle_ = nullptr;
    os::NativeWindow native_;
    std::unique_ptr<Devices> devices_;
};

}  // namespace osier
