#include <numeric>

#include "osier/scene/compose_job.hpp"
#include "scene/world_state.hpp"

namespace osier {
namespace {

Transform3D with_offset(const Transform3D& base, const Transform3D& offset) {
    return {base.position + offset.position, normalize(base.rotation) * offset.rotation, base.scale * offset.scale};
}

Transform2D with_offset(const Transform2D& base, const Transform2D& offset) {
    return {base.position + offset.position,
            base.rotation + offset.rotation,
            {base.scale.x * offset.scale.x, base.scale.y * offset.scale.y}};
}

void compose(TransformTable<Transform3D>& table, std::span<const std::uint32_t> rows) {
    ComposeJob{table.locals, table.parents, rows, table.matrices}.run();
}

void compose(TransformTable<Transform2D>& table, std::span<const std::uint32_t> rows) {
    for (const std::uint32_t row : rows)
        table.matrices[row] = table.matrices[table.parents[row]] * table.locals[row].matrix();
}

/// Few rows have an offset, and they break the batch.
template <class Local>
void compose_with_offsets(TransformTable<Local>& table, std::span<const std::uint32_t> rows) {
    std::size_t done = 0;
    for (std::size_t i = 0; i < rows.size() && !table.offsets.empty(); ++i) {
        const std::uint32_t row = rows[i];
        if ((table.flags[row] & table.has_offset) == 0) continue;
        compose(table, rows.subspan(done, i - done));
        table.matrices[row] = table.matrices[table.parents[row]] *
                              with_offset(table.locals[row], table.offsets[table.nodes[row]]).matrix();
        done = i + 1;
    }
    compose(table, rows.subspan(done));
}

/// Passes the dirty flag down in one pass with no branch, and lists the rows that have it.
template <class Local>
std::size_t collect_by_sweeping(TransformTable<Local>& table, std::uint32_t* rows) {
    std::uint8_t* flags = table.flags.data();
    const std::uint32_t* parents = table.parents.data();
    std::size_t count = 0;
    for (std::uint32_t row = 1, size = table.size(); row < size; ++row) {
        const auto merged = static_cast<std::uint8_t>(flags[row] | (flags[parents[row]] & table.dirty));
        flags[row] = merged;
        rows[count] = row;
        count += merged & table.dirty;
    }
    return count;
}

}  // namespace

void World::State::relink_transforms(std::uint32_t index) {
    for (const Space space : {Space::plane, Space::volume}) {
        const std::uint32_t anchor = anchor_below(links[index].parent, space);
        if (anchor == records[index].anchor(space)) continue;
        walk(index, [&](std::uint32_t visited) {
            NodeRecord& record = records[visited];
            record.anchor(space) = anchor;
            if (record.space != space) return true;
            with_table(space, [&](auto& table) { table.set_parent(record.row, parent_row(record)); });
            return false;
        });
    }
}

template <class Local>
void World::State::restore_order(TransformTable<Local>& table, Space space) {
    for (const std::uint32_t node : table.misplaced_nodes) {
        if (records[node].space != space || table.parents[records[node].row] < records[node].row) continue;
        // Starting from the highest that is out of order moves each node once.
        std::uint32_t top = node;
        for (std::uint32_t row = records[node].row; row != 0; row = table.parents[row])
            if (table.parents[row] > row) top = table.nodes[row];
        walk(top, [&](std::uint32_t index) {
            NodeRecord& record = records[index];
            if (record.space != space) return true;
            const std::uint32_t old = record.row;
            record.row = table.append(index, parent_row(record), table.locals[old], table.flags[old]);
            table.matrices[record.row] = table.matrices[old];
            table.vacate(old);
            return true;
        });
    }
    table.misplaced_nodes.clear();
}

template <class Local>
void World::State::close_holes(TransformTable<Local>& table) {
    std::uint32_t kept = 1;
    for (std::uint32_t row = 1; row < table.size(); ++row) {
        const std::uint32_t node = table.nodes[row];
        if (node == 0) continue;
        records[node].row = kept;
        table.parents[kept] = parent_row(records[node]);
        table.locals[kept] = table.locals[row];
        table.matrices[kept] = table.matrices[row];
        table.flags[kept] = table.flags[row];
        table.nodes[kept++] = node;
    }
    const auto shrink = [kept](auto&... arrays) { (arrays.resize(kept), ...); };
    shrink(table.locals, table.matrices, table.parents, table.nodes, table.flags);
    table.holes = 0;
}

/// Gives up, and leaves it to the sweep, once that would be the faster.
template <class Local>
bool World::State::collect_by_walking(TransformTable<Local>& table, Space space, std::vector<std::uint32_t>& rows) {
    std::size_t budget = table.size() / 32 + 8;
    if (table.dirty_nodes.size() * 4 > budget) return false;
    rows.clear();
    for (const std::uint32_t top : table.dirty_nodes) {
        if (records[top].space != space) continue;
        walk(top, [&](std::uint32_t index) {
            const NodeRecord& record = records[index];
            if (budget == 0) return false;
            --budget;
            if (record.space != space) return true;
            if (index != top && record.has(NodeRecord::top_level)) return false;
            rows.push_back(record.row);
            return true;
        });
    }
    if (budget == 0) return false;
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return true;
}

template <class Local>
std::span<const std::uint32_t> World::State::recompute(TransformTable<Local>& table, Space space,
                                                       std::vector<std::uint32_t>& scratch) {
    restore_order(table, space);
    if (table.holes > table.size() / 4) close_holes(table);

    std::span<const std::uint32_t> rows;
    if (collect_by_walking(table, space, scratch)) {
        rows = scratch;
    } else {
        scratch.resize(std::max<std::size_t>(scratch.size(), table.size()));
        rows = std::span(scratch).first(collect_by_sweeping(table, scratch.data()));
    }
    compose_with_offsets(table, rows);
    table.dirty_nodes.clear();
    return rows;
}

void World::update_transforms() const {
    for (const Space space : {Space::plane, Space::volume}) {
        state_->with_table(space, [&](auto& table) {
            if (table.dirty_nodes.empty()) return;
            const std::span<const std::uint32_t> rows = state_->recompute(table, space, watchers_->scratch_rows);
            std::uint8_t* flags = table.flags.data();
            const auto clean = static_cast<std::uint8_t>(~table.dirty);
            if (rows.size() > table.size() / 16)
                for (std::size_t row = 0, size = table.size(); row < size; ++row) flags[row] &= clean;
            else
                for (const std::uint32_t row : rows) flags[row] &= clean;
            if (!table.any_watched) return;
            for (const std::uint32_t row : rows)
                if ((flags[row] & table.watched) != 0) notify_index(table.nodes[row], Change::moved);
        });
    }
}

}  // namespace osier
