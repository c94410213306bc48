#include "ui/style.hpp"

namespace osier {
namespace {

using Role = StyleRole;

Style button_style() {
    return {.fill = {0.18f, 0.2f, 0.24f, 1},
            .stroke = {0.32f, 0.35f, 0.4f, 1},
            .outer_shadow = {{0, 0, 0, 0.22f}, 1, 2},
            .inner_highlight = {{1, 1, 1, 0.045f}, 1, 1, {0, 1}}};
}

Style flat_style(Color fill, float radius) {
    return {.fill = fill,
            .stroke_width = 0,
            .radii = {radius, radius, radius, radius},
            .outer_shadow = {},
            .inner_highlight = {}};
}

Style default_style(const World& world, NodeId id, Role role) {
    const bool is_slider = world.get<UiSlider>(id) != nullptr;
    switch (role) {
        case Role::focused: return {.fill = {0.1f, 0.11f, 0.13f, 0.96f}, .stroke = {0.45f, 0.58f, 0.85f, 1}};
        case Role::fill: return is_slider ? flat_style(ui::accent, 1) : flat_style({}, 0.2f);
        case Role::popup:
            return {.fill = {0.11f, 0.12f, 0.14f, 1},
                    .stroke = button_style().stroke,
                    .radii = {0.08f, 0.08f, 0.08f, 0.08f},
                    .outer_shadow = {{0, 0, 0, 0.4f}, 4, 12}};
        case Role::option: return flat_style({0, 0, 0, 0}, 0.2f);
        case Role::option_hover:
        case Role::option_pressed: return flat_style(ui::accent * Color{1, 1, 1, 0.45f}, 0.2f);
        default: break;
    }
    if (is_slider) return flat_style({0.26f, 0.29f, 0.35f, 1}, 1);
    return world.get<UiButton>(id) || world.get<Button2D>(id) ? button_style() : Style{};
}

}  // namespace

void StylePatch::set(std::size_t first, std::span<const float> numbers) {
    for (const float number : numbers) {
        mask |= std::uint64_t{1} << first;
        values[first++] = number;
    }
}

void StylePatch::apply(Style& style) const {
    if (mask == 0) return;
    auto floats = std::bit_cast<Floats>(style);
    for (std::size_t i = 0; i < floats.size(); ++i)
        if ((mask >> i & 1) != 0) floats[i] = values[i];
    style = std::bit_cast<Style>(floats);
}

Style style_of(const World& world, NodeId node, Role role) {
    Style style = default_style(world, node, role);
    const auto apply = [&](std::initializer_list<Role> roles) {
        for (const Role each : roles) {
            const StyleLayer* layer = ui::layer_of(world, node, each);
            if (!layer) continue;
            layer->sheet.apply(style);
            layer->keys.apply(style);
        }
    };
    switch (role) {
        case Role::hover:
        case Role::pressed:
        case Role::checked: apply({Role::normal}); break;
        case Role::checked_hover: apply({Role::normal, Role::hover, Role::checked}); break;
        case Role::checked_pressed: apply({Role::normal, Role::pressed, Role::checked}); break;
        case Role::option_hover:
        case Role::option_pressed: apply({Role::option}); break;
        default: break;
    }
    apply({role});
    return style;
}

namespace ui {

const PlaneButton* plane_button_of(const World& world, NodeId id) {
    if (const auto* button = world.get<Button2D>(id)) return button;
    if (const auto* button = world.get<ImageButton2D>(id)) return button;
    return world.get<NineSliceButton2D>(id);
}

const Facing* facing_of(const World& world, NodeId id) {
    if (const auto* node = world.get<UiNode>(id)) return node;
    return plane_button_of(world, id);
}

const TintedButton* tinted_button_of(const World& world, NodeId id) {
    if (const auto* button = world.get<UiImageButton>(id)) return button;
    if (const auto* button = world.get<UiNineSliceButton>(id)) return button;
    return plane_button_of(world, id);
}

const Widget* widget_of(const World& world, NodeId id) {
    if (const auto* button = world.get<UiButton>(id)) return button;
    if (const auto* slider = world.get<UiSlider>(id)) return slider;
    if (const auto* box = world.get<UiTextBox>(id)) return box;
    if (const auto* list = world.get<UiTreeList>(id)) return list;
    return tinted_button_of(world, id);
}

const Picture* picture_of(const World& world, NodeId id) {
    if (const auto* image = world.get<UiImage>(id)) return image;
    if (const auto* slices = world.get<UiNineSlice>(id)) return slices;
    if (const auto* button = world.get<ImageButton2D>(id)) return button;
    return world.get<NineSliceButton2D>(id);
}

const StyleLayer* layer_of(const World& world, NodeId id, Role role) {
    const Facing* facing = facing_of(world, id);
    if (!facing) return nullptr;
    const auto found = std::ranges::find(facing->styles, role, &StyleLayer::role);
    return found == facing->styles.end() ? nullptr : &*found;
}

void add_box(std::vector<draw::Piece>& pieces, const Rect& place, const Style& style, float unit, float thinnest) {
    if (place.empty()) return;
    const float half = std::min(place.size().x, place.size().y) / 2;
    const Vec4 radii = style.radii * half;
    const auto offset_of = [&](const StyleEffect& effect) {
        const float size = length(effect.vector);
        return size > 0 ? effect.vector * (effect.distance * unit / size) : Vec2{};
    };
    const auto outside = [&](const StyleEffect& effect) {
        if (effect.color.a <= 0) return;
        const float blur = effect.falloff * unit, spread = half * (effect.size - 1) + blur / 3;
        const Rect cast = Rect::around(place.centre() + offset_of(effect), place.size()).grown({spread, spread});
        if (cast.empty()) return;
        pieces.push_back(draw::box_piece(
            {.place = cast, .radii = radii + Vec4{1, 1, 1, 1} * spread, .color = effect.color, .blur = blur}));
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

}  // namespace ui
}  // namespace osier
