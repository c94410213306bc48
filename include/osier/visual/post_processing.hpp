#pragma once

#include "osier/draw/post.hpp"
#include "osier/scene/fields.hpp"

namespace osier {

OSIER_DECLARE_CODEC(post::Effect, "effect");
OSIER_DECLARE_CODEC(post::Chain, "effect[]");
OSIER_FIELDS_OF(extern template, post::Chain);

/// The effects on the window's view that come after those of its cameras.
[[nodiscard]] post::Chain& global_effects(World& world);
/// It comes last of all, over the UI too.
[[nodiscard]] post::ColorVision& color_vision(World& world);

}  // namespace osier
