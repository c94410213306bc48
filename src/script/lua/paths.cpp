#include "osier/scene/node_paths.hpp"
#include "script/lua/machine.hpp"

// A canonical path is its text, which is also what a function takes for a node or a file. Nothing is looked up until a
// call, and then the last name is the function's.
namespace osier::lua {
namespace {

constexpr std::string_view engine_scheme = "engine://", file_scheme = "res://";

const std::string& text_of(lua_State* state) { return *boxed_at(state, 1)->value.text(); }

int index_path(lua_State* state) {
    if (lua_type(state, 2) != LUA_TSTRING) return raise(state, "a path is made of names");
    const std::string& path = text_of(state);
    const std::string_view name = text_at(state, 2);
    push_boxed(state, Tag::path,
               path == engine_scheme && name == "files"
                   ? std::string(file_scheme)
                   : formatted("{}{}{}", path, path.ends_with('/') ? "" : "/", name));
    return 1;
}

int call_path(lua_State* state) {
    const std::string_view whole = text_of(state), name = whole.substr(whole.rfind('/') + 1);
    std::string_view path = whole.substr(0, whole.size() - name.size());
    if (!path.ends_with("//")) path.remove_suffix(1);

    const Boxed* first = boxed_at(state, 2);
    List arguments;
    for (int index = first && first->value.is_word(path) ? 3 : 2; index <= lua_gettop(state); ++index) {
        Result<Value> argument = value_at(state, index);
        if (!argument) return raise(state, formatted("{}: {}", name, argument.error().message));
        arguments.push_back(std::move(*argument));
    }
    const auto function = Machine::of(state).calls.route(receiver_of(path), path, name, arguments);
    return function ? call_function(state, **function, arguments) : raise(state, function.error().message);
}

int describe_path(lua_State* state) {
    push(state, text_of(state));
    return 1;
}

}  // namespace

void open_paths(lua_State* state) {
    const luaL_Reg functions[]{{"__index", checked<index_path>},
                               {"__call", checked<call_path>},
                               {"__tostring", describe_path},
                               {"__gc", destroy_boxed},
                               {}};
    add_metatable(state, path_metatable, functions);
    lua_newtable(state);
    for (const auto& [name, scheme] :
         {std::pair("scene", scene_scheme), {"rustic", engine_scheme}, {"osier", engine_scheme}}) {
        push_boxed(state, Tag::path, scheme);
        lua_setfield(state, -2, name);
    }
    lua_setglobal(state, "game");
}

}  // namespace osier::lua
