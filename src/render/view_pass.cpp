#include "render/view_pass.hpp"

namespace osier::render {
namespace {

Area area_of(const draw::View& view, Size size) {
    const auto edge = [](float fraction, std::uint32_t pixels) {
        return static_cast<std::uint32_t>(
            std::lround((fraction > 0 ? std::min(fraction, 1.0f) : 0) * static_cast<float>(pixels)));
    };
    const Vec2 far_corner = view.corner + view.extent;
    const std::uint32_t left = edge(view.corner.x, size.width), top = edge(view.corner.y, size.height);
    return {
        left,
        top,
        {std::max(edge(far_corner.x, size.width), left) - left, std::max(edge(far_corner.y, size.height), top) - top}};
}

/// Less the bars of a letterbox.
Area shown_part(const Area& whole, const CanvasFit& fit) {
    const auto pixels = [](float length) { return static_cast<std::uint32_t>(length > 0 ? length : 0); };
    return {
        whole.left + pixels(fit.corner.x), whole.top + pixels(fit.corner.y), {pixels(fit.size.x), pixels(fit.size.y)}};
}

}  // namespace

ViewPass::ViewPass(Gpu& gpu, const GraphicsSettings& settings)
    : gpu_(gpu),
      gpu_canvas_(gpu, settings.texture_filter),
      canvas(gpu, gpu_canvas_),
      effects(gpu),
      volume_(gpu, canvas, settings),
      light_map_(gpu),
      tone_(gpu) {}

void ViewPass::update(draw::DrawList& list) {
    volume_.update(list);
    gpu_canvas_.update(list);
    canvas.update(list);
    light_map_.update(list);
}

bool ViewPass::check(const Shader& shader) const {
    const bool is_for_canvas = shader.defines("shade_canvas"), is_effect = shader.defines("post_process");
    if (is_for_canvas) canvas.check(shader);
    if (is_effect) effects.check(shader);
    return volume_.check(shader) || is_for_canvas || is_effect;
}

void ViewPass::draw_ui(const draw::DrawList& list, const draw::View& view, const Target& target, Buffers& buffers) {
    using enum draw::Canvas::Layer;
    canvas.draw(list, {view, CanvasFit(view.canvas, target.size), target, {.size = target.size}, screen, screen},
                buffers.screen);
}

void ViewPass::draw(const draw::DrawList& list, const draw::View& view, const Target& target, float scale,
                    Buffers& buffers) {
    using enum draw::Canvas::Layer;
    const Area whole = area_of(view, target.size);
    const CanvasFit fit(view.canvas, whole.size);
    const Area area = shown_part(whole, fit);
    if (area.size.width == 0 || area.size.height == 0) return;

    // The 3D world, tone-mapped
    const std::optional<Volume::Picture> deep =
        view.shows_3d
            ? volume_.draw(list, view, {area.size, scale, PostPass::reads_depth(view.effects)}, buffers.volume)
            : std::nullopt;
    const Scratch plain = view.effects.empty() ? nullptr : gpu_.scratch(area.size, hdr_format);
    const Target under = plain ? Target::of(*plain) : target;
    tone_.draw({deep ? deep->color.get() : nullptr, deep && deep->has_glow, view.background,
                PostPass::tone_maps(view.effects, deep.has_value())},
               under, plain ? std::nullopt : std::optional(area));

    // The 2D world, lit. With no effects to come between, the UI shares its pass.
    const bool takes_ui = view.shows_2d && view.shows_ui && !(plain && view.spares_ui);
    if (view.shows_2d) {
        const Scratch light = light_map_.draw(list, view, fit, area.size, buffers.light_map);
        canvas.draw(list,
                    {view, fit, under, plain ? Area{.size = area.size} : area, plane,
                     takes_ui ? screen_debug : plane_debug, light ? light->view.get() : nullptr},
                    buffers.flat);
    }

    // The effects on both, and the UI
    if (plain) effects.draw({list, view, *plain, deep ? &*deep : nullptr, target, area}, buffers.effects);
    if (view.shows_ui && !takes_ui) canvas.draw(list, {view, fit, target, area, screen, screen_debug}, buffers.screen);
}

}  // namespace osier::render
