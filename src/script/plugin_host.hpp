#pragma once

#include "osier/osier.h"
#include "osier/script/scripts.hpp"
#include "script/language.hpp"

namespace osier {

/// The error says what to install.
[[nodiscard]] Result<const OsierHost*> open_plugin_of(const Language& language);

/// Runs a language's scripts through its plug-in. The error says what to install. `shipped_folder` is empty unless
/// the game has been exported.
[[nodiscard]] Result<std::unique_ptr<ScriptHost>> make_plugin_host(World& world, const Language& language,
                                                                   ScriptHost::OnFault on_fault,
                                                                   const std::filesystem::path& shipped_folder);

}  // namespace osier
