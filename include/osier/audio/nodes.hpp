#pragma once

#include "osier/audio/playback.hpp"

namespace osier {

/// A Node that plays a sound with no place, such as music.
struct AudioPlayer : audio::Playback {};

/// These play from where they are.
struct AudioPlayer2D : audio::Playback {
    AudioPlayer2D() { half_distance = 400; }
};
struct AudioPlayer3D : audio::Playback {
    AudioPlayer3D() { half_distance = 1; }
};

}  // namespace osier
