#include "actions/timed_step.hpp"
#include "anim/pose_system.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier {
namespace {

/// Turns nodes to rotations that are solved once, as it begins.
class TurnStep final : public Cloned<TurnStep, TimedStep> {
public:
    /// One node faces the goal's point, and three reach for it.
    TurnStep(std::vector<NodeId> nodes, const BoneGoal& goal, const Timing& given)
        : Cloned(given), nodes_(std::move(nodes)), goal_(goal) {}

    void list_touches(std::vector<Touch>& touches) const override {
        for (const NodeId node : nodes_) touches.push_back({node, Touch::Part::position});
    }
    void hash(Hasher& hasher) const override {
        TimedStep::hash(hasher);
        hasher.add(goal_.point);
        hasher.add(std::array{from_, turns_});
    }

private:
    bool begin(Run& run) override {
        const World& world = run.world;
        solvers::Limb limb;
        limb.begin(world.parent_matrix(nodes_[0]));
        for (const NodeId node : nodes_) {
            const Node2D* flat = world.get<Node2D>(node);
            limb.add(flat ? Transform3D{in_space(flat->position), in_space(flat->rotation), in_space(flat->scale, 1)}
                          : *world.get<Node3D>(node));
        }
        for (std::size_t i = 0; i < turned(); ++i) from_[i] = normalize(limb.joints[i].rotation);
        if (nodes_.size() == 1) {
            limb.joints[0].rotation = limb.tip_rotation_facing(goal_.point, goal_.axis);
        } else {
            const Affine3 tip = limb.tip();
            solvers::two_bone(limb.points, goal_.point, goal_.axis.value_or(Vec3{}));
            limb.follow_points();
            if (goal_.keeps_rotation) limb.joints[2].rotation = limb.tip_rotation_for(tip);
        }
        for (std::size_t i = 0; i < turned(); ++i)
            turns_[i] = scale_turn(conjugate(from_[i]) * limb.joints[i].rotation, goal_.weight);
        cover(std::max(angle_between({}, turns_[0]), angle_between({}, turns_[1])));
        return true;
    }

    void apply(Run& run, double t, double) override {
        for (std::size_t i = 0; i < turned(); ++i) {
            const Quat rotation = from_[i] * scale_turn(turns_[i], static_cast<float>(ease(timing.easing, t)));
            if (run.world.is_3d(nodes_[i]))
                run.world.edit<Node3D>(nodes_[i])->rotation = rotation;
            else if (const auto flat = run.world.edit<Node2D>(nodes_[i]))
                flat->rotation += std::remainder(angle_in_plane(rotation) - flat->rotation, 2 * pi);
        }
    }

    [[nodiscard]] std::size_t turned() const {
        return std::min<std::size_t>(nodes_.size(), goal_.keeps_rotation ? 3 : 2);
    }

    std::vector<NodeId> nodes_;
    BoneGoal goal_;
    std::array<Quat, 3> from_, turns_;
};

/// A step on the controls of one skeleton. It does nothing once that has other bones.
class BoneStep : public TimedStep {
public:
    BoneStep(const World& world, NodeId skeleton, const Timing& given)
        : TimedStep(given), skeleton_(skeleton), bones_(bones_of(world, skeleton)) {}

    void list_touches(std::vector<Touch>& touches) const override { touches.push_back({skeleton_}); }

protected:
    /// Calls `change(controls, rig)`.
    void edit(Run& run, const auto& change) const {
        auto& poses = run.world.system<PoseSystem>();
        if (BoneControls* controls =
                bones_of(run.world, skeleton_) == bones_ ? poses.edit_controls(skeleton_) : nullptr)
            change(*controls, *poses.rig(skeleton_));
    }
    [[nodiscard]] float eased(double t) const { return static_cast<float>(ease(timing.easing, t)); }
    [[nodiscard]] NodeId skeleton() const { return skeleton_; }

private:
    NodeId skeleton_;
    Handle<Skeleton> bones_;
};

/// Takes a bone's goal from what it is, or from no weight, to another. A later aim, release or write takes over.
class GoalStep final : public Cloned<GoalStep, BoneStep> {
public:
    GoalStep(const World& world, NodeId skeleton, const BoneGoal& goal, const Timing& given)
        : Cloned(world, skeleton, given), to_(goal) {}

    void hash(Hasher& hasher) const override {
        TimedStep::hash(hasher);
        hasher.add(std::array{from_.point, to_.point, Vec3{from_.weight, to_.weight}});
    }

private:
    bool begin(Run& run) override {
        to_.moved_by = run.serial();
        edit(run, [&](BoneControls& controls, const Rig& rig) {
            BoneGoal& goal = controls.goal(rig, to_.tip, to_.links);
            goal.weight *= std::exchange(goal.grip, {}).strength;
            goal.moved_by = to_.moved_by;
            from_ = goal;
        });
        if (from_.weight == 0) from_.point = to_.point;
        if (!timing.speed) return true;
        const Affine3 now = bone_world_matrix(run.world, {skeleton(), to_.tip});
        const Vec3 way = to_.point - now.origin(), facing = now.direction(to_.axis.value_or(Vec3{0, 0, -1}));
        cover(to_.links == 0 ? angle_between({}, turn_between(facing, way)) : length(way));
        return true;
    }

    void apply(Run& run, double t, double) override {
        edit(run, [&](BoneControls& controls, const Rig&) {
            const auto goal = std::ranges::find_if(controls.goals, [&](const BoneGoal& any) {
                return any.moved_by == to_.moved_by && any.tip == to_.tip && any.links == to_.links;
            });
            if (goal == controls.goals.end() || goal->grip.released_by != 0) return;
            *goal = to_;
            goal->point = mix(from_.point, to_.point, eased(t));
            goal->weight = mix(from_.weight, to_.weight, eased(t));
            if (t == 1 && goal->weight == 0) controls.goals.erase(goal);
        });
    }

    BoneGoal from_, to_;
};

class KickStep final : public Cloned<KickStep, BoneStep> {
public:
    KickStep(const World& world, BoneId bone, Quat rotation, const Timing& given)
        : Cloned(world, bone.skeleton, given), kick_{0, bone.index, normalize(rotation)} {}

    bool reverse() override { return false; }
    void stop(Run& run) override { end(run); }

private:
    bool begin(Run& run) override {
        kick_.operation = run.serial();
        if (timing.speed) cover(angle_between(bone_pose(run.world, {skeleton(), kick_.bone}).rotation, kick_.rotation));
        timing.duration *= 2;
        return true;
    }

    void apply(Run& run, double t, double) override {
        end(run);
        kick_.weight = t < 0.5 ? eased(2 * t) : 1 - eased(2 * t - 1);
        edit(run, [&](BoneControls& controls, const Rig&) { controls.kicks.push_back(kick_); });
    }

    void end(Run& run) override {
        edit(run, [&](BoneControls& controls, const Rig&) {
            std::erase_if(controls.kicks, [&](const BoneKick& kick) {
                return kick.operation == kick_.operation && kick.bone == kick_.bone;
            });
        });
    }

    BoneKick kick_;
};

/// Fades the holds and goals that there are as it begins. One that is written again is no longer its own.
class ReleaseStep final : public Cloned<ReleaseStep, BoneStep> {
public:
    ReleaseStep(const World& world, NodeId skeleton, std::optional<std::uint32_t> bone, const Timing& given)
        : Cloned(world, skeleton, given), bone_(bone) {}

    bool reverse() override { return false; }

private:
    bool begin(Run& run) override {
        edit(run, [&](BoneControls& controls, const Rig& rig) {
            for (BoneHold& hold : controls.holds)
                if (!bone_ || hold.bone == *bone_) hold.grip.released_by = run.serial();
            for (BoneGoal& goal : controls.goals)
                if (!bone_ || is_part_of(rig, goal, *bone_, true)) goal.grip.released_by = run.serial();
        });
        return true;
    }

    void apply(Run& run, double t, double) override {
        const auto fade = [&](auto& entries) {
            const auto is_own = [&](const auto& entry) { return entry.grip.released_by == run.serial(); };
            for (auto& entry : entries)
                if (is_own(entry)) entry.grip.strength = std::clamp(1 - eased(t), 0.0f, entry.grip.strength);
            if (t == 1) std::erase_if(entries, is_own);
        };
        edit(run, [&](BoneControls& controls, const Rig&) { fade(controls.holds), fade(controls.goals); });
    }

    std::optional<std::uint32_t> bone_;
};

Result<void> check(const World& world, std::span<const NodeId> nodes, const BoneGoal& goal, const Timing& timing) {
    for (const NodeId node : nodes) {
        if (!world.valid(node)) return fail(ErrorCode::stale_node, "the node no longer exists");
        if (world.type_of(node)->space == Space::none)
            return fail(ErrorCode::unsupported, formatted("'{}' has no transform", world.name(node)));
    }
    if (!(goal.weight >= 0 && goal.weight <= 1))
        return fail(ErrorCode::bad_value, "in 'options', 'weight' takes a number from 0 to 1");
    return check_finite(goal.point, "point")
        .and_then([&] { return check_finite(goal.axis.value_or(Vec3{}), "options"); })
        .and_then([&] { return timing.check(); });
}

Action turn(const World& world, std::vector<NodeId> nodes, BoneGoal goal, const Timing& timing) {
    if (const Result<void> sound = check(world, nodes, goal, timing); !sound) return fail(sound);
    const NodeId tip = nodes.back();
    if (!world.is_3d(tip)) {
        goal.point.z = 0;
        const Vec3 axis = goal.axis.value_or(Vec3{1, 0, 0});
        goal.axis = {axis.x, axis.y, 0};
    }
    const std::optional<BoneId> bone = attached_bone(world, tip);
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const auto above = attached_bone(world, nodes[i - 1]), below = attached_bone(world, nodes[i]);
        const bool is_linked =
            above || below
                ? above && below && above->skeleton == below->skeleton &&
                      world.system<PoseSystem>().rig(below->skeleton)->parent_of(below->index) == above->index
                : world.parent(nodes[i]) == nodes[i - 1] && world.is_3d(nodes[i - 1]) == world.is_3d(tip);
        if (!is_linked)
            return fail(ErrorCode::bad_value,
                        formatted("'{}' is not the parent of '{}'", world.name(nodes[i - 1]), world.name(nodes[i])));
    }
    const ActionClock clock = ActionClock::of(nodes[0]);
    if (!bone) return {TurnStep(std::move(nodes), goal, timing), clock};
    goal.tip = bone->index;
    return {GoalStep(world, bone->skeleton, goal, timing), clock};
}

}  // namespace

Action animation::look_at(const World& world, NodeId node, Vec3 point, const Aim& aim) {
    if (aim.weight == 1 && !aim.forward && !attached_bone(world, node))
        return movement::look_at(node, point, aim.timing);
    if (aim.forward == Vec3{})
        return fail(ErrorCode::bad_value, "in 'options', 'forward' takes a vector that isn't zero");
    return turn(world, {node}, {.point = point, .axis = aim.forward, .weight = aim.weight}, aim.timing);
}

Action animation::ik(const World& world, NodeId root, NodeId middle, NodeId tip, Vec3 point, const Reach& reach) {
    return turn(
        world, {root, middle, tip},
        {.links = 2, .point = point, .axis = reach.pole, .weight = reach.weight, .keeps_rotation = reach.keep_rotation},
        reach.timing);
}

Action animation::recoil(const World& world, NodeId node, Quat rotation, const Timing& timing) {
    const std::optional<BoneId> bone = attached_bone(world, node);
    if (!bone) return effects::there_and_back(node, "rotation", rotation, timing);
    if (!world.is_3d(node)) rotation = in_space(to_euler(rotation).z);
    return unless_failed({check_finite(rotation, "rotation"), timing.check()},
                         {KickStep(world, *bone, rotation, timing), ActionClock::of(node)});
}

Action animation::release(const World& world, NodeId node, const Timing& timing) {
    const std::optional<BoneId> bone = attached_bone(world, node);
    const NodeId skeleton = bone ? bone->skeleton : skeleton_of(world, node);
    if (!skeleton)
        return fail(ErrorCode::bad_value, formatted("'{}' is neither a bone nor a skeleton", world.name(node)));
    if (timing.speed) return fail(ErrorCode::bad_value, "a release takes a duration, not a speed");
    return unless_failed({timing.check()},
                         {ReleaseStep(world, skeleton, bone.transform([](BoneId id) { return id.index; }), timing),
                          ActionClock::of(node)});
}

}  // namespace osier
