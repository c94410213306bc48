#pragma once

#include "assets/fbx/hierarchy.hpp"

namespace osier::fbx {

/// The file's nodes, meshes, deformers and materials, written anew for assimp. It trusts indices and lengths, and
/// tells objects apart by name, so here the first are checked and each name is the object's index in its kind.
/// A texture's file name is its index too.
[[nodiscard]] std::string write_for_assimp(Document& document, const Hierarchy& hierarchy);

}  // namespace osier::fbx
