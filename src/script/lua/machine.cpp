#include "script/lua/machine.hpp"

#include "script/under_way.hpp"

namespace osier::lua {
namespace {

/// Goes before a file's first line, so that one compiled chunk serves scripts with globals of their own.
constexpr std::string_view chunk_prefix = "local _, _ENV = ...; ";
constexpr int most_frames = 16;

/// Takes `name:line: ` off the front of a message, and returns the line.
std::optional<std::uint32_t> take_line(std::string_view& message, std::string_view name) {
    if (!message.starts_with(name) || !message.substr(name.size()).starts_with(':')) return std::nullopt;
    const std::size_t end = message.find(": ", name.size());
    const auto line = parse_number<std::uint32_t>(message.substr(name.size() + 1, end - name.size() - 1));
    if (!line || end == std::string_view::npos) return std::nullopt;
    message.remove_prefix(end + 2);
    return line;
}

std::string message_at(lua_State* thread) {
    if (lua_isstring(thread, -1) != 0) return std::string(text_at(thread, -1));
    std::string message = formatted("the script raised a {} value", luaL_typename(thread, -1));
    if (!lua_istable(thread, -1)) return message;
    lua_pushliteral(thread, "message");
    return lua_rawget(thread, -2) == LUA_TSTRING ? std::string(text_at(thread, -1)) : message;
}

}  // namespace

Machine::Machine(World& world, const WorldLimits& limits, ScriptHost::OnFault on_fault)
    : guard(limits), calls(world), main(lua_newstate(Guard::allocate, &guard)), on_fault_(std::move(on_fault)) {
    *static_cast<Machine**>(lua_getextraspace(main)) = this;
    for (const auto open : {open_standard, open_api, open_nodes, open_numbers, open_paths, open_prelude}) open(main);
    lua_settop(main, 0);
}

Machine::~Machine() { lua_close(main); }

Machine::Chunk Machine::compile(const std::string& path) {
    Assets& assets = calls.world().assets();
    const Result<Source> source = assets.read_text(path);
    if (!source) return {.error = source.error()};
    const std::string name = '@' + path;
    const std::string text =
        formatted("{}{}{}", chunk_prefix, source->text.starts_with("#!") ? "--" : "", source->text);
    if (luaL_loadbufferx(main, text.data(), text.size(), name.c_str(), "t") == LUA_OK)
        return {luaL_ref(main, LUA_REGISTRYINDEX), source->file};

    // Lua shortens a long name, but not its end.
    std::string_view message = text_at(main, -1);
    const std::string_view ending = std::string_view(path).substr(path.size() - std::min<std::size_t>(path.size(), 40));
    if (message.contains(ending)) message.remove_prefix(message.find(ending));
    const std::uint32_t line = take_line(message, ending).value_or(1);
    assets.diagnostics().error(assets.diagnostics().line_start(source->file, line), std::string(message));
    lua_pop(main, 1);
    return {.error = assets.unusable(path).error()};
}

Result<void> Machine::push_chunk(lua_State* state, const std::string& path, bool as_module) {
    const Guard::Lenient lenient(guard);
    // The game may yet write, or write again, a file under user://.
    if (const auto known = chunks_.find(path);
        known == chunks_.end() || (known->second.error && !path.starts_with("res://")))
        chunks_[path] = compile(path);
    Chunk& chunk = chunks_[path];
    chunk.is_module |= as_module;
    if (chunk.error) return std::unexpected(*chunk.error);
    lua_rawgeti(state, LUA_REGISTRYINDEX, chunk.reference);
    return {};
}

void Machine::push_environment(lua_State* state) {
    lua_newtable(state);
    lua_pushvalue(state, -1);
    lua_setfield(state, -2, "_G");
    luaL_setmetatable(state, environment_metatable);
}

Machine::Thread Machine::take_thread() {
    if (idle_.empty()) {
        const Guard::Lenient lenient(guard);
        lua_State* const state = lua_newthread(main);
        return {state, luaL_ref(main, LUA_REGISTRYINDEX)};
    }
    const Thread thread = idle_.back();
    idle_.pop_back();
    return thread;
}

void Machine::give_back(Thread thread) {
    lua_settop(thread.state, 0);
    idle_.push_back(thread);
}

bool Machine::run(LuaScript& script, Thread thread) {
    LuaScript* const caller = std::exchange(current, &script);
    const Guard::Account account = guard.enter();
    lua_State* const outer = guard.switch_to(thread.state);
    int results = 0;
    ++scripts_under_way;
    const int status = lua_resume(thread.state, outer, lua_gettop(thread.state) - 1, &results);
    --scripts_under_way;
    const char* const verdict = guard.leave(account);
    guard.switch_to(outer);

    if (verdict || (status != LUA_OK && status != LUA_YIELD)) fail_script(thread.state, verdict);
    // What a script starts after it has stopped itself ends with it too.
    if (!script.is_running) calls.world().release(script.owner);
    current = caller;
    if (status == LUA_OK && !verdict) return true;
    luaL_unref(main, LUA_REGISTRYINDEX, thread.reference);
    if (verdict) script.discard();
    return false;
}

std::uint32_t Machine::file_of(const lua_Debug& frame) const {
    const auto chunk = chunks_.find(std::string_view(frame.source + 1));
    return frame.currentline > 0 && chunk != chunks_.end() ? chunk->second.file : 0;
}

Position Machine::position_in(lua_State* thread) const {
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame) != 0; ++level)
        if (lua_getinfo(thread, "Sl", &frame) != 0 && file_of(frame) != 0)
            return calls.world().assets().diagnostics().line_start(file_of(frame),
                                                                   static_cast<std::uint32_t>(frame.currentline));
    return {};
}

void Machine::fail_script(lua_State* thread, const char* verdict) {
    if (verdict && std::exchange(current->was_cut_off, true)) return;
    const Guard::Lenient lenient(guard);
    Diagnostics& diagnostics = calls.world().assets().diagnostics();
    lua_checkstack(thread, 4);
    const std::string whole = verdict ? verdict : message_at(thread);
    std::string_view message = whole;
    ScriptFault fault{position_in(thread)};
    for (const auto& [path, chunk] : chunks_) {
        // The message knows better than the stack, if `error` was given a level or the error has left a coroutine.
        const std::string name = path.size() < LUA_IDSIZE ? path : "..." + path.substr(path.size() - (LUA_IDSIZE - 4));
        if (const auto line = message.size() == whole.size() ? take_line(message, name) : std::nullopt)
            fault.where = diagnostics.line_start(chunk.file, *line);
    }
    if (fault.where.file == 0) fault.where = {chunks_[current->path()].file};
    take_line(message, prelude_name);
    fault.message = message;

    lua_Debug frame;
    for (int level = 0, shown = 0; shown < most_frames && lua_getstack(thread, level, &frame) != 0; ++level) {
        if (lua_getinfo(thread, "Sln", &frame) == 0 || file_of(frame) == 0) continue;
        const std::string function = frame.name ? formatted("in '{}'", frame.name)
                                     : frame.linedefined == 0
                                         ? "at the top level"
                                         : formatted("in the function of line {}", frame.linedefined);
        fault.stack +=
            formatted("    {}:{}: {}\n", diagnostics.locate({file_of(frame)}).path, frame.currentline, function);
        ++shown;
    }
    on_fault_(current->owner, fault);
}

void Machine::fail_script(const LuaScript& script, std::string message) {
    on_fault_(script.owner, {{chunks_[script.path()].file}, std::move(message)});
}

Result<bool> Machine::begin_reload(const std::string& file) {
    const auto known = chunks_.find(file);
    if (known == chunks_.end()) return false;
    const bool is_module = replaced_.emplace_back(file, known->second).second.is_module;
    Chunk& chunk = chunks_[file] = compile(file);
    chunk.is_module = is_module;
    if (chunk.error) return std::unexpected(*chunk.error);
    if (!is_module || replaced_modules_ != LUA_NOREF) return is_module;
    // Modules hold each other's tables, so all of them start afresh.
    lua_getfield(main, LUA_REGISTRYINDEX, module_cache);
    replaced_modules_ = luaL_ref(main, LUA_REGISTRYINDEX);
    lua_newtable(main);
    lua_setfield(main, LUA_REGISTRYINDEX, module_cache);
    return true;
}

void Machine::end_reload(bool succeeded) {
    for (auto& [file, chunk] : std::exchange(replaced_, {})) {
        if (!succeeded && !chunk.error) std::swap(chunks_[file], chunk);
        luaL_unref(main, LUA_REGISTRYINDEX, chunk.reference);
    }
    if (!succeeded && replaced_modules_ != LUA_NOREF) {
        lua_rawgeti(main, LUA_REGISTRYINDEX, replaced_modules_);
        lua_setfield(main, LUA_REGISTRYINDEX, module_cache);
    }
    luaL_unref(main, LUA_REGISTRYINDEX, std::exchange(replaced_modules_, LUA_NOREF));
}

int raise(lua_State* state, std::string_view message) {
    const Guard::Lenient lenient(Machine::of(state).guard);
    luaL_where(state, 1);
    if (text_at(state, -1).starts_with(prelude_name)) lua_pushliteral(state, "");
    lua_pushlstring(state, message.data(), message.size());
    lua_concat(state, 2);
    return raised;
}

}  // namespace osier::lua
