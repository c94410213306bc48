#pragma once

#include <memory>

#include "osier/assets/clip.hpp"
#include "osier/assets/skeleton.hpp"

namespace osier::bench {

inline constexpr double clip_seconds = 2;

/// A skeleton ten joints deep, and its clips.
struct Species {
    Skeleton skeleton;
    /// Two are blended. A third is added to that, by `added_weight`.
    std::vector<Clip> clips;
    /// By joint: those in which the second clip counts. If it is empty, all.
    std::vector<bool> mask;
};

inline constexpr float added_weight = 0.6f;

struct CrowdData {
    /// 64 joints, with 30 keys a second on every position and rotation.
    static CrowdData regular(std::size_t size = 1000);
    /// Six skeletons of 20 to 200 joints, with scale tracks, a mask and an additive layer. Two have only the keys of 30
    /// a second that an exporter would keep, two have cubic keys, and in two each curve has times of its own.
    static CrowdData varied();

    [[nodiscard]] const Species& species_of(std::size_t character) const { return species[character % species.size()]; }
    [[nodiscard]] std::size_t joints_in_all() const;

    std::vector<Species> species;
    std::size_t size = 0;  ///< In characters.
};

/// The index of the joint that it moves.
[[nodiscard]] std::size_t joint_of(const Channel& channel);

/// What one character shows in one frame.
struct Blend {
    Blend(std::size_t character, std::size_t frame);

    std::array<double, 3> times;
    float weight;  ///< Of the second clip.
};

/// Samples the clips of every character, mixes them, and makes model matrices.
class Crowd {
public:
    virtual ~Crowd() = default;
    virtual void pose(std::size_t frame) = 0;
    [[nodiscard]] virtual Affine3 matrix(std::size_t character, std::size_t joint) const = 0;
    /// For a crowd that packs the clips itself.
    [[nodiscard]] virtual std::size_t clip_bytes() const { return 0; }
};

/// Each character is a Skeleton3D with an AnimationTree, and a frame is the world's whole step. It shows frames in
/// turn, from 1.
std::unique_ptr<Crowd> node_crowd(const CrowdData& data, unsigned threads = 1);
std::unique_ptr<Crowd> ozz_crowd(const CrowdData& data);

/// The furthest that a joint, or a point 10 cm along one of its axes, is from where double precision puts it, in
/// millimetres. It poses the crowd.
[[nodiscard]] double worst_error(const CrowdData& data, Crowd& crowd, std::size_t frame);

}  // namespace osier::bench
