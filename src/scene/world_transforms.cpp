#include "scene/world_state.hpp"

namespace osier {
namespace {

void assign(Transform3D& to, const Transform3D& from) { to = from; }

void assign(Transform2D& to, const Transform3D& from) {
    to = {{from.position.x, from.position.y},
          2 * std::atan2(from.rotation.z, from.rotation.w),
          {from.scale.x, from.scale.y}};
}

void assign(Vec3& to, Vec3 from) { to = from; }
void assign(Vec2& to, Vec3 from) { to = {from.x, from.y}; }

}  // namespace

Affine3 World::world_matrix(NodeId id) const {
    Affine3 matrix;
    if (const NodeRecord* record = state_->find(id)) {
        state_->with_table(record->space, [&](auto& table) {
            if (!table.dirty_nodes.empty()) update_transforms();
            matrix = table.matrices[record->row];
        });
    }
    return matrix;
}

bool World::place(NodeId id, const auto& write) {
    const NodeRecord* record = state_->find(id);
    if (!record) return false;
    update_transforms();
    bool placed = false;
    state_->with_table(record->space, [&](auto& table) {
        const Affine3& above = table.matrices[table.parents[record->row]];
        placed = std::isfinite(1 / above.determinant());
        if (!placed) return;
        write(table.locals[record->row], inverse(above));
        table.mark_dirty(record->row);
    });
    return placed;
}

bool World::set_world_matrix(NodeId id, const Affine3& matrix) {
    return place(id, [&]<class Local>(Local& local, const Affine3& to_parent) {
        local = Local::from_matrix(to_parent * matrix);
    });
}

bool World::set_world_position(NodeId id, Vec3 position) {
    return place(id, [&](auto& local, const Affine3& to_parent) { assign(local.position, to_parent.point(position)); });
}

Affine3 World::parent_matrix(NodeId id) const {
    NodeRecord* record = state_->find(id);
    if (!record || record->space == Space::none || record->has(NodeRecord::top_level)) return {};
    return world_matrix(state_->id_of(record->anchor(record->space)));
}

Vec3 World::rotation_degrees(NodeId id) const {
    const auto* node = get<Node3D>(id);
    if (!node) return {};
    const Vec3* written = state_->euler_degrees.find(id.index);
    return written && from_euler_degrees(*written) == node->rotation ? *written
                                                                     : to_euler(node->rotation) * to_degrees(1);
}

void World::set_rotation_degrees(NodeId id, Vec3 degrees) {
    const auto node = edit<Node3D>(id);
    if (!node) return;
    node->rotation = from_euler_degrees(degrees);
    state_->side(state_->euler_degrees, id.index) = degrees;
}

bool World::top_level(NodeId id) const { return valid(id) && state_->records[id.index].has(NodeRecord::top_level); }

void World::set_top_level(NodeId id, bool top_level) {
    NodeRecord* record = state_->find(id);
    if (!record) return;
    record->set(NodeRecord::top_level, top_level);
    state_->with_table(record->space, [&](auto& table) { table.set_parent(record->row, state_->parent_row(*record)); });
}

void World::set_offset(NodeId id, const std::optional<Transform3D>& offset) {
    const NodeRecord* record = state_->find(id);
    if (!record) return;
    state_->with_table(record->space, [&](auto& table) {
        if (offset)
            assign(table.offsets[id.index], *offset);
        else
            table.offsets.erase(id.index);
        table.mark_adjusted(record->row);
    });
}

bool World::is_3d(NodeId id) const {
    const NodeRecord* record = state_->find(id);
    return record && record->space == Space::volume;
}

void World::write_vector(Vec3 Transform3D::* part, NodeId id, Vec3 value) {
    const std::uint32_t row = state_->records[id.index].row;
    state_->volume.locals[row].*part = value;
    state_->volume.mark_dirty(row);
}

void World::write_vectors(Vec3 Transform3D::* part, std::span<const std::uint32_t> nodes,
                          std::span<const Vec3> values) {
    if (nodes.empty()) return;
    auto& table = state_->volume;
    make_room(table.dirty_nodes, table.dirty_nodes.size() + nodes.size());
    // Plain pointers, since a write to a flag could otherwise be a write to any of the vectors.
    const NodeRecord* const records = state_->records.data();
    const std::uint32_t* const node_in = table.nodes.data();
    Transform3D* const locals = table.locals.data();
    std::uint8_t* const flags = table.flags.data();
    // Nodes that were made together have neighbouring rows. A guess saves reading their records, which are far larger.
    const std::uint32_t shift = records[nodes.front()].row - nodes.front(), last_row = table.size() - 1;
    // The caller's next nodes probably lie as far on again.
    const std::uint32_t ahead = nodes.back() - nodes.front();

    std::size_t listed = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        std::uint32_t row = nodes[i] + shift;
        if (row > last_row || node_in[row] != nodes[i]) [[unlikely]]
            row = records[nodes[i]].row;
        __builtin_prefetch(&(locals[std::min(row + ahead, last_row)].*part), 1);
        locals[row].*part = values[i];
        if ((flags[row] & table.dirty) != 0) {
            if (listed != i) table.dirty_nodes.append_range(nodes.subspan(listed, i - listed));
            listed = i + 1;
        }
        flags[row] |= table.dirty;
    }
    table.dirty_nodes.append_range(nodes.subspan(listed));
}

bool World::pin_local_matrix(NodeId id, const std::optional<Affine3>& matrix) {
    const NodeRecord* record = state_->find(id);
    if (!record || record->space != Space::volume) return false;
    auto& table = state_->volume;
    const Affine3* old = table.pinned.find(id.index);
    if (old ? *old == matrix : !matrix) return false;
    if (matrix)
        table.pinned[id.index] = *matrix;
    else
        table.pinned.erase(id.index);
    table.mark_adjusted(record->row);
    return true;
}

}  // namespace osier
