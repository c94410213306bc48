#include "script/lua/machine.hpp"

// Lua visits a table's keys in an order that depends on addresses. Here numbers come first, then strings, each sorted;
// then booleans; then everything else, by its id or by its age.
namespace osier::lua {
namespace {

struct Rank {
    int group = 0;
    long double number = 0;  ///< Wide enough for any integer.
    std::string_view text;
    auto operator<=>(const Rank&) const = default;
};

Rank rank_of(lua_State* state, int index) {
    const int type = lua_type(state, index);
    if (type == LUA_TNUMBER)
        return {0, lua_isinteger(state, index) != 0 ? static_cast<long double>(lua_tointeger(state, index))
                                                    : lua_tonumber(state, index)};
    if (type == LUA_TSTRING) return {1, 0, text_at(state, index)};
    if (type == LUA_TBOOLEAN) return {2, static_cast<long double>(lua_toboolean(state, index))};
    if (const NodeId node = node_at(state, index)) return {3, node.index * 0x1p32L + node.generation};
    if (type == LUA_TUSERDATA)
        return {4, static_cast<long double>(numbers_at(state, index) ? numbers_at(state, index)->serial
                                                                     : boxed_at(state, index)->serial)};

    const void* block =
        type == LUA_TTHREAD ? lua_getextraspace(lua_tothread(state, index)) : lua_topointer(state, index);
    const bool has_upvalue = type == LUA_TFUNCTION && lua_getupvalue(state, index, 1) != nullptr;
    if (has_upvalue) lua_pop(state, 1);
    // Neither of these is an object. Their order is that of the program's own code.
    if (type == LUA_TLIGHTUSERDATA || (lua_iscfunction(state, index) != 0 && !has_upvalue))
        return {6, static_cast<long double>(std::bit_cast<std::uintptr_t>(block))};
    return {5, static_cast<long double>(Guard::serial_of(block))};
}

/// Pushes a list of the keys of the table at 1, in order. With a key at 2, only those after it.
int keys_after(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 2);
    const Guard::Lenient lenient(Machine::of(state).guard);
    const std::optional<Rank> floor = lua_isnil(state, 2) ? std::nullopt : std::optional(rank_of(state, 2));
    std::vector<std::pair<Rank, lua_Integer>> ranks;
    lua_newtable(state);
    for (lua_pushnil(state); lua_next(state, 1) != 0;) {
        lua_pop(state, 1);
        const Rank rank = rank_of(state, 4);
        if (floor && rank <= *floor) continue;
        ranks.emplace_back(rank, std::ssize(ranks) + 1);
        lua_pushvalue(state, 4);
        lua_rawseti(state, 3, std::ssize(ranks));
    }
    if (std::ranges::is_sorted(ranks)) return 1;
    std::ranges::sort(ranks);
    lua_createtable(state, static_cast<int>(ranks.size()), 0);
    for (const auto& [place, rank] : std::views::enumerate(ranks)) {
        lua_rawgeti(state, 3, rank.second);
        lua_rawseti(state, 4, place + 1);
    }
    return 1;
}

/// The least key of the table at 1 and its value, or nil.
int first_entry(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 1);
    lua_pushnil(state);
    Rank least;
    for (lua_pushnil(state); lua_next(state, 1) != 0;) {
        lua_pop(state, 1);
        if (const Rank rank = rank_of(state, 3); lua_isnil(state, 2) || rank < least) {
            least = rank;
            lua_copy(state, 3, 2);
        }
    }
    lua_pushvalue(state, 2);
    return lua_rawget(state, 1) == LUA_TNIL ? 1 : 2;
}

/// Upvalues: the table, its keys, and how many have been visited.
int next_pair(lua_State* state) {
    for (lua_Integer place = lua_tointeger(state, lua_upvalueindex(3)) + 1;
         lua_rawgeti(state, lua_upvalueindex(2), place) != LUA_TNIL; ++place) {
        lua_pushvalue(state, -1);
        if (lua_rawget(state, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(state, place);
            lua_replace(state, lua_upvalueindex(3));
            return 2;
        }
        lua_pop(state, 2);
    }
    return 1;
}

int pairs(lua_State* state) {
    lua_settop(state, 1);
    if (luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(state, 1);
        lua_call(state, 1, 3);
        return 3;
    }
    // A vector reads as a list of its numbers.
    if (const Numbers* numbers = numbers_at(state, 1)) {
        lua_newtable(state);
        for (std::size_t part = 0; part < numbers->size(); ++part) {
            push_number(state, numbers->parts[part]);
            lua_rawseti(state, 2, static_cast<lua_Integer>(part) + 1);
        }
        lua_replace(state, 1);
    }
    keys_after(state);
    lua_pushvalue(state, 1);
    lua_insert(state, -2);
    lua_pushinteger(state, 0);
    lua_pushcclosure(state, next_pair, 3);
    lua_pushvalue(state, 1);
    return 2;
}

}  // namespace

void add_ordering(lua_State* state) {
    const luaL_Reg functions[]{{"pairs", pairs}, {"keys_after", keys_after}, {"first_entry", first_entry}, {}};
    luaL_setfuncs(state, functions, 0);
}

}  // namespace osier::lua
