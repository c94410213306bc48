#include "script/lua/machine.hpp"

namespace osier::lua {
namespace {

int read_property(lua_State* state) {
    const Result<Value> value = Machine::of(state).calls.get(node_at(state, 1), text_at(state, 2));
    if (!value) return raise(state, value.error().message);
    push(state, *value);
    return 1;
}

/// Its upvalue is the table of methods.
int index_node(lua_State* state) {
    if (lua_type(state, 2) != LUA_TSTRING) return 0;
    lua_pushvalue(state, 2);
    if (lua_rawget(state, lua_upvalueindex(1)) == LUA_TNIL) return checked<read_property>(state);
    lua_pushvalue(state, 2);
    lua_pushvalue(state, -2);
    lua_rawset(state, 1);
    return 1;
}

int write_property(lua_State* state) {
    if (lua_type(state, 2) != LUA_TSTRING) return raise(state, "a node's fields have names, not numbers");
    Machine& machine = Machine::of(state);
    const Result<Value> value = value_at(state, 3);
    if (!value) return raise(state, formatted("in '{}', {}", text_at(state, 2), value.error().message));
    const Result<void> written =
        machine.guard.excusing([&] { return machine.calls.set(node_at(state, 1), text_at(state, 2), *value); });
    return written ? 0 : raise(state, written.error().message);
}

int describe_node(lua_State* state) {
    const World& world = Machine::of(state).calls.world();
    const NodeId node = node_at(state, 1);
    push(state,
         world.valid(node) ? formatted("{} ({})", world.name(node), world.type_of(node)->name) : "(a destroyed node)");
    return 1;
}

}  // namespace

void open_nodes(lua_State* state) {
    const luaL_Reg functions[]{{"__newindex", checked<write_property>}, {"__tostring", describe_node}, {}};
    add_metatable(state, node_metatable, functions);
    luaL_getmetatable(state, node_metatable);
    lua_getfield(state, LUA_REGISTRYINDEX, classes);
    lua_getfield(state, -1, "Node");
    lua_pushcclosure(state, index_node, 1);
    lua_setfield(state, -3, "__index");

    // One table for each node that scripts hold, so that nodes compare equal and can be keys.
    luaL_getsubtable(state, LUA_REGISTRYINDEX, node_cache);
    lua_newtable(state);
    lua_pushliteral(state, "v");
    lua_setfield(state, -2, "__mode");
    lua_setmetatable(state, -2);
    lua_settop(state, 0);
}

}  // namespace osier::lua
