#include "anim/bones/controls.hpp"

#include "osier/anim/jobs.hpp"

namespace osier {
namespace {

/// Moves a joint as far as `to` is from `from`, and turns it as much about its own origin.
Affine3 displaced(const Affine3& joint, const Affine3& from, const Affine3& to) {
    const Affine3 turned = to * inverse(from) * joint;
    return Affine3::from_columns(turned.x_axis(), turned.y_axis(), turned.z_axis(),
                                 joint.origin() + to.origin() - from.origin());
}

/// Works on one chain of a pose at a time.
class Poser {
public:
    Poser(const Rig& rig, std::span<PoseBlock> pose, std::span<Affine3> matrices, solvers::Limb& limb)
        : rig_(rig), pose_(pose), matrices_(matrices), limb_(limb) {}

    void mix_in(std::uint32_t bone, Property property, Vec4 value, float weight) {
        const std::uint32_t slot = rig_.slot_of_bone[bone];
        Transform3D joint = get_joint(pose_, slot);
        const Vec4 old = get_property(joint, property);
        if (weight != 1 && property == Property::rotation)
            value = (joint.rotation * scale_turn(conjugate(joint.rotation) * unit_quat(value), weight)).xyzw();
        else if (weight != 1)
            value = mix(old, value, weight);
        set_property(joint, property, value);
        set_joint(pose_, slot, joint);
        is_current_ = false;
    }

    void apply(const BoneGoal& goal, const Affine3& to_world) {
        const float weight = goal.weight * goal.grip.strength;
        take(goal.tip, goal.links, to_world);
        if (goal.links == 0) {
            mix_in(goal.tip, Property::rotation, limb_.tip_rotation_facing(goal.point, goal.axis).xyzw(), weight);
            return;
        }
        solvers::two_bone(limb_.points, goal.point, goal.axis.value_or(Vec3{}));
        const Affine3 tip = limb_.tip();
        put_back(goal.tip, weight);
        if (goal.keeps_rotation) turn_tip(goal.tip, to_world, tip, 1);
    }

    void apply(const BoneReach& reach, const Affine3& from_world) {
        const Affine3 own = from_world * reach.place;
        take(reach.tip, reach.links, {});
        const Affine3 place = reach.base ? displaced(limb_.tip(), from_world * *reach.base, own) : own;
        if (reach.solver == IkSolver::ccd)
            solvers::ccd(limb_.points, place.origin(), reach.effort);
        else
            solvers::fabrik(limb_.points, place.origin(), reach.effort, limb_.lengths);
        if (reach.pole) solvers::bend_toward(limb_.points, own.direction(*reach.pole));
        put_back(reach.tip, reach.weight);
        if (reach.match_rotation) turn_tip(reach.tip, {}, place, reach.weight);
    }

    void apply(BoneStrand& strand, const Affine3& from_world) {
        take(strand.tip, strand.links, {});
        strand.posed = limb_.points;
        if (strand.beads.size() != limb_.points.size()) return;
        for (const auto& [point, bead] : std::views::zip(limb_.points, strand.beads))
            point = from_world.point(mix(bead.before, bead.position, strand.between_ticks));
        put_back(strand.tip, 1);
    }

    void update_matrices() {
        if (!std::exchange(is_current_, true)) std::ignore = LocalToModelJob{rig_, pose_, matrices_}.run();
    }

private:
    /// Fills the limb with `tip` and up to `links` bones above it.
    void take(std::uint32_t tip, std::uint32_t links, const Affine3& space) {
        update_matrices();
        std::uint32_t top = tip;
        // They are met from the tip, and have to be added from the top.
        limb_.bones.clear();
        for (;; top = rig_.parent_of(top)) {
            limb_.bones.push_back(top);
            if (limb_.bones.size() > links || rig_.parent_of(top) == Rig::no_parent) break;
        }
        limb_.begin(rig_.parent_of(top) == Rig::no_parent ? space : space * matrices_[rig_.parent_of(top)]);
        for (const std::uint32_t bone : std::views::reverse(limb_.bones))
            limb_.add(get_joint(pose_, rig_.slot_of_bone[bone]));
    }

    /// Toward the axes of a matrix in `space`.
    void turn_tip(std::uint32_t tip, const Affine3& space, const Affine3& axes, float weight) {
        take(tip, 0, space);
        mix_in(tip, Property::rotation, limb_.tip_rotation_for(axes).xyzw(), weight);
    }

    void put_back(std::uint32_t tip, float weight) {
        limb_.follow_points();
        for (std::size_t joint = limb_.joints.size() - 1; joint-- > 0;)
            mix_in(tip = rig_.parent_of(tip), Property::rotation, limb_.joints[joint].rotation.xyzw(), weight);
    }

    const Rig& rig_;
    std::span<PoseBlock> pose_;
    std::span<Affine3> matrices_;
    solvers::Limb& limb_;
    bool is_current_ = false;
};

std::uint32_t top_slot(const Rig& rig, const BoneGoal& goal) {
    return rig.slot_of_bone[goal.links == 0 ? goal.tip : rig.parent_of(rig.parent_of(goal.tip))];
}

}  // namespace

bool is_part_of(const Rig& rig, const BoneGoal& goal, std::uint32_t bone, bool or_tip) {
    if (bone == goal.tip) return or_tip || goal.links == 0;
    const std::uint32_t middle = rig.parent_of(goal.tip);
    return goal.links != 0 && (bone == middle || bone == rig.parent_of(middle));
}

BoneHold& BoneControls::hold(const Rig& rig, std::uint32_t bone, Property property) {
    if (property == Property::rotation)
        std::erase_if(goals, [&](const BoneGoal& goal) { return is_part_of(rig, goal, bone, false); });
    const auto known = std::ranges::find_if(
        holds, [&](const BoneHold& hold) { return hold.bone == bone && hold.property == property; });
    return (known != holds.end() ? *known : holds.emplace_back()) = {bone, property};
}

BoneGoal& BoneControls::goal(const Rig& rig, std::uint32_t tip, std::uint32_t links) {
    const auto known =
        std::ranges::find_if(goals, [&](const BoneGoal& goal) { return goal.tip == tip && goal.links == links; });
    if (known != goals.end()) return *known;
    const BoneGoal made{tip, links};
    const auto depth = [&](const BoneGoal& goal) { return top_slot(rig, goal); };
    return *goals.insert(std::ranges::upper_bound(goals, depth(made), {}, depth), made);
}

void BoneControls::apply(const Rig& rig, std::span<const PoseBlock> pose, std::span<Affine3> matrices,
                         solvers::Limb& scratch) {
    shown.assign_range(pose);
    Poser poser(rig, shown, matrices, scratch);
    for (const BoneHold& hold : holds) poser.mix_in(hold.bone, hold.property, hold.value, hold.grip.strength);
    for (const BoneGoal& goal : goals) poser.apply(goal, to_world);
    for (const BoneKick& kick : kicks) poser.mix_in(kick.bone, Property::rotation, kick.rotation.xyzw(), kick.weight);
    const Affine3 from_world = inverse(to_world);
    for (const BoneReach& reach : reaches)
        if (reach.weight > 0) poser.apply(reach, from_world);
    for (BoneStrand& strand : strands) poser.apply(strand, from_world);
    poser.update_matrices();
}

void BoneControls::hash(Hasher& hasher) const {
    // Kicks and reaches follow from operations and nodes.
    for (const BoneHold& hold : holds) {
        hasher.add(std::array<std::uint64_t, 3>{hold.bone, std::to_underlying(hold.property), hold.grip.released_by});
        hasher.add(hold.value);
        hasher.add(hold.grip.strength);
    }
    for (const BoneGoal& goal : goals) {
        hasher.add(std::array<std::uint64_t, 4>{goal.tip, goal.links, goal.grip.released_by, goal.moved_by});
        hasher.add(std::array{goal.point, goal.axis.value_or(Vec3{}),
                              Vec3{goal.weight, goal.grip.strength, goal.keeps_rotation ? 1.0f : 0.0f}});
    }
    for (const BoneStrand& strand : strands) hasher.add_bytes(std::as_bytes(std::span(strand.beads)));
}

}  // namespace osier
