#pragma once

#include "osier/visual/post_processing.hpp"

namespace osier {

/// The word that a scene writes for it.
[[nodiscard]] std::string_view type_of(const post::Effect& effect);

}  // namespace osier
