#pragma once

#include "osier/scene/api.hpp"

namespace osier {

/// Annotations of the whole API and of every node type's fields, for the Lua language server.
[[nodiscard]] std::string lua_stubs(const Registry& registry);
/// The API's reference, in Markdown.
[[nodiscard]] std::string api_reference(const Api& api);

}  // namespace osier
