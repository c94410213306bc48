#pragma once

#include "assets/fbx/hierarchy.hpp"

struct aiMesh;
struct aiScene;

namespace osier::fbx {

/// What assimp made of a node's geometry: a mesh for each material.
using NodeMeshes = std::vector<const aiMesh*>;

// Each adds its part to the model, in this order.
void read_textures(Document& document, Model& model);
void read_materials(Document& document, const aiScene& scene, Model& model);
/// Returns the meshes of each node.
std::vector<NodeMeshes> read_nodes(const Document& document, Hierarchy& hierarchy, const aiScene& scene, Model& model);
void read_meshes(Document& document, const Hierarchy& hierarchy, std::span<const NodeMeshes> meshes, Model& model);
void read_skins(Document& document, const Hierarchy& hierarchy, Model& model);
void read_takes(Document& document, const Hierarchy& hierarchy, Model& model);

/// Notes what the file uses that none of those read.
void find_unread_features(Document& document);

}  // namespace osier::fbx
