#pragma once

#include "osier/audio/mixer.hpp"
#include "osier/platform/speaker.hpp"

namespace osier::cli {

/// Takes a world's sound to the device, to a file, or to both. With neither, nothing is mixed.
class Soundtrack {
public:
    /// Without a device the game is silent, which is no error. `path` may be empty.
    Result<void> open(World& world, bool wants_device, std::string path);
    /// With no device to set the pace, mixes as much as the frame lasted.
    void end_frame();
    /// Stops the device, and writes the file.
    Result<void> close();

private:
    void mix(std::span<float> samples);

    std::string path_, pcm_;
    bool is_cut_short_ = false;
    std::vector<float> block_;
    std::shared_ptr<audio::Mixer> mixer_;
    std::unique_ptr<Speaker> speaker_;  ///< While there is one, only its thread mixes.
};

}  // namespace osier::cli
