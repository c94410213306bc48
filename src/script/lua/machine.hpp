#pragma once

#include "osier/script/call_table.hpp"
#include "osier/script/scripts.hpp"
#include "script/lua/guard.hpp"

// A Lua error unwinds with longjmp, which runs no destructor. So a C function does its work in a helper that returns
// `raised` with the message pushed, and only `checked`, which owns nothing, raises it.
namespace osier::lua {

class LuaScript;

/// One world's Lua state, which all its scripts share.
class Machine {
public:
    /// A thread to run one callback on, so that any callback can wait.
    struct Thread {
        lua_State* state;
        int reference;
    };

    Machine(World& world, const WorldLimits& limits, ScriptHost::OnFault on_fault);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    [[nodiscard]] static Machine& of(lua_State* state) { return **static_cast<Machine**>(lua_getextraspace(state)); }

    /// Pushes a file's compiled chunk, which takes its name and its globals.
    Result<void> push_chunk(lua_State* state, const std::string& path, bool as_module = false);
    /// A table for a script's or module's own globals, behind which are the shared ones.
    static void push_environment(lua_State* state);

    [[nodiscard]] Thread take_thread();
    /// Calls the function on the thread with all above it, until it returns or waits. True if it returned, with its
    /// results on the thread, which must then be given back.
    bool run(LuaScript& script, Thread thread);
    void give_back(Thread thread);

    /// Reports the error on top of a thread, and disables the running script.
    void fail_script(lua_State* thread, const char* verdict);
    /// The same for a fault of its file as a whole.
    void fail_script(const LuaScript& script, std::string message);
    /// Of the innermost line of a script's file.
    [[nodiscard]] Position position_in(lua_State* thread) const;

    Result<bool> begin_reload(const std::string& file);
    void end_reload(bool succeeded);

    Guard guard;
    CallTable calls;
    lua_State* main;                                    ///< Runs no script, so its stack is always free to use.
    const char* in_place_of_waiting = "wait in Start";  ///< Advice for a top level that waits.
    LuaScript* current = nullptr;                       ///< The script whose callback is running.

private:
    struct Chunk {
        int reference = LUA_NOREF;
        std::uint32_t file = 0;  ///< Among the diagnostics.
        std::optional<Error> error;
        bool is_module = false;
    };

    Chunk compile(const std::string& path);
    /// 0 unless the frame is in a script or module.
    [[nodiscard]] std::uint32_t file_of(const lua_Debug& frame) const;

    ScriptHost::OnFault on_fault_;
    std::vector<Thread> idle_;
    StringMap<Chunk> chunks_;

    std::vector<std::pair<std::string, Chunk>> replaced_;
    int replaced_modules_ = LUA_NOREF;
};

class LuaScript final : public Script, public std::enable_shared_from_this<LuaScript> {
public:
    /// Takes its chunk from the top of the main stack.
    LuaScript(std::shared_ptr<Machine> machine, std::string path);
    LuaScript(const LuaScript&) = delete;
    LuaScript& operator=(const LuaScript&) = delete;
    ~LuaScript() override;

    void load() override;
    void run(Hook hook, double dt) override;
    std::optional<List> call(std::string_view function, std::span<const Value> arguments) override;

    /// A function that C++ can call, as this script, for as long as the script runs.
    [[nodiscard]] Callback callback_of(lua_State* state, int index);
    void push_globals(lua_State* state) const;
    /// Lets go of all that it has in Lua.
    void discard();
    [[nodiscard]] const std::string& path() const { return path_; }

    bool was_cut_off = false;  ///< It has been reported for going over a limit.

private:
    class Held;

    void push_held(lua_State* state, int key) const;
    /// Pushes the function of that name, or nothing.
    bool push_function(lua_State* state, std::string_view name) const;
    List finish_call(Machine::Thread thread, std::span<const Value> arguments, bool wants_results);

    std::shared_ptr<Machine> machine_;
    std::string path_;
    int held_;  ///< A table of its chunk or own table, its globals, its hooks and its callbacks.
};

inline constexpr std::string_view prelude_name = "[osier]";

// The registry's keys.
inline constexpr const char *environment_metatable = "osier.environment", *module_cache = "osier.modules",
                            *node_cache = "osier.nodes", *node_metatable = "osier.Node",
                            *numbers_metatable = "osier.Numbers", *object_metatable = "osier.Object",
                            *path_metatable = "osier.Path", *classes = "osier.classes";

/// What each of our userdata starts with. Scripts can make no others.
enum class Tag : std::uint8_t { vector2, vector3, quaternion, color, object, path };

/// A vector, quaternion or colour, in Lua's own precision.
struct Numbers {
    Tag tag = Tag::vector3;
    std::array<double, 4> parts{};
    std::uint64_t serial = 0;  ///< Its age, which orders it as a key.

    [[nodiscard]] std::size_t size() const { return tag == Tag::vector2 ? 2 : tag == Tag::vector3 ? 3 : 4; }
};

/// An Object or a Callback; or, with the other tag, a canonical path's text.
struct Boxed {
    Tag tag = Tag::object;
    Value value;
    std::uint64_t serial = 0;
};

inline constexpr int raised = -1;

template <int (*work)(lua_State*)>
int checked(lua_State* state) {
    const int results = work(state);
    return results == raised ? lua_error(state) : results;
}

/// Pushes a message with the calling line's position, and returns `raised`.
int raise(lua_State* state, std::string_view message);

// values.cpp. None of these raises.
void push(lua_State* state, const Value& value);
void push_number(lua_State* state, double number);
void push_numbers(lua_State* state, const Numbers& numbers);
void push_boxed(lua_State* state, Tag tag, Value value);
[[nodiscard]] Result<Value> value_at(lua_State* state, int index);
/// For a value that is a string.
[[nodiscard]] std::string_view text_at(lua_State* state, int index);
/// Null if it is anything else.
[[nodiscard]] Numbers* numbers_at(lua_State* state, int index);
[[nodiscard]] Boxed* boxed_at(lua_State* state, int index);

/// A node is a table whose first item is its id, as a light userdata, which scripts cannot make. Unlike a userdata, it
/// can hold the methods that have been used on it, so that Lua finds them with no call of `__index`.
[[nodiscard]] inline NodeId node_at(lua_State* state, int index) {
    if (lua_type(state, index) != LUA_TTABLE) return {};
    const bool is_node = lua_rawgeti(state, index, 1) == LUA_TLIGHTUSERDATA;
    const NodeId node = is_node ? std::bit_cast<NodeId>(lua_touserdata(state, -1)) : NodeId{};
    lua_pop(state, 1);
    return node;
}

/// Makes a metatable that scripts cannot reach, in the registry under `key`.
void add_metatable(lua_State* state, const char* key, const luaL_Reg* functions);
/// The `__gc` of a Boxed.
int destroy_boxed(lua_State* state);
/// Pushes the method of a class whose name is at `index`, or nil, and returns whether there is one.
bool push_method(lua_State* state, std::string_view class_name, int index);
/// Calls an API function with the values from `first` up, or with these, and pushes its results.
int call_function(lua_State* state, const ApiFunction& function, int first);
int call_function(lua_State* state, const ApiFunction& function, std::span<const Value> arguments);

// Each sets up its part of a new state.
void open_api(lua_State* state);
void open_nodes(lua_State* state);
void open_numbers(lua_State* state);
void open_paths(lua_State* state);
void open_standard(lua_State* state);
/// Runs prelude.lua, once the others are open.
void open_prelude(lua_State* state);
/// Adds `pairs`, `keys_after` and `first_entry`, which put keys in order, to the table on top.
void add_ordering(lua_State* state);

}  // namespace osier::lua
