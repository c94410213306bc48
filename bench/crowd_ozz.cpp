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
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
        if (skeleton.bones[joint].parent != parent) continue;
        auto& child = children.emplace_back();
        child.name = skeleton.bones[joint].name.c_str();
        child.transform = ozz::math::Transform::identity();
        add_children(skeleton, static_cast<int>(joint), child.children);
    }
}

ozz::unique_ptr<oa::Animation> build(const Clip& clip) {
    oa::offline::RawAnimation raw;
    raw.duration = static_cast<float>(clip_seconds);
    raw.tracks.resize(joint_count);
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
        const Curve &position = clip.channels[2 * joint].curve, &rotation = clip.channels[2 * joint + 1].curve;
        for (std::size_t key = 0; key < position.times.size(); ++key) {
            const float time = static_cast<float>(position.times[key]), *p = &position.values[3 * key],
                        *q = &rotation.values[4 * key];
            raw.tracks[joint].translations.push_back({time, {p[0], p[1], p[2]}});
            raw.tracks[joint].rotations.push_back({time, {q[0], q[1], q[2], q[3]}});
        }
    }
    return oa::offline::AnimationBuilder()(raw);
}

/// Each character keeps its sampling contexts, and time runs forward, which is ozz's fast case.
class OzzCrowd final : public Crowd {
public:
    explicit OzzCrowd(const CrowdData& data) : clips_{build(data.clips[0]), build(data.clips[1])} {
        oa::offline::RawSkeleton raw;
        add_children(data.skeleton, -1, raw.roots);
        skeleton_ = oa::offline::SkeletonBuilder()(raw);
        for (auto& context : contexts_) context.Resize(joint_count);
    }

    void pose(std::size_t frame) override {
        std::array<std::array<ozz::math::SoaTransform, joint_count / 4>, 3> poses;
        for (std::size_t character = 0; character < crowd_size; ++character) {
            const Blend blend(character, frame);
            std::array<oa::BlendingJob::Layer, 2> layers;
            for (std::size_t i = 0; i < 2; ++i) {
                oa::SamplingJob sampling;
                sampling.animation = clips_[i].get();
                sampling.context = &contexts_[2 * character + i];
                sampling.ratio = static_cast<float>(blend.times[i] / clip_seconds);
                sampling.output = ozz::make_span(poses[i]);
                sampling.Run();
                layers[i].transform = sampling.output;
                layers[i].weight = i == 0 ? 1 - blend.weight : blend.weight;
            }
            oa::BlendingJob blending;
            blending.layers = ozz::make_span(layers);
            blending.rest_pose = skeleton_->joint_rest_poses();
            blending.output = ozz::make_span(poses[2]);
            blending.Run();
            oa::LocalToModelJob to_model;
            to_model.skeleton = skeleton_.get();
            to_model.input = blending.output;
            to_model.output = {&matrices_[character * joint_count], joint_count};
            to_model.Run();
        }
    }

    [[nodiscard]] Affine3 matrix(std::size_t character, std::size_t joint) const override {
        const auto columns = std::bit_cast<std::array<Vec4, 4>>(matrices_[character * joint_count + joint]);
        return Affine3::from_columns(columns[0].xyz(), columns[1].xyz(), columns[2].xyz(), columns[3].xyz());
    }
    [[nodiscard]] std::size_t clip_bytes() const override { return clips_[0]->size(); }

private:
    ozz::unique_ptr<oa::Skeleton> skeleton_;
    std::array<ozz::unique_ptr<oa::Animation>, 2> clips_;
    std::vector<oa::SamplingJob::Context> contexts_ = std::vector<oa::SamplingJob::Context>(2 * crowd_size);
    std::vector<ozz::math::Float4x4> matrices_ = std::vector<ozz::math::Float4x4>(crowd_size * joint_count);
};

}  // namespace

std::unique_ptr<Crowd> ozz_crowd(const CrowdData& data) { return std::make_unique<OzzCrowd>(data); }

}  // namespace osier::bench
