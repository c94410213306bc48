#include "scene/world_state.hpp"

namespace osier {

std::uint64_t World::hash() const {
    State& state = *state_;
    Hasher hasher;
    hasher.add(state.frame);
    hasher.add(state.time);
    hasher.add(std::array{state.clock.scale, state.clock.tick, state.clock.unticked});
    hasher.add(state.clock.paused);
    hasher.add(state.random);
    hasher.add_bytes(std::as_bytes(std::span(state.links)));
    hasher.add_bytes(std::as_bytes(std::span(state.free_indices)));

    for (std::uint32_t index = 1; index < state.records.size(); ++index) {
        const NodeId id = state.id_of(index);
        hasher.add(id.generation);
        if (!valid(id)) continue;
        hasher.add_text(type_of(id)->name);
        hasher.add_text(name(id));
        hasher.add(visible(id));
        hasher.add(modulation(id));
        hasher.add(source_node(id));
        hasher.add(state.side_or(state.euler_degrees, id, {}));
        for (const std::string_view tag : tags(id)) hasher.add_text(tag);
        if (const Scripts* attached = scripts(id)) {
            for (const std::string& script : attached->paths) hasher.add_text(script);
            hasher.add_value(attached->variables);
        }
        state.with_table(state.records[index].space, [&](auto& table) {
            if (const auto* offset = table.offsets.find(index)) hasher.add(*offset);
            if (const auto* pinned = table.pinned.find(index)) hasher.add(*pinned);
        });
        for (const TypeInfo* part = type_of(id); part; part = part->base)
            for (const Field& field : part->fields)
                if (field.stored) field.hash(*this, id, hasher);
    }

    events_.hash(hasher);
    for (const auto& system : systems_) system->hash(hasher);
    return hasher.digest();
}

World::Snapshot World::snapshot() const {
    Snapshot snapshot;
    snapshot.state_ = std::make_shared<const State>(*state_);
    snapshot.owner_ = watchers_;
    snapshot.events_ = std::make_shared<const Events::State>(events_.state_);
    for (const auto& system : systems_) snapshot.systems_.push_back(system->save());
    return snapshot;
}

Result<void> World::restore(const Snapshot& snapshot) {
    if (snapshot.owner_.lock() != watchers_) return fail(ErrorCode::bad_value, "this snapshot is not of this world");
    *state_ = *snapshot.state_;
    watchers_->forget_ancestry();
    mark_watched_rows();
    events_.state_ = *snapshot.events_;
    for (std::size_t i = 0; i < systems_.size(); ++i) systems_[i]->restore(snapshot.systems_[i]);
    return {};
}

}  // namespace osier
