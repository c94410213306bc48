#include "osier/core/type_name.hpp"
#include "osier/scene/accessor.hpp"
#include "scene/world_state.hpp"

namespace osier {
namespace {

std::unexpected<Error> stale() { return fail(ErrorCode::stale_node, "the node no longer exists"); }

}  // namespace

World::World(const Registry& registry, Assets& assets, TaskPool& tasks, WorldLimits limits)
    : registry_(registry),
      assets_(assets),
      tasks_(tasks),
      limits_(limits),
      events_(*this),
      state_(std::make_unique<State>()),
      watchers_(std::make_shared<Watchers>()) {
    add_scene_loader(assets, registry);
    watchers_->by_type.resize(registry.types().size());
    auto& pools = state_->pools.by_slot;
    for (const TypeInfo& type : registry.types()) {
        pools.resize(std::max<std::size_t>(pools.size(), type.slot + 1));
        if (type.make_pool) pools[type.slot] = type.make_pool();
    }
    state_->records.push_back({.generation = 1, .flags = NodeRecord::alive, .name = state_->names.intern("Game Root")});
    state_->links.emplace_back();
    state_->ranks.emplace_back();

    for (const auto& [slot, make] : registry.systems_) {
        systems_.push_back(make(*this));
        systems_by_slot_.resize(std::max<std::size_t>(systems_by_slot_.size(), slot + 1));
        systems_by_slot_[slot] = systems_.back().get();
    }
}

World::~World() = default;

std::size_t World::size() const { return state_->records.size() - state_->free_indices.size() - 2; }

bool World::valid(NodeId id) const { return state_->find(id) != nullptr; }

const TypeInfo* World::type_of(NodeId id) const {
    const NodeRecord* record = state_->find(id);
    return record ? &registry_.types()[record->type] : nullptr;
}

Result<NodeId> World::create(std::string_view type, NodeId parent, std::string_view name) {
    if (const TypeInfo* info = registry_.find_type(type)) return create(*info, parent, name);
    return fail(ErrorCode::not_found, registry_.no_such_type(type));
}

Result<NodeId> World::create(const TypeInfo& type, NodeId parent, std::string_view name) {
    State& state = *state_;
    if (!valid(parent)) return stale();
    if (type.is_abstract) return fail(ErrorCode::bad_value, formatted("{} is abstract", type.name));
    if (size() >= limits_.nodes)
        return fail(ErrorCode::over_limit, formatted("a world holds at most {} nodes", with_thousands(limits_.nodes)));

    if (state.free_indices.empty()) {
        state.free_indices.push_back(static_cast<std::uint32_t>(state.records.size()));
        state.make_room_for(1);
        state.records.emplace_back();
        state.links.emplace_back();
        state.ranks.emplace_back();
    }
    const std::uint32_t index = state.free_indices.back();
    state.free_indices.pop_back();
    NodeRecord& record = state.records[index];
    record = {
        .generation = record.generation + 1,
        .type = type.index,
        .space = type.space,
        .flags = NodeRecord::alive,
        .name = state.names.intern(name),
        .anchors = {state.anchor_below(parent.index, Space::plane), state.anchor_below(parent.index, Space::volume)}};
    for (const TypeInfo* part = &type; part; part = part->base)
        if (part->starts_scope) record.set(NodeRecord::starts_scope, true);
    std::ignore = tree::set_parent(state.storage(), index, parent.index);
    state.ranks[index] = ++state.last_rank;
    if (const std::uint32_t* source = state.clock_sources.find(parent.index))
        state.side(state.clock_sources, index) = std::uint32_t{*source};

    for (const TypeInfo* part = &type; part; part = part->base)
        if (part->make_pool) state.pools.by_slot[part->slot]->add(index);
    state.with_table(type.space, [&](auto& table) {
        record.row = table.append(index, state.parent_row(record));
        table.mark_dirty(record.row);
        if (watchers_->any(type.index, Change::moved)) table.mark_watched(record.row);
    });
    constexpr auto passes_on =
        NodeRecord::hidden | NodeRecord::hidden_above | NodeRecord::in_side_tables | NodeRecord::starts_scope;
    if ((state.records[parent.index].flags & passes_on) != 0) state.mark_restyled(index);
    notify_index(index, Change::edited);
    return state.id_of(index);
}

void World::reserve(std::size_t nodes, std::size_t nodes_3d) {
    state_->make_room_for(nodes - std::min(nodes, state_->free_indices.size()));
    state_->volume.make_room_for(nodes_3d);
}

void World::destroy(NodeId id) {
    if (!valid(id) || id == root()) return;
    if (script_runner_) script_runner_->stop_under(id);
    if (!valid(id)) return;
    State& state = *state_;
    std::ignore = tree::set_parent(state.storage(), id.index, 0u);
    const std::size_t first = state.free_indices.size();
    for (const std::uint32_t index : tree::family(state.storage(), id.index)) state.free_indices.push_back(index);
    for (const std::uint32_t index : std::span(state.free_indices).subspan(first)) reclaim(index);
}

void World::reclaim(std::uint32_t index) {
    State& state = *state_;
    NodeRecord& record = state.records[index];
    for (const Watchers::Watcher& watcher : watchers_->by_type[record.type])
        watcher.list->add_last_time(state.id_of(index));
    for (const TypeInfo* part = &registry_.types()[record.type]; part; part = part->base)
        if (part->make_pool) state.pools.by_slot[part->slot]->remove(index);
    state.with_table(record.space, [&](auto& table) {
        table.vacate(record.row);
        table.offsets.erase(index);
        table.pinned.erase(index);
    });
    if (record.has(NodeRecord::in_side_tables)) {
        const auto erase_from = [index](auto&... tables) { (tables.erase(index), ...); };
        erase_from(state.modulations, state.inherited_colors, state.layers, state.tags, state.euler_degrees,
                   state.source_nodes, state.scripts, state.layerings, state.overlays, state.inherited_overlays,
                   state.model_paths, state.paces, state.scopes, state.clock_sources);
    }
    record = {.generation = record.generation};
    state.links[index] = {};
}

Result<void> World::reparent(NodeId id, NodeId parent, Keep keep) {
    if (!valid(id) || !valid(parent)) return stale();
    State& state = *state_;
    if (state.links[id.index].parent == parent.index) return {};
    Affine3 before = keep == Keep::world ? parent_matrix(id) : Affine3{};  // Less any offset, which stays on top.
    const NodeRecord& record = state.records[id.index];
    if (keep == Keep::world)
        state.with_table(record.space, [&](auto& table) { before = before * table.locals[record.row].matrix(); });
    if (!tree::set_parent(state.storage(), id.index, parent.index))
        return fail(ErrorCode::cycle, formatted("'{}' cannot go under itself: that would be a cycle", name(id)));
    watchers_->forget_ancestry();
    state.relink_transforms(id.index);
    state.ranks[id.index] = ++state.last_rank;
    if (!state.paces.empty()) {
        inherit_clock(id.index);
        set_pace(id, pace(id).let_go());
    }
    state.mark_restyled(id.index);
    if (keep == Keep::world && !top_level(id)) set_world_matrix(id, before);
    notify_index(id.index, Change::reparented);
    return {};
}

void* World::find_data(TypeSlot slot, NodeId id) const {
    const NodeRecord* record = state_->find(id);
    if (!record) return nullptr;
    const auto& pools = state_->pools.by_slot;
    if (slot < pools.size() && pools[slot]) return pools[slot]->find(id.index);
    if (record->space == Space::volume && slot == slot_of<Node3D>()) return &state_->volume.locals[record->row];
    if (record->space == Space::plane && slot == slot_of<Node2D>()) return &state_->plane.locals[record->row];
    return nullptr;
}

void World::mark_edited(TypeSlot slot, NodeId id) {
    const NodeRecord* record = state_->find(id);
    if (!record) return;
    if (slot == slot_of<Node3D>() || slot == slot_of<Node2D>())
        state_->with_table(record->space, [&](auto& table) { table.mark_dirty(record->row); });
    else
        notify_index(id.index, Change::edited);
}

Result<Value> World::get(NodeId id, std::string_view field) const {
    return Accessor::bind(*this, id, field).and_then([&](const Accessor& accessor) { return accessor.get(*this); });
}

Result<void> World::set(NodeId id, std::string_view field, const Value& value) {
    return Accessor::bind(*this, id, field).and_then([&](const Accessor& accessor) {
        return accessor.set(*this, value);
    });
}

void World::release(Owner owner) {
    events_.release(owner);
    for (const auto& system : systems_) system->release(owner);
}

void World::run(Phase phase, double dt) {
    std::vector<double>& seconds = watchers_->system_seconds;
    if (seconds.empty()) {
        for (const auto& system : systems_) system->run(phase, dt);
        return;
    }
    for (const auto& [system, total] : std::views::zip(systems_, seconds)) {
        const auto start = std::chrono::steady_clock::now();
        system->run(phase, dt);
        total += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
}

void World::time_systems() { watchers_->system_seconds.assign(systems_.size(), 0); }

std::vector<std::pair<std::string, double>> World::system_times() const {
    std::vector<std::pair<std::string, double>> times;
    for (const auto& [system, seconds] : std::views::zip(systems_, watchers_->system_seconds)) {
        const System& timed = *system;
        times.emplace_back(short_name_of(typeid(timed)), seconds);
    }
    return times;
}

void World::watch(TypeSlot slot, ChangeList& list, Change changes) {
    const TypeInfo* watched = registry_.find_type(slot);
    for (const TypeInfo& type : registry_.types())
        if (watched && type.is_a(*watched)) watchers_->by_type[type.index].push_back({&list, changes});
    mark_watched_rows();
}

void World::mark_watched_rows() {
    for (const NodeRecord& record : state_->records)
        if (watchers_->any(record.type, Change::moved))
            state_->with_table(record.space, [&](auto& table) { table.mark_watched(record.row); });
}

void World::list_all(ChangeList& list) const {
    for (const std::uint32_t index : tree::family(state_->storage(), root().index))
        if (std::ranges::contains(watchers_->by_type[state_->records[index].type], &list, &Watchers::Watcher::list))
            list.add(state_->id_of(index));
}

void World::notify(NodeId id, Change change) {
    if (valid(id)) notify_index(id.index, change);
}

void World::notify_index(std::uint32_t index, Change change) const {
    for (const Watchers::Watcher& watcher : watchers_->by_type[state_->records[index].type])
        if (overlap(watcher.changes, change)) watcher.list->add(state_->id_of(index));
}

}  // namespace osier
