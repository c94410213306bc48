#pragma once

#include <lua.h>
#include <lualib.h>

#include <array>

#include "limits.hpp"

// Luau on its own VM. Each script has a state to itself, and a world's states share one heap limit. Luau raises by
// throwing, so destructors run.
namespace osier::host::luau {

struct Program {
    std::string path, bytecode;
};

class Machine {
public:
    explicit Machine(const OsierSetup& given);

    [[nodiscard]] bool is_open() const { return !prelude.empty(); }
    [[nodiscard]] std::unique_ptr<Program> compile(const OsierSource& source) const;
    [[nodiscard]] lua_State* make_state();

    const OsierSetup& setup;
    const OsierApi& api;
    Limits limits;
    std::string prelude;

private:
    std::size_t heap_bytes_ = 0;
};

/// A mistake shows when the result is loaded.
[[nodiscard]] std::string bytecode_of(std::string_view text);

class Script {
public:
    Script(Machine& in, const Program& of, OsierCaller* by);
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script();

    static Script& of(lua_State* thread) { return *static_cast<Script*>(lua_callbacks(thread)->userdata); }

    std::uint32_t load();
    void run(std::uint32_t hook, double dt);
    bool call(const char* name, std::span<const OsierValue> arguments, OsierValue& result);
    void invoke(std::uint64_t token, std::span<const OsierValue> arguments, OsierValue* result);
    void drop(std::uint64_t token) { lua_unref(state_, static_cast<int>(token)); }

    /// Reports the error on top of a thread that has failed, at the place where it did.
    void fail(lua_State* thread) const;
    /// Pushes the function of a file, with globals of its own. False, with the error pushed in its place.
    bool push_chunk(lua_State* thread, const std::string& path, const std::string& bytecode) const;

    Machine& machine;
    OsierCaller* const caller;
    int metatables = LUA_NOREF, nodes = LUA_NOREF;  ///< The prelude's tables, by kind or class and by node.
    std::vector<OsierValue> collected;              ///< Objects to release, once the collector is not running.

private:
    /// Runs the function that `push` leaves under its arguments, as a coroutine, so that it can wait. `read` gets the
    /// thread with the results, if it returns.
    void enter(const auto& push, const auto& read);
    void call_with(int function, std::span<const OsierValue> arguments, OsierValue* result);
    /// A reference for the caller to let go of, or LUA_REFNIL.
    [[nodiscard]] int function_named(const char* name) const;

    const Program& program_;
    lua_State* const state_;
    int behavior_ = LUA_NOREF, idle_thread_ = LUA_NOREF;
    std::array<int, OSIER_HOOK_COUNT> hooks_{};
    unsigned safepoints_ = 0;
    Arena result_;
};

// values.cpp
void push(lua_State* thread, const OsierValue& value);
/// Raises for what cannot be passed. The functions among them are registered, for the engine to drop.
void read_values(lua_State* thread, int first, Arena& arena, std::span<OsierValue> output);
void add_box_type(lua_State* state);

// natives.cpp
/// What the prelude builds on.
void push_natives(lua_State* thread);

}  // namespace osier::host::luau
