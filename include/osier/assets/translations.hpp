#pragma once

#include <optional>

#include "osier/core/diagnostics.hpp"
#include "osier/core/strings.hpp"

namespace osier {

/// A game's text in each of its languages.
struct Translations {
    /// `locale` is in lower case. An empty cell falls back from `pt-br` to `pt`, then to `en`, and then to the key.
    [[nodiscard]] std::string_view find(std::string_view key, std::string_view locale) const;
    /// Whether it, or its language with no region, has a column.
    [[nodiscard]] bool covers(std::string_view locale) const;

    std::vector<std::string> locales;          ///< In lower case.
    StringMap<std::vector<std::string>> rows;  ///< By key, with a cell for each locale, or fewer.
};

/// What the file beside `project.toml` may be called. The first that is there counts.
inline constexpr std::array translation_files{"localization.csv", "locale.csv", "translations.csv"};

/// From CSV as a spreadsheet saves it. Reports every problem; nothing if there are errors.
[[nodiscard]] std::optional<Translations> parse_translations(const Source& source, Diagnostics& diagnostics);

}  // namespace osier
