#pragma once

#include <cstddef>

/// Linking allocations.cpp replaces `new` and `delete` with versions that count.
namespace osier::testing {

[[nodiscard]] std::size_t allocations_made();
[[nodiscard]] std::size_t bytes_in_use();

template <class Work>
[[nodiscard]] std::size_t allocations_during(const Work& work) {
    const std::size_t before = allocations_made();
    work();
    return allocations_made() - before;
}

}  // namespace osier::testing
