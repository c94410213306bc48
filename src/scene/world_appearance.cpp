#include "scene/world_state.hpp"

namespace osier {
namespace {

/// One overlay that does the work of two.
Color covered(Color below, Color above) {
    if (below.a <= 0 || above.a <= 0) return above.a > 0 ? above : below.a > 0 ? below : no_overlay;
    const float alpha = above.a + below.a * (1 - above.a);
    Color both = mix(below, above, above.a / alpha);
    both.a = alpha;
    return both;
}

}  // namespace

bool World::visible(NodeId id) const { return valid(id) && !state_->records[id.index].has(NodeRecord::hidden); }

void World::set_visible(NodeId id, bool visible) {
    if (!valid(id) || this->visible(id) == visible) return;
    state_->records[id.index].set(NodeRecord::hidden, !visible);
    state_->mark_restyled(id.index);
}

Modulation World::modulation(NodeId id) const { return state_->side_or(state_->modulations, id, {}); }

void World::set_modulation(NodeId id, const Modulation& modulation) {
    if (!valid(id) || this->modulation(id) == modulation) return;
    state_->side(state_->modulations, id.index) = modulation;
    state_->mark_restyled(id.index);
}

BitMask World::render_layers(NodeId id) const { return state_->side_or(state_->layers, id, BitMask::all()); }

void World::set_render_layers(NodeId id, BitMask layers) {
    if (!valid(id) || render_layers(id) == layers) return;
    state_->side(state_->layers, id.index) = layers;
    notify_index(id.index, Change::restyled);
}

Color World::overlay(NodeId id) const { return state_->side_or(state_->overlays, id, no_overlay); }

void World::set_overlay(NodeId id, Color overlay) {
    if (!valid(id) || this->overlay(id) == overlay) return;
    state_->side(state_->overlays, id.index) = overlay;
    state_->mark_restyled(id.index);
}

Layering World::layering(NodeId id) const { return state_->side_or(state_->layerings, id, {}); }

void World::set_layering(NodeId id, Layering layering) {
    if (!valid(id) || this->layering(id) == layering) return;
    state_->side(state_->layerings, id.index) = layering;
    notify_index(id.index, Change::layered);
}

Color World::effective_overlay(NodeId id) const {
    update_appearance();
    return covered(overlay(id), state_->side_or(state_->inherited_overlays, id, no_overlay));
}

NodeId World::scope_of(NodeId id) const {
    update_appearance();
    return state_->id_of(state_->side_or(state_->scopes, id, 0u));
}

bool World::visible_in_tree(NodeId id) const {
    update_appearance();
    return visible(id) && !state_->records[id.index].has(NodeRecord::hidden_above);
}

Color World::effective_color(NodeId id) const {
    update_appearance();
    const Modulation own = modulation(id);
    return state_->side_or(state_->inherited_colors, id, {}) * own.all * own.self;
}

void World::update_appearance() const {
    State& state = *state_;
    // Returns whether anything changed that the node's children might inherit.
    const auto inherit = [&](std::uint32_t index) {
        NodeRecord& record = state.records[index];
        const NodeId above = state.id_of(state.links[index].parent);
        const bool hidden = (state.records[above.index].flags & (NodeRecord::hidden | NodeRecord::hidden_above)) != 0;
        const Modulation passed = modulation(above);
        const bool is_afresh = state.records[above.index].has(NodeRecord::starts_scope);
        const Color color =
            is_afresh ? Color{} : state.side_or(state.inherited_colors, above, {}) * passed.all * passed.children;
        const Color cover = is_afresh
                                ? no_overlay
                                : covered(overlay(above), state.side_or(state.inherited_overlays, above, no_overlay));
        const std::uint32_t scope = is_afresh ? above.index : state.side_or(state.scopes, above, 0u);
        const auto store = [&]<class T>(SparseMap<T>& table, T value, T usual) {
            if (value == state.side_or(table, state.id_of(index), usual)) return false;
            if (value == usual)
                table.erase(index);
            else
                state.side(table, index) = value;
            return true;
        };
        const bool recoloured = store(state.inherited_colors, color, {}),
                   recovered = store(state.inherited_overlays, cover, no_overlay),
                   rescoped = store(state.scopes, scope, 0u);
        if (!record.has(NodeRecord::needs_restyle) && hidden == record.has(NodeRecord::hidden_above) && !recoloured &&
            !recovered && !rescoped)
            return false;

        record.set(NodeRecord::needs_restyle, false);
        record.set(NodeRecord::hidden_above, hidden);
        notify_index(index, Change::restyled);
        return true;
    };
    for (const std::uint32_t index : state.restyled_nodes)
        if (state.records[index].has(NodeRecord::needs_restyle)) state.walk(index, inherit);
    state.restyled_nodes.clear();
}

}  // namespace osier
