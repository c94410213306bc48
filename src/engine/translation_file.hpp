#pragma once

#include "osier/assets/translations.hpp"
#include "osier/core/files.hpp"

namespace osier {

/// The CSV beside a project's `project.toml`, which is out of the game's own reach.
class TranslationFile {
public:
    TranslationFile(std::unique_ptr<Mount> project_folder, Diagnostics& diagnostics);

    /// Null if there is no file, or it has never been sound.
    [[nodiscard]] const std::shared_ptr<const Translations>& table() const { return table_; }
    /// Reads a file that has changed, and is as it was at the last call. Returns whether there is a new table.
    bool reload();

private:
    struct Version {
        std::string_view name;  ///< Empty with no file.
        std::uint64_t stamp = 0;
        bool operator==(const Version&) const = default;
    };

    [[nodiscard]] Version on_disk() const;
    bool read();

    std::unique_ptr<Mount> folder_;
    Diagnostics& diagnostics_;
    Version read_, seen_;
    std::shared_ptr<const Translations> table_;
};

}  // namespace osier
