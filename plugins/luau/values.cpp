#include <cmath>

#include "machine.hpp"

namespace osier::host::luau {
namespace {

/// Of userdata that holds an OsierValue: a node, an object, or another script's function.
constexpr int box_tag = 1;
/// The metatables of classes are numbered from here, after those of the kinds.
constexpr int first_class = 100;

/// The prelude makes each when it is first asked for.
void set_metatable(lua_State* thread, int number) {
    lua_getref(thread, Script::of(thread).metatables);
    lua_pushinteger(thread, number);
    lua_gettable(thread, -2);
    lua_setmetatable(thread, -3);
    lua_pop(thread, 1);
}

void push_box(lua_State* thread, const OsierValue& value) {
    new (lua_newuserdatatagged(thread, sizeof value, box_tag)) OsierValue(value);
    set_metatable(thread, static_cast<int>(value.kind == OSIER_OBJECT ? first_class + value.size : value.kind));
}

/// One box for each node, so that nodes compare equal and can be keys.
void push_node(lua_State* thread, const OsierValue& node) {
    void* const key = std::bit_cast<void*>(node.node);
    lua_getref(thread, Script::of(thread).nodes);
    if (lua_rawgetp(thread, -1, key) == LUA_TNIL) {
        lua_pop(thread, 1);
        push_box(thread, node);
        lua_pushvalue(thread, -1);
        lua_rawsetp(thread, -3, key);
    }
    lua_remove(thread, -2);
}

/// Copies values. It counts their parts, since a small table can hold another a great many times over.
class Reader {
public:
    Reader(lua_State* thread, Arena& arena) : thread_(thread), arena_(arena) {}
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() {
        for (const int function : functions) lua_unref(thread_, function);
    }

    OsierValue read(int index, int depth) {
        switch (lua_type(thread_, index)) {
            case LUA_TNIL: return {};
            case LUA_TBOOLEAN: return {.kind = OSIER_BOOLEAN, .boolean = lua_toboolean(thread_, index) != 0};
            case LUA_TNUMBER: return {.kind = OSIER_NUMBER, .number = lua_tonumber(thread_, index)};
            case LUA_TVECTOR: {
                const auto* parts = lua_tovector(thread_, index);
                return {.kind = OSIER_VECTOR3, .size = 3, .parts = {parts[0], parts[1], parts[2]}};
            }
            case LUA_TSTRING:
            case LUA_TBUFFER: return read_bytes(index);
            case LUA_TFUNCTION:
                return {.kind = OSIER_CALLBACK,
                        .token = static_cast<std::uint64_t>(functions.emplace_back(lua_ref(thread_, index)))};
            case LUA_TTABLE: return read_table(lua_absindex(thread_, index), depth);
            default:
                if (const void* box = lua_touserdatatagged(thread_, index, box_tag))
                    return *static_cast<const OsierValue*>(box);
                luaL_error(thread_, "a %s cannot be passed", luaL_typename(thread_, index));
        }
    }

    std::vector<int> functions;  ///< Let go of, unless they are taken from here.

private:
    void spend(std::size_t parts, int depth) {
        parts_ += parts;
        if (parts_ > limits::value_parts || depth >= deepest_value)
            luaL_error(thread_, "the value holds itself, nests over %d deep, or has over %s parts", deepest_value,
                       with_thousands(limits::value_parts).c_str());
    }

    OsierValue read_bytes(int index) {
        std::size_t size = 0;
        const void* bytes =
            lua_isbuffer(thread_, index) ? lua_tobuffer(thread_, index, &size) : lua_tolstring(thread_, index, &size);
        spend(size / 64, 0);
        return arena_.text({static_cast<const char*>(bytes), size});
    }

    /// A table whose metatable has a `__kind`: numbers, or a canonical path.
    OsierValue read_marked(int table, int kind) {
        if (kind == OSIER_STRING) return lua_rawgetfield(thread_, table, "__path"), read_bytes(-1);
        OsierValue numbers{.kind = static_cast<std::uint32_t>(kind), .parts = {}};
        for (int part = 0; part < 4; ++part)
            lua_rawgeti(thread_, table, part + 1), numbers.parts[part] = lua_tonumber(thread_, -1);
        return numbers;
    }

    OsierValue read_table(int table, int depth) {
        luaL_checkstack(thread_, 8, "a nested table");
        const int top = lua_gettop(thread_);
        if (luaL_getmetafield(thread_, table, "__kind") != 0) {
            const int kind = lua_tointeger(thread_, -1);
            const bool is_marked = kind >= OSIER_STRING && kind <= OSIER_COLOR;
            const OsierValue marked = is_marked ? read_marked(table, kind) : OsierValue{};
            lua_settop(thread_, top);
            if (is_marked) return marked;
        }
        std::vector<std::array<OsierValue, 2>> pairs;
        bool is_list = true;
        for (int place = 0; (place = lua_rawiter(thread_, table, place)) >= 0; lua_pop(thread_, 2)) {
            spend(1, depth);
            const auto& [key, value] = pairs.emplace_back(std::array{read(-2, depth + 1), read(-1, depth + 1)});
            is_list &= key.kind == OSIER_NUMBER;
        }
        std::ranges::sort(pairs, {}, [](const std::array<OsierValue, 2>& pair) {
            const OsierValue& key = pair[0];
            return std::pair(key.kind == OSIER_NUMBER ? key.number : HUGE_VAL,
                             key.kind == OSIER_STRING ? text_of(key) : "");
        });
        for (std::size_t at = 0; is_list && at < pairs.size(); ++at)
            is_list = pairs[at][0].number == static_cast<double>(at + 1);
        std::vector<OsierValue> items;
        for (const auto& pair : pairs) items.append_range(std::span(pair).subspan(is_list ? 1 : 0));
        return arena_.hold(is_list ? OSIER_LIST : OSIER_MAP, std::move(items));
    }

    lua_State* thread_;
    Arena& arena_;
    std::size_t parts_ = 0;
};

}  // namespace

void add_box_type(lua_State* state) {
    lua_setuserdatadtor(state, box_tag, [](lua_State* thread, void* box) {
        const OsierValue& value = *static_cast<OsierValue*>(box);
        if (value.kind != OSIER_NODE && value.object.is_held != 0) Script::of(thread).collected.push_back(value);
    });
}

void push(lua_State* thread, const OsierValue& value) {
    luaL_checkstack(thread, 8, "a nested value");
    switch (value.kind) {
        case OSIER_NIL: return lua_pushnil(thread);
        case OSIER_BOOLEAN: return lua_pushboolean(thread, value.boolean ? 1 : 0);
        case OSIER_NUMBER: return lua_pushnumber(thread, value.number);
        case OSIER_STRING: return lua_pushlstring(thread, value.string, value.size);
        case OSIER_NODE: return push_node(thread, value);
        case OSIER_OBJECT:
        case OSIER_FUNCTION: return push_box(thread, value);
        case OSIER_LIST:
            lua_createtable(thread, static_cast<int>(value.size), 0);
            for (int place = 0; const OsierValue& item : items_of(value))
                push(thread, item), lua_rawseti(thread, -2, ++place);
            return;
        case OSIER_MAP:
            lua_createtable(thread, 0, static_cast<int>(value.size));
            for (const auto pair : items_of(value) | std::views::chunk(2))
                push(thread, pair[0]), push(thread, pair[1]), lua_rawset(thread, -3);
            return;
        default:
            lua_createtable(thread, static_cast<int>(value.size), 0);
            for (int place = 0; const double part : std::span(value.parts, value.size))
                lua_pushnumber(thread, part), lua_rawseti(thread, -2, ++place);
            set_metatable(thread, static_cast<int>(value.kind));
    }
}

void read_values(lua_State* thread, int first, Arena& arena, std::span<OsierValue> output) {
    Reader reader(thread, arena);
    for (OsierValue& value : output) value = reader.read(first++, 0);
    reader.functions.clear();
}

}  // namespace osier::host::luau
