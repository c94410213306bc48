#pragma once

#include <chrono>
#include <optional>

#include "host.hpp"
#include "osier/core/strings.hpp"

namespace osier::host {

/// Holds a language that can be stopped to its limits of time and memory.
class Limits {
public:
    using Clock = std::chrono::steady_clock;

    /// What one callback has used. One that runs inside another has its own.
    struct Account {
        std::optional<Clock::time_point> start;  ///< Set once it has run for a while.
        const std::string* verdict = nullptr;    ///< Why it is being stopped.
    };

    explicit Limits(const OsierSetup& setup)
        : time_limit_(
              std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(std::min(setup.seconds, 1e9)))),
          byte_limit_(setup.bytes),
          too_slow_(formatted(
              "the script was stopped after running for {} s in one callback; see [limits] max_script_seconds",
              setup.seconds)),
          too_big_(formatted("the script was stopped at the memory limit of {} MiB; see [limits] max_script_heap_mib",
                             setup.bytes >> 20)) {}

    /// Reads the clock, and returns whether the callback must stop.
    bool must_stop() {
        const auto now = Clock::now();
        if (!account.start) account.start = now;
        if (is_enforced && !account.verdict && now - *account.start > time_limit_) account.verdict = &too_slow_;
        return account.verdict != nullptr;
    }

    /// Whether a heap of `used` bytes may grow by `more`. A refusal stops the callback.
    bool admits(std::size_t used, std::size_t more) {
        // One that is being stopped gets a little more, for its error.
        const std::size_t limit = byte_limit_ + (account.verdict ? 1 << 20 : 0);
        if (!is_enforced || (more <= limit && used + more <= limit)) return true;
        account.verdict = &too_big_;
        return false;
    }

    /// Runs a call into the engine, which is charged only so much: one slow load is not a runaway script.
    bool excusing(const auto& work) {
        if (!account.start) return work();
        const auto before = Clock::now();
        const bool result = work();
        if (account.start) *account.start += std::max(Clock::now() - before - time_limit_ / 8, {});
        return result;
    }

    Account account;
    bool is_enforced = false;  ///< The host's own work is not refused memory.

private:
    Clock::duration time_limit_;
    std::size_t byte_limit_;
    std::string too_slow_, too_big_;
};

}  // namespace osier::host
