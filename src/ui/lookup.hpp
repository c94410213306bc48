#pragma once

#include "osier/ui/widgets.hpp"

// The structs that several node types share. Each is null for a node that has none.
namespace osier::ui {

[[nodiscard]] const Facing* facing_of(const World& world, NodeId id);
[[nodiscard]] const PlaneButton* plane_button_of(const World& world, NodeId id);
[[nodiscard]] const TintedButton* tinted_button_of(const World& world, NodeId id);
[[nodiscard]] const Widget* widget_of(const World& world, NodeId id);
[[nodiscard]] const Picture* picture_of(const World& world, NodeId id);
[[nodiscard]] const StyleLayer* layer_of(const World& world, NodeId id, StyleRole role);

}  // namespace osier::ui
