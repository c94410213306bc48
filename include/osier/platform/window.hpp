#pragma once

#include <memory>

#include "osier/core/math.hpp"
#include "osier/core/os.hpp"

namespace osier {

struct WindowOptions {
    std::string title = "Osier";
    Size size;  ///< If it has no area: three quarters of the display, fitted to the ratio.
    float aspect_ratio = 16.0f / 9;
};

/// A resizable window. Use it from the main thread.
class Window {
public:
    static Result<std::unique_ptr<Window>> open(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Handles the system's events. False once the user has asked to close it.
    [[nodiscard]] bool poll();
    /// In pixels; zero while it is minimised.
    [[nodiscard]] Size size() const;
    /// Of its display, in frames a second; 60 if that is unknown.
    [[nodiscard]] double refresh_rate() const;
    [[nodiscard]] const os::NativeWindow& native() const { return native_; }

private:
    Window() = default;

    void* handle_ = nullptr;
    os::NativeWindow native_;
    bool closed_ = false;
};

}  // namespace osier
