#pragma once

#include "osier/scene/world.hpp"

// The parameters of custom shaders. None of these makes a new material.
namespace osier {

/// Gives one surface of a mesh node its own value, or a 2D or UI node's material a new one. Returns whether that
/// changed anything, and fails if the material has no parameter of that name.
Result<bool> set_node_material_param(World& world, NodeId node, const ShaderParameter& param, std::size_t surface = 0);
/// Goes back to the material's value. Returns whether the node had one of its own.
bool clear_node_material_param(World& world, NodeId node, std::string_view name, std::size_t surface = 0);
/// The value that the node is drawn with.
[[nodiscard]] Result<ShaderParameter> material_param(const World& world, NodeId node, std::string_view name,
                                                     std::size_t surface = 0);

/// For every mesh of this world that has the material, and no value of its own.
Result<bool> set_material_param(World& world, const Handle<Material>& material, const ShaderParameter& param);

}  // namespace osier
