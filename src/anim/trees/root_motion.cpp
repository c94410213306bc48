#include "anim/trees/root_motion.hpp"

#include "osier/anim/jobs.hpp"

namespace osier {

RootTrack::RootTrack(const Rig& rig, std::uint32_t bone, bool is_planar, bool takes_vertical, bool takes_turns)
    : slot(rig.slot_of_bone[bone]),
      axis(is_planar ? Vec3{0, 0, 1} : Vec3{0, 1, 0}),
      takes_vertical_(takes_vertical),
      takes_turns_(takes_turns) {
    while ((bone = rig.parent_of(bone)) != Rig::no_parent) {
        const Transform3D joint = get_joint(rig.rest, rig.slot_of_bone[bone]);
        above_ = joint.matrix() * above_;
        turn_above_ = joint.rotation * turn_above_;
    }
    from_above_ = inverse(above_);
}

Stride RootTrack::then(const Stride& first, const Stride& second) const {
    return {first.shift + rotate(axis_angle(axis, first.angle), second.shift),
            std::remainder(first.angle + second.angle, 2 * pi)};
}

Stride RootTrack::opposite(const Stride& stride) const {
    return {rotate(axis_angle(axis, -stride.angle), -stride.shift), -stride.angle};
}

Stride RootTrack::since(const Transform3D& first, const Transform3D& joint) const {
    const Quat turn = turn_above_ * joint.rotation * conjugate(first.rotation) * conjugate(turn_above_);
    const float angle = takes_turns_ ? std::remainder(2 * std::atan2(dot(turn.xyzw().xyz(), axis), turn.w), 2 * pi) : 0;
    Vec3 moved = above_.direction(joint.position - first.position);
    if (!takes_vertical_) moved.y = 0;
    // It turns about the bone, which need not be over the origin.
    const Vec3 start = above_.point(first.position);
    return {moved + start - rotate(axis_angle(axis, angle), start), angle};
}

Stride RootTrack::travel(const PackedClip& clip, const Timeline& timeline, double from, double to) const {
    const Transform3D first = sample_joint(clip, 0, slot);
    const auto at = [&](double time) { return since(first, sample_joint(clip, time, slot)); };
    const double end = timeline.wrapped(to);
    Stride whole = opposite(at(timeline.clip_time(from)));
    // A boomerang comes back to where it began, but a loop goes on from where it got to.
    if (const double cycles = timeline.period() > 0 ? std::round((to - end) / timeline.period()) : 0;
        cycles != 0 && timeline.playback() == Playback::loop) {
        Stride power = cycles > 0 ? at(timeline.period()) : opposite(at(timeline.period()));
        for (auto count = static_cast<std::uint32_t>(std::min(1e9, std::abs(cycles))); count > 0; count /= 2) {
            if (count % 2 == 1) whole = then(whole, power);
            power = then(power, power);
        }
    }
    return then(whole, at(timeline.clip_time(end)));
}

void RootTrack::strip(const Transform3D& first, std::span<PoseBlock> pose) const {
    Transform3D joint = get_joint(pose, slot);
    const Transform3D back = transform(opposite(since(first, joint)));
    joint.position = from_above_.point(back.matrix().point(above_.point(joint.position)));
    joint.rotation = normalize(conjugate(turn_above_) * back.rotation * turn_above_ * joint.rotation);
    set_joint(pose, slot, joint);
}

}  // namespace osier
