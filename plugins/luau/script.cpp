#include "machine.hpp"

namespace osier::host::luau {
namespace {

constexpr int most_frames = 10;
constexpr unsigned safepoints_between_looks = 4096;

/// Takes "path:line: " off the front of a message, into the fault.
void take_position(std::string& message, std::string& path, OsierFault& fault) {
    const std::size_t end = message.find(": "), colon = message.rfind(':', end - 1);
    if (end == std::string::npos || end == 0 || colon == std::string::npos) return;
    const auto line = parse_number<std::uint32_t>(std::string_view(message).substr(colon + 1, end - colon - 1));
    if (!line) return;
    if (message.starts_with("res://")) path = message.substr(0, colon), fault.line = *line;
    if (message.starts_with("res://") || message.starts_with("prelude:")) message.erase(0, end + 2);
}

}  // namespace

Script::Script(Machine& in, const Program& of, OsierCaller* by)
    : machine(in), caller(by), program_(of), state_(in.make_state()) {
    lua_callbacks(state_)->userdata = this;
    lua_callbacks(state_)->interrupt = [](lua_State* thread, int collector_state) {
        Script& script = Script::of(thread);
        Limits& limits = script.machine.limits;
        if (collector_state >= 0) return;
        if (limits.account.verdict || (++script.safepoints_ % safepoints_between_looks == 0 && limits.must_stop()))
            luaL_error(thread, "%s", limits.account.verdict->c_str());
    };
}

Script::~Script() { lua_close(state_); }

void Script::fail(lua_State* thread) const {
    const std::string* verdict = machine.limits.account.verdict;
    std::string path, stack;
    std::string message = verdict ? *verdict
                          : lua_isstring(thread, -1) != 0
                              ? lua_tostring(thread, -1)
                              : formatted("the script raised a {}", lua_typename(thread, lua_type(thread, -1)));
    OsierFault fault{};
    take_position(message, path, fault);
    lua_Debug frame{};
    for (int level = 0, shown = 0; shown < most_frames && lua_getinfo(thread, level, "sln", &frame) != 0; ++level) {
        if (!std::string_view(frame.source).starts_with("=res://")) continue;
        if (path.empty()) path = frame.source + 1, fault.line = static_cast<std::uint32_t>(frame.currentline);
        stack += formatted("{}:{}: in {}\n", frame.source + 1, frame.currentline,
                           frame.name ? frame.name : formatted("the function of line {}", frame.linedefined));
        ++shown;
    }
    fault = {message.c_str(), path.c_str(), fault.line, 0, stack.c_str()};
    machine.api.fail(caller, &fault);
}

void Script::enter(const auto& push, const auto& read) {
    Limits& limits = machine.limits;
    const Limits::Account outer = std::exchange(limits.account, {});
    const bool was_enforced = std::exchange(limits.is_enforced, false);
    for (const OsierValue& object : std::exchange(collected, {})) machine.api.release(caller, &object);

    int held = std::exchange(idle_thread_, LUA_NOREF);
    if (held == LUA_NOREF)
        lua_newthread(state_), held = lua_ref(state_, -1);
    else
        lua_getref(state_, held);
    lua_State* const thread = lua_tothread(state_, -1);
    lua_pop(state_, 1);

    int status = LUA_ERRRUN;
    try {
        if (push(thread)) {
            limits.is_enforced = true;
            status = lua_resume(thread, nullptr, lua_gettop(thread) - 1);
            limits.is_enforced = false;
            if (status == LUA_OK) read(thread);
        }
    } catch (const std::exception&) {
        status = LUA_ERRRUN;  // The error is on the thread.
    }
    // It may have caught the error of a refused allocation.
    if ((status != LUA_OK && status != LUA_YIELD) || limits.account.verdict) fail(thread);
    if (status == LUA_OK && idle_thread_ == LUA_NOREF)
        lua_settop(thread, 0), idle_thread_ = held;
    else
        lua_unref(state_, held);
    if (std::exchange(limits.account, outer).verdict) lua_gc(state_, LUA_GCCOLLECT, 0);
    limits.is_enforced = was_enforced;
}

bool Script::push_chunk(lua_State* thread, const std::string& path, const std::string& bytecode) const {
    lua_newtable(thread);
    lua_newtable(thread);
    lua_pushvalue(thread, LUA_GLOBALSINDEX);
    lua_setfield(thread, -2, "__index");
    lua_setmetatable(thread, -2);
    // This lets Luau call its own library directly, and look each module up once.
    lua_setsafeenv(thread, -1, 1);
    const int status = luau_load(thread, ('=' + path).c_str(), bytecode.data(), bytecode.size(), -1);
    lua_remove(thread, -2);
    return status == 0;
}

int Script::function_named(const char* name) const {
    if (behavior_ == LUA_NOREF) return LUA_REFNIL;
    lua_getref(state_, behavior_);
    const int function = lua_rawgetfield(state_, -1, name) == LUA_TFUNCTION ? lua_ref(state_, -1) : LUA_REFNIL;
    lua_pop(state_, 2);
    return function;
}

std::uint32_t Script::load() {
    enter(
        [&](lua_State* thread) {
            if (luau_load(thread, "=prelude", machine.prelude.data(), machine.prelude.size(), 0) != 0) return false;
            return push_natives(thread), true;
        },
        [&](lua_State* thread) { metatables = lua_ref(thread, 1), nodes = lua_ref(thread, 2); });
    if (nodes == LUA_NOREF) return 0;
    enter(
        [&](lua_State* thread) {
            if (!push_chunk(thread, program_.path, program_.bytecode)) return false;
            // Unless it returns a table, its hooks are among its globals.
            lua_getfenv(thread, -1);
            behavior_ = lua_ref(thread, -1);
            return lua_pop(thread, 1), true;
        },
        [&](lua_State* thread) {
            if (lua_istable(thread, 1)) behavior_ = lua_ref(thread, 1);
        });
    std::uint32_t found = 0;
    for (std::uint32_t hook = 0; hook < hooks_.size(); ++hook) {
        for (const char* name : machine.setup.hook_names[hook])
            if (hooks_[hook] == LUA_REFNIL) hooks_[hook] = function_named(name);
        if (hooks_[hook] != LUA_REFNIL) found |= 1U << hook;
    }
    return found;
}

void Script::call_with(int function, std::span<const OsierValue> arguments, OsierValue* result) {
    enter(
        [&](lua_State* thread) {
            lua_getref(thread, function);
            for (const OsierValue& argument : arguments) push(thread, argument);
            return true;
        },
        [&](lua_State* thread) {
            if (!result || lua_gettop(thread) == 0) return;
            result_ = {};
            read_values(thread, 1, result_, {result, 1});
        });
}

void Script::run(std::uint32_t hook, double dt) {
    const OsierValue seconds{.kind = OSIER_NUMBER, .number = dt};
    call_with(hooks_[hook], {&seconds, takes_dt(hook) ? 1U : 0U}, nullptr);
}

bool Script::call(const char* name, std::span<const OsierValue> arguments, OsierValue& result) {
    const int function = function_named(name);
    if (function == LUA_REFNIL) return false;
    call_with(function, arguments, &result);
    lua_unref(state_, function);
    return true;
}

void Script::invoke(std::uint64_t token, std::span<const OsierValue> arguments, OsierValue* result) {
    call_with(static_cast<int>(token), arguments, result);
}

}  // namespace osier::host::luau
