#pragma once

#include "osier/ui/widgets.hpp"

namespace osier::ui {

/// Of focus rings, and of what is filled or chosen.
inline constexpr Color accent{0.36f, 0.58f, 0.96f, 1};

/// Multiplies a disabled widget.
inline constexpr Color dimming{1, 1, 1, 0.45f};

// Each is null for a node that has none.
[[nodiscard]] const Facing* facing_of(const World& world, NodeId id);
[[nodiscard]] const PlaneButton* plane_button_of(const World& world, NodeId id);
[[nodiscard]] const TintedButton* tinted_button_of(const World& world, NodeId id);
[[nodiscard]] const Widget* widget_of(const World& world, NodeId id);
[[nodiscard]] const Picture* picture_of(const World& world, NodeId id);
[[nodiscard]] const StyleLayer* layer_of(const World& world, NodeId id, StyleRole role);

/// `place` is in the item's space, in which a virtual pixel is `unit` long. No stroke is thinner than `thinnest`.
void add_box(std::vector<draw::Piece>& pieces, const Rect& place, const Style& style, float unit, float thinnest = 1);

}  // namespace osier::ui
