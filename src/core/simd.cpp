#include "osier/core/simd.hpp"

#include "core/simd_targets.hpp"

#include <hwy/targets.h>

namespace osier {

std::string_view simd_target() { return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()); }

void for_each_simd_target(const std::function<void(std::string_view)>& body) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        body(hwy::TargetName(target));
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace osier
