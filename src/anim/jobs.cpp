#include "osier/anim/jobs.hpp"

#include "anim/kernels.hpp"
#include "anim/packing.hpp"

namespace osier {
namespace {

[[gnu::cold]] Result<void> mismatch() {
    return fail(ErrorCode::size_mismatch, "a job's spans don't fit each other or the rig");
}

/// Without the exact curves.
Transform3D unpack(const PackedClip& clip, const FrameSpan& frames, std::size_t slot) {
    const std::size_t block = slot / PoseBlock::joints, joint = slot % PoseBlock::joints;
    std::array<float, PoseBlock::component_count> parts{};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        parts[part] = clip.offsets[block].components[part][joint];
        if (part / 2 >= clip.pair_count) continue;
        const std::size_t pair = block * clip.pair_count + part / 2, place = place_in_pair(part, joint);
        auto sum = static_cast<float>(frames.before[pair].values[place] * (frame_weight_sum - frames.weight) +
                                      frames.after[pair].values[place] * frames.weight);
        if (!clip.corners.empty()) {
            const std::size_t first = frames.first * clip.offsets.size();
            const float corner = clip.corner_places[first + block].places[std::to_underlying(property_of(part))][joint];
            sum += static_cast<float>(clip.corners[first * clip.pair_count + pair].values[place] * frame_weight_sum) *
                   corner_share(frames.place(), corner / corner_range);
        }
        parts[part] += sum * clip.steps[block].components[part][joint];
    }
    using enum PoseBlock::Component;
    return {{parts[px], parts[py], parts[pz]},
            unit_quat({parts[qx], parts[qy], parts[qz], parts[qw]}),
            {parts[sx], parts[sy], parts[sz]}};
}

void sample_scalar(const SampleJob& job) {
    const FrameSpan frames = frames_around(job.clip, job.time);
    for (std::size_t slot = 0; slot < job.output.size() * PoseBlock::joints; ++slot)
        set_joint(job.output, slot, unpack(job.clip, frames, slot));
}

/// Sets each joint from `make(slot, weight)`, which is asked once for each property.
void for_weighted_joints(const auto& job, const auto& make) {
    const std::size_t slots = job.output.size() * PoseBlock::joints,
                      stride = job.joint_weights.size() > slots ? slots : 0;
    for (std::size_t slot = 0; slot < slots; ++slot) {
        const auto at = [&](std::size_t plane) {
            return make(slot, job.weight * (job.joint_weights.empty() ? 1 : job.joint_weights[plane * stride + slot]));
        };
        set_joint(job.output, slot, {at(0).position, at(1).rotation, at(2).scale});
    }
}

void blend_scalar(const BlendJob& job) {
    for_weighted_joints(job, [&](std::size_t slot, float t) -> Transform3D {
        const Transform3D a = get_joint(job.from, slot), b = get_joint(job.to, slot);
        const Vec4 from = a.rotation.xyzw(), to = b.rotation.xyzw() * (dot(from, b.rotation.xyzw()) < 0 ? -1.0f : 1.0f);
        return {mix(a.position, b.position, t), unit_quat(mix(from, to, t)), mix(a.scale, b.scale, t)};
    });
}

void add_scalar(const AddJob& job) {
    for_weighted_joints(job, [&](std::size_t slot, float weight) {
        return with_difference(get_joint(job.base, slot), get_joint(job.reference, slot), get_joint(job.source, slot),
                               weight);
    });
}

bool fits(JointWeights weights, std::size_t blocks) {
    return weights.empty() || weights.size() == blocks * PoseBlock::joints ||
           weights.size() == 3 * blocks * PoseBlock::joints;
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
        const auto parts = std::bit_cast<std::array<float, 4>>(curve.sample(job.time));
        for (std::size_t i = 0; i < (property == Property::rotation ? 4 : 3); ++i)
            job.output[slot / PoseBlock::joints].components[first_component(property) + i][slot % PoseBlock::joints] =
                parts[i];
    }
    return {};
}

Result<void> checked(const BlendJob& job, void (*kernel)(const BlendJob&)) {
    const std::size_t blocks = job.output.size();
    if (job.from.size() != blocks || job.to.size() != blocks || !fits(job.joint_weights, blocks)) return mismatch();
    if (!(job.weight >= 0 && job.weight <= 1))
        return fail(ErrorCode::bad_value, "a blend's weight must be from 0 to 1");
    kernel(job);
    return {};
}

Result<void> checked(const AddJob& job, void (*kernel)(const AddJob&)) {
    const std::size_t blocks = job.output.size();
    if (job.base.size() != blocks || job.reference.size() != blocks || job.source.size() != blocks ||
        !fits(job.joint_weights, blocks))
        return mismatch();
    if (!(std::abs(job.weight) <= AddJob::heaviest))
        return fail(ErrorCode::bad_value, "an additive weight must be from -1000 to 1000");
    kernel(job);
    return {};
}

Result<void> checked(const LocalToModelJob& job, void (*kernel)(const LocalToModelJob&)) {
    if (job.pose.size() != job.rig.rest.size() || job.output.size() != job.rig.joint_count()) return mismatch();
    kernel(job);
    return {};
}

}  // namespace

Transform3D sample_joint(const PackedClip& clip, double time, std::size_t slot) {
    Transform3D joint = unpack(clip, frames_around(clip, time), slot);
    for (const PackedClip::ExactCurve& exact : clip.exact)
        if (exact.slot == slot) set_property(joint, exact.property, exact.curve.sample(time));
    return joint;
}

Result<void> SampleJob::run() const { return checked(*this, kernels::sample); }
Result<void> SampleJob::run_scalar() const { return checked(*this, sample_scalar); }
Result<void> BlendJob::run() const { return checked(*this, kernels::blend); }
Result<void> BlendJob::run_scalar() const { return checked(*this, blend_scalar); }
Result<void> AddJob::run() const { return checked(*this, kernels::add); }
Result<void> AddJob::run_scalar() const { return checked(*this, add_scalar); }
Result<void> LocalToModelJob::run() const { return checked(*this, kernels::local_to_model); }
Result<void> LocalToModelJob::run_scalar() const { return checked(*this, local_to_model_scalar); }

}  // namespace osier
