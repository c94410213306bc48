#pragma once

#include "osier/scene/api.hpp"

namespace osier {

/// Texts, by their paths.
using SdkFiles = std::map<std::string, std::string>;

/// The reference, and a folder of stubs or headers for each language.
[[nodiscard]] SdkFiles sdk_files(const Registry& registry);

struct LanguageReport {
    std::string_view name;
    std::vector<std::string_view> extensions;
    Result<std::string> found;  ///< Where its tools are, or what to install.
};
/// Starts no runtime.
[[nodiscard]] std::vector<LanguageReport> report_languages();

/// Annotations of the whole API and of every node type's fields, for the Lua language server.
[[nodiscard]] std::string lua_stubs(const Registry& registry);
/// The API's reference, in Markdown.
[[nodiscard]] std::string api_reference(const Api& api);

}  // namespace osier
