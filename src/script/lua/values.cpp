#include "script/lua/machine.hpp"

namespace osier::lua {
namespace {

void push_node(lua_State* state, NodeId node) {
    const auto key = std::bit_cast<lua_Integer>(node);
    lua_getfield(state, LUA_REGISTRYINDEX, node_cache);
    if (lua_rawgeti(state, -1, key) == LUA_TNIL) {
        lua_pop(state, 1);
        lua_createtable(state, 1, 0);
        lua_pushlightuserdata(state, std::bit_cast<void*>(node));
        lua_rawseti(state, -2, 1);
        luaL_setmetatable(state, node_metatable);
        lua_pushvalue(state, -1);
        lua_rawseti(state, -3, key);
    }
    lua_replace(state, -2);
}

/// A function that came from another script, or from C++.
int call_boxed(lua_State* state) {
    List arguments;
    for (int index = 1; index <= lua_gettop(state); ++index) {
        Result<Value> argument = value_at(state, index);
        if (!argument) return raise(state, argument.error().message);
        arguments.push_back(std::move(*argument));
    }
    const Callback& callback = *boxed_at(state, lua_upvalueindex(1))->value.as<Callback>();
    push(state, Machine::of(state).guard.excusing([&] { return callback(arguments); }));
    return 1;
}

void push_table(lua_State* state, const Value& value) {
    if (const List* list = value.as<List>()) {
        lua_createtable(state, static_cast<int>(list->size()), 0);
        for (const auto& [index, item] : std::views::enumerate(*list)) {
            push(state, item);
            lua_rawseti(state, -2, index + 1);
        }
        return;
    }
    lua_createtable(state, 0, static_cast<int>(value.as<Map>()->size()));
    for (const Entry& entry : *value.as<Map>()) {
        const double number = entry.key_is_number ? parse_number<double>(entry.key).value_or(NAN) : NAN;
        if (std::isnan(number))
            lua_pushlstring(state, entry.key.data(), entry.key.size());
        else
            push_number(state, number);
        push(state, entry.value);
        lua_rawset(state, -3);
    }
}

Value value_of(const Numbers& numbers) {
    const auto part = [&](std::size_t index) { return static_cast<float>(numbers.parts[index]); };
    switch (numbers.tag) {
        case Tag::vector2: return Vec2{part(0), part(1)};
        case Tag::vector3: return Vec3{part(0), part(1), part(2)};
        case Tag::quaternion: return Quat{part(0), part(1), part(2), part(3)};
        default: return Color{part(0), part(1), part(2), part(3)};
    }
}

/// Copies Lua values. It counts their parts, since a small table can hold another a great many times over.
class Reader {
public:
    explicit Reader(lua_State* state) : state_(state) {}

    Result<Value> read(int index, std::size_t depth) {
        switch (lua_type(state_, index)) {
            case LUA_TNONE:
            case LUA_TNIL: return Value{};
            case LUA_TBOOLEAN: return lua_toboolean(state_, index) != 0;
            case LUA_TNUMBER: return read_number(index);
            case LUA_TSTRING:
                return spend(lua_rawlen(state_, index) / 64).transform([&] { return Value(text_at(state_, index)); });
            case LUA_TUSERDATA:
                return numbers_at(state_, index) ? value_of(*numbers_at(state_, index))
                                                 : boxed_at(state_, index)->value;
            case LUA_TFUNCTION: return read_function(index);
            case LUA_TTABLE: return read_table(lua_absindex(state_, index), depth);
            default:
                return fail(ErrorCode::bad_value, formatted("a {} cannot be passed", luaL_typename(state_, index)));
        }
    }

private:
    Result<void> spend(std::size_t parts) {
        parts_ += parts;
        if (parts_ <= limits::value_parts) return {};
        return fail(ErrorCode::over_limit,
                    formatted("the value is over the limit of {} parts", with_thousands(limits::value_parts)));
    }

    Result<Value> read_number(int index) {
        const double number = lua_tonumber(state_, index);
        if (std::abs(number) >= 0x1p53 && lua_isinteger(state_, index) != 0 &&
            (number >= 0x1p63 || static_cast<lua_Integer>(number) != lua_tointeger(state_, index)))
            return fail(ErrorCode::bad_value,
                        formatted("{} is beyond 2^53, and would lose digits", lua_tointeger(state_, index)));
        return number;
    }

    Result<Value> read_function(int index) {
        Machine& machine = Machine::of(state_);
        const Guard::Lenient lenient(machine.guard);
        lua_checkstack(state_, 4);
        return machine.current->callback_of(state_, index);
    }

    Result<Value> read_table(int table, std::size_t depth) {
        const Guard::Lenient lenient(Machine::of(state_).guard);
        if (depth >= limits::value_depth || lua_checkstack(state_, 4) == 0)
            return fail(ErrorCode::over_limit,
                        formatted("the table holds itself, or nests over {} deep", limits::value_depth));
        if (const NodeId node = node_at(state_, table)) return node;

        std::size_t count = 0;
        const std::size_t length = lua_rawlen(state_, table);
        bool is_list = true;
        for (lua_pushnil(state_); lua_next(state_, table) != 0; lua_pop(state_, 1), ++count)
            is_list &= lua_isinteger(state_, -2) != 0 && lua_tointeger(state_, -2) >= 1 &&
                       std::cmp_less_equal(lua_tointeger(state_, -2), length);
        if (const Result<void> room = spend(count + 1); !room) return fail(room);
        return is_list && count == length ? read_list(table, length, depth) : read_map(table, depth);
    }

    Result<Value> read_list(int table, std::size_t length, std::size_t depth) {
        List list(length);
        for (const auto& [index, item] : std::views::enumerate(list)) {
            lua_rawgeti(state_, table, index + 1);
            Result<Value> value = read(-1, depth + 1);
            lua_pop(state_, 1);
            if (!value) return value;
            item = std::move(*value);
        }
        return list;
    }

    Result<Value> read_map(int table, std::size_t depth) {
        Map map;
        for (lua_pushnil(state_); lua_next(state_, table) != 0; lua_pop(state_, 1)) {
            const int key_type = lua_type(state_, -2);
            const Result<Value> key =
                key_type == LUA_TSTRING || key_type == LUA_TNUMBER
                    ? read(-2, depth)
                    : fail(ErrorCode::bad_value, formatted("a table's keys must be strings or numbers, not a {}",
                                                           lua_typename(state_, key_type)));
            Result<Value> value = key ? read(-1, depth + 1) : key;
            if (!value) return lua_pop(state_, 2), value;
            map.push_back({key->text() ? *key->text() : formatted("{}", *key->as<double>()),
                           std::move(*value),
                           {},
                           !key->text()});
        }
        // Lua's own order differs from run to run.
        std::ranges::sort(map, {}, [](const Entry& entry) { return std::tie(entry.key, entry.key_is_number); });
        return map;
    }

    lua_State* state_;
    std::size_t parts_ = 0;
};

}  // namespace

void push_number(lua_State* state, double number) {
    if (std::abs(number) <= 0x1p53 && number == std::floor(number))
        lua_pushinteger(state, static_cast<lua_Integer>(number));
    else
        lua_pushnumber(state, number);
}

void push_numbers(lua_State* state, const Numbers& numbers) {
    new (lua_newuserdatauv(state, sizeof(Numbers), 0))
        Numbers{numbers.tag, numbers.parts, Machine::of(state).guard.blocks_made()};
    luaL_setmetatable(state, numbers_metatable);
}

void push_boxed(lua_State* state, Tag tag, Value value) {
    const Guard::Lenient lenient(Machine::of(state).guard);
    new (lua_newuserdatauv(state, sizeof(Boxed), 0))
        Boxed{tag, std::move(value), Machine::of(state).guard.blocks_made()};
    luaL_setmetatable(state, tag == Tag::path ? path_metatable : object_metatable);
}

void push(lua_State* state, const Value& value) {
    const Guard::Lenient lenient(Machine::of(state).guard);
    if (const auto* number = value.as<double>()) {
        push_number(state, *number);
    } else if (const auto* flag = value.as<bool>()) {
        lua_pushboolean(state, *flag ? 1 : 0);
    } else if (const std::string* text = value.text()) {
        lua_pushlstring(state, text->data(), text->size());
    } else if (value.is_null() || value == Value(NodeId{}) || lua_checkstack(state, 6) == 0) {
        lua_pushnil(state);
    } else if (const std::span<const float> parts = value.components(); !parts.empty()) {
        Numbers numbers{parts.size() == 2   ? Tag::vector2
                        : parts.size() == 3 ? Tag::vector3
                        : value.as<Color>() ? Tag::color
                                            : Tag::quaternion};
        std::ranges::transform(parts, numbers.parts.begin(), widen);
        push_numbers(state, numbers);
    } else if (const auto* node = value.as<NodeId>()) {
        push_node(state, *node);
    } else if (value.as<List>() || value.as<Map>()) {
        push_table(state, value);
    } else {
        push_boxed(state, Tag::object, value);
        if (value.as<Callback>()) lua_pushcclosure(state, checked<call_boxed>, 1);
    }
}

Result<Value> value_at(lua_State* state, int index) { return Reader(state).read(index, 0); }

std::string_view text_at(lua_State* state, int index) {
    std::size_t size = 0;
    const char* text = lua_tolstring(state, index, &size);
    return {text, size};
}

Numbers* numbers_at(lua_State* state, int index) {
    void* data = lua_type(state, index) == LUA_TUSERDATA ? lua_touserdata(state, index) : nullptr;
    return data && *static_cast<Tag*>(data) < Tag::object ? static_cast<Numbers*>(data) : nullptr;
}

Boxed* boxed_at(lua_State* state, int index) {
    void* data = lua_type(state, index) == LUA_TUSERDATA ? lua_touserdata(state, index) : nullptr;
    return data && *static_cast<Tag*>(data) >= Tag::object ? static_cast<Boxed*>(data) : nullptr;
}

}  // namespace osier::lua
