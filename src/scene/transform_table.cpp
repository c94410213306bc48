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

template <class Local>
Affine3 adjusted_local(const TransformTable<Local>& table, std::uint32_t row) {
    const Local* offset = table.offsets.find(table.nodes[row]);
    if (const Affine3* pinned = table.pinned.find(table.nodes[row]))
        return offset ? *pinned * offset->matrix() : *pinned;
    return with_offset(table.locals[row], *offset).matrix();
}

/// Few rows are adjusted, and they break the batch.
template <class Local>
void compose_adjusted(TransformTable<Local>& table, std::span<const std::uint32_t> rows) {
    std::size_t done = 0;
    for (std::size_t i = 0; i < rows.size() && table.offsets.size() + table.pinned.size() != 0; ++i) {
        const std::uint32_t row = rows[i];
        if ((table.flags[row] & table.adjusted) == 0) continue;
        compose(table, rows.subspan(done, i - done));
        table.matrices[row] = table.matrices[table.parents[row]] * adjusted_local(table, row);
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

/// Also drops repeats, and returns how many are left. `marks` has a bit for each row, clear before and after.
std::size_t sort_rows(std::span<std::uint32_t> rows, std::span<std::uint64_t> marks) {
    if (rows.size() < marks.size() / 16) {
        std::ranges::sort(rows);
        return rows.size() - std::ranges::unique(rows).size();
    }
    for (const std::uint32_t row : rows) marks[row / 64] |= std::uint64_t{1} << (row % 64);
    std::size_t count = 0;
    for (std::uint32_t word = 0; word < marks.size(); ++word)
        for (std::uint64_t bits = std::exchange(marks[word], 0); bits != 0; bits &= bits - 1)
            rows[count++] = word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits));
    return count;
}

/// Lists each of some rising rows, and its run unless it is scattered. Returns how many that makes.
template <class Local>
std::size_t list_runs(const TransformTable<Local>& table, std::span<const std::uint32_t> tops, std::uint32_t* rows) {
    const std::uint32_t *parents = table.parents.data(), size = table.size();
    std::size_t count = 0;
    std::uint32_t row = 0;
    for (const std::uint32_t top : tops) {
        if (top < row) continue;
        rows[count++] = top;
        const std::uint32_t end = (table.flags[top] & table.scattered) != 0 ? 0 : size;
        for (row = top + 1; row < end && parents[row] >= top; ++row) rows[count++] = row;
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
            if (record.space != space) return !record.has(NodeRecord::starts_scope);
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

/// Follows the links of scattered rows breadth first, so that many cache misses are under way at once, down to rows
/// whose runs hold the rest. It gives up, and leaves the work to the sweep, once that would be the faster.
template <class Local>
std::optional<std::size_t> World::State::collect_by_walking(TransformTable<Local>& table, Space space,
                                                            Scratch& scratch) {
    const std::size_t budget = table.size() / 6 + 8;
    if (table.dirty_nodes.size() * 2 > budget) return std::nullopt;
    std::uint32_t *queue = scratch.queue.data(), *tops = scratch.tops.data();
    std::size_t queued = 0, count = 0;
    const auto push = [&](std::uint32_t index) {
        queue[queued] = index;
        queued += index != 0 ? 1 : 0;
    };
    const auto take = [&](std::uint32_t index) {
        const std::uint32_t row = tops[count++] = records[index].row;
        __builtin_prefetch(table.parents.data() + row + 1);
        if ((table.flags[row] & table.scattered) != 0) push(links[index].first_child);
    };
    for (const std::uint32_t index : table.dirty_nodes)
        if (records[index].space == space) take(index);
    for (std::size_t next = 0; next < queued; ++next) {
        if (queued > budget) return std::nullopt;
        const std::uint32_t index = queue[next];
        push(links[index].next);
        if (records[index].space != space)
            push(links[index].first_child);
        else if (!records[index].has(NodeRecord::top_level))
            take(index);
    }
    return list_runs(table, std::span(tops, sort_rows(std::span(tops, count), scratch.marks)), scratch.rows.data());
}

template <class Local>
std::span<const std::uint32_t> World::State::recompute(TransformTable<Local>& table, Space space, Scratch& scratch) {
    restore_order(table, space);
    if (table.holes > table.size() / 8) close_holes(table);

    const auto fit = [](auto& items, std::size_t size) {
        make_room(items, size);
        items.resize(std::max(items.size(), size));
    };
    fit(scratch.rows, table.size() + 32);
    fit(scratch.queue, table.size() / 6 + 16);
    fit(scratch.tops, table.size() / 4 + 32);
    fit(scratch.marks, table.size() / 64 + 1);

    std::size_t count = 0;
    if (table.dirty_nodes.size() + table.holes + 1 >= table.size()) {
        count = table.size() - 1;
        std::iota(scratch.rows.data(), scratch.rows.data() + count, 1u);
    } else {
        const std::optional<std::size_t> walked = collect_by_walking(table, space, scratch);
        count = walked ? *walked : collect_by_sweeping(table, scratch.rows.data());
    }
    const auto rows = std::span(scratch.rows).first(count);
    compose_adjusted(table, rows);
    table.dirty_nodes.clear();
    return rows;
}

void World::update_transforms() const {
    for (const Space space : {Space::plane, Space::volume}) {
        state_->with_table(space, [&](auto& table) {
            if (table.dirty_nodes.empty()) return;
            const std::span<const std::uint32_t> rows = state_->recompute(table, space, watchers_->scratch);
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
