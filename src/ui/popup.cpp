#include "ui/interaction.hpp"

namespace osier::ui {

bool is_open(const World& world, NodeId id) {
    const auto* dropdown = world.get<UiDropdown>(id);
    const auto* picker = world.get<UiColorPicker>(id);
    return (dropdown && dropdown->open) || (picker && picker->popup_open);
}

void close_popup(World& world, NodeId id) {
    if (world.get<UiDropdown>(id)) world.edit<UiDropdown>(id)->open = false;
    if (world.get<UiColorPicker>(id)) world.edit<UiColorPicker>(id)->popup_open = false;
}

Rect kept_in_window(const World& world, const Element& element, const Rect& place) {
    const Vec2 limit = max(world.system<Shell>().fit().size - place.size(), {}) * 0.5f, origin = element.rect.centre();
    return Rect::around(min(max(origin + place.centre(), limit * -1), limit) - origin, place.size());
}

const Element* Interaction::open_popup() {
    for (const Stage::Layer& layer : std::views::reverse(stage_.layers())) {
        // Popups are over all else.
        if (layer.part != Element::top || !layer.element->has_popup()) break;
        if (is_open(world_, layer.element->id) && is_usable(layer.element->id)) return layer.element;
    }
    return nullptr;
}

}  // namespace osier::ui
