#pragma once

#include <memory>

#include "osier/assets/clip.hpp"
#include "osier/assets/skeleton.hpp"

namespace osier::bench {

inline constexpr std::size_t crowd_size = 1000, joint_count = 64;
inline constexpr double clip_seconds = 2;

/// A skeleton ten joints deep, and two clips with 30 keys a second on every position and rotation.
/// A clip's channels go by joint: its position, then its rotation.
struct CrowdData {
    CrowdData();

    Skeleton skeleton;
    std::array<Clip, 2> clips;
};

/// What one character shows in one frame.
struct Blend {
    Blend(std::size_t character, std::size_t frame);

    std::array<double, 2> times;
    float weight;  ///< Of the second clip.
};

/// Samples both clips for every character, blends them, and makes model matrices.
class Crowd {
public:
    virtual ~Crowd() = default;
    virtual void pose(std::size_t frame) = 0;
    [[nodiscard]] virtual Affine3 matrix(std::size_t character, std::size_t joint) const = 0;
    /// For a crowd that packs the clips itself.
    [[nodiscard]] virtual std::size_t clip_bytes() const { return 0; }
};

std::unique_ptr<Crowd> ozz_crowd(const CrowdData& data);

}  // namespace osier::bench
