#include "ui/interaction.hpp"

namespace osier::ui {

SliderParts::SliderParts(const UiSlider& slider, const Element& element)
    : is_upright(element.rect.size().y > element.rect.size().x) {
    const Rect place = element.local_rect();
    const float side = shorter_side(place), span = slider.max_value - slider.min_value;
    const float share = span != 0 ? std::clamp((slider.value - slider.min_value) / span, 0.0f, 1.0f) : 0;
    const Vec2 along = is_upright ? Vec2{0, 1} : Vec2{1, 0}, beside{along.y, along.x};
    knob = Rect::around(along * ((dot(place.size(), along) - side) * (share - 0.5f)), {side, side});
    track = place.grown(beside * (side * -0.35f) + along * (side * -0.1f));
    filled = {track.low, track.high * beside + knob.centre()};
}

float SliderParts::share_at(Vec2 point) const {
    const float travel = (is_upright ? track.size().y : track.size().x) - knob.size().x * 0.8f;
    return travel > 0 ? std::clamp((is_upright ? point.y : point.x) / travel + 0.5f, 0.0f, 1.0f) : 0;
}

void paint_slider(const World& world, const Element& element, std::vector<draw::Piece>& pieces) {
    const UiSlider& node = *world.get<UiSlider>(element.id);
    const SliderParts parts(node, element);
    add_box(pieces, parts.track, style_of(world, element.id), element.unit);
    add_box(pieces, parts.filled, style_of(world, element.id, StyleRole::fill), element.unit);
    const float shrink = role_of(world, element.id) == StyleRole::normal ? 0.85f : 1;
    add_box(pieces, Rect::around(parts.knob.centre(), parts.knob.size() * shrink),
            {.fill = node.knob_color, .stroke_width = 0, .radii = round_corners}, element.unit);
}

void Interaction::set_slider(NodeId id, float value) {
    UiSlider& slider = *world_.owned<UiSlider>(id);
    if (slider.step > 0) value = slider.min_value + std::round((value - slider.min_value) / slider.step) * slider.step;
    value =
        std::clamp(value, std::min(slider.min_value, slider.max_value), std::max(slider.min_value, slider.max_value));
    if (std::isfinite(value) && std::exchange(slider.value, value) != value)
        signal(id, "changed", &Widget::changed_signals, {encode(value)});
}

}  // namespace osier::ui
