#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace osier {

/// A string of one NameTable, compared in one instruction. The default is the empty string.
enum class Name : std::uint32_t {};

/// Interns strings. It only grows, so a Name stays valid.
class NameTable {
public:
    Name intern(std::string_view text);
    /// The empty name if `text` was never interned.
    [[nodiscard]] Name find(std::string_view text) const;
    /// Valid until the next `intern`.
    [[nodiscard]] std::string_view text(Name name) const;
    [[nodiscard]] std::size_t size() const { return bounds_.size() - 2; }

private:
    [[nodiscard]] std::size_t bucket_of(std::string_view wanted) const;

    std::string characters_;
    std::vector<std::uint32_t> bounds_{0, 0};            ///< Name n lies between bounds n and n + 1.
    std::vector<Name> buckets_ = std::vector<Name>(16);  ///< Open addressing, at most half full.
};

}  // namespace osier
