#pragma once

#include <mutex>

#include "osier/core/names.hpp"
#include "osier/scene/world.hpp"
#include "scene/inherited.hpp"
#include "scene/tag_list.hpp"
#include "scene/transform_table.hpp"

namespace osier {

struct NodeRecord {
    enum Flag : std::uint8_t {
        alive = 1,
        hidden = 2,
        hidden_above = 4,
        top_level = 8,
        needs_restyle = 16,
        in_side_tables = 32,
        starts_scope = 64
    };

    std::uint32_t generation = 0;
    std::uint32_t row = 0;  ///< In its space's table.
    std::uint16_t type = 0;
    Space space = Space::none;
    std::uint8_t flags = 0;
    Name name{};
    std::array<std::uint32_t, 2> anchors{};  ///< The nearest ancestor in the plane, and in the volume.
    Position origin;

    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
    void set(Flag flag, bool on) { flags = static_cast<std::uint8_t>(on ? flags | flag : flags & ~flag); }
    [[nodiscard]] std::uint32_t& anchor(Space of) { return anchors[of == Space::plane ? 0 : 1]; }
};

/// Pools by type slot, which a copy clones.
struct Pools {
    std::vector<std::unique_ptr<PoolBase>> by_slot;

    Pools() = default;
    Pools(const Pools& other) { *this = other; }
    Pools& operator=(const Pools& other) {
        by_slot.resize(other.by_slot.size());
        for (std::size_t slot = 0; slot < by_slot.size() && this != &other; ++slot)
            if (other.by_slot[slot]) by_slot[slot] = other.by_slot[slot]->clone();
        return *this;
    }
};

/// Everything that a snapshot copies.
struct World::State {
    struct Storage {
        using Id = std::uint32_t;
        State* state = nullptr;
        [[nodiscard]] tree::Links<Id>& links(Id index) const { return state->links[index]; }
    };

    /// For updating transforms. It is no part of a snapshot.
    struct Scratch {
        std::vector<std::uint32_t> rows, queue, tops;
        std::vector<std::uint64_t> marks;
    };

    // By node index. 0 is no node, and 1 the root.
    std::vector<NodeRecord> records{1};
    std::vector<tree::Links<std::uint32_t>> links{1};
    std::vector<std::uint32_t> free_indices;
    std::vector<std::uint64_t> ranks{0};  ///< They rise from each sibling to the next.
    std::uint64_t last_rank = 0;

    Pools pools;
    TransformTable<Transform2D> plane;
    TransformTable<Transform3D> volume;
    NameTable names;
    std::size_t names_in_use = 0;  ///< When the unused were last dropped.

    // What few nodes have. Add to one through `side`.
    SparseMap<Modulation> modulations;
    SparseMap<Color> inherited_colors;
    SparseMap<BitMask> layers;
    SparseMap<Layering> layerings;
    SparseMap<TagList> tags;
    SparseMap<Vec3> euler_degrees;
    SparseMap<int> source_nodes;
    SparseMap<Scripts> scripts;
    SparseMap<Color> overlays, inherited_overlays;
    SparseMap<Name> model_paths;
    SparseMap<Pace> paces;
    SparseMap<std::uint32_t> scopes;
    SparseMap<std::uint32_t> clock_sources;  ///< For each node at or under one with a pace.

    std::vector<std::uint32_t> restyled_nodes;
    std::uint64_t frame = 0;
    double time = 0, frame_length = 0;
    SceneClock clock;
    Random random;

    void make_room_for(std::size_t nodes) {
        make_room(records, records.size() + nodes);
        make_room(links, links.size() + nodes);
        make_room(ranks, ranks.size() + nodes);
    }

    [[nodiscard]] Storage storage() { return {this}; }
    [[nodiscard]] NodeId id_of(std::uint32_t index) const { return {index, records[index].generation}; }

    /// Null for a stale id.
    [[nodiscard]] NodeRecord* find(NodeId id) {
        if (id.index >= records.size()) return nullptr;
        NodeRecord& record = records[id.index];
        return record.generation == id.generation && record.has(NodeRecord::alive) ? &record : nullptr;
    }

    template <class T>
    T& side(SparseMap<T>& table, std::uint32_t index) {
        records[index].set(NodeRecord::in_side_tables, true);
        return table[index];
    }

    template <class T>
    [[nodiscard]] T side_or(const SparseMap<T>& table, NodeId id, const T& fallback) {
        const T* found = find(id) ? table.find(id.index) : nullptr;
        return found ? *found : fallback;
    }

    /// Calls `visit` with the table of a space, if it has one.
    void with_table(Space space, const auto& visit) {
        if (space == Space::plane) visit(plane);
        if (space == Space::volume) visit(volume);
    }

    /// Depth first from `top`, going below only the nodes for which `visit` returns true.
    void walk(std::uint32_t top, const auto& visit) {
        for (std::uint32_t index = top; index != 0;) {
            const bool descend = visit(index) && links[index].first_child != 0;
            index = descend ? links[index].first_child : tree::next_skipping_children(storage(), index, top);
        }
    }

    /// The row whose matrix a node's own is relative to.
    [[nodiscard]] std::uint32_t parent_row(NodeRecord& record) const {
        return record.has(NodeRecord::top_level) ? 0 : records[record.anchor(record.space)].row;
    }

    /// The node of a space whose transform the children of `index` follow.
    [[nodiscard]] std::uint32_t anchor_below(std::uint32_t index, Space space) {
        if (records[index].has(NodeRecord::starts_scope)) return 0;
        return records[index].space == space ? index : records[index].anchor(space);
    }

    void mark_restyled(std::uint32_t index) {
        if (!records[index].has(NodeRecord::needs_restyle)) restyled_nodes.push_back(index);
        records[index].set(NodeRecord::needs_restyle, true);
    }

    /// Once there are enough of them to be worth a pass over the nodes.
    void drop_unused_names();
    /// After a node's parent has changed.
    void relink_transforms(std::uint32_t index);
    /// Returns the rows whose matrices it recomputed. Their flags are left for the caller.
    template <class Local>
    std::span<const std::uint32_t> recompute(TransformTable<Local>& table, Space space, Scratch& scratch);

private:
    template <class Local>
    void restore_order(TransformTable<Local>& table, Space space);
    template <class Local>
    void close_holes(TransformTable<Local>& table);
    template <class Local>
    std::optional<std::size_t> collect_by_walking(TransformTable<Local>& table, Space space, Scratch& scratch);
};

/// A way up the tree in few steps.
struct Ladder {
    std::uint32_t depth = 0;  ///< The root's is 1.
    NodeId leap;              ///< An ancestor, or the root for itself. How far up it is depends only on `depth`.
};

/// What the paces of several nodes come to.
struct JointPace {
    double scale = 1;
    bool ignores_pause = false, is_stopped = false;

    [[nodiscard]] JointPace with(const JointPace& other) const {
        return {std::min<double>(scale * other.scale, std::numeric_limits<float>::max()),
                ignores_pause || other.ignores_pause, is_stopped || other.is_stopped};
    }
};

struct World::Watchers {
    struct Watcher {
        ChangeList* list;
        Change changes;
    };
    std::vector<std::vector<Watcher>> by_type;
    State::Scratch scratch;
    std::vector<double> system_seconds;  ///< Empty unless they are being timed.

    Inherited<Ladder> ladders;
    Inherited<JointPace> far_paces;
    std::mutex far_paces_mutex;  ///< Tasks read rates together.

    /// `own`, with the paces of a node and of all above it.
    [[nodiscard]] JointPace with_paces(const World& world, NodeId id, JointPace own);
    void forget_ancestry() {
        ladders.forget();
        far_paces.forget();
    }

    [[nodiscard]] bool any(std::uint16_t type, Change change) const {
        return std::ranges::any_of(by_type[type],
                                   [&](const Watcher& watcher) { return overlap(watcher.changes, change); });
    }
};

inline constexpr Color no_overlay{1, 1, 1, 0};

/// Gives `assets` the loader of Scene.
void add_scene_loader(Assets& assets, const Registry& registry);

}  // namespace osier
