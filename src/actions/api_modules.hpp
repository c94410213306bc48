#pragma once

#include "osier/actions/api.hpp"

namespace osier {

/// Tween, Movement, Path and Effects.
void add_motion_api(Api& api);
/// Ease, Smooth, Timer, Sequence and Operation.
void add_timing_api(Api& api);

}  // namespace osier
