#include "anim/bones/constraint_system.hpp"

#include "anim/bones/strand.hpp"
#include "anim/pose_system.hpp"
#include "osier/physics/physics.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier {
namespace {

template <class Control>
Control& entry_of(std::vector<Control>& controls, NodeId node) {
    const auto known = std::ranges::find(controls, node, &Control::node);
    return known != controls.end() ? *known : controls.emplace_back(node);
}

std::uint32_t links_of(const auto& node) { return static_cast<std::uint32_t>(std::max(node.chain_length, 0)); }

}  // namespace

ConstraintSystem::ConstraintSystem(World& world) : world_(world) {
    watch_both<BasicIkTarget>(world, state_.changed, Change::edited | Change::moved);
    watch_both<BasicPhysicsBoneChain>(world, state_.changed, Change::edited);
    watch_both<BasicSkeleton>(world, state_.skeletons_edited, Change::edited);
}

void ConstraintSystem::refresh(NodeId id) {
    auto& poses = world_.system<PoseSystem>();
    const std::optional<BoneId> old = state_.links.bone_of(id);
    const auto relink = [&](const auto& node) { state_.links.link(world_, id, node.skeleton, node.bone); };
    bool is_on = with_either<BasicIkTarget>(world_, id, relink);
    with_either<BasicPhysicsBoneChain>(world_, id, [&](const auto& node) {
        is_on = node.enabled;
        if (is_on) relink(node);
    });
    if (!is_on) state_.links.unlink(id);

    const std::optional<BoneId> bone = state_.links.bone_of(id);
    if (BoneControls* left = old && old != bone ? poses.edit_controls(old->skeleton) : nullptr) {
        std::erase_if(left->reaches, [&](const BoneReach& reach) { return reach.node == id; });
        std::erase_if(left->strands, [&](const BoneStrand& strand) { return strand.node == id; });
    }
    BoneControls* controls = bone ? poses.edit_controls(bone->skeleton) : nullptr;
    if (!bone || !controls) {
        if (const NodeId* chain = state_.chains.find(id.index); chain && *chain == id) state_.chains.erase(id.index);
        return;
    }
    const Affine3 place = world_.world_matrix(id);
    with_either<BasicIkTarget>(world_, id, [&](const auto& node) {
        entry_of(controls->reaches, id) = {
            .node = id,
            .tip = bone->index,
            .links = links_of(node),
            .solver = node.solver,
            .effort = {std::min(node.iterations, 64), node.tolerance},
            .weight = std::min(node.weight, 1.0f),
            .match_rotation = node.match_rotation,
            .pole = node.pole.transform([](auto pole) { return in_space(pole); }),
            .place = place,
            .base = node.additive ? std::optional(world_.parent_matrix(id)) : std::nullopt};
    });
    with_either<BasicPhysicsBoneChain>(world_, id, [&](const auto& node) {
        BoneStrand& strand = entry_of(controls->strands, id);
        strand.tip = bone->index;
        strand.links = links_of(node);
        state_.chains[id.index] = id;
    });
}

BoneStrand* ConstraintSystem::strand_of(NodeId id) const {
    const std::optional<BoneId> bone = state_.links.bone_of(id);
    BoneControls* controls =
        bone && world_.rate(id) > 0 ? world_.system<PoseSystem>().edit_controls(bone->skeleton) : nullptr;
    if (!controls) return nullptr;
    const auto found = std::ranges::find(controls->strands, id, &BoneStrand::node);
    return found == controls->strands.end() ? nullptr : &*found;
}

void ConstraintSystem::tick(NodeId id, double dt) {
    // The scene's clock has already set how many ticks there are.
    const double own_time = world_.clock().rate() > 0 ? dt * world_.rate(id) / world_.clock().rate() : 0;
    BoneStrand* strand = own_time > 0 ? strand_of(id) : nullptr;
    if (!strand) return;
    const Affine3 to_world = world_.world_matrix(state_.links.bone_of(id).value_or(BoneId{}).skeleton);
    with_either<BasicPhysicsBoneChain>(world_, id, [&](const auto& node) {
        Swing how{in_space(node.gravity), node.damping, node.stiffness, node.iterations};
        if (node.collisions)
            how.cleared = [this, radius = node.radius, is_2d = !world_.is_3d(id)](Vec3 point) {
                return physics::clear_of_bone_colliders(world_, {point, is_2d}, radius);
            };
        swing(*strand, to_world, how, static_cast<float>(own_time));
    });
}

void ConstraintSystem::run(Phase phase, double dt) {
    if (phase == Phase::fixed) {
        for (const NodeId id : state_.chains.values()) tick(id, dt);
    } else if (phase == Phase::animate && dt > 0) {
        const auto between = static_cast<float>(std::clamp(world_.clock().unticked / world_.clock().tick, 0.0, 1.0));
        for (const NodeId id : state_.chains.values())
            if (BoneStrand* strand = strand_of(id)) strand->between_ticks = between;
    } else if (phase == Phase::pose) {
        world_.system<PoseSystem>().take_changes();
        if (!state_.links.empty()) world_.update_transforms();
        state_.links.list_followers(state_.skeletons_edited, state_.changed);
        state_.changed.drain([&](NodeId id) { refresh(id); });
    }
}

}  // namespace osier
