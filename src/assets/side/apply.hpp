#pragma once

#include "osier/assets/assets.hpp"

namespace osier {

// Each rewrites what was loaded from the full `path` by the side files of the same name, if there are any.
Result<void> apply_side_files(Assets& assets, const std::string& path, Clip& clip);
Result<void> apply_side_files(Assets& assets, const std::string& path, Model& model);

}  // namespace osier
