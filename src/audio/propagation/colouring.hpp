#pragma once

#include "audio/propagation.hpp"
#include "osier/audio/effects.hpp"

namespace osier::audio {

/// Each effect takes its share of what the earlier ones left, and its dampening dulls their reverb and echo.
inline void add_effect(Colouring& colouring, const AudioEffect& effect) {
    const float kept = 1 - effect.dampening / 2;
    colouring.reverb = mix(colouring.reverb * kept, 1, effect.reverb_send);
    colouring.echo = mix(colouring.echo * kept, 1, effect.echo);
    colouring.dampening = mix(colouring.dampening, 1, effect.dampening);
}

inline void add_effects(Colouring& colouring, const AudioEffects& chain, std::uint32_t layers) {
    if (chain.audio_mask.intersects({layers})) return;
    for (const AudioEffect& effect : chain.effects) add_effect(colouring, effect);
}

}  // namespace osier::audio
