#include "osier/draw/pieces.hpp"

namespace osier::draw {
namespace {

Piece piece_of(Piece::Kind kind, const Rect& place, const Rect& measured, Color color) {
    return {.corners = {Vec2{place.low.x, place.high.y}, place.high, place.low, Vec2{place.high.x, place.low.y}},
            .edges = {measured.low.x, measured.high.y, measured.high.x, measured.low.y},
            .color = packed(color),
            .end_color = packed(color),
            .kind = kind};
}

/// A stretch of one axis, and the texels that it shows.
struct Band {
    float from, to, first_texel, texels;
};

/// From the start of an axis: a corner, the middle or its repeats, and a corner.
std::vector<Band> bands_of(float length, float start, float texels, Vec2 margins, float scale, bool tiles) {
    constexpr float most_repeats = 64;
    const float middle = texels - margins.x - margins.y, from = margins.x * scale, to = length - margins.y * scale;
    std::vector<Band> bands{{0, from, start, margins.x}, {to, length, start + texels - margins.y, margins.y}};
    const float repeats =
        tiles && middle > 0 ? std::clamp(std::round((to - from) / (middle * scale)), 1.0f, most_repeats) : 1;
    for (int i = 0; i < static_cast<int>(repeats); ++i)
        bands.push_back({std::lerp(from, to, static_cast<float>(i) / repeats),
                         std::lerp(from, to, static_cast<float>(i + 1) / repeats), start + margins.x, middle});
    std::erase_if(bands, [](const Band& band) { return !(band.to > band.from); });
    return bands;
}

Vec2 left_of(Vec2 from, Vec2 to) { return Vec2{from.y - to.y, to.x - from.x} * (1 / length(to - from)); }

}  // namespace

Pixel packed(Color color) {
    const auto byte = [](float channel) {
        return static_cast<std::uint8_t>(channel > 0 ? std::min(channel, 1.0f) * 255 + 0.5f : 0);
    };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

Affine3 Camera2D::to_screen(const CanvasSettings& canvas, const CanvasFit& fit) const {
    const float scale = fit.scale * zoom;
    Affine3 map = Transform2D{{}, -rotation, {scale, scale}}.matrix();
    Vec3 shift = map.direction({-position.x, -position.y, 0});
    if (canvas.pixel_snap && fit.scale > 0) {
        // Whole units count from the top left, since the centre of the view may be inside a pixel.
        const auto snapped = [&](float place, float edge) {
            return std::round((place - edge) / fit.scale) * fit.scale + edge;
        };
        shift = {snapped(shift.x, -fit.size.x / 2), snapped(shift.y, fit.size.y / 2), 0};
    }
    map.rows[0].w = shift.x;
    map.rows[1].w = shift.y;
    return map;
}

Piece image_piece(const Rect& place, Vec4 region, Color color, bool flip_x, bool flip_y) {
    Piece piece =
        piece_of(Piece::Kind::image, place, {{region.x, region.y + region.w}, {region.x + region.z, region.y}}, color);
    if (flip_x) std::swap(piece.edges.x, piece.edges.z);
    if (flip_y) std::swap(piece.edges.y, piece.edges.w);
    return piece;
}

Piece picture_piece(const Rect& place, Vec4 part, Color color, Vec4 radii) {
    Piece piece = box_piece({place, radii, color});
    const Vec2 size = max(place.size(), {1e-20f, 1e-20f});
    piece.kind = Piece::Kind::picture;
    piece.vector = {(part.x + part.z) / 2, (part.y + part.w) / 2};
    piece.box.z = (part.z - part.x) / size.x;
    piece.box.w = (part.y - part.w) / size.y;
    return piece;
}

Piece as_part_of(Vec4 region, Piece piece) {
    piece.radii = {region.x, region.y, region.x + region.z, region.y + region.w};
    return piece;
}

Vec4 region_in(const Image& image, Vec4 region) {
    const Rect whole{{}, {static_cast<float>(image.size.width), static_cast<float>(image.size.height)}};
    const Rect cut = region.z > 0 && region.w > 0
                         ? Rect{{region.x, region.y}, {region.x + region.z, region.y + region.w}}.within(whole)
                         : whole;
    return cut.empty() ? Vec4{} : Vec4{cut.low.x, cut.low.y, cut.size().x, cut.size().y};
}

void add_nine_slice(std::vector<Piece>& pieces, const Rect& place, const NineSlice& slices, Color color) {
    const auto [x, y, width, height] = slices.region;
    if (place.empty() || !(width > 0 && height > 0 && slices.scale > 0)) return;
    const Vec4 given = slices.margins == Vec4{} ? Vec4{width, height, width, height} * (1.0f / 3) : slices.margins;
    const auto fitted = [](float first, float second, float texels) {
        const Vec2 both = max(Vec2{first, second}, {});
        return both * std::min(1.0f, texels / std::max(both.x + both.y, 1e-6f));
    };
    const Vec2 across = fitted(given.x, given.z, width), down = fitted(given.y, given.w, height), size = place.size();
    const float scale = std::min({slices.scale, size.x / (across.x + across.y), size.y / (down.x + down.y)});
    const std::vector<Band> columns = bands_of(size.x, x, width, across, scale, slices.tiles);
    for (const Band& row : bands_of(size.y, y, height, down, scale, slices.tiles))
        for (const Band& column : columns)
            pieces.push_back(as_part_of(
                slices.region, image_piece({{place.low.x + column.from, place.high.y - row.to},
                                            {place.low.x + column.to, place.high.y - row.from}},
                                           {column.first_texel, row.first_texel, column.texels, row.texels}, color)));
}

Piece box_piece(const Box& box) {
    const Vec2 half = max(box.place.size() * 0.5f, {}), margin = Vec2{1, 1} * std::max(box.blur, 0.0f);
    Piece piece = piece_of(Piece::Kind::box, box.place.grown(margin), Rect{half * -1, half}.grown(margin), box.color);
    const auto fitted = [most = std::min(half.x, half.y)](float radius) { return std::clamp(radius, 0.0f, most); };
    piece.radii = {fitted(box.radii.x), fitted(box.radii.y), fitted(box.radii.z), fitted(box.radii.w)};
    piece.box = {half.x, half.y, std::max(box.stroke, 0.0f), margin.x};
    piece.end_color = packed(box.end_color.value_or(box.color));
    const float across = 2 * (std::abs(box.gradient.x) * half.x + std::abs(box.gradient.y) * half.y);
    if (across > 0) piece.vector = box.gradient * (1 / across);
    return piece;
}

Piece inner_shadow_piece(const Box& box, Vec2 offset) {
    Piece piece = box_piece({box.place, box.radii, box.color});
    piece.kind = Piece::Kind::box_shadow_inside;
    piece.box.z = box.stroke;
    piece.box.w = std::max(box.blur, 0.0f);
    piece.vector = offset;
    return piece;
}

Piece outer_shadow_piece(const Box& box, Vec2 offset) {
    const float blur = std::max(box.blur, 0.0f), reach = std::max(box.stroke + blur, 0.0f) + length(offset);
    Piece piece = box_piece({.place = box.place, .radii = box.radii, .color = box.color, .blur = reach});
    piece.kind = Piece::Kind::box_shadow_outside;
    piece.box.z = -box.stroke;
    piece.box.w = blur;
    piece.vector = offset;
    return piece;
}

Piece glyph_piece(Vec2 pen, float size, const Rect& bounds, std::uint32_t first_curve, std::uint32_t curve_count,
                  Color color) {
    Piece piece = piece_of(Piece::Kind::glyph, {pen + bounds.low * size, pen + bounds.high * size}, bounds, color);
    piece.first_curve = first_curve;
    piece.curve_count = curve_count;
    return piece;
}

static void add_contour(std::vector<Bezier>& curves, std::span<const Vec2> points) {
    for (Vec2 last = points.back(); const Vec2 point : points) {
        curves.push_back({last, mix(last, point, 0.5f), point});
        last = point;
    }
}

/// Fills the item's curves from `first` on.
static void add_outline(CanvasItem& item, std::size_t first, Color color) {
    if (first == item.curves.size()) return;
    Rect bounds{item.curves[first].to, item.curves[first].to};
    for (const Bezier& curve : std::span(item.curves).subspan(first))
        bounds = {min(bounds.low, curve.to), max(bounds.high, curve.to)};
    item.pieces.push_back(glyph_piece({}, 1, bounds, static_cast<std::uint32_t>(first),
                                      static_cast<std::uint32_t>(item.curves.size() - first), color));
    item.pieces.back().kind = Piece::Kind::outline;
}

void add_polygon(CanvasItem& item, std::span<const Vec2> points, Color color) {
    const std::size_t first = item.curves.size();
    if (points.size() >= 3) add_contour(item.curves, points);
    add_outline(item, first, color);
}

void add_line(std::vector<Piece>& pieces, std::span<const Vec2> points, const Stroke& stroke) {
    const float half = stroke.width / 2;
    const auto add_dot = [&](Vec2 centre) {
        pieces.push_back(
            box_piece({Rect::around(centre, {stroke.width, stroke.width}), {half, half, half, half}, stroke.color}));
    };
    // The next or last point that is somewhere else, if there is one.
    const auto count = std::ssize(points);
    const auto beyond = [&](std::ptrdiff_t index, std::ptrdiff_t way) -> std::optional<Vec2> {
        for (std::ptrdiff_t step = 1; step < std::min<std::ptrdiff_t>(count, 16); ++step) {
            const std::ptrdiff_t other = index + step * way;
            if (!stroke.is_closed && (other < 0 || other >= count)) break;
            if (const Vec2 point = points[(other + count) % count]; length(point - points[index]) > 0) return point;
        }
        return std::nullopt;
    };
    for (std::ptrdiff_t i = 0; half > 0 && i + (stroke.is_closed ? 0 : 1) < count; ++i) {
        const Vec2 from = points[i], to = points[(i + 1) % count];
        if (!(length(to - from) > 0)) continue;
        const Vec2 own = left_of(from, to);
        // Neighbours that share their mitred ends leave no gap, and cover nothing twice.
        const auto mitre = [&](Vec2 place, const std::optional<Vec2>& other, bool adds_dot) {
            if (other && dot(own, *other) > -0.5f) return (own + *other) * (half / (1 + dot(own, *other)));
            if (other ? adds_dot : stroke.has_round_ends) add_dot(place);
            return own * half;
        };
        const Vec2 start =
            mitre(from, beyond(i, -1).transform([&](Vec2 before) { return left_of(before, from); }), true);
        const Vec2 end =
            mitre(to, beyond((i + 1) % count, 1).transform([&](Vec2 after) { return left_of(to, after); }), false);
        Piece& strip = pieces.emplace_back(piece_of(Piece::Kind::strip, {}, {{-1, -1}, {1, 1}}, stroke.color));
        strip.corners = {from + start, to + end, from - start, to - end};
    }
}

void add_even_line(CanvasItem& item, std::span<const Vec2> points, const Stroke& stroke) {
    std::vector<Piece> parts;
    add_line(parts, points, stroke);
    const std::size_t first = item.curves.size();
    // Every contour goes clockwise, so that none cancels another.
    for (const Piece& part : parts) {
        const auto [a, b, c, d] = part.corners;
        if (part.kind == Piece::Kind::strip) {
            add_contour(item.curves, std::array{a, b, d, c});
            continue;
        }
        const auto on_circle = [&](int sixteenths, float reach) {
            const float angle = static_cast<float>(sixteenths % 16) * -pi / 8;
            return mix(a, d, 0.5f) + Vec2{std::cos(angle), std::sin(angle)} * (stroke.width / 2 * reach);
        };
        for (int at = 0; at < 16; at += 2)
            item.curves.push_back({on_circle(at, 1), on_circle(at + 1, 1 / std::cos(pi / 8)), on_circle(at + 2, 1)});
    }
    add_outline(item, first, stroke.color);
}

}  // namespace osier::draw
