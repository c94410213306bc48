#pragma once

#include <span>

namespace osier {

/// Starts to bring some items into the cache, for where the processor cannot tell what comes next.
template <class T>
void prefetch(std::span<T> items) {
    constexpr std::size_t cache_line = 64;
    const auto bytes = std::as_bytes(items);
    for (std::size_t at = 0; at < bytes.size(); at += cache_line) __builtin_prefetch(&bytes[at]);
}

}  // namespace osier
