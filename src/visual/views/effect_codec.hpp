#pragma once

#include "osier/visual/post_processing.hpp"

namespace osier {

inline constexpr std::size_t most_effects = 64;  ///< In one chain.

/// The word that a scene writes for it.
[[nodiscard]] std::string_view type_of(const post::Effect& effect);

}  // namespace osier
