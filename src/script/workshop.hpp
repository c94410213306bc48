#pragma once

#include "script/language.hpp"

namespace osier {

/// What a language compiles its scripts with, in one world.
class Workshop {
public:
    using Make = std::function<Result<void>(const std::filesystem::path& folder)>;

    Workshop(World& world, const Language& language, std::filesystem::path found)
        : toolchain(std::move(found)), world_(world), language_(language) {}

    [[nodiscard]] const Registry& registry() const { return world_.registry(); }

    /// A file of the project, as `res://…`. The script being built is built again when it changes.
    Result<Source> read(const std::string& path);

    /// A folder that holds the language's SDK, and whose name is a digest of that.
    Result<std::filesystem::path> sdk_folder();
    /// A folder that `make` has filled, now or in an earlier run, for the same `key` and the same toolchain. It is
    /// filled under another name, and is kept only if that succeeds.
    Result<std::filesystem::path> cached(std::span<const std::string_view> key, const Make& make);

    /// A mistake in a file of the project. Lines and columns count from 1, and 0 is unknown.
    void report(Severity severity, const std::string& path, std::uint32_t line, std::uint32_t column,
                std::string message);
    [[nodiscard]] Position position_of(const std::string& path, std::uint32_t line, std::uint32_t column);
    /// So that the next `read` finds the file as it now is.
    void forget(const std::string& path) { sources_.erase(path); }

    const std::filesystem::path toolchain;
    std::filesystem::path support;  ///< From Language::prepare.
    std::set<std::string> files_read;

private:
    World& world_;
    const Language& language_;
    std::filesystem::path sdk_folder_;
    std::map<std::string, Source> sources_;
};

}  // namespace osier
