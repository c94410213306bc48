#include "script/lua/machine.hpp"

namespace osier::lua {
namespace {

constexpr std::string_view prelude =
#include "embedded/prelude.lua.inc"
    ;

/// `coroutine.resume` or `coroutine.close`, its upvalue, with the guard told which thread is running.
int on_other_thread(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTHREAD);
    Machine& machine = Machine::of(state);
    lua_State* const thread = lua_tothread(state, 1);
    // The copy underneath keeps the thread alive.
    lua_pushvalue(state, 1);
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_rotate(state, 1, 2);
    machine.guard.switch_to(thread);
    const int status = lua_pcall(state, lua_gettop(state) - 2, LUA_MULTRET, 0);
    machine.guard.switch_to(state);
    // Only that thread's stack shows where the script ran away.
    if (machine.guard.verdict() && machine.position_in(thread).file != 0)
        machine.fail_script(thread, machine.guard.verdict());
    return status == LUA_OK ? lua_gettop(state) - 1 : lua_error(state);
}

int has_been_stopped(lua_State* state) {
    lua_pushboolean(state, Machine::of(state).guard.verdict() ? 1 : 0);
    return 1;
}

int own_globals(lua_State* state) {
    Machine::of(state).current->push_globals(state);
    return 1;
}

/// Takes a coroutine that has failed and its error, and makes that the script's.
int fail_from(lua_State* state) {
    lua_State* const thread = lua_tothread(state, 1);
    lua_settop(state, 2);
    if (lua_checkstack(thread, 1) != 0) lua_xmove(state, thread, 1);
    Machine::of(state).fail_script(thread, nullptr);
    return 0;
}

/// `a.b`, `a/b` and `a/b.lua` all mean `res://a/b.lua`.
std::string module_path(std::string name) {
    if (name.ends_with(".lua")) return full_path(name);
    if (!name.contains('/')) std::ranges::replace(name, '.', '/');
    return full_path(name + ".lua");
}

/// Takes a module's name, and gives the table of loaded modules, its path, its chunk and fresh globals for it.
int find_module(lua_State* state) {
    if (lua_type(state, 1) != LUA_TSTRING)
        return raise(state, formatted("require: 'name' takes a string, not a {}", luaL_typename(state, 1)));
    Machine& machine = Machine::of(state);
    const Guard::Lenient lenient(machine.guard);
    const std::string path = module_path(std::string(text_at(state, 1)));
    if (path.starts_with("user://")) return raise(state, "require: a module must be under res://");
    machine.current->uses_modules = true;
    luaL_getsubtable(state, LUA_REGISTRYINDEX, module_cache);
    lua_pushstring(state, path.c_str());
    if (const Result<void> found = machine.push_chunk(state, path, true); !found)
        return raise(state, "require: " + found.error().text());
    Machine::push_environment(state);
    return 4;
}

}  // namespace

void open_standard(lua_State* state) {
    for (const luaL_Reg library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                   {LUA_COLIBNAME, luaopen_coroutine},
                                   {LUA_TABLIBNAME, luaopen_table},
                                   {LUA_STRLIBNAME, luaopen_string},
                                   {LUA_MATHLIBNAME, luaopen_math},
                                   {LUA_UTF8LIBNAME, luaopen_utf8}})
        luaL_requiref(state, library.name, library.func, 1);
    lua_getglobal(state, LUA_COLIBNAME);
    for (const char* name : {"resume", "close"}) {
        lua_getfield(state, -1, name);
        lua_pushcclosure(state, on_other_thread, 1);
        lua_setfield(state, -2, name);
    }
    luaL_newmetatable(state, environment_metatable);
    lua_pushglobaltable(state);
    lua_setfield(state, -2, "__index");
    lua_settop(state, 0);
}

void open_prelude(lua_State* state) {
    luaL_loadbufferx(state, prelude.data(), prelude.size(), formatted("={}", prelude_name).c_str(), "t");
    const luaL_Reg helpers[]{{"has_been_stopped", has_been_stopped},
                             {"own_globals", own_globals},
                             {"fail_from", fail_from},
                             {"find_module", checked<find_module>},
                             {}};
    lua_newtable(state);
    luaL_setfuncs(state, helpers, 0);
    add_ordering(state);
    lua_call(state, 1, 0);
}

}  // namespace osier::lua
