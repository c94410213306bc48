#pragma once

#include "script/workshop.hpp"

// How C# and Java are compiled.
namespace osier::managed {

/// Compiles the files of those names, which are in `folder`, into it. It writes each mistake on a line of its own, as
/// `NAME(LINE,COLUMN): error…: MESSAGE`, where columns count UTF-16 units.
using Compiler =
    std::function<Result<os::Outcome>(const std::filesystem::path& folder, const std::vector<std::string>& names)>;

/// Compiles a script, and the files that it names in `//include PATH` lines, unless the cache has them. The compiler
/// knows them as `0.EXTENSION`, `1.EXTENSION` and so on; the file `sources`, beside what it makes, lists their paths.
[[nodiscard]] Result<std::filesystem::path> build_script(Workshop& workshop, const std::string& path,
                                                         const Compiler& compile);

/// Compiles the files of the SDK that end so, unless the cache has them. The others are kept beside the result.
[[nodiscard]] Result<std::filesystem::path> build_sdk(Workshop& workshop, const SdkFiles& files,
                                                      std::string_view extension, const Compiler& compile);

}  // namespace osier::managed
