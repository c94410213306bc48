#include "script/lua/host.hpp"

#include "script/lua/machine.hpp"
#include "script/under_way.hpp"

namespace osier::lua {
namespace {

// Keys of a script's table of held values, below those that luaL_ref gives.
constexpr int own_table = -1, own_globals_index = -2;
constexpr int key_of(Hook hook) { return -3 - std::to_underlying(hook); }

class LuaHost final : public ScriptHost {
public:
    LuaHost(World& world, OnFault on_fault)
        : machine_(std::make_shared<Machine>(world, world.limits(), std::move(on_fault))) {}

    Result<std::shared_ptr<Script>> make(const std::string& path) override {
        return machine_->push_chunk(machine_->main, path).transform([&]() -> std::shared_ptr<Script> {
            return std::make_shared<LuaScript>(machine_, path);
        });
    }
    Result<bool> begin_reload(const std::string& file) override { return machine_->begin_reload(file); }
    void end_reload(bool succeeded) override { machine_->end_reload(succeeded); }

private:
    std::shared_ptr<Machine> machine_;
};

}  // namespace

/// Keeps one function in its script's table, for the copies of one Callback.
class LuaScript::Held {
public:
    Held(std::weak_ptr<LuaScript> script, int key) : script_(std::move(script)), key_(key) {}
    Held(const Held&) = delete;
    Held& operator=(const Held&) = delete;

    ~Held() {
        const auto script = script_.lock();
        if (!script || script->held_ == LUA_NOREF) return;
        lua_State* const main = script->machine_->main;
        lua_rawgeti(main, LUA_REGISTRYINDEX, script->held_);
        luaL_unref(main, -1, key_);
        lua_pop(main, 1);
    }

    Value operator()(std::span<const Value> arguments) const {
        const auto script = script_.lock();
        if (!script || !script->is_running || script->held_ == LUA_NOREF) return {};
        Machine& machine = *script->machine_;
        const Machine::Thread thread = machine.take_thread();
        script->push_held(thread.state, key_);
        // Only another script wants a result. The event queue would merely drop it, so it may be anything.
        const List results = script->finish_call(thread, arguments, scripts_under_way > 0);
        return results.empty() ? Value{} : results[0];
    }

private:
    std::weak_ptr<LuaScript> script_;
    int key_;
};

LuaScript::LuaScript(std::shared_ptr<Machine> machine, std::string path)
    : machine_(std::move(machine)), path_(std::move(path)) {
    const Guard::Lenient lenient(machine_->guard);
    lua_State* const main = machine_->main;
    lua_newtable(main);
    lua_insert(main, -2);
    lua_rawseti(main, -2, own_table);
    held_ = luaL_ref(main, LUA_REGISTRYINDEX);
}

LuaScript::~LuaScript() { discard(); }

void LuaScript::discard() { luaL_unref(machine_->main, LUA_REGISTRYINDEX, std::exchange(held_, LUA_NOREF)); }

void LuaScript::push_held(lua_State* state, int key) const {
    lua_rawgeti(state, LUA_REGISTRYINDEX, held_);
    lua_rawgeti(state, -1, key);
    lua_replace(state, -2);
}

bool LuaScript::push_function(lua_State* state, std::string_view name) const {
    const Guard::Lenient lenient(machine_->guard);
    const int top = lua_gettop(state);
    push_held(state, own_table);
    // It may inherit from other tables, but no code may run here. Behind a script's own globals are only the shared
    // ones.
    lua_pushglobaltable(state);
    lua_insert(state, -2);
    for (int depth = 0; depth < 16 && lua_istable(state, -1) && lua_rawequal(state, -1, top + 1) == 0; ++depth) {
        lua_pushlstring(state, name.data(), name.size());
        if (lua_rawget(state, -2) != LUA_TNIL || luaL_getmetafield(state, -2, "__index") == LUA_TNIL) break;
        lua_replace(state, top + 2);
        lua_settop(state, top + 2);
    }
    const bool found = lua_gettop(state) == top + 3 && lua_isfunction(state, -1);
    lua_copy(state, -1, top + 1);
    lua_settop(state, found ? top + 1 : top);
    return found;
}

void LuaScript::push_globals(lua_State* state) const {
    if (held_ == LUA_NOREF) return Machine::push_environment(state);
    push_held(state, own_globals_index);
}

void LuaScript::load() {
    const Machine::Thread thread = machine_->take_thread();
    lua_State* const state = thread.state;
    {
        const Guard::Lenient lenient(machine_->guard);
        push_held(state, own_table);
        lua_pushstring(state, path_.c_str());
        Machine::push_environment(state);
        // A script that returns nothing has its hooks among its globals.
        lua_rawgeti(state, LUA_REGISTRYINDEX, held_);
        for (const int key : {own_table, own_globals_index}) {
            lua_pushvalue(state, -2);
            lua_rawseti(state, -2, key);
        }
        lua_pop(state, 1);
    }
    if (!machine_->run(*this, thread)) {
        if (is_running)
            machine_->fail_script(
                *this, formatted("a script cannot wait at its top level; {}", machine_->in_place_of_waiting));
        return;
    }
    const Guard::Lenient lenient(machine_->guard);
    lua_settop(state, 1);
    if (!lua_istable(state, 1) && !lua_isnil(state, 1))
        machine_->fail_script(*this,
                              formatted("a script returns a table of functions such as Start and Update, not a {}",
                                        luaL_typename(state, 1)));
    if (held_ != LUA_NOREF) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, held_);
        lua_pushvalue(state, 1);
        if (lua_istable(state, 1)) lua_rawseti(state, 2, own_table);
        for (std::size_t hook = 0; hook < hooks.size(); ++hook) {
            hooks[hook] = push_function(state, hook_names[hook][0]) || push_function(state, hook_names[hook][1]);
            if (hooks[hook]) lua_rawseti(state, 2, key_of(static_cast<Hook>(hook)));
        }
    }
    machine_->give_back(thread);
}

void LuaScript::run(Hook hook, double dt) {
    if (held_ == LUA_NOREF) return;
    const Machine::Thread thread = machine_->take_thread();
    push_held(thread.state, key_of(hook));
    if (hook >= Hook::fixed_update && hook <= Hook::late_update) lua_pushnumber(thread.state, dt);
    if (machine_->run(*this, thread)) machine_->give_back(thread);
}

List LuaScript::finish_call(Machine::Thread thread, std::span<const Value> arguments, bool wants_results) {
    {
        const Guard::Lenient lenient(machine_->guard);
        lua_checkstack(thread.state, static_cast<int>(arguments.size()) + LUA_MINSTACK);
        for (const Value& argument : arguments) push(thread.state, argument);
    }
    List results;
    if (!machine_->run(*this, thread)) return results;
    LuaScript* const caller = std::exchange(machine_->current, this);
    for (int index = 1; wants_results && index <= lua_gettop(thread.state); ++index) {
        const Result<Value> result = value_at(thread.state, index);
        if (!result) machine_->fail_script(*this, "what it returned cannot be passed on: " + result.error().message);
        results.push_back(result.value_or(Value{}));
    }
    machine_->current = caller;
    machine_->give_back(thread);
    return results;
}

std::optional<List> LuaScript::call(std::string_view function, std::span<const Value> arguments) {
    if (held_ == LUA_NOREF) return std::nullopt;
    const Machine::Thread thread = machine_->take_thread();
    if (push_function(thread.state, function)) return finish_call(thread, arguments, true);
    machine_->give_back(thread);
    return std::nullopt;
}

Callback LuaScript::callback_of(lua_State* state, int index) {
    if (held_ == LUA_NOREF) return [] {};
    lua_pushvalue(state, index);
    lua_rawgeti(state, LUA_REGISTRYINDEX, held_);
    lua_insert(state, -2);
    const auto held = std::make_shared<const Held>(weak_from_this(), luaL_ref(state, -2));
    lua_pop(state, 1);
    return [held](std::span<const Value> arguments) { return (*held)(arguments); };
}

std::unique_ptr<ScriptHost> make_host(World& world, ScriptHost::OnFault on_fault) {
    return std::make_unique<LuaHost>(world, std::move(on_fault));
}

}  // namespace osier::lua

osier::Result<void> osier::run_lua_file(World& world, const std::string& path, double seconds) {
    WorldLimits limits = world.limits();
    limits.script_seconds = seconds;
    std::shared_ptr<lua::LuaScript> script;
    const auto machine = std::make_shared<lua::Machine>(world, limits, [&](Owner, const ScriptFault& fault) {
        // The project's limit on time is not this file's.
        const std::string message = fault.message.substr(0, fault.message.find(" in one callback; see [limits]"));
        world.assets().diagnostics().report(Severity::error, fault.where, message, fault.stack);
        script->is_running = false;
    });
    machine->in_place_of_waiting = "run frames with Test.step";
    if (Result<void> compiled = machine->push_chunk(machine->main, path); !compiled) return compiled;
    script = std::make_shared<lua::LuaScript>(machine, path);
    script->owner = {World::root(), ~0U};
    // It does not count, so that the frames which it runs are as any others.
    --scripts_under_way;
    script->load();
    ++scripts_under_way;
    world.release(script->owner);
    return script->is_running ? Result<void>() : fail(ErrorCode::reported, "it has failed");
}
