#include "cli/completion.hpp"

#include <CLI/CLI.hpp>

#include "osier/core/strings.hpp"

namespace osier::cli {
namespace {

std::string options_of(const CLI::App& command) {
    std::string names;
    for (const CLI::Option* option : command.get_options())
        for (const std::string& name : option->get_lnames()) names += " --" + name;
    return names.substr(1);
}

std::string for_bash(const CLI::App& app) {
    std::string cases, commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        commands += command->get_name() + ' ';
        cases += formatted("    {}) words='{}' ;;\n", command->get_name(), options_of(*command));
    }
    return formatted(R"(_osier() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  [[ $typed == -* ]] || words=
  ((COMP_CWORD > 1)) || words='{}{}'
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -o default -F _osier osier
)",
                     cases, commands, options_of(app));
}

std::string for_fish(const CLI::App& app) {
    const auto quoted = [](std::string_view text) {
        std::string result = "'";
        for (const char letter : text) result.append(letter == '\'' || letter == '\\' ? "\\" : "") += letter;
        return result + '\'';
    };
    std::string text;
    for (const CLI::App* command : app.get_subcommands({})) {
        text += formatted("complete -c osier -f -n __fish_use_subcommand -a {} -d {}\n", command->get_name(),
                          quoted(command->get_description()));
        for (const CLI::Option* option : command->get_options())
            for (const std::string& name : option->get_lnames())
                text += formatted("complete -c osier -n '__fish_seen_subcommand_from {}' -l {} -d {}\n",
                                  command->get_name(), name, quoted(option->get_description()));
    }
    return text;
}

}  // namespace

std::string completion_script(const CLI::App& app, std::string_view shell) {
    if (shell == "fish") return for_fish(app);
    return (shell == "zsh" ? "autoload -U +X bashcompinit && bashcompinit\n" : "") + for_bash(app);
}

}  // namespace osier::cli
