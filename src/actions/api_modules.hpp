#pragma once

#include "osier/actions/api.hpp"

namespace osier {

/// A node, which is the caller's own if it is left out, or something with dials.
struct Subject {
    Value given;
};
OSIER_DECLARE_API_CODEC(Subject);

/// `index` is the subject's among the call's arguments.
[[nodiscard]] Action tween_subject(Call& call, std::size_t index, const Subject& subject, std::string property,
                                   Value value, const Timing& timing);
void register_dials(Registry& registry);

/// Tween, Movement, Path and Effects.
void add_motion_api(Api& api);
/// Ease, Smooth, Timer, Sequence and Operation.
void add_timing_api(Api& api);

}  // namespace osier
