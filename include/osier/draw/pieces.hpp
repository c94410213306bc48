#pragma once

#include "osier/draw/canvas.hpp"

// The pieces of canvas items. All but images have smooth edges at any scale.
namespace osier::draw {

[[nodiscard]] Pixel packed(Color color);

/// `region` is x, y, width and height in texels from the top left. Nothing beyond it bleeds in.
[[nodiscard]] Piece image_piece(const Rect& place, Vec4 region, Color color = {}, bool flip_x = false,
                                bool flip_y = false);
/// For an image piece that was cut from `region`. When it shrinks, the rest of the region may then bleed in, so it
/// stays as smooth as the whole would.
[[nodiscard]] Piece as_part_of(Vec4 region, Piece piece);
/// A region as a node gives it, cut to the image. With no width or height it is the whole.
[[nodiscard]] Vec4 region_in(const Image& image, Vec4 region);

/// Shows a part of its item's picture: left, top, right and bottom, as fractions. Its corners are rounded as a box's.
[[nodiscard]] Piece picture_piece(const Rect& place, Vec4 part = {0, 0, 1, 1}, Color color = {}, Vec4 radii = {});

struct NineSlice {
    Vec4 region;
    Vec4 margins;        ///< Left, top, right and bottom, in texels. All zero is thirds.
    float scale = 1;     ///< Units for each texel. The corners shrink together if they don't fit.
    bool tiles = false;  ///< The edges and centre repeat, and don't stretch.
};
void add_nine_slice(std::vector<Piece>& pieces, const Rect& place, const NineSlice& slices, Color color = {});

/// Lengths are in the item's units.
struct Box {
    Rect place;
    Vec4 radii;  ///< Top left, top right, bottom right, bottom left.
    Color color;
    std::optional<Color> end_color;  ///< With this it shades from `color`, right across the box along `gradient`.
    Vec2 gradient{0, -1};
    float stroke = 0;  ///< Above 0, only this much inside its edge is drawn.
    float blur = 0;    ///< It fades out over this much to either side of its edge.
};
[[nodiscard]] Piece box_piece(const Box& box);
/// The part of a box that a blurred copy of it, moved by `offset` and shrunk by `box.stroke`, doesn't cover.
[[nodiscard]] Piece inner_shadow_piece(const Box& box, Vec2 offset);
/// The part of a blurred copy of a box, moved by `offset` and grown by `box.stroke`, that the box doesn't cover.
[[nodiscard]] Piece outer_shadow_piece(const Box& box, Vec2 offset);

/// `bounds` holds the curves, and both are in ems from the pen, which is at `pen`.
[[nodiscard]] Piece glyph_piece(Vec2 pen, float size, const Rect& bounds, std::uint32_t first_curve,
                                std::uint32_t curve_count, Color color);

/// Fills any polygon: concave, or crossing itself.
void add_polygon(CanvasItem& item, std::span<const Vec2> points, Color color = {});

struct Stroke {
    float width = 1;
    Color color;
    bool is_closed = false;
    bool has_round_ends = false;
};
/// Corners are mitred, or rounded if they are sharp.
void add_line(std::vector<Piece>& pieces, std::span<const Vec2> points, const Stroke& stroke);
/// The same, but where it overlaps itself it is no darker. Each pixel around it pays for every point.
void add_even_line(CanvasItem& item, std::span<const Vec2> points, const Stroke& stroke);

}  // namespace osier::draw
