#include "ui/lookup.hpp"

namespace osier::ui {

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

const StyleLayer* layer_of(const World& world, NodeId id, StyleRole role) {
    const Facing* facing = facing_of(world, id);
    if (!facing) return nullptr;
    const auto found = std::ranges::find(facing->styles, role, &StyleLayer::role);
    return found == facing->styles.end() ? nullptr : &*found;
}

}  // namespace osier::ui
