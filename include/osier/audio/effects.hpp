#pragma once

#include <vector>

#include "osier/core/math.hpp"

namespace osier {

/// Each is from 0 to 1.
struct AudioEffect {
    float reverb_send = 0.35f, echo = 0, dampening = 0;
};

/// What a zone or a camera does to sounds.
struct AudioEffects {
    BitMask audio_mask;                ///< Sounds on these layers are left as they are.
    std::vector<AudioEffect> effects;  ///< In order.
};

}  // namespace osier
