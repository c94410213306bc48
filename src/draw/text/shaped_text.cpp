#include "osier/draw/pieces.hpp"
#include "osier/draw/text.hpp"

namespace osier::draw {
namespace {

using Grapheme = TextLayout::Grapheme;
using Line = TextLayout::Line;

/// Of the spare room, how much lies before the text.
float share_of(auto align) { return static_cast<float>(align) / 2; }

float leading_edge(const Grapheme& grapheme) { return grapheme.is_right_to_left ? grapheme.right : grapheme.left; }
float trailing_edge(const Grapheme& grapheme) { return grapheme.is_right_to_left ? grapheme.left : grapheme.right; }

std::span<const Grapheme> graphemes_of(const TextLayout& layout, const Line& line) {
    return std::span(layout.graphemes).subspan(line.first_grapheme, line.end_grapheme - line.first_grapheme);
}

}  // namespace

Vec2 ShapedText::size() const {
    return {layout->width * style.size, static_cast<float>(lines().size()) * line_height()};
}

Rect ShapedText::line_place(std::size_t line, const Rect& place) const {
    line = std::min(line, lines().size() - 1);
    const float width = lines()[line].width * style.size;
    const float left = place.low.x + (place.size().x - width) * share_of(style.h_align);
    const float top =
        place.high.y - (place.size().y - size().y) * share_of(style.v_align) - static_cast<float>(line) * line_height();
    return {{left, top - line_height()}, {left + width, top}};
}

void ShapedText::add_pieces(std::vector<Piece>& pieces, const Rect& place, int visible_characters) const {
    if (!(style.size > 0)) return;
    for (const TextLayout::Glyph& glyph : layout->glyphs) {
        if (visible_characters >= 0 && std::cmp_greater_equal(glyph.grapheme, visible_characters)) continue;
        const Rect line = line_place(glyph.line, place);
        const Vec2 pen = Vec2{line.low.x, line.high.y} + (glyph.pen - Vec2{0, layout->ascent}) * style.size;
        const std::optional<Color>& own = layout->graphemes[glyph.grapheme].color;
        const Color color = own ? *own * Color{1, 1, 1, style.color.a} : style.color;
        pieces.push_back(glyph_piece(pen, style.size, glyph.bounds, glyph.first_curve, glyph.curve_count, color));
    }
}

std::size_t ShapedText::line_of(std::size_t offset) const {
    const auto after = std::ranges::upper_bound(lines(), offset, {}, &Line::begin);
    return static_cast<std::size_t>(after - lines().begin()) - 1;
}

Rect ShapedText::caret_place(std::size_t offset, const Rect& place) const {
    const std::size_t index = line_of(offset);
    const std::span<const Grapheme> graphemes = graphemes_of(*layout, lines()[index]);
    Rect caret = line_place(index, place);
    if (!graphemes.empty()) {
        const Grapheme& at = *std::prev(std::ranges::upper_bound(graphemes, offset, {}, &Grapheme::offset));
        caret.low.x += (offset < lines()[index].end ? leading_edge(at) : trailing_edge(at)) * style.size;
    }
    caret.high.x = caret.low.x;
    return caret;
}

std::size_t ShapedText::offset_at(Vec2 point, const Rect& place) const {
    const float down = (line_place(0, place).high.y - point.y) / line_height();
    const auto index = static_cast<std::size_t>(down > 0 ? std::min(down, static_cast<float>(lines().size() - 1)) : 0);
    const Line& line = lines()[index];
    const std::span<const Grapheme> graphemes = graphemes_of(*layout, line);
    const float x = (point.x - line_place(index, place).low.x) / style.size;

    std::size_t nearest = line.begin;
    float least = std::numeric_limits<float>::infinity();
    const auto consider = [&](std::size_t offset, float edge) {
        if (!(std::abs(edge - x) < least)) return;
        least = std::abs(edge - x);
        nearest = offset;
    };
    for (const Grapheme& grapheme : graphemes) consider(grapheme.offset, leading_edge(grapheme));
    if (!graphemes.empty() && line_of(line.end) == index) consider(line.end, trailing_edge(graphemes.back()));
    return nearest;
}

std::vector<Rect> ShapedText::selection_places(std::size_t begin, std::size_t end, const Rect& place) const {
    constexpr float touching = 1e-3f;
    if (begin > end) std::swap(begin, end);
    std::vector<Rect> places;
    for (std::size_t index = line_of(begin); index <= line_of(end); ++index) {
        std::vector<std::pair<float, float>> spans;
        for (const Grapheme& grapheme : graphemes_of(*layout, lines()[index]))
            if (grapheme.offset >= begin && grapheme.offset < end && grapheme.left < grapheme.right)
                spans.emplace_back(grapheme.left, grapheme.right);
        std::ranges::sort(spans);
        const Rect line = line_place(index, place);
        for (std::size_t i = 0; i < spans.size(); ++i) {
            if (i == 0 || spans[i].first > spans[i - 1].second + touching)
                places.push_back({{line.low.x + spans[i].first * style.size, line.low.y}, line.high});
            places.back().high.x = line.low.x + spans[i].second * style.size;
        }
    }
    return places;
}

}  // namespace osier::draw
