#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// The functions that a script may have, in the order of its life.
enum class Hook : std::uint8_t { create, enable, start, fixed_update, update, late_update, disable, destroy, stop };

/// By hook: its capitalised name, which wins, and its snake-case one.
inline constexpr std::array<std::array<const char*, 2>, 9> hook_names{{{"OnCreate", "on_create"},
                                                                       {"OnEnable", "on_enable"},
                                                                       {"Start", "on_start"},
                                                                       {"FixedUpdate", "fixed_update"},
                                                                       {"Update", "update"},
                                                                       {"LateUpdate", "late_update"},
                                                                       {"OnDisable", "on_disable"},
                                                                       {"OnDestroy", "on_destroy"},
                                                                       {"OnStop", "on_stop"}}};

/// An error that a script did not catch.
struct ScriptFault {
    Position where;
    std::string message;
    std::string stack;  ///< Whole lines.
};

/// One running copy of a script file. It must outlive any call into it, even one that stops it.
class Script {
public:
    virtual ~Script() = default;

    /// Runs the file's top level, which finds its hooks.
    virtual void load() = 0;
    /// For a hook that it has. Only the three updates take `dt`.
    virtual void run(Hook hook, double dt) = 0;
    /// Nothing if it has no such function.
    virtual std::optional<List> call(std::string_view function, std::span<const Value> arguments) = 0;

    [[nodiscard]] bool has(Hook hook) const { return hooks[std::to_underlying(hook)]; }

    Owner owner;
    std::size_t place = 0;      ///< In its node's list, when it started.
    bool is_running = true;     ///< Once it is false, its callbacks must do nothing.
    bool uses_modules = false;  ///< It has loaded other files.
    std::array<bool, hook_names.size()> hooks{};
};

/// Runs one language's scripts for one world.
class ScriptHost {
public:
    /// Reports a fault, and disables that script.
    using OnFault = std::function<void(Owner, const ScriptFault&)>;

    virtual ~ScriptHost() = default;

    /// Compiles the file if it has not yet, and runs nothing. Errors inside it go to the world's diagnostics.
    virtual Result<std::shared_ptr<Script>> make(const std::string& path) = 0;
    /// Compiles a file anew, and sets aside what it had made from it. Returns whether that was a module, which any
    /// script may have used. Several files may be begun before one end.
    virtual Result<bool> begin_reload(const std::string& file) = 0;
    /// Forgets what it set aside or, if the reload failed, goes back to it.
    virtual void end_reload(bool succeeded) = 0;
};

/// Adds the system that runs scripts, and Lua. It comes after every other system that scripts use.
void register_scripts(Registry& registry);

/// Makes a world compile its scripts but never run them.
void only_check_scripts(World& world);
/// While they are held, scripts that are attached wait to start.
void hold_new_scripts(World& world, bool held);
/// Runs every script's `OnDisable`, `OnDestroy` and `OnStop`, for the end of the game.
void stop_scripts(World& world);
/// Runs a Lua file from top to bottom, in a state of its own and on no node, for at most `seconds`. It is outside any
/// frame, so the functions that it calls may run frames. What it raises goes to the world's diagnostics.
Result<void> run_lua_file(World& world, const std::string& path, double seconds);

/// What each running script's `OnSave` returned.
using ScriptVariables = std::vector<std::pair<std::shared_ptr<Script>, List>>;
[[nodiscard]] ScriptVariables save_script_variables(World& world);
/// Hands that to each one's `OnRestore`.
void restore_script_variables(const ScriptVariables& saved);

/// Starts fresh copies of the scripts that come from a file. If all start well they replace the old ones, which get no
/// hooks; otherwise the old ones go on, and the file is tried again with the next that changes.
void reload_scripts(World& world, const std::string& file);

}  // namespace osier
