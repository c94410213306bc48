#pragma once

#include "osier/core/result.hpp"

namespace osier::os {

/// A 64-bit program or shared library, in memory.
class Elf {
public:
    /// Nothing if it is none, or is not dynamically linked.
    [[nodiscard]] static std::optional<Elf> of(std::string bytes);

    /// The names of the libraries that it links.
    [[nodiscard]] std::vector<std::string> needed() const;
    /// Where it looks for them, with colons between; empty if it does not say.
    [[nodiscard]] std::string search_path() const;
    /// False if it has none, or one that is shorter: it is changed where it stands.
    bool set_search_path(std::string_view path);

    /// Takes the folders off the names of the libraries that it links, so that they are searched for.
    void forget_folders();

    /// Its bytes, without the symbols and debugging data that are never loaded.
    [[nodiscard]] std::string stripped() &&;

private:
    explicit Elf(std::string bytes) : bytes_(std::move(bytes)) {}

    template <class T>
    [[nodiscard]] T read(std::uint64_t offset) const;
    /// Where the strings of the dynamic entries with these tags are.
    [[nodiscard]] std::vector<std::size_t> strings_of(std::initializer_list<std::int64_t> tags) const;

    std::string bytes_;
    std::uint64_t dynamic_ = 0, strings_ = 0, loaded_end_ = 0;  ///< Offsets.
};

}  // namespace osier::os
