#include "machine.hpp"
#include "osier/core/files.hpp"

namespace osier::host::luau {
namespace {

using Arguments = std::span<const OsierValue>;

/// Makes a call of the table with the arguments from `first`, and raises its error.
OsierValue call_engine(lua_State* thread, int first, const auto& call) {
    const int given = lua_gettop(thread) - first + 1;
    const auto count = static_cast<std::size_t>(given);
    std::array<OsierValue, 8> few;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read.
    std::vector<OsierValue> many(count > few.size() ? count : 0);
    const std::span arguments(many.empty() ? few.data() : many.data(), count);
    Arena arena;
    read_values(thread, first, arena, arguments);
    Script& script = Script::of(thread);
    OsierValue result{};
    if (!script.machine.limits.excusing([&] { return call(script.machine.api, script.caller, arguments, &result); }))
        luaL_error(thread, "%s", result.string);
    return result;
}

int push_one(lua_State* thread, const OsierValue& value) { return push(thread, value), 1; }

/// Upvalues: the function's id, how many results it has (2 for several), and its module, which a colon passes first.
int call_bound(lua_State* thread) {
    const int id = lua_tointeger(thread, lua_upvalueindex(1)), results = lua_tointeger(thread, lua_upvalueindex(2));
    const OsierValue result =
        call_engine(thread, lua_rawequal(thread, 1, lua_upvalueindex(3)) != 0 ? 2 : 1,
                    [id](const OsierApi& api, OsierCaller* caller, Arguments arguments, OsierValue* output) {
                        return api.call(caller, id, arguments.data(), arguments.size(), output);
                    });
    if (results < 2) return results == 0 ? 0 : push_one(thread, result);
    for (const OsierValue& item : items_of(result)) push(thread, item);
    return static_cast<int>(result.size);
}

// Only the prelude calls the rest, and with the right arguments.

/// (id, results, module)
int bind_function(lua_State* thread) { return lua_pushcclosure(thread, call_bound, "the engine", 3), 1; }

/// (path, name, ...)
int call_on_path(lua_State* thread) {
    const char *path = luaL_checkstring(thread, 1), *name = luaL_checkstring(thread, 2);
    return push_one(
        thread,
        call_engine(thread, 3, [&](const OsierApi& api, OsierCaller* caller, Arguments given, OsierValue* output) {
            return api.route(caller, path, name, given.data(), given.size(), output);
        }));
}

/// (function, ...)
int invoke_function(lua_State* thread) {
    return push_one(
        thread,
        call_engine(thread, 1, [](const OsierApi& api, OsierCaller* caller, Arguments given, OsierValue* output) {
            return api.invoke(caller, given.data(), given.data() + 1, given.size() - 1, output);
        }));
}

Arguments modules_of(lua_State* thread) {
    const Script& script = Script::of(thread);
    return items_of(*script.machine.api.describe(script.caller));
}

/// (): for each module, its name and its other names.
int list_modules(lua_State* thread) {
    lua_newtable(thread);
    for (int place = 0; const OsierValue& module : modules_of(thread)) {
        push(thread, member_of(module, "other_names"));
        push(thread, member_of(module, "name"));
        lua_setfield(thread, -2, "name");
        lua_rawseti(thread, -2, ++place);
    }
    return 1;
}

/// (place in that list)
int describe_module(lua_State* thread) {
    return push_one(thread, modules_of(thread)[luaL_checkunsigned(thread, 1) - 1]);
}

/// (path): its chunk.
int compile_module(lua_State* thread) {
    const std::string path = full_path(luaL_checkstring(thread, 1));
    const OsierValue text =
        call_engine(thread, 2, [&](const OsierApi& api, OsierCaller* caller, Arguments, OsierValue* output) {
            return api.read(caller, path.c_str(), output);
        });
    if (!Script::of(thread).push_chunk(thread, path, bytecode_of(text_of(text)))) lua_error(thread);
    return 1;
}

/// (thread, error): makes the failure of a coroutine the script's.
int fail_from(lua_State* thread) {
    lua_State* const failed = lua_tothread(thread, 1);
    lua_rawcheckstack(failed, 1);
    lua_xpush(thread, failed, 2);
    Script::of(thread).fail(failed);
    return 0;
}

/// (word, table)
int suggest_name(lua_State* thread) {
    std::vector<std::string> known;
    for (int place = 0; (place = lua_rawiter(thread, 2, place)) >= 0; lua_pop(thread, 2))
        if (lua_type(thread, -2) == LUA_TSTRING) known.emplace_back(lua_tostring(thread, -2));
    std::ranges::sort(known);
    return push_one(thread, text_value(did_you_mean(luaL_checkstring(thread, 1), known)));
}

/// (object, object)
int are_same(lua_State* thread) {
    Arena arena;
    std::array<OsierValue, 2> both{};
    read_values(thread, 1, arena, both);
    lua_pushboolean(thread, both[0].size == both[1].size && both[0].object.id == both[1].object.id ? 1 : 0);
    return 1;
}

}  // namespace

void push_natives(lua_State* thread) {
    const auto functions = std::to_array<luaL_Reg>({{"bind", bind_function},
                                                    {"route", call_on_path},
                                                    {"invoke", invoke_function},
                                                    {"modules", list_modules},
                                                    {"describe", describe_module},
                                                    {"compile", compile_module},
                                                    {"fail_from", fail_from},
                                                    {"suggest", suggest_name},
                                                    {"are_same", are_same},
                                                    {}});
    lua_newtable(thread);
    luaL_register(thread, nullptr, functions.data());
}

}  // namespace osier::host::luau
