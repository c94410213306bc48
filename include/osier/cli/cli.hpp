#pragma once

#include <iosfwd>

#include "osier/scene/registry.hpp"

namespace osier::cli {

/// The exit statuses.
enum Status : std::uint8_t { success = 0, bad_files = 1, bad_command_line = 2 };

/// What the commands get from the program around them.
struct Host {
    std::ostream& out;
    std::ostream& err;
    std::function<void(Registry&)> extend;  ///< Adds the program's own node types, systems and formats.
};

/// The `osier` program, given its arguments without its name.
Status main(std::span<const std::string> arguments, const Host& host);

}  // namespace osier::cli
