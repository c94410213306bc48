#pragma once

#include "osier/core/json_writer.hpp"
#include "osier/scene/world.hpp"

namespace osier {

/// Vectors and colours become arrays, and a node its path.
void write_value(JsonWriter& json, const Value& value, const World& world);

}  // namespace osier
