#include "osier/scene/input.hpp"
#include "osier/scene/shell.hpp"
#include "scene/api/modules.hpp"

namespace osier {
namespace {

Shell& shell_of(Call& call) { return call.world.system<Shell>(); }

/// A function that sets a setting if it is given a value, and returns the setting.
template <class Group, class T>
auto setting(Group Shell::* group, T Group::* member) {
    return [=](Call& call, std::optional<T> value) {
        T& current = shell_of(call).*group.*member;
        if (value) current = std::move(*value);
        return current;
    };
}

Result<void> set_size(Call& call, std::int64_t width, std::int64_t height) {
    for (const auto& [name, side] : {std::pair("width", width), {"height", height}})
        if (side < 1 || side > limits::texture_side)
            return fail(ErrorCode::bad_value,
                        formatted("'{}' takes a number from 1 to {}", name, limits::texture_side));
    shell_of(call).window.size = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    return {};
}

Result<float> render_scale(Call& call, std::optional<float> scale) {
    if (scale && !(*scale >= 0.25f && *scale <= 1))
        return fail(ErrorCode::bad_value, "'scale' takes a number from 0.25 to 1");
    float& current = shell_of(call).graphics.render_scale;
    return current = scale.value_or(current);
}

Result<void> cap_frame_rate(Call& call, std::optional<NonNegative> rate) {
    if (rate && rate->value > 0 && rate->value < 1)
        return fail(ErrorCode::bad_value, "'rate' takes 0, or a number from 1");
    shell_of(call).frame_rate_cap = rate.transform(
        [](NonNegative given) { return given.value > 0 ? given.value : std::numeric_limits<double>::infinity(); });
    return {};
}

}  // namespace

void add_window_api(Api& api) {
    constexpr const char* sets = "Sets it if a value is given, and returns it.";
    api.module("Window",
               "The window. Its events are `focus_lost`, `focus_gained`, `window_resized` and `close_requested`.")
        .add("size()", "In pixels.",
             [](Call& call) {
                 const Size size = shell_of(call).window.size;
                 return Vec2{static_cast<float>(size.width), static_cast<float>(size.height)};
             })
        .add("setSize(width, height)", "The system may choose another, and then `window_resized` says which.", set_size)
        .add("fullscreen(on)", sets, setting(&Shell::window, &WindowSettings::fullscreen))
        .add("title(text)", sets, setting(&Shell::window, &WindowSettings::title))
        .add("hasFocus()", "Whether input goes to the game.",
             [](Call& call) { return call.world.system<Input>().has_focus(); })
        .add("keepOpen(on = true)", "Makes `close_requested` only an event, so that the game can ask before it quits.",
             [](Call& call, bool on) { shell_of(call).keeps_open = on; });

    api.module("Graphics", "The settings of `[graphics]`, changed while the game runs.")
        .add("vsync(on)", sets, setting(&Shell::graphics, &GraphicsSettings::vsync))
        .add("antiAlias(method)", sets, setting(&Shell::graphics, &GraphicsSettings::anti_alias))
        .add("ssao(quality)", sets, setting(&Shell::graphics, &GraphicsSettings::ssao))
        .add("shadowQuality(quality)", sets, setting(&Shell::graphics, &GraphicsSettings::shadow_quality))
        .add("renderScale(scale)", "Sets it if a value from 0.25 to 1 is given, and returns it.", render_scale)
        .add("textureFilter(filter)", sets, setting(&Shell::graphics, &GraphicsSettings::texture_filter))
        .add("capFrameRate(rate)", "Frames a second: 0 for no cap, and nil for the display's rate.", cap_frame_rate);
}

}  // namespace osier
