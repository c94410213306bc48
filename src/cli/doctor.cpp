#include "cli/commands.hpp"
#include "osier/core/os.hpp"
#include "osier/core/shared_library.hpp"
#include "osier/core/simd.hpp"
#include "osier/platform/speaker.hpp"
#include "osier/render/renderer.hpp"
#include "osier/script/sdk.hpp"

namespace osier::cli {
namespace {

Result<std::string> find_display() {
    for (const char* name : {"WAYLAND_DISPLAY", "DISPLAY"})
        if (const std::optional<std::string> value = os::variable(name)) return formatted("{}={}", name, *value);
    return fail(ErrorCode::not_found, "neither DISPLAY nor WAYLAND_DISPLAY is set; --headless needs none");
}

Result<std::string> find_speaker() {
    if (Speaker::open(48'000, [](std::span<float> samples) { std::ranges::fill(samples, 0.0f); }))
        return "the default device";
    return fail(ErrorCode::not_found, "there is no device, so games are silent; --audio-out needs none");
}

Result<std::string> find_ffmpeg() {
    if (os::SharedLibrary::open_plugin("ffmpeg")) return "through ffmpeg";
    return fail(ErrorCode::not_found, "install ffmpeg, and build Osier with OSIER_FFMPEG_ROOT set to its prefix");
}

}  // namespace

Result<void> doctor(const Host& host) {
    const auto show = [&](std::string_view name, const Result<std::string>& found) {
        host.out << formatted("  {:8} {:28} {}\n", found ? "found" : "missing", name,
                              found ? *found : found.error().message);
    };
    host.out << "This machine\n";
    show("Processors", formatted("{}, with {}", os::processor_count(), simd_target()));
    show("Graphics", Renderer::create().transform([](const auto& renderer) { return renderer->device_name(); }));
    show("Display", find_display());
    show("Sound", find_speaker());
    show("Video and AAC", find_ffmpeg());
    host.out << "Script types\n";
    for (const auto& [name, extensions, found] : report_languages())
        show(formatted("{} ({})", name, extensions | std::views::join_with(' ') | std::ranges::to<std::string>()),
             found);
    return {};
}

}  // namespace osier::cli
