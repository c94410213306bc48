#include <malloc.h>

#include "machine.hpp"
#include "osier/core/strings.hpp"

namespace osier::host::js {

Guard::Guard(const OsierSetup& setup)
    : limit_(std::chrono::duration_cast<std::chrono::steady_clock::duration>(
          std::chrono::duration<double>(std::min(setup.seconds, 1e9)))),
      byte_limit_(setup.bytes),
      too_slow_(
          formatted("the script was stopped after running for {} s in one callback; see [limits] max_script_seconds",
                    setup.seconds)),
      too_big_(formatted("the script was stopped at the memory limit of {} MiB; see [limits] max_script_heap_mib",
                         setup.bytes >> 20)) {}

void* Guard::reallocate(JSMallocState* state, void* block, std::size_t size) {
    Guard& guard = *static_cast<Guard*>(state->opaque);
    const std::size_t old_size = block ? malloc_usable_size(block) : 0;
    if (size == 0) {
        state->malloc_size -= old_size;
        return std::free(block), nullptr;
    }
    // One that is being stopped gets a little more, for its error.
    const std::size_t limit = guard.byte_limit_ + (guard.account.verdict ? 1 << 20 : 0);
    if (guard.is_enforced && size > old_size && (size > limit || state->malloc_size + size - old_size > limit)) {
        guard.account.verdict = &guard.too_big_;
        return nullptr;
    }
    void* const moved = std::realloc(block, size);
    if (!moved) return nullptr;
    state->malloc_size += malloc_usable_size(moved) - old_size;
    return moved;
}

int Guard::interrupts(JSRuntime*, void* guard) {
    Guard& self = *static_cast<Guard*>(guard);
    const auto now = std::chrono::steady_clock::now();
    if (!self.account.start) self.account.start = now;
    if (self.is_enforced && !self.account.verdict && now - *self.account.start > self.limit_)
        self.account.verdict = &self.too_slow_;
    return self.account.verdict ? 1 : 0;
}

JSRuntime* Guard::make_runtime() {
    static constexpr JSMallocFunctions functions{
        .js_malloc = [](JSMallocState* state, std::size_t size) { return reallocate(state, nullptr, size); },
        .js_free = [](JSMallocState* state, void* block) { reallocate(state, block, 0); },
        .js_realloc = reallocate,
        .js_malloc_usable_size = [](const void* block) { return malloc_usable_size(const_cast<void*>(block)); }};
    JSRuntime* runtime = JS_NewRuntime2(&functions, this);
    JS_SetInterruptHandler(runtime, interrupts, this);
    return runtime;
}

}  // namespace osier::host::js
