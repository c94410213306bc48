#pragma once

#include <atomic>
#include <lua.hpp>
#include <mutex>
#include <thread>

#include "osier/scene/world.hpp"

namespace osier::lua {

/// Holds a Lua state to its limits of time and memory.
///
/// A standing hook would slow every script, so a watchdog thread arms one only when a callback is overdue. The hook
/// then raises at every instruction, which no `pcall` can outlast.
class Guard {
public:
    /// What one callback has used. A callback that runs inside another has its own.
    struct Account {
        std::uint32_t ticks = 0;
        const char* verdict = nullptr;
    };

    /// While one lives, no allocation is refused, so Lua raises nothing over C++ frames that own something.
    class Lenient {
    public:
        explicit Lenient(Guard& guard) : guard_(guard), was_(std::exchange(guard.is_lenient_, true)) {}
        Lenient(const Lenient&) = delete;
        Lenient& operator=(const Lenient&) = delete;
        ~Lenient() { guard_.is_lenient_ = was_; }

    private:
        Guard& guard_;
        bool was_;
    };

    explicit Guard(const WorldLimits& limits);

    /// A `lua_Alloc` whose data is a Guard.
    static void* allocate(void* data, void* block, std::size_t old_size, std::size_t size);
    /// Counts up with each block allocated, and so orders objects the same way in every run.
    [[nodiscard]] static std::uint64_t serial_of(const void* block) {
        return static_cast<const std::uint64_t*>(block)[-1];
    }

    [[nodiscard]] std::uint64_t blocks_made() const { return blocks_made_; }

    /// Says which thread is running, or null for none, and returns the one before.
    lua_State* switch_to(lua_State* thread);
    [[nodiscard]] lua_State* running() const { return running_.load(std::memory_order_relaxed); }

    /// Opens an account, and returns the outer one.
    [[nodiscard]] Account enter();
    /// Goes back to the outer account. Returns why the inner callback was stopped, or null.
    const char* leave(const Account& outer);
    /// Why the running callback is being stopped, or null.
    [[nodiscard]] const char* verdict() const { return refused_ != 0 ? too_big_.c_str() : verdict_; }

    /// Runs a call into the engine, which is charged only so much: one slow load is not a runaway script.
    template <class Work>
    auto excusing(const Work& work) {
        const std::uint32_t most = ticks_.load(std::memory_order_relaxed) + tick_limit / 8;
        auto result = work();
        if (ticks_.load(std::memory_order_relaxed) > most) ticks_.store(most, std::memory_order_relaxed);
        return result;
    }

private:
    static constexpr std::uint32_t tick_limit = 40;

    static void hook(lua_State* thread, lua_Debug*);
    void arm();
    void watch(const std::stop_token& stop);

    std::chrono::duration<double> tick_;
    std::size_t byte_limit_, bytes_ = 0;
    std::string too_slow_, too_big_;
    std::uint64_t blocks_made_ = 0;
    bool is_lenient_ = false;
    std::size_t refused_ = 0;  ///< The size of a request that has not been granted since.
    const char* verdict_ = nullptr;

    std::atomic<std::uint32_t> ticks_ = 0;
    std::atomic<lua_State*> running_ = nullptr;
    std::mutex freeing_;  ///< Arming a thread walks its frames, so none may be freed meanwhile.
    std::jthread watchdog_;
};

}  // namespace osier::lua
