#include "ui/style.hpp"

namespace osier::ui {

void add_box(std::vector<draw::Piece>& pieces, const Rect& place, const Style& style, float unit, float thinnest) {
    if (place.empty()) return;
    const float half = shorter_side(place) / 2;
    const Vec4 radii = style.radii * half;
    const auto offset_of = [&](const StyleEffect& effect) {
        const float size = length(effect.vector);
        return size > 0 ? effect.vector * (effect.distance * unit / size) : Vec2{};
    };
    const auto outside = [&](const StyleEffect& effect) {
        if (effect.color.a <= 0) return;
        const float blur = effect.falloff * unit, spread = half * (effect.size - 1) + blur / 3;
        pieces.push_back(draw::outer_shadow_piece(
            {.place = place, .radii = radii, .color = effect.color, .stroke = spread, .blur = blur},
            offset_of(effect)));
    };
    // An effect inside lies along the edge that its vector points at.
    const auto inside = [&](const StyleEffect& effect) {
        if (effect.color.a <= 0) return;
        pieces.push_back(draw::inner_shadow_piece({.place = place,
                                                   .radii = radii,
                                                   .color = effect.color,
                                                   .stroke = half * (effect.size - 1),
                                                   .blur = effect.falloff * unit},
                                                  offset_of(effect) * -1));
    };
    outside(style.outer_shadow);
    outside(style.outer_highlight);
    if (style.is_linear != 0)
        pieces.push_back(
            draw::box_piece({place, radii, style.gradient_start, style.gradient_end, style.gradient_vector}));
    else if (style.fill.a > 0)
        pieces.push_back(draw::box_piece({place, radii, style.fill}));
    inside(style.inner_shadow);
    inside(style.inner_highlight);
    if (style.stroke_width > 0 && style.stroke.a > 0)
        pieces.push_back(draw::box_piece({.place = place,
                                          .radii = radii,
                                          .color = style.stroke,
                                          .stroke = std::max(style.stroke_width * unit, thinnest)}));
}

}  // namespace osier::ui
