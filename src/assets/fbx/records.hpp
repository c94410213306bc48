#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace osier::fbx {

/// A number or a text after a record's name.
struct Argument {
    double number = 0;
    std::int64_t integer = 0;  ///< The same number if it is whole, with all the bits that an id needs.
    std::string_view text;
    bool is_text = false;
};

/// The syntax that binary and ASCII files share. Its texts are views of the file.
struct Record {
    std::string_view name;
    std::vector<Argument> arguments;
    std::vector<double> array;
    std::vector<Record> children;

    /// The first child of that name, or an empty record.
    [[nodiscard]] const Record& operator[](std::string_view child) const;
    /// An argument, or one that is zero and empty.
    [[nodiscard]] Argument at(std::size_t index) const {
        return index < arguments.size() ? arguments[index] : Argument{};
    }
    explicit operator bool() const { return !name.empty(); }
};

inline constexpr std::string_view binary_signature{"Kaydara FBX Binary  \0\x1A", 22};

// Each returns a record that holds the whole file, or throws a Refusal.
[[nodiscard]] Record parse_binary(std::string_view bytes);
[[nodiscard]] Record parse_ascii(std::string_view text);

/// Throws a Refusal unless files of this version, such as 7400, are read.
void check_version(std::int64_t version);

}  // namespace osier::fbx
