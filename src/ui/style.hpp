#pragma once

#include "ui/lookup.hpp"

namespace osier::ui {

/// Of focus rings, and of what is filled or chosen.
inline constexpr Color accent{0.36f, 0.58f, 0.96f, 1};

/// Multiplies a disabled widget.
inline constexpr Color dimming{1, 1, 1, 0.45f};

inline constexpr Vec4 round_corners{1, 1, 1, 1};

[[nodiscard]] inline float shorter_side(const Rect& rect) { return std::min(rect.size().x, rect.size().y); }

/// `place` is in the item's space, in which a virtual pixel is `unit` long. No stroke is thinner than `thinnest`.
void add_box(std::vector<draw::Piece>& pieces, const Rect& place, const Style& style, float unit, float thinnest = 1);

}  // namespace osier::ui
