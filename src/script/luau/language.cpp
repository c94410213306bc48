#include "script/language.hpp"

namespace osier {

const Language& luau_language() {
    static const Language language{
        .name = "Luau",
        .id = "luau",
        .extensions = {".luau"},
        .to_install =
            "install Luau's libraries and headers, and build Osier with OSIER_LUAU_ROOT set to where they are"};
    return language;
}

}  // namespace osier
