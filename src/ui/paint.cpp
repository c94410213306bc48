#include "ui/interaction.hpp"

namespace osier::ui {
namespace {

using Pieces = std::vector<draw::Piece>;

/// A button that was given no look for its state is still seen to react.
Style button_style(const World& world, NodeId id) {
    const StyleRole state = role_of(world, id);
    StyleRole role = state;
    if (const auto* checkbox = world.get<UiCheckbox>(id); checkbox && checkbox->checked)
        role = state == StyleRole::normal  ? StyleRole::checked
               : state == StyleRole::hover ? StyleRole::checked_hover
                                           : StyleRole::checked_pressed;
    Style style = style_of(world, id, role);
    if (state == StyleRole::normal || layer_of(world, id, state) || layer_of(world, id, role)) return style;
    for (Color* color : {&style.fill, &style.gradient_start, &style.gradient_end, &style.stroke})
        *color = state == StyleRole::hover ? mix(*color, {1, 1, 1, color->a}, 0.1f)
                                           : mix(*color, {0, 0, 0, color->a}, 0.25f);
    return style;
}

Color tint_of(const World& world, NodeId id, const Picture& picture) {
    const TintedButton* button = tinted_button_of(world, id);
    const StyleRole role = role_of(world, id);
    if (!button || role == StyleRole::normal) return picture.tint;
    const Color tint = (role == StyleRole::hover ? button->hover_tint : button->pressed_tint).value_or(picture.tint);
    const StyleLayer* layer = layer_of(world, id, role);
    return layer ? layer->pose.tint.value_or(tint) : tint;
}

void paint_image(const World& world, NodeId id, const Rect& place, draw::CanvasItem& item) {
    const UiImage& node = *world.get<UiImage>(id);
    const auto* film = world.get<UiAnimatedImage>(id);
    item.image = film ? film->texture : node.texture;
    std::optional<Vec4> region =
        region_of(world, id, item.image, film && node.texture_region.z <= 0 ? film->region() : node.texture_region);
    if (!region || place.empty()) return;
    const Vec4 whole = *region;
    Rect shown = place;
    if (node.scale_mode != UiImage::ScaleMode::stretch) {
        const float aspect = node.aspect_ratio > 0 ? node.aspect_ratio : region->z / region->w;
        const Vec2 room = place.size(), share{static_cast<float>(std::to_underlying(node.h_align)) / 2,
                                              static_cast<float>(std::to_underlying(node.v_align)) / 2};
        if (node.scale_mode == UiImage::ScaleMode::fit) {
            const Vec2 spare = room - Vec2{aspect, 1} * std::min(room.x / aspect, room.y);
            shown =
                inset(place, {spare.x * share.x, spare.y * share.y, spare.x * (1 - share.x), spare.y * (1 - share.y)});
        } else {
            const float height = std::max(room.x / aspect, room.y);
            const Vec2 kept{region->z * room.x / (height * aspect), region->w * room.y / height};
            region = {region->x + (region->z - kept.x) * share.x, region->y + (region->w - kept.y) * share.y, kept.x,
                      kept.y};
        }
    }
    item.pieces.push_back(draw::as_part_of(whole, draw::image_piece(shown, *region, tint_of(world, id, node))));
}

void paint_slices(const World& world, NodeId id, const Rect& place, Vec4 margins, float unit, draw::CanvasItem& item) {
    const Picture& picture = *picture_of(world, id);
    item.image = picture.texture;
    if (const auto region = region_of(world, id, picture.texture, picture.texture_region))
        draw::add_nine_slice(item.pieces, place, {*region, margins, unit, true}, tint_of(world, id, picture));
}

void paint_shape(const UiShape& node, Rect place, float unit, draw::CanvasItem& item) {
    if (place.empty()) return;
    const float stroke = node.stroke_width > 0 && node.stroke.a > 0 ? std::max(node.stroke_width * unit, 1.0f) : 0;
    if (node.shape == UiShape::Kind::triangle) {
        const std::array points{place.low, Vec2{place.high.x, place.low.y}, Vec2{0, place.high.y}};
        draw::add_polygon(item, points, node.fill);
        if (stroke > 0) draw::add_line(item.pieces, points, {stroke, node.stroke, true});
        return;
    }
    const float radius = node.shape == UiShape::Kind::circle ? shorter_side(place) / 2 : 0;
    if (radius > 0) place = Rect::around({}, {radius * 2, radius * 2});
    item.pieces.push_back(draw::box_piece({place, round_corners * radius, node.fill}));
    if (stroke > 0)
        item.pieces.push_back(
            draw::box_piece({.place = place, .radii = round_corners * radius, .color = node.stroke, .stroke = stroke}));
}

void add_check_mark(Pieces& pieces, const Rect& place, Color color) {
    const float side = shorter_side(place);
    const std::array points{Vec2{-0.24f, 0} * side, Vec2{-0.07f, -0.17f} * side, Vec2{0.25f, 0.18f} * side};
    if (side > 0) draw::add_line(pieces, points, {side * 0.11f, color, false, true});
}

void add_focus_ring(const World& world, const Element& element, Pieces& pieces) {
    const float width = std::max(3 * element.unit, 2.0f), gap = width * 1.6f;
    const Rect place = element.local_rect();
    const Vec4 radii = style_of(world, element.id).radii * (shorter_side(place) / 2) + round_corners * gap;
    const Color color = widget_of(world, element.id)->focus_color.value_or(accent);
    pieces.push_back(
        draw::box_piece({.place = place.grown({gap, gap}), .radii = radii, .color = color, .stroke = width}));
}

}  // namespace

void paint(World& world, Element& element, const Items& items) {
    const NodeId id = element.id;
    const Rect place = element.local_rect();
    if (element.kind == Kind::plain) return;
    if (element.kind == Kind::text_box) return paint_text_box(world, element, items);
    draw::CanvasItem& item = *items[element.kind == Kind::scroller ? Element::top : Element::body];
    switch (element.kind) {
        case Kind::panel: add_box(item.pieces, place, style_of(world, id), element.unit); break;
        case Kind::shape: paint_shape(*world.get<UiShape>(id), place, element.unit, item); break;
        case Kind::image: paint_image(world, id, place, item); break;
        case Kind::screen: paint_screen(world, element, item); break;
        case Kind::tree_list: paint_tree_list(world, element, *items[Element::content]); break;
        case Kind::slider: paint_slider(world, element, item.pieces); break;
        case Kind::nine_slice:
            paint_slices(world, id, place, world.get<UiNineSlice>(id)->margins, element.unit, item);
            break;
        case Kind::progress_bar:
            add_box(item.pieces, place, style_of(world, id), element.unit);
            add_box(item.pieces, inset(place, {0, 0, place.size().x * (1 - world.get<UiProgressBar>(id)->value), 0}),
                    style_of(world, id, StyleRole::fill), element.unit);
            break;
        case Kind::label:
            element.shaped = shape_text(world, element, element.text, place.size());
            element.shaped.add_pieces(item.pieces, place, world.get<UiLabel>(id)->visible_characters);
            break;
        case Kind::scroller: paint_scroll_bar(world, element, item.pieces); break;
        default: add_box(item.pieces, place, button_style(world, id), element.unit);
    }
    if (const auto* checkbox = world.get<UiCheckbox>(id); checkbox && checkbox->checked)
        add_check_mark(item.pieces, place, checkbox->dot_fill);
    if (element.kind == Kind::dropdown) paint_dropdown(world, element, items);
    if (element.kind == Kind::color_picker) paint_color_picker(world, element, items);
    if (interaction(world).state().focus == id) add_focus_ring(world, element, item.pieces);
}

void paint_plane_button(World& world, NodeId id, draw::CanvasItem& item) {
    const PlaneButton& button = *plane_button_of(world, id);
    const Rect place = Rect::around({}, button.size);
    item.snap_point = place.low;
    if (const auto* slices = world.get<NineSliceButton2D>(id)) {
        paint_slices(world, id, place, slices->margins, 1, item);
    } else if (const auto* image = world.get<ImageButton2D>(id)) {
        item.image = image->texture;
        if (const auto region = region_of(world, id, image->texture, image->texture_region))
            item.pieces.push_back(draw::image_piece(place, *region, tint_of(world, id, *image)));
    } else {
        add_box(item.pieces, place, button_style(world, id), 1, 0);
    }
    if (!button.disabled) return;
    for (draw::Piece& piece : item.pieces)
        for (Pixel* color : {&piece.color, &piece.end_color})
            (*color)[3] = static_cast<std::uint8_t>(static_cast<float>((*color)[3]) * dimming.a);
}

}  // namespace osier::ui
