#pragma once

#include <assimp/scene.h>

#include <memory>
#include <optional>
#include <string_view>

namespace osier::fbx {

/// Has assimp read a binary FBX file and cut its polygons into triangles, or throws a Refusal.
/// The library is opened by the first call, since linking it would slow every start of the program.
/// So nothing may call a member of assimp's types that is not inline.
[[nodiscard]] std::shared_ptr<const aiScene> read_with_assimp(std::string_view bytes);

/// The index that `write_for_assimp` gave as a name; nothing for an object that assimp added.
[[nodiscard]] std::optional<std::size_t> index_in(const aiString& name);

}  // namespace osier::fbx
