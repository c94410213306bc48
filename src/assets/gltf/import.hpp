#pragma once

#include "osier/assets/assets.hpp"

namespace osier::gltf {

/// Reads a glTF 2.0 or GLB file, whose full `path` is where its buffers and images are looked for.
[[nodiscard]] Result<Model> import(std::string_view bytes, const std::string& path, Assets& assets);

}  // namespace osier::gltf
