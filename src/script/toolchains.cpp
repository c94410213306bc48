#include "osier/core/os.hpp"
#include "script/language.hpp"

namespace osier {

std::filesystem::path built_with(std::string_view tool) {
    using Found = std::pair<std::string_view, std::string_view>;
    for (const auto& [name, path] : {Found("cc", OSIER_CC), Found("c++", OSIER_CXX), Found("dotnet", OSIER_DOTNET),
                                     Found("java", OSIER_JAVA), Found("php", OSIER_PHP), Found("python", OSIER_PYTHON)})
        if (name == tool && !path.ends_with("NOTFOUND")) return path;
    return {};
}

Result<std::filesystem::path> find_tool(std::string_view tool, const char* variable,
                                        std::initializer_list<std::string_view> names, std::string_view to_install) {
    std::error_code ignored;
    if (const std::optional<std::string> chosen = os::variable(variable); chosen && !chosen->empty()) {
        if (chosen->contains('/') && std::filesystem::is_regular_file(*chosen, ignored))
            return std::filesystem::absolute(*chosen, ignored);
        if (const auto found = chosen->contains('/') ? std::nullopt : os::find_program(*chosen)) return *found;
        return fail(ErrorCode::not_found,
                    formatted("{} is \"{}\", which is no program; {}", variable, *chosen, to_install));
    }
    if (std::filesystem::path built = built_with(tool); is_regular_file(built, ignored)) return built;
    for (const std::string_view name : names)
        if (const auto found = os::find_program(name)) return *found;
    return fail(ErrorCode::not_found, formatted("there is no `{}`; {}, or set {}", tool, to_install, variable));
}

}  // namespace osier
