#pragma once

#include <functional>
#include <string_view>

namespace osier {

/// The instruction set that jobs use on this processor, such as "AVX2".
[[nodiscard]] std::string_view simd_target();

/// Calls `body` once under each instruction set that this build and processor share. It affects the whole
/// process, so it is for tests and benchmarks.
void for_each_simd_target(const std::function<void(std::string_view name)>& body);

}  // namespace osier
