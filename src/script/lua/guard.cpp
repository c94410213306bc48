#include "script/lua/guard.hpp"

#include <condition_variable>

namespace osier::lua {

Guard::Guard(const WorldLimits& limits)
    : tick_(limits.script_seconds / tick_limit),
      byte_limit_(limits.script_bytes),
      too_slow_(
          formatted("the script was stopped after running for {} s in one callback; see [limits] max_script_seconds",
                    limits.script_seconds)),
      too_big_(formatted("the script was stopped at the memory limit of {} MiB; see [limits] max_script_heap_mib",
                         limits.script_bytes >> 20)) {}

void* Guard::allocate(void* data, void* block, std::size_t old_size, std::size_t size) {
    Guard& guard = *static_cast<Guard*>(data);
    std::uint64_t* const header = block ? static_cast<std::uint64_t*>(block) - 1 : nullptr;
    if (!block) old_size = 0;  // It is then a type.
    if (size == 0) {
        guard.bytes_ -= old_size;
        const std::scoped_lock lock(guard.freeing_);
        std::free(header);
        return nullptr;
    }
    if (size > old_size && size - old_size > guard.byte_limit_ - std::min(guard.bytes_, guard.byte_limit_) &&
        guard.running()) {
        guard.arm();
        // Lua collects its garbage and asks once more.
        if (!guard.is_lenient_) return guard.refused_ = size, nullptr;
    }
    auto* const grown = static_cast<std::uint64_t*>(std::realloc(header, size + sizeof *header));
    if (!grown) return nullptr;
    if (!block) *grown = ++guard.blocks_made_;
    if (guard.refused_ == size) guard.refused_ = 0;
    guard.bytes_ += size - old_size;
    return grown + 1;
}

void Guard::arm() {
    if (lua_State* thread = running()) lua_sethook(thread, hook, LUA_MASKCOUNT, 1);
}

void Guard::hook(lua_State* thread, lua_Debug*) {
    void* data = nullptr;
    lua_getallocf(thread, &data);
    Guard& guard = *static_cast<Guard*>(data);
    if (!guard.verdict_) {
        if (guard.bytes_ > guard.byte_limit_) lua_gc(thread, LUA_GCCOLLECT);
        if (guard.ticks_ > tick_limit) guard.verdict_ = guard.too_slow_.c_str();
        if (guard.refused_ != 0 || guard.bytes_ > guard.byte_limit_) guard.verdict_ = guard.too_big_.c_str();
    }
    if (!guard.verdict_) return lua_sethook(thread, nullptr, 0, 0);
    lua_pushboolean(thread, 0);
    lua_error(thread);
}

void Guard::watch(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock waiting(mutex);
    for (std::condition_variable_any never;
         !never.wait_for(waiting, stop, tick_, [&] { return stop.stop_requested(); });) {
        if (!running() || ++ticks_ <= tick_limit) continue;
        const std::scoped_lock lock(freeing_);
        arm();
    }
}

lua_State* Guard::switch_to(lua_State* thread) {
    lua_State* const before = running();
    running_.store(thread, std::memory_order_release);
    if (verdict_ || refused_ != 0 || ticks_.load(std::memory_order_relaxed) > tick_limit) arm();
    return before;
}

Guard::Account Guard::enter() {
    if (!watchdog_.joinable()) watchdog_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
    const Account outer{ticks_.load(std::memory_order_relaxed), std::exchange(verdict_, nullptr)};
    ticks_.store(0, std::memory_order_relaxed);
    return outer;
}

const char* Guard::leave(const Account& outer) {
    const char* verdict = std::exchange(verdict_, outer.verdict);
    if (std::exchange(refused_, 0) != 0) verdict = too_big_.c_str();
    // A runaway costs its caller little, but not nothing, since that may be starting them without end.
    ticks_.store(outer.ticks + (verdict ? 1 : ticks_.load(std::memory_order_relaxed)), std::memory_order_relaxed);
    return verdict;
}

}  // namespace osier::lua
