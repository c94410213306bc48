#include <malloc.h>

#include "machine.hpp"

namespace osier::host::js {
namespace {

void* reallocate(JSMallocState* state, void* block, std::size_t size) {
    const std::size_t old_size = block ? malloc_usable_size(block) : 0;
    if (size == 0) {
        state->malloc_size -= old_size;
        return std::free(block), nullptr;
    }
    if (size > old_size && !static_cast<Limits*>(state->opaque)->admits(state->malloc_size, size - old_size))
        return nullptr;
    void* const moved = std::realloc(block, size);
    if (moved) state->malloc_size += malloc_usable_size(moved) - old_size;
    return moved;
}

}  // namespace

JSRuntime* make_runtime(Limits& limits) {
    static constexpr JSMallocFunctions functions{
        .js_malloc = [](JSMallocState* state, std::size_t size) { return reallocate(state, nullptr, size); },
        .js_free = [](JSMallocState* state, void* block) { reallocate(state, block, 0); },
        .js_realloc = reallocate,
        .js_malloc_usable_size = [](const void* block) { return malloc_usable_size(const_cast<void*>(block)); }};
    JSRuntime* runtime = JS_NewRuntime2(&functions, &limits);
    JS_SetInterruptHandler(
        runtime, [](JSRuntime*, void* own) { return static_cast<Limits*>(own)->must_stop() ? 1 : 0; }, &limits);
    return runtime;
}

}  // namespace osier::host::js
