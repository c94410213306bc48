#include "script/c/compiler.hpp"
#include "script/c/forms.hpp"

// C and C++ share a plug-in, since both are compiled to the same kind of library.
namespace osier::native {
namespace {

constexpr std::string_view abi_header =
#include "embedded/osier.h.inc"
    ;
constexpr std::string_view link_header =
#include "embedded/osier_link.h.inc"
    ;
constexpr std::string_view c_base =
#include "embedded/rustic_base.h.inc"
    ;
constexpr std::string_view cpp_base =
#include "embedded/rustic_base.hpp.inc"
    ;

constexpr auto c_dialect = std::to_array<std::string_view>(
    {"-xc", "-std=gnu17", "-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types"});
/// rustic_base.hpp says why that routine is wrapped.
constexpr auto cpp_dialect =
    std::to_array<std::string_view>({"-xc++", "-std=c++20", "-Wl,--wrap=__gxx_personality_v0"});

SdkFiles headers(std::string_view extension, std::string_view base, std::string written) {
    return {{"c/osier/osier.h", std::string(abi_header)},
            {"c/osier_link.h", std::string(link_header)},
            {formatted("c/rustic_base{}", extension), std::string(base)},
            {formatted("c/rustic{}", extension), std::move(written)},
            {formatted("c/osier{}", extension), formatted("#pragma once\n\n#include <rustic{}>\n", extension)}};
}

}  // namespace
}  // namespace osier::native

const osier::Language& osier::c_language() {
    static constexpr std::string_view to_install = "install clang or gcc";
    static const Language language{
        .name = "C",
        .id = "c",
        .extensions = {".c"},
        .header_extensions = {".h", ".inc"},
        .sdk =
            [](const Registry& registry) {
                return native::headers(".h", native::c_base, sdk::native::c_header(registry));
            },
        .find_toolchain = [] { return find_tool("cc", "OSIER_CC", {"cc", "clang", "gcc"}, to_install); },
        .to_install = "build Osier's `script_hosts` target",
        .build = [](Workshop& workshop,
                    const std::string& path) { return native::compile_library(workshop, path, native::c_dialect); }};
    return language;
}

const osier::Language& osier::cpp_language() {
    static constexpr std::string_view to_install = "install clang++ or g++, for C++20";
    static const Language language{
        .name = "C++",
        .id = "c",
        .extensions = {".cpp", ".cc", ".cxx"},
        .header_extensions = {".h", ".hpp", ".inc"},
        .sdk =
            [](const Registry& registry) {
                return native::headers(".hpp", native::cpp_base, sdk::native::cpp_header(registry));
            },
        .find_toolchain = [] { return find_tool("c++", "OSIER_CXX", {"c++", "clang++", "g++"}, to_install); },
        .to_install = "build Osier's `script_hosts` target",
        .build = [](Workshop& workshop,
                    const std::string& path) { return native::compile_library(workshop, path, native::cpp_dialect); }};
    return language;
}
