#include <thread>

#include "cli/commands.hpp"
#include "osier/engine/reports.hpp"
#include "osier/platform/window.hpp"
#include "osier/render/renderer.hpp"

namespace osier::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Size headless_size{1280, 720};
/// A longer stall, such as a debugger's, passes as this much game time.
constexpr double longest_frame = 0.25;

Result<std::unique_ptr<Renderer>> renderer_for(const ProjectSettings& settings,
                                               std::optional<os::NativeWindow> window = {}) {
    return Renderer::create({window, settings.vsync, settings.multisampling, settings.texture_filter});
}

Result<void> save_picture(Renderer& renderer, Engine& engine, Size size, const std::string& path) {
    return renderer.capture(draw_list(engine.world()), size).and_then(encode_png).and_then([&](const std::string& png) {
        return os::write_file(path, png);
    });
}

bool has_frames_left(Engine& engine, const RunArguments& arguments) {
    return !arguments.frames || engine.world().frame() < *arguments.frames;
}

Result<void> play_headless(Engine& engine, const RunArguments& arguments) {
    while (has_frames_left(engine, arguments)) engine.step(arguments.dt);
    if (arguments.screenshot.empty()) return {};
    return renderer_for(engine.settings()).and_then([&](const std::unique_ptr<Renderer>& renderer) {
        return save_picture(*renderer, engine, arguments.size == Size{} ? headless_size : arguments.size,
                            arguments.screenshot);
    });
}

Result<void> play_in_window(Engine& engine, const RunArguments& arguments) {
    const ProjectSettings& settings = engine.settings();
    const auto opened = Window::open({settings.name, arguments.size, settings.aspect_ratio});
    if (!opened) return fail(opened.error().code, opened.error().message + "; --headless needs none");
    Window& window = **opened;
    const auto renderer = renderer_for(settings, window.native());
    if (!renderer) return fail(renderer);

    Size shown = window.size();
    for (auto last = Clock::now(); has_frames_left(engine, arguments) && window.poll();) {
        const auto now = Clock::now();
        engine.step(std::min(Seconds(now - std::exchange(last, now)).count(), longest_frame));
        if (window.size() != Size{}) shown = window.size();
        if (auto presented = (*renderer)->present(draw_list(engine.world()), window.size()); !presented)
            return presented;
        // With vsync, presenting has already waited for the display.
        if (settings.frame_rate_cap || !settings.vsync || window.size() == Size{})
            std::this_thread::sleep_until(now + Seconds(1 / settings.frame_rate_cap.value_or(window.refresh_rate())));
    }
    return arguments.screenshot.empty() ? Result<void>()
                                        : save_picture(**renderer, engine, shown, arguments.screenshot);
}

}  // namespace

Result<void> run(const RunArguments& arguments, const Host& host) {
    const auto place = ProjectPlace::of(arguments.path);
    if (!place) return fail(place);
    EngineOptions options = engine_options(host);
    options.threads = arguments.threads;
    options.user_folder = arguments.user_folder;
    const auto opened = Engine::open(*place, options);
    if (!opened) return fail(opened);
    Engine& engine = **opened;

    if (const auto root = engine.load(arguments.scene.empty() ? place->path : arguments.scene); !root)
        return fail(root);
    Result<void> played = arguments.headless ? play_headless(engine, arguments) : play_in_window(engine, arguments);
    if (played && !arguments.dump.empty())
        played = dump_json(engine.world()).and_then([&](const std::string& json) {
            return os::write_file(arguments.dump, json);
        });
    // A broken clip or material doesn't stop the game, but it does fail the run.
    if (played && engine.diagnostics().count(Severity::error) > 0)
        return fail(ErrorCode::reported, "some files have errors");
    return played;
}

}  // namespace osier::cli
