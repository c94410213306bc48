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

/// `style` with all that the node sets for a role, and for those that it builds on.
Style with_layers(Style style, const World& world, NodeId node, Role role) {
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
    Style defaults = default_style(world, node, role);
    const Style style = with_layers(defaults, world, node, role);
    const float faintest = std::min(style.gradient_start.a, style.gradient_end.a);
    if (style.is_linear == 0 || faintest >= 1) return style;
    // At full strength, these would draw the edge that a gradient fades out to hide.
    defaults.outer_shadow.color.a *= faintest;
    defaults.inner_highlight.color.a *= faintest;
    return with_layers(defaults, world, node, role);
}

}  // namespace osier
