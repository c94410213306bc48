#pragma once

#include "osier/assets/assets.hpp"

namespace osier {

/// Reports the problems of a `.pretarget` or `.pmarkers` file, by itself and with the clip or model of its name.
/// Loading that clip or model applies it.
Result<void> check_side_file(Assets& assets, const std::string& path);

}  // namespace osier
