#include "cli/display.hpp"

#include <thread>

#include "osier/platform/webcams.hpp"

namespace osier::cli {
namespace {

using Seconds = std::chrono::duration<double>;

/// A longer stall, such as a debugger's, passes as this much game time.
constexpr double longest_frame = 0.25;

}  // namespace

Result<void> Display::open_window(Size size, float aspect_ratio) {
    auto opened = Window::open({shell_.window.title, size, aspect_ratio});
    if (!opened) return fail(opened.error().code, opened.error().message + "; --headless needs none");
    window_ = std::move(*opened);
    if (!shell_.webcams) shell_.webcams = system_webcams();
    if (window_->size() != Size{}) shell_.window.size = window_->size();
    asked_of_window_ = shell_.window;
    return {};
}

Result<void> Display::prepare_renderer() {
    if (!renderer_ || asked_of_renderer_ != shell_.graphics) {
        renderer_.reset();
        asked_of_renderer_ = shell_.graphics;
        auto made = Renderer::create(
            {window_ ? std::optional(window_->native()) : std::nullopt, shell_.graphics, statistics_ != nullptr});
        if (!made) return fail(made);
        renderer_ = std::move(*made);
    }
    World* const overlay = inspector_ ? inspector_->overlay() : nullptr;
    renderer_->set_overlay(overlay ? &draw_list(*overlay) : nullptr);
    return {};
}

void Display::take_reports() {
    if (!renderer_) return;
    for (RenderProblem& problem : renderer_->take_problems())
        world_.assets().diagnostics().report(problem.severity, problem.where, std::move(problem.message));
    if (statistics_) statistics_->add(*renderer_);
}

double Display::begin_frame(std::vector<InputEvent>& events) {
    const auto ask_for = [&](const WindowSettings& wanted) {
        if (asked_of_window_ != wanted) window_->change(std::exchange(asked_of_window_, wanted), wanted);
    };
    // The inspector's are a copy, which an ordinary frame must not make.
    if (inspector_ && inspector_->overlay())
        ask_for(inspector_->window());
    else
        ask_for(shell_.window);
    window_->poll(events);
    // The game will be told of this size, and that is then no request of its own.
    for (const InputEvent& event : events)
        if (event.kind == InputEvent::Kind::resize)
            asked_of_window_.size = {static_cast<std::uint32_t>(event.vector.x),
                                     static_cast<std::uint32_t>(event.vector.y)};
    const Clock::time_point now = Clock::now();
    return std::min(Seconds(now - std::exchange(frame_start_, now).value_or(now)).count(), longest_frame);
}

Result<void> Display::end_frame() {
    const Size size = window_->size();
    Result<void> shown = prepare_renderer().and_then([&] { return renderer_->present(draw_list(world_), size); });
    take_reports();
    // With vsync, presenting has already waited for the display.
    if (frame_start_ && (shell_.frame_rate_cap || !shell_.graphics.vsync || size == Size{}))
        std::this_thread::sleep_until(*frame_start_ +
                                      Seconds(1 / shell_.frame_rate_cap.value_or(window_->refresh_rate())));
    return shown;
}

Result<Image> Display::capture() {
    Result<Image> picture =
        prepare_renderer().and_then([&] { return renderer_->capture(draw_list(world_), shell_.window.size); });
    take_reports();
    return picture;
}

Result<void> Display::rehearse() {
    bool is_remembered = false;
    draw_list(world_).pictures.for_each(
        [&](draw::Slot, const draw::Picture& picture) { is_remembered |= picture.enabled && picture.may_see_itself; });
    return is_remembered ? capture().transform([](const Image&) {}) : Result<void>();
}

Result<void> Display::save_picture(const std::string& path) {
    return capture().and_then(encode_png).and_then([&](const std::string& png) { return os::write_file(path, png); });
}

}  // namespace osier::cli
