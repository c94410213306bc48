#include "scene/world_state.hpp"

namespace osier {

Value with_nodes_mapped(const Value& value, const std::function<NodeId(NodeId)>& map) {
    if (const auto* node = value.as<NodeId>()) return map(*node);
    if (const List* items = value.as<List>()) {
        List list = *items;
        for (Value& item : list) item = with_nodes_mapped(item, map);
        return Value(std::move(list)).at(value.position);
    }
    if (!value.as<Map>()) return value;
    Map entries = *value.as<Map>();
    for (Entry& entry : entries) entry.value = with_nodes_mapped(entry.value, map);
    return Value(std::move(entries)).at(value.position);
}

void World::copy_node(NodeId from, NodeId to) {
    State& state = *state_;
    for (const TypeInfo* part = type_of(from); part; part = part->base)
        if (part->make_pool) state.pools.by_slot[part->slot]->copy(from.index, to.index);
    state.with_table(state.records[to.index].space, [&](auto& table) {
        table.locals[state.records[to.index].row] = table.locals[state.records[from.index].row];
    });
    const auto copy_entry = [&](auto& table) {
        if (const auto* entry = table.find(from.index)) state.side(table, to.index) = auto(*entry);
    };
    const auto copy_entries = [&](auto&... tables) { (copy_entry(tables), ...); };
    copy_entries(state.modulations, state.overlays, state.layers, state.layerings, state.tags, state.euler_degrees,
                 state.source_nodes, state.model_paths);
    state.records[to.index].name = state.records[from.index].name;
    state.mark_restyled(to.index);
    set_origin(to, origin(from));
    set_visible(to, visible(from));
    set_top_level(to, top_level(from));
    set_pace(to, pace(from).let_go());
}

Result<NodeId> World::clone(NodeId id, NodeId parent, bool deep) {
    if (!valid(id) || id == root()) return fail(ErrorCode::stale_node, "there is no such node to copy");
    std::vector originals{id};
    if (deep) originals.append_range(descendants(id));
    std::map<NodeId, NodeId> copies;
    for (const NodeId original : originals) {
        const Result<NodeId> copy =
            create(*type_of(original), original == id ? parent : copies[this->parent(original)]);
        if (!copy) {
            destroy(copies[id]);
            return copy;
        }
        copy_node(original, copies[original] = *copy);
    }

    const auto copy_of = [&](NodeId node) { return copies.contains(node) ? copies[node] : node; };
    Decoder decoder(assets_);
    for (const NodeId original : originals) {
        const NodeId copy = copies[original];
        if (const Scripts* attached = scripts(original))
            set_scripts(copy, {attached->paths, *with_nodes_mapped(attached->variables, copy_of).as<Map>()});
        for (const TypeInfo* part = type_of(copy); part; part = part->base) {
            for (const Field& field : part->fields) {
                if (!field.stored || field.between != Field::Between::holds) continue;
                const Value value = field.get(*this, copy), mapped = with_nodes_mapped(value, copy_of);
                if (mapped != value) field.set(*this, copy, mapped, decoder);
            }
        }
    }
    return copies[id];
}

}  // namespace osier
