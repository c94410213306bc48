#pragma once

#include "osier/scene/api.hpp"

namespace osier {

void add_base_api(Api& api);
void add_node_api(Api& api);
void add_event_api(Api& api);
void add_math_api(Api& api);
void add_input_api(Api& api);
void add_storage_api(Api& api);
void add_window_api(Api& api);

/// A field, a part of one, or what a node has beside its fields: `name`, `id`, `tags`, `script` and `script_vars`.
Result<Value> get_property(const World& world, NodeId node, std::string_view name);
Result<void> set_property(World& world, NodeId node, std::string_view name, const Value& value);

/// Null if the node has none of that name.
const Value* script_variable(const World& world, NodeId node, std::string_view name);

/// Sets a new node's properties and starts its scripts. If a property is refused, the node is destroyed.
Result<NodeId> finish_node(World& world, const Result<NodeId>& node, const Map& properties = {});

}  // namespace osier
