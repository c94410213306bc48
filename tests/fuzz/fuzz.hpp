#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "osier/scene/registry.hpp"

/// Every parser of ours behind one interface, for libFuzzer and for the tests that replay its inputs.
namespace osier::fuzz {

/// An input is the name of a format, a line break, and the bytes of a file.
struct Format {
    std::string_view target;  ///< The formats of one target are fuzzed together.
    std::string_view name;    ///< Of the file, in the project of `companions`.
    /// Uses the file as a game would, and gives an account of what it held. Aborts if a round trip changes it.
    std::string (*read)(const Format& format, std::string_view bytes);
    std::string_view scene;  ///< One that uses the file.
};

[[nodiscard]] std::span<const Format> formats();
/// Null if the input starts with no format's name.
[[nodiscard]] const Format* format_of(std::string_view input);
/// The input must have a format.
std::string read_input(std::string_view input);

/// That of an engine which lasts as long as the process.
[[nodiscard]] const Registry& shared_registry();

/// A sound file of each format, by name.
[[nodiscard]] const std::map<std::string, std::string>& companions();
/// Inputs to start from: the companions, the examples' files, and a scene for each node type. Run it in the repository.
[[nodiscard]] std::vector<std::string> seeds();
/// Inputs that once showed a fault, by the names of their files in `findings`.
[[nodiscard]] std::map<std::string, std::string> findings();

}  // namespace osier::fuzz
