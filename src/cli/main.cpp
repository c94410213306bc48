#include <iostream>

#include "osier/cli/cli.hpp"

int main(int count, char** arguments) {
    try {
        return osier::cli::main(std::vector<std::string>(arguments + 1, arguments + count), {std::cout, std::cerr});
    } catch (const std::bad_alloc&) {
        std::cerr << "error: out of memory\n";
        return osier::cli::bad_files;
    }
}
