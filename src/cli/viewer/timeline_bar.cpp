#include "cli/viewer/timeline_bar.hpp"

namespace osier::cli {
namespace {

// Pixels, in a picture of the usual size.
constexpr Vec2 usual_picture{720, 720};
constexpr float bar_height = 36, button_width = 40, margin = 20, weight_width = 120;

constexpr Color panel_color{0.09f, 0.095f, 0.11f, 1}, groove_color{0.28f, 0.3f, 0.34f, 1};
constexpr Color knob_color{0.9f, 0.9f, 0.9f, 1}, resting_color{0.45f, 0.47f, 0.52f, 1};
constexpr Color time_color{0.3f, 0.65f, 0.9f, 1}, weight_color{0.5f, 0.8f, 0.45f, 1}, event_color{0.9f, 0.7f, 0.2f, 1};

/// A triangle that fills a unit square, and points along x.
Mesh arrow_mesh() {
    Mesh mesh{.name = "Arrow",
              .surfaces = {{.vertices = {{{-0.5f, -0.5f}}, {{0.5f, 0}}, {{-0.5f, 0.5f}}}, .indices = {0, 1, 2}}}};
    mesh.measure();
    return mesh;
}

}  // namespace

BarLayout::BarLayout(Size picture, const Transport& transport)
    : size{static_cast<float>(std::max(picture.width, 1u)), static_cast<float>(std::max(picture.height, 1u))},
      scale(std::max(std::min(size.x / usual_picture.x, size.y / usual_picture.y), 0.4f)),
      top(std::max(size.y - std::round(bar_height * scale), 0.0f)),
      time{(button_width + margin / 2) * scale, size.x - margin * scale} {
    if (!transport.second_index()) return;
    weight = {time.right - weight_width * scale, time.right};
    time.right = weight->left - 2 * margin * scale;
}

BarLayout::Part BarLayout::part_at(Vec2 point) const {
    if (point.y < top) return Part::none;
    if (point.x < button_width * scale) return Part::button;
    return weight && point.x > (time.right + weight->left) / 2 ? Part::weight : Part::time;
}

TimelineBar::TimelineBar(draw::DrawList& list)
    : overlay_(list, {.shading = Shading::unlit, .base_color = {}}),
      square_(shape_named("__quad__")),
      disc_(shape_named("__sphere__")),
      arrow_(arrow_mesh()) {}

void TimelineBar::add(const Handle<Mesh>& shape, float left, float right, float height, Layer layer, Color color) {
    // An even number of pixels, so that the edges are sharp.
    const float pixels = 2 * std::max(std::round(height * scale_ / 2), 1.0f);
    const Vec3 middle{(left + right) / 2, 0, static_cast<float>(layer)};
    overlay_.add(shape, Transform3D{middle, {}, {right - left, pixels, 1}}.matrix(), color);
}

void TimelineBar::add_tick(float x, float width, float height, Layer layer, Color color) {
    const float pixels = std::max(std::round(width * scale_), 1.0f), left = std::round(x - pixels / 2);
    add(square_, left, left + pixels, height, layer, color);
}

void TimelineBar::add_slider(BarLayout::Track track, double fraction, Color color) {
    const float x = track.at(fraction), radius = std::round(7 * scale_);
    add(square_, track.left, track.right, 4, Layer::groove, groove_color);
    add(square_, track.left, x, 4, Layer::fill, color);
    add(disc_, x - radius, x + radius, 14, Layer::knob, knob_color);
}

void TimelineBar::draw(const Transport& transport, Size picture) {
    const BarLayout layout(picture, transport);
    scale_ = layout.scale;
    // A unit is a pixel, with x from the left and y from the bar's middle.
    const float height = layout.size.y - layout.top;
    overlay_.clear();
    overlay_.look_through({Transform3D{{layout.size.x / 2, std::fmod(height, 2.0f) / 2, 10}}.matrix(),
                           {.projection = draw::Projection::orthographic, .height = height}},
                          layout.top / layout.size.y);
    add(square_, 0, layout.size.x, 2 * bar_height, Layer::panel, panel_color);

    const float button = (button_width / 2 + 2) * scale_;
    if (transport.paused)
        add(arrow_, button - 5 * scale_, button + 7 * scale_, 14, Layer::knob, knob_color);
    else
        for (const float side : {-3.5f, 3.5f}) add_tick(button + side * scale_, 4, 14, Layer::knob, knob_color);

    add_slider(layout.time, transport.phase(), transport.rests() ? resting_color : time_color);
    if (layout.weight) add_slider(*layout.weight, transport.weight(), transport.rests() ? resting_color : weight_color);

    const Clip& clip = *transport.clip();
    if (!(clip.end > 0)) return;
    // From 4 to 40 ticks, a power of ten seconds apart.
    const double tick = std::pow(10.0, std::ceil(std::log10(clip.end / 40)));
    for (int count = 0; count * tick <= clip.end; ++count)
        add_tick(layout.time.at(count * tick / clip.end), 1, count % 10 == 0 ? 16 : 10, Layer::groove, groove_color);
    for (const ClipEvent& event : clip.events)
        if (event.time <= clip.end) add_tick(layout.time.at(event.time / clip.end), 3, 22, Layer::mark, event_color);
}

}  // namespace osier::cli
