#include "ui/hsv.hpp"
#include "ui/interaction.hpp"

namespace osier::ui {
namespace {

using Mode = UiColorPicker::Mode;
enum PickerControl : std::uint8_t { selector, brightness, opacity, frame };
constexpr int hue_bands = 12, saturation_bands = 4, swatch_columns = 6, swatch_rows = 4;
/// As dark as black, but it still has a hue to come back to.
constexpr float darkest = 0.001f;

Vec2 toward(float turns) { return {std::cos(turns * 2 * pi), std::sin(turns * 2 * pi)}; }

/// Pale, pure and dark hues, over a row of greys.
Color swatch(int column, int row) {
    const auto across = static_cast<float>(column);
    if (row == swatch_rows - 1) return color_of({0, 0, 1 - across / (swatch_columns - 1)});
    return color_of({across / swatch_columns, row == 0 ? 0.45f : 1, row == 2 ? 0.55f : 1});
}

/// `share` is of the selector, from its bottom left.
Color selected_at(Mode mode, Vec2 share, float alpha) {
    if (mode == Mode::swatches) {
        const auto cell = [](float part, int count) {
            return std::clamp(static_cast<int>(std::clamp(part, 0.0f, 1.0f) * static_cast<float>(count)), 0, count - 1);
        };
        return swatch(cell(share.x, swatch_columns), cell(1 - share.y, swatch_rows)) * Color{1, 1, 1, alpha};
    }
    const Vec2 offset = share * 2 - Vec2{1, 1};
    const float hue = std::atan2(offset.y, offset.x) / (2 * pi), saturation = std::min(length(offset), 1.0f);
    if (mode == Mode::smooth_wheel) return color_of({hue, saturation, 1}, alpha);
    return color_of(
        {std::round(hue * hue_bands) / hue_bands, std::ceil(saturation * saturation_bands) / saturation_bands, 1},
        alpha);
}

void add_selector(draw::CanvasItem& item, Mode mode, const Rect& place) {
    const Vec2 centre = place.centre();
    const float radius = place.size().x / 2;
    if (mode == Mode::swatches) {
        const Vec2 cell = place.size() * Vec2{1.0f / swatch_columns, 1.0f / swatch_rows};
        for (int i = 0; i < swatch_columns * swatch_rows; ++i) {
            const int column = i % swatch_columns, row = i / swatch_columns;
            const Vec2 middle{place.low.x + (static_cast<float>(column) + 0.5f) * cell.x,
                              place.high.y - (static_cast<float>(row) + 0.5f) * cell.y};
            item.pieces.push_back(draw::box_piece(
                {Rect::around(middle, cell * 0.9f), Vec4{1, 1, 1, 1} * (cell.x / 8), swatch(column, row)}));
        }
    } else if (mode == Mode::block_wheel) {
        // From the rim inward, each over the last.
        for (int i = hue_bands * saturation_bands - 1; i >= 0; --i) {
            const int band = i / hue_bands + 1;
            const float hue = static_cast<float>(i % hue_bands) / hue_bands,
                        saturation = static_cast<float>(band) / saturation_bands;
            std::array<Vec2, 6> wedge{centre};
            for (std::size_t k = 1; k < wedge.size(); ++k)
                wedge[k] = centre + toward(hue + (static_cast<float>(k) - 3) / (4 * hue_bands)) * (radius * saturation);
            draw::add_polygon(item, wedge, color_of({hue, saturation, 1}));
        }
    } else {
        // Spokes that overlap, each a gradient from white.
        constexpr int spokes = 180;
        const float half_width = radius * pi / spokes + 1;
        for (int i = 0; i < spokes; ++i) {
            const float hue = static_cast<float>(i) / spokes;
            const Vec2 along = toward(hue);
            draw::Piece& spoke = item.pieces.emplace_back(
                draw::box_piece({{{0, -half_width}, {radius, half_width}}, {}, {}, color_of({hue, 1, 1}), {1, 0}}));
            for (Vec2& corner : spoke.corners) corner = centre + along * corner.x + Vec2{-along.y, along.x} * corner.y;
        }
    }
}

void add_marker(std::vector<draw::Piece>& pieces, Vec2 point, Color color, float unit) {
    add_box(pieces, Rect::around(point, Vec2{20, 20} * unit),
            {.fill = color,
             .stroke = {},
             .stroke_width = 3,
             .radii = {1, 1, 1, 1},
             .outer_shadow = {{0, 0, 0, 0.6f}, 0, 3}},
            unit);
}

}  // namespace

PickerParts::PickerParts(const World& world, const Element& element) {
    const UiColorPicker& node = *world.get<UiColorPicker>(element.id);
    const float unit = element.unit, side = 2 * node.wheel_radius * unit, edge = 12 * unit;
    const float bar = 18 * unit, box = 28 * unit, least_width = node.show_rgba || node.show_hsl ? 316 : 140;
    const std::array heights{node.show_selector ? side : 0, bar, bar, node.show_rgba ? box : 0, node.show_hsl ? box : 0,
                             node.show_hex ? box : 0};
    float gaps = -1, height = 2 * edge;
    for (const float part : heights) {
        gaps += part > 0 ? 1 : 0;
        height += part;
    }
    const Vec2 size =
        max(node.popup_size * unit, {std::max(side, least_width * unit) + 2 * edge, height + gaps * 8 * unit});
    place = kept_in_window(world, element, Rect::around({0, -(element.rect.size().y + size.y) / 2 - 4 * unit}, size));

    std::array<Rect, heights.size()> rows;
    float top = place.high.y - edge;
    for (const auto& [row, part] : std::views::zip(rows, heights)) {
        row = {{place.low.x + edge, top - part}, {place.high.x - edge, top}};
        if (part > 0) top -= part + (size.y - height) / gaps;
    }
    controls = {Rect::around(rows[0].centre(), {heights[0], heights[0]}), rows[1], rows[2]};
    const auto share_out = [&](const Rect& row, Box first, Box end) {
        const float gap = 6 * unit, pitch = (row.size().x + gap) / static_cast<float>(end - first);
        for (std::size_t i = first; i < end; ++i) {
            const float left = row.low.x + static_cast<float>(i - first) * pitch;
            boxes[i] = {{left, row.low.y}, {left + pitch - gap, row.high.y}};
        }
    };
    share_out(rows[3], red, hue);
    share_out(rows[4], hue, hex);
    share_out(rows[5], hex, box_count);
}

void paint_color_picker(World& world, const Element& element, const Items& items) {
    const UiColorPicker& node = *world.get<UiColorPicker>(element.id);
    const float unit = element.unit;
    const Rect sample = element.local_rect().grown(Vec2{-5, -5} * unit);
    if (sample.empty()) return;
    items[Element::body]->pieces.push_back(
        draw::box_piece({sample, style_of(world, element.id).radii * (shorter_side(sample) / 2), node.color}));
    if (!node.popup_open) return;

    const PickerParts parts(world, element);
    draw::CanvasItem& popup = *items[Element::top];
    const Hsv hsv = hsv_of(node.color);
    const Color solid = color_of(hsv);
    add_box(popup.pieces, parts.place, style_of(world, element.id, StyleRole::popup), unit);
    if (const Rect wheel = parts.controls[selector]; node.show_selector) {
        add_selector(popup, node.picker_mode, wheel);
        if (node.picker_mode != Mode::swatches)
            add_marker(popup.pieces, wheel.centre() + toward(hsv.hue) * (hsv.saturation * wheel.size().x / 2), solid,
                       unit);
    }
    const auto add_bar = [&](const Rect& place, Color from, Color to, float share) {
        add_box(popup.pieces, place,
                {.is_linear = 1,
                 .gradient_start = from,
                 .gradient_end = to,
                 .gradient_vector = {1, 0},
                 .radii = {1, 1, 1, 1},
                 .outer_shadow = {}},
                unit);
        const float end = place.size().y / 2;
        add_marker(popup.pieces, {mix(place.low.x + end, place.high.x - end, share), place.centre().y}, solid, unit);
    };
    add_bar(parts.controls[brightness], {0, 0, 0}, color_of({hsv.hue, hsv.saturation, 1}), hsv.value);
    add_bar(parts.controls[opacity], color_of(hsv, 0), solid, node.color.a);
    paint_picker_boxes(world, element, popup.pieces);
}

void Interaction::pick(NodeId id, Color color) {
    if (std::exchange(world_.owned<UiColorPicker>(id)->color, color) != color)
        signal(id, "color_changed", &Widget::changed_signals, {color});
}

void Interaction::point_picker(const Element& picker, bool is_click) {
    const UiColorPicker& node = *world_.get<UiColorPicker>(picker.id);
    const PickerParts parts(world_, picker);
    const Vec2 point = picker.to_local(pointer());
    if (is_click && node.popup_open && parts.place.contains(point)) {
        for (std::size_t box = 0; box < parts.boxes.size(); ++box)
            if (!parts.boxes[box].empty() && parts.boxes[box].contains(point)) begin_entry(picker.id, box);
        state_.picker_control = static_cast<int>(
            std::ranges::find_if(parts.controls, [&](const Rect& control) { return control.contains(point); }) -
            parts.controls.begin());
    }
    if (state_.picker_control < 0 || state_.picker_control == frame) return;
    const Rect place = parts.controls[static_cast<std::size_t>(state_.picker_control)];
    if (place.empty()) return;
    const Vec2 offset = point - place.low, size = place.size();
    if (state_.picker_control == selector)
        return pick(picker.id, selected_at(node.picker_mode, {offset.x / size.x, offset.y / size.y}, node.color.a));
    const float share = std::clamp((offset.x - size.y / 2) / (size.x - size.y), 0.0f, 1.0f);
    const Hsv hsv = hsv_of(node.color);
    pick(picker.id, state_.picker_control == opacity
                        ? Color{node.color.r, node.color.g, node.color.b, share}
                        : color_of({hsv.hue, hsv.saturation, std::max(share, darkest)}, node.color.a));
}

void Interaction::nudge_picker(NodeId id, Vec2 direction) {
    const Color color = world_.get<UiColorPicker>(id)->color;
    const Hsv hsv = hsv_of(color);
    // A grey has no hue to turn, so it is given one.
    const float saturation = direction.x != 0 && hsv.saturation == 0 ? 1 : hsv.saturation;
    pick(id, color_of({hsv.hue + direction.x / (2 * hue_bands), saturation,
                       std::clamp(hsv.value + direction.y / 10, darkest, 1.0f)},
                      color.a));
}

}  // namespace osier::ui
