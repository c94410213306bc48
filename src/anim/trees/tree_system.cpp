#include "anim/trees/tree_system.hpp"

#include "anim/graph/parts.hpp"
#include "anim/player_system.hpp"
#include "osier/physics/physics.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier {
namespace {

constexpr std::size_t trees_per_task = 64;

Result<std::shared_ptr<const AnimationGraph>> load_graph(Assets& assets, const std::string& path) {
    const auto source = assets.read_text(path);
    if (!source) return fail(source);
    std::optional<AnimationGraph> graph = parse_graph(*source, assets);
    if (!graph) return assets.unusable(path);
    return std::make_shared<const AnimationGraph>(std::move(*graph));
}

}  // namespace

TreeSystem::TreeSystem(World& world)
    : world_(world), poses_(world.system<PoseSystem>()), scratch_(world.tasks().thread_count()) {
    world.assets().add_loader<AnimationGraph>(load_graph);
    world.watch<AnimationTree>(state_.changed, Change::edited | Change::reparented);
    poses_.trees = this;
}

TreeSystem::Tree* TreeSystem::find(NodeId id) {
    Tree* tree = state_.trees.find(id.index);
    return tree && tree->id == id ? tree : nullptr;
}

std::shared_ptr<const GraphRig> TreeSystem::share_rig(const std::vector<std::shared_ptr<const void>>& sources,
                                                      const std::function<void(GraphRig&)>& make) {
    const std::vector<const void*> key(std::from_range,
                                       std::views::transform(sources, &std::shared_ptr<const void>::get));
    if (auto known = rigs_[key].lock()) return known;
    // It owns its sources, so that no other can have their addresses while it lives.
    const auto made =
        std::make_shared<std::pair<GraphRig, std::vector<std::shared_ptr<const void>>>>(GraphRig{}, sources);
    make(made->first);
    std::shared_ptr<const GraphRig> rig(made, &made->first);
    rigs_[key] = rig;
    if (std::has_single_bit(rigs_.size()))
        std::erase_if(rigs_, [](const auto& entry) { return entry.second.expired(); });
    return rig;
}

void TreeSystem::unbind(const Tree& tree) {
    for (const BoundTree::Rigged& skeleton : tree.bound->skeletons) poses_.remove_layer(skeleton.node, tree.layer);
    for (const LaneTarget& target : tree.bound->targets)
        world_.system<PlayerSystem>().remove_offset(tree.layer, target.node);
}

void TreeSystem::rebind(Tree& tree, const AnimationTree& node) {
    const std::shared_ptr<const BoundTree> old = tree.bound;
    if (old) unbind(tree);
    tree.bound = std::make_shared<const BoundTree>(world_, tree.id, node, old.get());
    const BoundTree& bound = *tree.bound;
    tree.program = bound.graph;
    tree.first_skeleton = bound.skeletons.empty() ? NodeId{} : bound.skeletons[0].node;
    tree.first_rig = bound.skeletons.empty() ? nullptr : bound.skeletons[0].rig.get();
    tree.root = bound.root ? &*bound.root : nullptr;
    tree.drives_only_that = bound.skeletons.size() == 1 && bound.lanes.empty();
    tree.shown.assign(tree.bound->lanes.size(), {});
    if (!old || old->graph != tree.bound->graph) {
        tree.graph = node.tree ? GraphState(*node.tree) : GraphState();
        return;
    }
    for (const auto& [cursor, before, now] : std::views::zip(tree.graph.cursors, old->clips, tree.bound->clips))
        if (before.clip != now.clip) cursor = {.synced_way = cursor.synced_way};
}

void TreeSystem::take_parameters(Tree& tree, const AnimationTree& node) {
    std::ranges::transform(node.tree->parameters, tree.graph.parameters.begin(), &AnimationGraph::Parameter::initial);
    for (const auto& [name, value] : node.parameters) {
        if (const std::uint32_t index = node.tree->find_parameter(name); index == AnimationGraph::none)
            world_.warn(tree.id, graph::no_such_parameter(*node.tree, name));
        else if (std::isfinite(value))
            tree.graph.parameters[index] = value;
    }
}

void TreeSystem::refresh(NodeId id) {
    const auto* node = world_.get<AnimationTree>(id);
    Tree* tree = find(id);
    if (!node) {
        if (tree) unbind(*tree);
        if (tree) state_.trees.erase(id.index);
        return;
    }
    if (!tree) tree = &(state_.trees[id.index] = {.id = id, .layer = PoseLayer::first_tree + ++state_.trees_made});
    if (!tree->bound || !tree->bound->fits(world_, id, *node)) rebind(*tree, *node);
    if (!node->tree) return;
    take_parameters(*tree, *node);
    wake(*tree);
}

void TreeSystem::wake(Tree& tree) {
    tree.was_edited = tree.graph.needs_weighing = true;
    if (std::exchange(tree.awake, true)) return;
    state_.awake.emplace_back(tree.layer, tree.id);
    state_.is_sorted = false;
}

void TreeSystem::set_parameter(NodeId id, std::uint32_t index, float value) {
    // A tree that is new, or has a new graph, is listed as changed already.
    Tree* tree = find(id);
    if (!tree || tree->bound->graph != world_.get<AnimationTree>(id)->tree.get()) return;
    tree->graph.parameters[index] = value;
    wake(*tree);
}

void TreeSystem::take_changes() {
    poses_.take_changes();
    if (std::exchange(state_.bone_swaps, poses_.bone_swaps()) != poses_.bone_swaps())
        for (const Tree& tree : state_.trees.values()) state_.changed.add(tree.id);
    state_.changed.drain([&](NodeId id) { refresh(id); });
}

void TreeSystem::advance(Tree& tree, double dt, Scratch& scratch) {
    const BoundTree& bound = *tree.bound;
    dt *= world_.rate(tree.id);
    tree.stride = {};
    tree.is_busy = bound.graph != nullptr;
    tree.has_advanced = bound.graph && (dt > 0 || (tree.was_edited && !world_.is_suspended(tree.id)));
    if (!tree.has_advanced) return;
    GraphPlayer player(bound, *world_.owned<AnimationTree>(tree.id), tree.graph, tree.notes, scratch.player,
                       world_.events().capacity());
    // While its clock stands still, a transition may be waiting.
    tree.is_busy = player.advance(dt) || dt == 0 || player.stride != Stride{};
    tree.stride = player.stride;
    if (!bound.lanes.empty()) tree.values.assign_range(scratch.lanes.run(bound, tree.graph.frame));
}

void TreeSystem::tell(Tree& tree) {
    const BoundTree& bound = *tree.bound;
    const std::vector<AnimationSlot>& slots = world_.get<AnimationTree>(tree.id)->animations;
    for (const auto [kind, node, detail] : tree.notes) {
        const std::string& name = bound.graph->node_names[node];
        if (kind == GraphNote::Kind::event) {
            fire_event(world_, tree.id, bound.clips[node], bound.clips[node].clip->events[detail]);
        } else if (kind == GraphNote::Kind::ends) {
            signal_ends(world_, tree.id, name, node < slots.size() && slots[node].playback != Playback::once, detail);
        } else if (world_.events().has_listeners()) {
            send_signal(world_, tree.id, kind == GraphNote::Kind::entered ? "state_entered" : "state_exited",
                        std::array<Value, 2>{name, bound.graph->node_names[detail]});
        }
    }
    tree.notes.clear();
}

void TreeSystem::take_stride(Tree& tree) {
    tree.motion = {};
    const std::optional<BoundTree::Rooted>& root = tree.bound->root;
    if (!root || tree.stride == Stride{}) return;
    const Affine3 place = world_.world_matrix(root->skeleton.node);
    // A turn about an axis is the other way round in a mirror.
    const auto turn_in = [&](const Affine3& space) {
        return normalize(axis_angle(space.direction(root->track.axis),
                                    space.determinant() < 0 ? -tree.stride.angle : tree.stride.angle));
    };
    tree.motion = {place.direction(tree.stride.shift), turn_in(place)};

    const NodeId target = world_.get<AnimationTree>(tree.id)->root_motion_target;
    if (!world_.valid(target)) return;
    // It swings about the skeleton's origin, which need not be its own.
    const Vec3 arm = world_.world_position(target) - place.origin();
    const Affine3 to_parent = inverse(world_.parent_matrix(target));
    moves_.push_back({target,
                      {to_parent.direction(tree.motion.position + rotate(tree.motion.rotation, arm) - arm),
                       turn_in(to_parent * place)}});
}

void TreeSystem::publish(Tree& tree) {
    if (tree.drives_only_that && !tree.was_edited && tree.notes.empty()) return poses_.mark_stale(tree.first_skeleton);
    const BoundTree& bound = *tree.bound;
    for (const BoundTree::Rigged& skeleton : bound.skeletons) {
        if (!tree.was_edited)
            poses_.mark_stale(skeleton.node);
        else if (PoseLayer* layer = poses_.edit_layer(skeleton.node, tree.layer))
            layer->tree = tree.id;
    }
    tree.was_edited = false;
    if (!bound.lanes.empty()) write_lanes(world_, bound, tree.layer, tree.values, tree.shown, floats_);
    if (!tree.notes.empty()) tell(tree);
}

void TreeSystem::run(Phase phase, double dt) {
    if (phase != Phase::animate) return;
    take_changes();
    if (!std::exchange(state_.is_sorted, true)) std::ranges::sort(state_.awake);
    world_.tasks().for_chunks(state_.awake.size(), trees_per_task,
                              [&](std::size_t first, std::size_t last, unsigned thread) {
                                  for (std::size_t i = first; i < last; ++i)
                                      if (Tree* tree = find(state_.awake[i].second))
                                          advance(*tree, dt, scratch_[thread]);
                              });

    std::size_t kept = 0;
    for (const auto entry : state_.awake) {
        Tree* tree = find(entry.second);
        if (!tree) continue;
        if (tree->root) take_stride(*tree);
        if (tree->has_advanced) publish(*tree);
        tree->awake = tree->is_busy;
        if (tree->awake) state_.awake[kept++] = entry;
    }
    state_.awake.resize(kept);

    // Moving them last saves bringing the world's transforms up to date after each.
    for (auto& [node, change] : moves_)
        if (is_either<BasicCharacterBody>(world_, node))
            std::ignore =
                physics::move(world_, node, world_.parent_matrix(node).direction(std::exchange(change.position, {})));
    for (const auto& [node, change] : moves_) {
        if (change == Transform3D{}) continue;
        if (world_.is_3d(node)) {
            const auto place = world_.edit<Node3D>(node);
            place->position = place->position + change.position;
            if (change.rotation != Quat{}) place->rotation = normalize(change.rotation * place->rotation);
        } else if (const auto place = world_.edit<Node2D>(node)) {
            place->position = place->position + Vec2{change.position.x, change.position.y};
            place->rotation += angle_in_plane(change.rotation);
        }
    }
    moves_.clear();
}

void TreeSystem::expect(NodeId tree) {
    const GraphFrame& frame = find(tree)->graph.frame;
    __builtin_prefetch(frame.weights.data());
    __builtin_prefetch(frame.influence.data());
    __builtin_prefetch(frame.times.data());
}

std::span<const PoseBlock> TreeSystem::pose(NodeId tree, NodeId skeleton, std::span<const PoseBlock> below,
                                            unsigned thread) {
    const Tree& own = *find(tree);
    const GraphRig& rig = skeleton == own.first_skeleton
                              ? *own.first_rig
                              : *std::ranges::find(own.bound->skeletons, skeleton, &BoundTree::Rigged::node)->rig;
    if (rig.rig->rest.size() != below.size()) return below;
    const bool is_rooted = own.root && own.root->skeleton.node == skeleton;
    return scratch_[thread].bones.run(*own.program, own.graph.frame, rig, is_rooted ? &own.root->track : nullptr,
                                      below);
}

const GraphState* TreeSystem::state_of(NodeId id) {
    const auto* node = world_.get<AnimationTree>(id);
    if (!node || !node->tree) return nullptr;
    if (const Tree* tree = find(id); !tree || tree->bound->graph != node->tree.get()) take_changes();
    return &find(id)->graph;
}

void TreeSystem::enter(NodeId id, std::uint32_t machine, const AnimationGraph::Transition& transition) {
    if (!state_of(id)) return;
    Tree& tree = *find(id);
    GraphPlayer(*tree.bound, *world_.edit<AnimationTree>(id), tree.graph, tree.notes, scratch_[0].player, 0)
        .choose_state(machine, transition);
    tell(tree);
}

RootMotion TreeSystem::root_motion(NodeId id) {
    const Tree* tree = find(id);
    return tree && tree->bound->root && world_.valid(id) ? tree->motion : RootMotion{};
}

void TreeSystem::hash(Hasher& hasher) const {
    for (const Tree& tree : state_.trees.values()) {
        hasher.add(tree.id);
        hasher.add(tree.layer);
        tree.graph.hash(hasher);
        for (const Lane& lane : tree.bound->lanes) hasher.add(lane.rest);
    }
}

}  // namespace osier
