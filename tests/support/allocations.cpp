#include "support/allocations.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

// By thread, so that counting costs too little to bend a benchmark.
thread_local std::size_t made = 0, in_use = 0;

void* allocate(std::size_t bytes, std::size_t alignment = 0) noexcept {
    void* memory = alignment == 0 ? std::malloc(std::max<std::size_t>(bytes, 1)) : memalign(alignment, bytes);
    ++made;
    in_use += malloc_usable_size(memory);
    return memory;
}

void* or_throw(void* memory) {
    if (!memory) throw std::bad_alloc();
    return memory;
}

void release(void* memory) noexcept {
    in_use -= malloc_usable_size(memory);
    std::free(memory);
}

}  // namespace

std::size_t osier::testing::allocations_made() { return made; }
std::size_t osier::testing::bytes_in_use() { return in_use; }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t bytes) { return or_throw(allocate(bytes)); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return allocate(bytes); }
void* operator new(std::size_t bytes, std::align_val_t to) {
    return or_throw(allocate(bytes, static_cast<std::size_t>(to)));
}
void* operator new(std::size_t bytes, std::align_val_t to, const std::nothrow_t&) noexcept {
    return allocate(bytes, static_cast<std::size_t>(to));
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
