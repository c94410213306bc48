#pragma once

#include <sstream>

#include "osier/cli/cli.hpp"

namespace osier::testing {

/// One run of `osier`, in this process.
struct Command {
    Command(std::initializer_list<std::string> arguments) {
        std::ostringstream printed, complained;
        status = cli::main(arguments, {printed, complained});
        out = printed.str();
        err = complained.str();
    }

    cli::Status status;
    std::string out, err;
};

}  // namespace osier::testing
