#pragma once

#include "osier/core/files.hpp"

// A game's files as one. docs/shipping.md has the format.
namespace osier {

inline constexpr std::uint32_t pack_version = 1;

/// The bytes of a pack. Fails if they would be over the limit of a binary file.
[[nodiscard]] Result<std::string> make_pack(const std::map<std::string, std::string>& files);

/// An open pack. Copies share it.
class Pack {
public:
    /// Checks its version and its index. A file's own checksum is checked when that is read.
    [[nodiscard]] static Result<Pack> open(const std::filesystem::path& path);

    /// The files under a folder such as "res/", or with "" all of them.
    [[nodiscard]] std::unique_ptr<Mount> mount(std::string folder = {}) const;

    struct Contents;

private:
    explicit Pack(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

    std::shared_ptr<const Contents> contents_;
};

}  // namespace osier
