#include "script/lua/machine.hpp"

namespace osier::lua {
namespace {

constexpr std::size_t no_part = 4;

const char* class_of(Tag tag) { return tag == Tag::quaternion ? "Quaternion" : tag == Tag::color ? "Color" : "Vector"; }

/// The component that the second argument names, by letter or from 1.
std::size_t part_named(lua_State* state, const Numbers& numbers) {
    std::size_t part = no_part;
    if (lua_type(state, 2) == LUA_TNUMBER)
        part = static_cast<std::size_t>(lua_tointeger(state, 2)) - 1;
    else if (lua_type(state, 2) == LUA_TSTRING && lua_rawlen(state, 2) == 1)
        part = std::string_view(numbers.tag == Tag::color ? "rgba" : "xyzw").find(*lua_tostring(state, 2));
    return part < numbers.size() ? part : no_part;
}

int index_numbers(lua_State* state) {
    const Numbers& numbers = *numbers_at(state, 1);
    if (const std::size_t part = part_named(state, numbers); part != no_part)
        push_number(state, numbers.parts[part]);
    else
        push_method(state, class_of(numbers.tag), 2);
    return 1;
}

int write_part(lua_State* state) {
    Numbers& numbers = *numbers_at(state, 1);
    const std::size_t part = part_named(state, numbers);
    if (part == no_part)
        return luaL_error(state, "this %s has no part '%s'", class_of(numbers.tag), luaL_tolstring(state, 2, nullptr));
    luaL_checktype(state, 3, LUA_TNUMBER);
    numbers.parts[part] = lua_tonumber(state, 3);
    return 0;
}

/// One side of an operator, in the shape of `like`: the same kind, a plain list, or if allowed a number for every part.
Numbers operand(lua_State* state, int index, const Numbers& like, bool may_be_number) {
    Numbers read{like.tag};
    if (const Numbers* own = numbers_at(state, index); own && own->size() == like.size()) return *own;
    if (may_be_number && lua_type(state, index) == LUA_TNUMBER)
        return read.parts.fill(lua_tonumber(state, index)), read;
    bool fits = lua_istable(state, index) && lua_rawlen(state, index) == like.size();
    for (std::size_t part = 0; fits && part < like.size(); ++part) {
        fits = lua_rawgeti(state, index, static_cast<lua_Integer>(part) + 1) == LUA_TNUMBER;
        read.parts[part] = lua_tonumber(state, -1);
    }
    if (!fits)
        luaL_error(state, "this operator needs %s%d numbers on its other side", may_be_number ? "a number or " : "",
                   static_cast<int>(like.size()));
    return read;
}

template <class Operator, bool may_be_number>
int combine(lua_State* state) {
    const Numbers like = *numbers_at(state, numbers_at(state, 1) ? 1 : 2);
    Numbers a = operand(state, 1, like, may_be_number);
    const Numbers b = operand(state, 2, like, may_be_number);
    for (std::size_t part = 0; part < like.size(); ++part) a.parts[part] = Operator()(a.parts[part], b.parts[part]);
    push_numbers(state, a);
    return 1;
}

int multiply(lua_State* state) {
    const Numbers *left = numbers_at(state, 1), *right = numbers_at(state, 2);
    if (!left || left->tag != Tag::quaternion || lua_type(state, 2) == LUA_TNUMBER)
        return combine<std::multiplies<>, true>(state);
    lua_pushstring(state, (right ? right->size() : lua_rawlen(state, 2)) == 4 ? "multiply" : "rotate");
    push_method(state, "Quaternion", 3);
    lua_pushvalue(state, 1);
    lua_pushvalue(state, 2);
    lua_call(state, 2, 1);
    return 1;
}

int negate(lua_State* state) {
    Numbers numbers = *numbers_at(state, 1);
    for (double& part : numbers.parts) part = -part;
    push_numbers(state, numbers);
    return 1;
}

int are_equal(lua_State* state) {
    const Numbers *a = numbers_at(state, 1), *b = numbers_at(state, 2);
    lua_pushboolean(state, a && b && a->tag == b->tag && a->parts == b->parts ? 1 : 0);
    return 1;
}

int count_parts(lua_State* state) {
    lua_pushinteger(state, static_cast<lua_Integer>(numbers_at(state, 1)->size()));
    return 1;
}

int describe_numbers(lua_State* state) {
    const Numbers& numbers = *numbers_at(state, 1);
    std::string text;
    for (std::size_t part = 0; part < numbers.size(); ++part)
        text += formatted("{}{:.7g}", part == 0 ? "(" : ", ", numbers.parts[part] + 0.0);
    push(state, text + ')');
    return 1;
}

int concatenate(lua_State* state) {
    luaL_tolstring(state, 1, nullptr);
    luaL_tolstring(state, 2, nullptr);
    lua_concat(state, 2);
    return 1;
}

}  // namespace

void open_numbers(lua_State* state) {
    const luaL_Reg functions[]{{"__index", index_numbers},
                               {"__newindex", write_part},
                               {"__add", combine<std::plus<>, false>},
                               {"__sub", combine<std::minus<>, false>},
                               {"__mul", multiply},
                               {"__div", combine<std::divides<>, true>},
                               {"__unm", negate},
                               {"__eq", are_equal},
                               {"__len", count_parts},
                               {"__tostring", describe_numbers},
                               {"__concat", concatenate},
                               {}};
    add_metatable(state, numbers_metatable, functions);
}

}  // namespace osier::lua
