#pragma once

#include "osier/core/bundle.hpp"
#include "osier/core/process.hpp"
#include "osier/script/sdk.hpp"

namespace osier {

class Workshop;

/// The engine's side of a script type other than Lua: its SDK and its tools. Its plug-in, `libosier_ID.so`, runs it.
struct Language {
    std::string_view name;  ///< For people: "C#".
    std::string_view id;    ///< Of its plug-in: "csharp".
    std::vector<std::string_view> extensions;
    std::vector<std::string_view> header_extensions;  ///< Of files that its scripts only include.

    /// Its stubs or headers, by their paths within the SDK's folder.
    SdkFiles (*sdk)(const Registry&) = nullptr;
    /// What its plug-in is told as `toolchain`. The error says what to install.
    Result<std::filesystem::path> (*find_toolchain)() = nullptr;
    /// What to say if its plug-in was not built.
    std::string_view to_install;

    // Either may be null.
    /// Once for each world: what its plug-in is told as `support`.
    Result<std::filesystem::path> (*prepare)(Workshop&) = nullptr;
    /// For each file: what its plug-in is told as `built`. Mistakes go to Workshop::report.
    Result<std::filesystem::path> (*build)(Workshop&, const std::string& path) = nullptr;

    /// For a language whose toolchain is needed to run it, and not only to compile: copies that much to `place`, and
    /// returns what its plug-in is then told as `toolchain`, relative to there.
    Result<std::filesystem::path> (*ship)(const std::filesystem::path& toolchain, os::Bundle&,
                                          const std::filesystem::path& place) = nullptr;
};

// Each is in its own folder.
const Language& c_language();
const Language& cpp_language();
const Language& csharp_language();
const Language& java_language();
const Language& javascript_language();
const Language& luau_language();
const Language& php_language();
const Language& python_language();

[[nodiscard]] std::span<const Language* const> languages();

/// Where the build found a tool, such as "java"; empty if it found none.
[[nodiscard]] std::filesystem::path built_with(std::string_view tool);
/// The program that the variable names if it is set; else the one that the build found; else the first of `names` in
/// `PATH`. The error ends with `to_install`.
[[nodiscard]] Result<std::filesystem::path> find_tool(std::string_view tool, const char* variable,
                                                      std::initializer_list<std::string_view> names,
                                                      std::string_view to_install);

}  // namespace osier
