#include "ui/interaction.hpp"

namespace osier::ui {

ScrollParts::ScrollParts(const UiScrollContainer& scroller, const Element& element)
    : axis(scroller.scroll_dir == UiScrollContainer::Direction::vertical ? &Vec2::y : &Vec2::x),
      range(element.unit > 0 ? element.overflow.*axis / element.unit : 0) {
    if (element.overflow.*axis < 1) return;
    using enum UiScrollContainer::Side;
    const bool is_upright = axis == &Vec2::y;
    float Vec2::* const beside = is_upright ? &Vec2::x : &Vec2::y;
    const float width = std::max(8 * element.unit, 3.0f);
    const float padding = (scroller.scroll_bar_padding < 0 ? 3 : scroller.scroll_bar_padding) * element.unit;
    const bool is_high = is_upright ? scroller.scroll_bar_side != left : scroller.scroll_bar_side == top;
    track = inset(element.local_rect(), Vec4{1, 1, 1, 1} * padding);
    if (is_high)
        track.low.*beside = track.high.*beside - width;
    else
        track.high.*beside = track.low.*beside + width;
    const float room = track.size().*axis, seen = element.rect.size().*axis;
    const float length = std::min(room, std::max(room * seen / (seen + element.overflow.*axis), width * 3));
    const float share = std::clamp(scroller.scroll.*axis / range, 0.0f, 1.0f);
    travel = room - length;
    thumb = track;
    thumb.low.*axis += travel * (is_upright ? 1 - share : share);
    thumb.high.*axis = thumb.low.*axis + length;
}

void paint_scroll_bar(const World& world, const Element& element, std::vector<draw::Piece>& pieces) {
    const ScrollParts parts(*world.get<UiScrollContainer>(element.id), element);
    if (parts.thumb.empty()) return;
    const Vec4 radii = round_corners * shorter_side(parts.track);
    pieces.push_back(draw::box_piece({parts.track, radii, {0, 0, 0, 0.25f}}));
    pieces.push_back(draw::box_piece({parts.thumb, radii, {0.62f, 0.66f, 0.74f, 0.75f}}));
}

void Interaction::scroll_to(NodeId id) {
    const Element& element = *stage_.find(id);
    for (const Element* above = element.parent; above; above = above->parent) {
        if (above->kind != Kind::scroller || above->unit <= 0) continue;
        const Rect view = above->rect, wanted = stage_.find(id)->rect.grown(Vec2{8, 8} * above->unit);
        const Vec2 shift = (max(wanted.high - view.high, {}) + min(wanted.low - view.low, {})) * Vec2{1, -1};
        const auto scroller = world_.edit<UiScrollContainer>(above->id);
        const auto limited = [&](Vec2 scroll) { return min(max(scroll, {}), above->overflow); };
        scroller->scroll = limited(limited(scroller->scroll * above->unit) + shift) * (1 / above->unit);
    }
}

}  // namespace osier::ui
