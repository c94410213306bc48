#pragma once

#include "osier/script/sdk.hpp"

namespace osier::sdk::java {

/// The part of the Java SDK that comes from the registry.
[[nodiscard]] std::string api_text(const Registry& registry);

}  // namespace osier::sdk::java
