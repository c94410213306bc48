#include "machine.hpp"

#include <luacode.h>

namespace osier::host::luau {
namespace {

constexpr std::string_view prelude_text =
#include "embedded/prelude.luau.inc"
    ;

}  // namespace

std::string bytecode_of(std::string_view text) {
    std::size_t size = 0;
    const std::unique_ptr<char, decltype(&std::free)> bytes(luau_compile(text.data(), text.size(), nullptr, &size),
                                                            std::free);
    return {bytes.get(), size};
}

Machine::Machine(const OsierSetup& given) : setup(given), api(*given.api), limits(given) {
    static const std::string compiled = bytecode_of(prelude_text);
    prelude = compiled;
}

std::unique_ptr<Program> Machine::compile(const OsierSource& source) const {
    auto program = std::make_unique<Program>(source.path, bytecode_of({source.text, source.size}));
    if (program->bytecode.front() != '\0') return program;
    // A mistake is a zero, and then ":line: message".
    const std::string_view said = std::string_view(program->bytecode).substr(2);
    const std::size_t colon = said.find(": ");
    const std::string message(said.substr(colon + 2));
    const OsierFault fault{message.c_str(), source.path,
                           parse_number<std::uint32_t>(said.substr(0, colon)).value_or(0)};
    api.fail(setup.caller, &fault);
    return nullptr;
}

lua_State* Machine::make_state() {
    const auto reallocate = [](void* machine, void* block, std::size_t old_size, std::size_t size) -> void* {
        Machine& self = *static_cast<Machine*>(machine);
        if (size == 0) return self.heap_bytes_ -= old_size, std::free(block), nullptr;
        if (size > old_size && !self.limits.admits(self.heap_bytes_, size - old_size)) return nullptr;
        void* const moved = std::realloc(block, size);
        if (moved) self.heap_bytes_ += size - old_size;
        return moved;
    };
    const bool was_enforced = std::exchange(limits.is_enforced, false);
    lua_State* const state = lua_newstate(reallocate, this);
    luaL_openlibs(state);
    add_box_type(state);
    limits.is_enforced = was_enforced;
    return state;
}

}  // namespace osier::host::luau

const OsierHost* osier_script_host() {
    using namespace osier::host;
    return &table_of<luau::Machine, luau::Program, luau::Script>;
}
