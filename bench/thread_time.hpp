#pragma once

#include <ctime>

namespace osier::bench {

/// The software driver draws on threads of its own, which this leaves out.
double own_seconds_of(const auto& work) {
    const auto now = [] {
        std::timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
    };
    const double start = now();
    work();
    return now() - start;
}

}  // namespace osier::bench
