#include "script/lua/machine.hpp"

namespace osier::lua {
namespace {

class LuaCaller final : public Caller {
public:
    explicit LuaCaller(lua_State* state) : Caller(Machine::of(state).current->owner), state_(state) {}
    [[nodiscard]] Position position() const override { return Machine::of(state_).position_in(state_); }

private:
    lua_State* state_;
};

const ApiFunction& bound_function(lua_State* state) {
    return *static_cast<const ApiFunction*>(lua_touserdata(state, lua_upvalueindex(1)));
}

const ApiParameter* parameter_at(const ApiFunction& function, std::size_t index) {
    const auto& parameters = function.parameters;
    return index < parameters.size()                                 ? &parameters[index]
           : !parameters.empty() && parameters.back().type.is_spread ? &parameters.back()
                                                                     : nullptr;
}

/// Upvalues: the function, and its module's table, which a call with a colon or of the table itself passes first.
int call_bound(lua_State* state) {
    const ApiFunction& function = bound_function(state);
    const int first = lua_rawequal(state, 1, lua_upvalueindex(2)) != 0 ? 2 : 1;
    // This may run a `__tostring` that raises, so it comes before anything is owned.
    for (int index = first; index <= lua_gettop(state); ++index) {
        const ApiParameter* parameter = parameter_at(function, static_cast<std::size_t>(index - first));
        if (!parameter || parameter->type.kind != ApiType::Kind::shown) continue;
        luaL_tolstring(state, index, nullptr);
        lua_replace(state, index);
    }
    return call_function(state, function, first);
}

/// NaN for anything but a number.
float float_at(lua_State* state, int index) {
    return lua_type(state, index) == LUA_TNUMBER ? static_cast<float>(lua_tonumber(state, index)) : NAN;
}

/// Each call into Lua's library counts here, so it doesn't use `node_at`, which tidies the stack.
int call_quickly(lua_State* state) {
    if (lua_gettop(state) != 4 || lua_type(state, 1) != LUA_TTABLE) return checked<call_bound>(state);
    const Vec3 numbers{float_at(state, 2), float_at(state, 3), float_at(state, 4)};
    if (lua_rawgeti(state, 1, 1) == LUA_TLIGHTUSERDATA && std::isfinite(numbers.x + numbers.y + numbers.z) &&
        bound_function(state).quick(Machine::of(state).calls.world(), std::bit_cast<NodeId>(lua_touserdata(state, 5)),
                                    numbers))
        return 0;
    lua_settop(state, 4);
    return checked<call_bound>(state);
}

/// Makes a vector or quaternion from all of its numbers, keeping Lua's precision. Upvalues as for call_bound.
template <Tag tag>
int construct(lua_State* state) {
    Numbers numbers{tag};
    const int count = static_cast<int>(numbers.size()), before = lua_gettop(state) - count;
    bool is_plain = before == 0 || (before == 1 && lua_rawequal(state, 1, lua_upvalueindex(2)) != 0);
    for (int part = 0; is_plain && part < count; ++part) {
        const double number =
            lua_type(state, before + part + 1) == LUA_TNUMBER ? lua_tonumber(state, before + part + 1) : NAN;
        is_plain =
            std::abs(numbers.parts[static_cast<std::size_t>(part)] = number) <= std::numeric_limits<float>::max();
    }
    if (!is_plain) return checked<call_bound>(state);
    push_numbers(state, numbers);
    return 1;
}

lua_CFunction binding_of(const ApiFunction& function) {
    if (function.full_name() == "Vector2.new") return construct<Tag::vector2>;
    if (function.full_name() == "Vector3.new") return construct<Tag::vector3>;
    if (function.full_name() == "Quaternion.new") return construct<Tag::quaternion>;
    return function.quick ? call_quickly : checked<call_bound>;
}

/// Upvalues: the function, and the object that it was taken from, which a call with a dot doesn't pass.
int call_method(lua_State* state) {
    if (lua_rawequal(state, 1, lua_upvalueindex(2)) == 0) {
        lua_pushvalue(state, lua_upvalueindex(2));
        lua_insert(state, 1);
    }
    return call_function(state, bound_function(state), 1);
}

const Object& own_object(lua_State* state) { return *boxed_at(state, 1)->value.as<Object>(); }

int index_object(lua_State* state) {
    if (!push_method(state, own_object(state).kind, 2)) return 1;
    lua_getupvalue(state, -1, 1);
    lua_pushvalue(state, 1);
    lua_pushcclosure(state, checked<call_method>, 2);
    if (lua_type(state, 2) == LUA_TSTRING && text_at(state, 2) == id_property) lua_call(state, 0, 1);
    return 1;
}

int are_equal(lua_State* state) {
    const Boxed *a = boxed_at(state, 1), *b = boxed_at(state, 2);
    lua_pushboolean(state, a && b && a->value == b->value ? 1 : 0);
    return 1;
}

int describe_object(lua_State* state) {
    push(state, own_object(state).kind);
    return 1;
}

/// The `__index` of a module of constants, where nil would pass for a default. Its upvalue is the module.
int refuse_constant(lua_State* state) {
    if (lua_type(state, 2) != LUA_TSTRING) return 0;
    const auto& module = *static_cast<const ApiModule*>(lua_touserdata(state, lua_upvalueindex(1)));
    const std::string_view name = text_at(state, 2);
    return raise(
        state, formatted("there is no {}.{}{}", module.name, name, did_you_mean(name, module.constants, &Entry::key)));
}

/// Pushes the global table of a name with dots, making it if need be.
void push_module(lua_State* state, std::string_view name) {
    lua_pushglobaltable(state);
    for (const auto part : std::views::split(name, '.')) {
        luaL_getsubtable(state, -1, std::string(std::from_range, part).c_str());
        lua_replace(state, -2);
    }
}

void open_module(lua_State* state, const ApiModule& module) {
    push_module(state, module.name);
    const int table = lua_gettop(state);
    lua_newtable(state);  // Its methods.
    for (const ApiFunction* function : module.functions) {
        lua_pushlightuserdata(state, const_cast<ApiFunction*>(function));
        lua_pushvalue(state, table);
        lua_pushcclosure(state, binding_of(*function), 2);
        if (function->is_method()) {
            lua_pushvalue(state, -1);
            lua_setfield(state, table + 1, function->name.c_str());
        }
        lua_setfield(state, table, function->name.c_str());
    }
    luaL_getsubtable(state, LUA_REGISTRYINDEX, classes);
    lua_pushvalue(state, table + 1);
    lua_setfield(state, -2, module.name.c_str());

    for (const Entry& constant : module.constants) {
        push(state, constant.value);
        lua_setfield(state, table, constant.key.c_str());
    }
    lua_newtable(state);
    lua_getfield(state, table, "new");
    lua_setfield(state, -2, "__call");
    if (!module.constants.empty()) {
        lua_pushlightuserdata(state, const_cast<ApiModule*>(&module));
        lua_pushcclosure(state, checked<refuse_constant>, 1);
        lua_setfield(state, -2, "__index");
    }
    if (!module.name.empty()) lua_setmetatable(state, table);
    for (const std::string& name : module.other_names) {
        lua_pushvalue(state, table);
        lua_setglobal(state, name.c_str());
    }
    lua_settop(state, table - 1);
}

}  // namespace

int call_function(lua_State* state, const ApiFunction& function, std::span<const Value> arguments) {
    Machine& machine = Machine::of(state);
    const Result<Value> result =
        machine.guard.excusing([&] { return function.call(machine.calls.world(), LuaCaller(state), arguments); });
    if (!result) return raise(state, result.error().message);
    if (function.result.kind == ApiType::Kind::nothing) return 0;
    const std::span<const Value> results =
        function.result.is_spread ? std::span(*result->as<List>()) : std::span(&*result, 1);
    const Guard::Lenient lenient(machine.guard);
    if (lua_checkstack(state, static_cast<int>(results.size()) + 1) == 0)
        return raise(state, "there are too many results");
    for (const Value& value : results) push(state, value);
    return static_cast<int>(results.size());
}

int call_function(lua_State* state, const ApiFunction& function, int first) {
    const auto count = static_cast<std::size_t>(std::max(lua_gettop(state) - first + 1, 0));
    std::array<Value, 7> few;
    List many(count > few.size() ? count : 0);
    const std::span<Value> arguments = many.empty() ? std::span(few).first(count) : std::span(many);
    for (std::size_t i = 0; i < count; ++i) {
        Result<Value> argument = value_at(state, first + static_cast<int>(i));
        if (!argument) {
            const ApiParameter* parameter = parameter_at(function, i);
            return raise(state, formatted("{}: in '{}', {}", function.full_name(), parameter ? parameter->name : "...",
                                          argument.error().message));
        }
        arguments[i] = std::move(*argument);
    }
    return call_function(state, function, arguments);
}

bool push_method(lua_State* state, std::string_view class_name, int index) {
    lua_getfield(state, LUA_REGISTRYINDEX, classes);
    lua_pushlstring(state, class_name.data(), class_name.size());
    if (lua_rawget(state, -2) == LUA_TNIL) return false;
    lua_pushvalue(state, index);
    return lua_rawget(state, -2) != LUA_TNIL;
}

void add_metatable(lua_State* state, const char* key, const luaL_Reg* functions) {
    luaL_newmetatable(state, key);
    luaL_setfuncs(state, functions, 0);
    lua_pushboolean(state, 0);
    lua_setfield(state, -2, "__metatable");
    lua_pop(state, 1);
}

int destroy_boxed(lua_State* state) {
    boxed_at(state, 1)->value = {};  // Which owns nothing, and so needs no destructor.
    return 0;
}

void open_api(lua_State* state) {
    const luaL_Reg functions[]{
        {"__index", index_object}, {"__eq", are_equal}, {"__tostring", describe_object}, {"__gc", destroy_boxed}, {}};
    add_metatable(state, object_metatable, functions);
    for (const ApiModule& module : Machine::of(state).calls.api().modules()) open_module(state, module);
}

}  // namespace osier::lua
