#include <ozz/animation/offline/additive_animation_builder.h>
#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/soa_transform.h>

#include "crowd.hpp"

namespace osier::bench {
namespace {

namespace oa = ozz::animation;

/// ozz orders joints depth first, as the data already does.
void add_children(const Skeleton& skeleton, int parent, oa::offline::RawSkeleton::Joint::Children& children) {
    for (std::size_t joint = 0; joint < skeleton.bones.size(); ++joint) {
        if (skeleton.bones[joint].parent != parent) continue;
        auto& child = children.emplace_back();
        child.name = skeleton.bones[joint].name.c_str();
        child.transform = ozz::math::Transform::identity();
        add_children(skeleton, static_cast<int>(joint), child.children);
    }
}

ozz::unique_ptr<oa::Animation> build(const Clip& clip, std::size_t joints, bool is_additive) {
    oa::offline::RawAnimation raw, difference;
    raw.duration = static_cast<float>(clip_seconds);
    raw.tracks.resize(joints);
    for (const Channel& channel : clip.channels) {
        std::vector<double> times = channel.curve.times;
        if (channel.curve.is_cubic) {
            times.clear();
            for (int frame = 0; frame <= 30 * clip_seconds; ++frame) times.push_back(frame / 30.0);
        }
        auto& track = raw.tracks[joint_of(channel)];
        for (const double time : times) {
            const auto [x, y, z, w] = channel.curve.sample(time);
            const auto at = static_cast<float>(time);
            if (channel.property == Property::position) track.translations.push_back({at, {x, y, z}});
            if (channel.property == Property::rotation) track.rotations.push_back({at, {x, y, z, w}});
            if (channel.property == Property::scale) track.scales.push_back({at, {x, y, z}});
        }
    }
    const bool has_difference = is_additive && oa::offline::AdditiveAnimationBuilder()(raw, &difference);
    return oa::offline::AnimationBuilder()(has_difference ? difference : raw);
}

struct OzzSpecies {
    explicit OzzSpecies(const Species& species)
        : joints(species.skeleton.bones.size()), mask((species.mask.size() + 3) / 4) {
        oa::offline::RawSkeleton raw;
        add_children(species.skeleton, -1, raw.roots);
        skeleton = oa::offline::SkeletonBuilder()(raw);
        for (const Clip& clip : species.clips) clips.push_back(build(clip, joints, clips.size() == 2));
        for (std::size_t joint = 0; joint < species.mask.size(); ++joint)
            mask[joint / 4].weights[joint % 4] = species.mask[joint] ? 1 : 0;
    }

    struct Four {
        ozz::math::SimdFloat4 weights;
    };

    std::size_t joints;
    ozz::unique_ptr<oa::Skeleton> skeleton;
    std::vector<ozz::unique_ptr<oa::Animation>> clips;
    std::vector<Four> mask;
};

/// Each character keeps its sampling contexts, and time runs forward, which is ozz's fast case.
class OzzCrowd final : public Crowd {
public:
    explicit OzzCrowd(const CrowdData& data)
        : species_(data.species.begin(), data.species.end()), characters_(data.size), matrices_(data.joints_in_all()) {
        ozz::math::Float4x4* next = matrices_.data();
        for (std::size_t index = 0; index < data.size; ++index) {
            Character& character = characters_[index];
            character.species = &species_[index % species_.size()];
            character.matrices = std::exchange(next, next + character.species->joints);
            for (std::size_t clip = 0; clip < character.species->clips.size(); ++clip)
                character.contexts[clip].Resize(static_cast<int>(character.species->joints));
        }
    }

    void pose(std::size_t frame) override {
        for (std::size_t index = 0; index < characters_.size(); ++index) pose(characters_[index], Blend(index, frame));
    }

    [[nodiscard]] Affine3 matrix(std::size_t character, std::size_t joint) const override {
        const auto columns = std::bit_cast<std::array<Vec4, 4>>(characters_[character].matrices[joint]);
        return Affine3::from_columns(columns[0].xyz(), columns[1].xyz(), columns[2].xyz(), columns[3].xyz());
    }
    [[nodiscard]] std::size_t clip_bytes() const override { return species_[0].clips[0]->size(); }

private:
    struct Character {
        const OzzSpecies* species = nullptr;
        ozz::math::Float4x4* matrices = nullptr;
        std::array<oa::SamplingJob::Context, 3> contexts;
    };

    void pose(Character& character, const Blend& blend) {
        const OzzSpecies& species = *character.species;
        const std::size_t groups = (species.joints + 3) / 4;
        const std::array weights{1 - blend.weight, blend.weight, added_weight};
        std::array<oa::BlendingJob::Layer, 3> layers;
        for (std::size_t i = 0; i < species.clips.size(); ++i) {
            oa::SamplingJob sampling;
            sampling.animation = species.clips[i].get();
            sampling.context = &character.contexts[i];
            sampling.ratio = static_cast<float>(blend.times[i] / clip_seconds);
            sampling.output = {poses_[i].data(), groups};
            sampling.Run();
            layers[i].transform = sampling.output;
            layers[i].weight = weights[i];
        }
        if (!species.mask.empty()) layers[1].joint_weights = {&species.mask[0].weights, groups};
        oa::BlendingJob blending;
        blending.threshold = 0.01f;
        blending.layers = {layers.data(), 2};
        blending.additive_layers = {&layers[2], species.clips.size() - 2};
        blending.rest_pose = species.skeleton->joint_rest_poses();
        blending.output = {poses_[3].data(), groups};
        blending.Run();
        oa::LocalToModelJob to_model;
        to_model.skeleton = species.skeleton.get();
        to_model.input = blending.output;
        to_model.output = {character.matrices, species.joints};
        to_model.Run();
    }

    std::vector<OzzSpecies> species_;
    std::vector<Character> characters_;
    std::vector<ozz::math::Float4x4> matrices_;
    std::array<std::array<ozz::math::SoaTransform, 64>, 4> poses_{};
};

}  // namespace

std::unique_ptr<Crowd> ozz_crowd(const CrowdData& data) { return std::make_unique<OzzCrowd>(data); }

}  // namespace osier::bench
