#include "scene/world_state.hpp"

namespace osier {

void World::State::drop_unused_names() {
    constexpr std::size_t slack = 256;
    if (names.size() <= 2 * names_in_use + records.size() + slack) return;
    const NameTable old = std::exchange(names, {});
    const auto keep = [&](Name& name) { name = names.intern(old.text(name)); };
    for (NodeRecord& record : records) keep(record.name);
    for (TagList& list : tags.values()) {
        const TagList before = std::exchange(list, {});
        for (const Name tag : before.all()) list.add(names.intern(old.text(tag)));
    }
    std::ranges::for_each(model_paths.values(), keep);
    names_in_use = names.size();
}

tree::Links<NodeId> World::Hierarchy::links(NodeId id) const {
    State& state = *world->state_;
    if (!state.find(id)) return {};
    const auto& [parent, first_child, last_child, previous, next] = state.links[id.index];
    return {state.id_of(parent), state.id_of(first_child), state.id_of(last_child), state.id_of(previous),
            state.id_of(next)};
}

NodeId World::parent(NodeId id) const { return valid(id) ? state_->id_of(state_->links[id.index].parent) : NodeId{}; }

bool World::precedes(NodeId a, NodeId b) const {
    if (!valid(a) || !valid(b)) return valid(b);
    const auto up = [&](NodeId id) { return state_->id_of(state_->links[id.index].parent); };
    if (up(a) != up(b)) {
        Inherited<Ladder>& ladders = watchers_->ladders;
        const auto at = [&](NodeId id) { return *ladders.find(id); };
        // Two leaps of one length in a row are joined, so any ancestor is a logarithmic number of steps away.
        const auto extend = [&](const Ladder& above, NodeId id) -> Ladder {
            if (above.depth == 0) return {1, id};
            const Ladder next = at(above.leap);
            return {above.depth + 1, above.depth - next.depth == next.depth - at(next.leap).depth ? next.leap : up(id)};
        };
        const std::uint32_t depth_a = ladders.of(a, up, extend).depth, depth_b = ladders.of(b, up, extend).depth,
                            depth = std::min(depth_a, depth_b);
        for (NodeId* id : {&a, &b})
            while (at(*id).depth > depth) *id = at(at(*id).leap).depth >= depth ? at(*id).leap : up(*id);
        if (a == b) return depth_a < depth_b;
        while (up(a) != up(b))
            std::tie(a, b) = at(a).leap != at(b).leap ? std::pair(at(a).leap, at(b).leap) : std::pair(up(a), up(b));
    }
    return state_->ranks[a.index] < state_->ranks[b.index];
}

std::string_view World::name(NodeId id) const {
    const NodeRecord* record = state_->find(id);
    return record ? state_->names.text(record->name) : "";
}

void World::set_name(NodeId id, std::string_view name) {
    if (NodeRecord* record = state_->find(id)) record->name = state_->names.intern(name);
}

std::string World::path(NodeId id) const {
    std::vector<std::string_view> upward;
    for (; valid(id) && id != root(); id = parent(id)) upward.push_back(name(id));
    return upward | std::views::reverse | std::views::join_with('/') | std::ranges::to<std::string>();
}

std::vector<std::string_view> World::tags(NodeId id) const {
    std::vector<std::string_view> texts;
    if (const TagList* tags = valid(id) ? state_->tags.find(id.index) : nullptr)
        for (const Name tag : tags->all()) texts.push_back(state_->names.text(tag));
    return texts;
}

bool World::has_tag(NodeId id, std::string_view tag) const {
    const auto* tags = valid(id) ? state_->tags.find(id.index) : nullptr;
    return tags && tags->contains(state_->names.find(tag));
}

void World::add_tag(NodeId id, std::string_view tag) {
    if (valid(id) && !tag.empty()) state_->side(state_->tags, id.index).add(state_->names.intern(tag));
}

void World::remove_tag(NodeId id, std::string_view tag) {
    if (has_tag(id, tag)) state_->tags[id.index].remove(state_->names.find(tag));
}

NodeId World::find(std::string_view path, NodeId from) const {
    State& state = *state_;
    const auto first_named = [&](auto candidates, std::string_view text) {
        const Name name = state.names.find(text);
        const int source = source_node_of(text);
        for (const std::uint32_t index : candidates)
            if ((name != Name{} && state.records[index].name == name) ||
                (source >= 0 && source_node(state.id_of(index)) == source))
                return index;
        return 0u;
    };

    std::uint32_t index = valid(from) && !path.empty() ? from.index : 0;
    for (const auto part : std::views::split(path, '/')) {
        const std::string_view text(part);
        if (index == 0 || text.empty() || text == ".") continue;
        const std::uint32_t above = index;
        index = text == ".." ? state.links[above].parent : first_named(tree::children(state.storage(), above), text);
        if (index == 0) index = first_named(tree::family(state.storage(), above, false), text);
    }
    return state.id_of(index);
}

std::vector<NodeId> World::query(const Query& query) const {
    State& state = *state_;
    const NodeId under = query.under ? query.under : root();
    const TypeInfo *exact = registry_.find_type(query.type), *base = registry_.find_type(query.base);
    std::vector<NodeId> found;
    if (!valid(under)) return found;
    for (const std::uint32_t index : tree::family(state.storage(), under.index, false)) {
        const NodeRecord& record = state.records[index];
        const TypeInfo& type = registry_.types()[record.type];
        if ((query.type.empty() || &type == exact) && (query.base.empty() || (base && type.is_a(*base))) &&
            (query.name.empty() || state.names.text(record.name) == query.name) &&
            (query.tag.empty() || has_tag(state.id_of(index), query.tag)))
            found.push_back(state.id_of(index));
    }
    return found;
}

Position World::origin(NodeId id) const { return valid(id) ? state_->records[id.index].origin : Position{}; }

void World::set_origin(NodeId id, Position origin) {
    if (NodeRecord* record = state_->find(id)) record->origin = origin;
}

void World::warn(NodeId id, std::string message) const {
    // A model's nodes have no position of their own, so the scene that instanced it stands in.
    NodeId placed = id;
    while (placed && origin(placed).file == 0) placed = parent(placed);
    assets_.diagnostics().warn(origin(placed),
                               placed == id ? std::move(message) : formatted("{}: {}", name(id), message));
}

int World::source_node(NodeId id) const { return state_->side_or(state_->source_nodes, id, no_source_node); }

void World::set_source_node(NodeId id, int source_node) {
    if (valid(id)) state_->side(state_->source_nodes, id.index) = source_node;
}

std::string_view World::model_path(NodeId id) const {
    return state_->names.text(state_->side_or(state_->model_paths, id, {}));
}

void World::set_model_path(NodeId id, std::string_view path) {
    if (valid(id)) state_->side(state_->model_paths, id.index) = state_->names.intern(path);
}

const Scripts* World::scripts(NodeId id) const { return valid(id) ? state_->scripts.find(id.index) : nullptr; }

void World::set_scripts(NodeId id, Scripts scripts) {
    if (valid(id)) state_->side(state_->scripts, id.index) = std::move(scripts);
    notify(id, Change::scripted);
}

void World::set_script_variable(NodeId id, std::string_view name, Value value) {
    if (!valid(id)) return;
    Map& variables = state_->side(state_->scripts, id.index).variables;
    const auto known = std::ranges::find(variables, name, &Entry::key);
    (known != variables.end() ? *known : variables.emplace_back(std::string(name))).value = std::move(value);
}

}  // namespace osier
