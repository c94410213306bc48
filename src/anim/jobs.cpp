#include "osier/anim/jobs.hpp"

#include "anim/kernels.hpp"
#include "anim/packing.hpp"

namespace osier {
namespace {

[[gnu::cold]] Result<void> mismatch() {
    return fail(ErrorCode::size_mismatch, "a job's spans don't fit each other or the rig");
}

void sample_scalar(const SampleJob& job) {
    const PackedClip& clip = job.clip;
    const auto [before, after, weight] = frames_around(clip, job.time);
    for (std::size_t slot = 0; slot < job.output.size() * PoseBlock::joints; ++slot) {
        const std::size_t block = slot / PoseBlock::joints, joint = slot % PoseBlock::joints;
        for (std::size_t part = 0; part < PoseBlock::component_count; ++part) {
            float& value = job.output[block].components[part][joint] = clip.offsets[block].components[part][joint];
            if (part / 2 >= clip.pair_count) continue;
            const std::size_t pair = block * clip.pair_count + part / 2, place = place_in_pair(part, joint);
            const std::int32_t sum =
                before[pair].values[place] * (frame_weight_sum - weight) + after[pair].values[place] * weight;
            value += static_cast<float>(sum) * clip.steps[block].components[part][joint];
        }
        Transform3D transform = get_joint(job.output, slot);
        transform.rotation = normalize(transform.rotation);
        set_joint(job.output, slot, transform);
    }
}

void blend_scalar(const BlendJob& job) {
    for (std::size_t slot = 0; slot < job.output.size() * PoseBlock::joints; ++slot) {
        const float t = job.weight * (job.joint_weights.empty() ? 1 : job.joint_weights[slot]);
        const Transform3D a = get_joint(job.from, slot), b = get_joint(job.to, slot);
        const Vec4 from = a.rotation.xyzw(), to = b.rotation.xyzw() * (dot(from, b.rotation.xyzw()) < 0 ? -1.0f : 1.0f);
        set_joint(job.output, slot,
                  {mix(a.position, b.position, t), unit_quat(mix(from, to, t)), mix(a.scale, b.scale, t)});
    }
}

void local_to_model_scalar(const LocalToModelJob& job) {
    for (std::size_t slot = 0; slot < job.rig.joint_count(); ++slot) {
        const auto [bone, parent] = job.rig.slots[slot];
        const Affine3 local = get_joint(job.pose, slot).matrix();
        job.output[bone] = parent == Rig::no_parent ? local : job.output[parent] * local;
    }
}

Result<void> checked(const SampleJob& job, void (*kernel)(const SampleJob&)) {
    if (job.output.size() != job.clip.offsets.size()) return mismatch();
    kernel(job);
    for (const auto& [slot, property, curve] : job.clip.exact) {
        Transform3D transform = get_joint(job.output, slot);
        set_property(transform, property, curve.sample(job.time));
        set_joint(job.output, slot, transform);
    }
    return {};
}

Result<void> checked(const BlendJob& job, void (*kernel)(const BlendJob&)) {
    const std::size_t blocks = job.output.size();
    if (job.from.size() != blocks || job.to.size() != blocks ||
        (!job.joint_weights.empty() && job.joint_weights.size() != blocks * PoseBlock::joints))
        return mismatch();
    if (!(job.weight >= 0 && job.weight <= 1))
        return fail(ErrorCode::bad_value, "a blend's weight must be from 0 to 1");
    kernel(job);
    return {};
}

Result<void> checked(const LocalToModelJob& job, void (*kernel)(const LocalToModelJob&)) {
    if (job.pose.size() != job.rig.rest.size() || job.output.size() != job.rig.joint_count()) return mismatch();
    kernel(job);
    return {};
}

}  // namespace

Result<void> SampleJob::run() const { return checked(*this, kernels::sample); }
Result<void> SampleJob::run_scalar() const { return checked(*this, sample_scalar); }
Result<void> BlendJob::run() const { return checked(*this, kernels::blend); }
Result<void> BlendJob::run_scalar() const { return checked(*this, blend_scalar); }
Result<void> LocalToModelJob::run() const { return checked(*this, kernels::local_to_model); }
Result<void> LocalToModelJob::run_scalar() const { return checked(*this, local_to_model_scalar); }

}  // namespace osier
