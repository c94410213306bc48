#include <unistd.h>

#include <iostream>

#include "osier/cli/cli.hpp"
#include "osier/physics/physics.hpp"

static void check_processor() {
    const char* problem = osier::physics::processor_problem();
    if (!problem) return;
    for (const std::string_view part : {"error: ", problem, "\n"})
        std::ignore = write(STDERR_FILENO, part.data(), part.size());
    _exit(osier::cli::bad_files);
}

// This runs before any library has set itself up, which Jolt's does with the instructions in question.
[[gnu::used, gnu::section(".preinit_array")]] static void (*const before_libraries)() = check_processor;

int main(int count, char** arguments) {
    try {
        return osier::cli::main(std::vector<std::string>(arguments + 1, arguments + count), {std::cout, std::cerr});
    } catch (const std::bad_alloc&) {
        std::cerr << "error: out of memory\n";
        return osier::cli::bad_files;
    }
}
