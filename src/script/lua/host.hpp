#pragma once

#include "osier/script/scripts.hpp"

namespace osier::lua {

[[nodiscard]] std::unique_ptr<ScriptHost> make_host(World& world, ScriptHost::OnFault on_fault);

}  // namespace osier::lua
