#pragma once

#include "osier/script/sdk.hpp"

namespace osier::sdk::csharp {

/// The part of the C# SDK that comes from the registry.
[[nodiscard]] std::string api_text(const Registry& registry);

}  // namespace osier::sdk::csharp
