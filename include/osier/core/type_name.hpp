#pragma once

#include <string>
#include <typeinfo>

namespace osier {

/// As the source spells it, less its namespaces and template arguments.
[[nodiscard]] std::string short_name_of(const std::type_info& type);

}  // namespace osier
