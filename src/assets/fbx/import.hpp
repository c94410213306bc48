#pragma once

#include "osier/assets/assets.hpp"

namespace osier::fbx {

/// Reads a binary or ASCII FBX file, whose full `path` is where its textures are looked for.
[[nodiscard]] Result<Model> import(std::string_view bytes, const std::string& path, Assets& assets);

}  // namespace osier::fbx
