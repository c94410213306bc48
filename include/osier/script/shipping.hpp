#pragma once

#include "osier/core/bundle.hpp"
#include "osier/scene/world.hpp"

namespace osier {

/// Adds all that the scripts under `res://` need where there are no tools: their plug-ins, their runtimes, and what
/// they compile to.
Result<void> ship_scripts(World& world, os::Bundle& bundle);
/// Makes a world take them from the folder of such a bundle, and compile nothing. Call it before any script is made.
void use_shipped_scripts(World& world, std::filesystem::path folder);
/// Empty for a world that compiles its own.
[[nodiscard]] const std::filesystem::path& shipped_scripts_folder(const World& world);

}  // namespace osier
