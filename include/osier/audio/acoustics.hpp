#pragma once

#include "osier/audio/effects.hpp"
#include "osier/physics/nodes.hpp"

// Geometry that only sound meets. Each is a Node2D or a Node3D, its `Place`, and takes the CollisionShapes under it.
namespace osier {

/// A wall.
template <class Place>
struct BasicAudioMask {
    bool active = true;
    AudioMaterial audio_interaction;
};

/// Its effects apply to a sound whose path begins or ends in it, or crosses it.
template <class Place>
struct BasicAudioEffectZone : AudioEffects {
    BasicAudioEffectZone() { effects.emplace_back(); }

    bool active = true;
    bool bounce = false;  ///< Its surface reflects sound, and its effects apply only to what it reflects.
};

/// Sound that enters it also comes out of each target, at the same place and angle in that one's own space.
template <class Place>
struct BasicAudioPortal {
    bool active = true;
    float strength = 1;  ///< From 0 to 1. Of an entry's and an exit's, the lower counts.
    std::vector<NodeId> targets;
};

using AudioMask2D = BasicAudioMask<Node2D>;
using AudioMask3D = BasicAudioMask<Node3D>;
using AudioEffectZone2D = BasicAudioEffectZone<Node2D>;
using AudioEffectZone3D = BasicAudioEffectZone<Node3D>;
using AudioPortal2D = BasicAudioPortal<Node2D>;
using AudioPortal3D = BasicAudioPortal<Node3D>;

}  // namespace osier
