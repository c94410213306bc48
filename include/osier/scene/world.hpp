#pragma once

#include "osier/core/random.hpp"
#include "osier/core/task_pool.hpp"
#include "osier/scene/change_list.hpp"
#include "osier/scene/clock.hpp"
#include "osier/scene/events.hpp"
#include "osier/scene/nodes.hpp"
#include "osier/scene/registry.hpp"
#include "osier/tree/transforms.hpp"

namespace osier {

using tree::Keep;

struct WorldLimits {
    std::size_t nodes = limits::default_nodes;
    std::size_t queued_events = limits::default_queued_events;
    std::size_t subscriptions = limits::default_subscriptions;
    std::size_t operations = limits::default_operations;
    double script_seconds = limits::default_script_seconds;  ///< For one callback.
    std::size_t script_bytes = limits::default_script_bytes;
};

/// Every condition that is set must hold.
struct Query {
    std::string_view type;  ///< Exactly this type.
    std::string_view base;  ///< This type or one derived from it.
    std::string_view name;
    std::string_view tag;
    NodeId under;  ///< Among its descendants; the whole world if none.
};

/// What a node's header says about its scripts.
struct Scripts {
    std::vector<std::string> paths;
    Map variables;
};

/// A copy of `value` in which each node, at any depth, is replaced by what `map` returns for it.
[[nodiscard]] Value with_nodes_mapped(const Value& value, const std::function<NodeId(NodeId)>& map);

/// Write access to one struct of a node, like a pointer. When it goes, the node is listed as changed.
template <class T>
class Edit;

/// A tree of nodes, and the systems that work on them. Use it from one thread at a time.
///
/// A stale id is harmless: readers return null or a default, and writers do nothing or fail.
class World {
public:
    class Snapshot;

    /// The world's links as a storage for osier::tree, whose ranges walk it.
    struct Hierarchy {
        using Id = NodeId;
        const World* world = nullptr;
        [[nodiscard]] tree::Links<NodeId> links(NodeId id) const;
    };

    /// All three must outlive it.
    World(const Registry& registry, Assets& assets, TaskPool& tasks, WorldLimits limits = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    [[nodiscard]] const Registry& registry() const { return registry_; }
    [[nodiscard]] Assets& assets() const { return assets_; }
    [[nodiscard]] TaskPool& tasks() const { return tasks_; }
    [[nodiscard]] Events& events() { return events_; }
    [[nodiscard]] const WorldLimits& limits() const { return limits_; }

    // Nodes

    /// The Node named "Game Root". It can't be destroyed or moved, and paths start below it.
    [[nodiscard]] static NodeId root() { return {1, 1}; }
    /// Not counting the root.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool valid(NodeId id) const;

    /// Makes the last child of `parent`.
    Result<NodeId> create(const TypeInfo& type, NodeId parent = root(), std::string_view name = {});
    Result<NodeId> create(std::string_view type, NodeId parent = root(), std::string_view name = {});
    template <class T>
    Result<NodeId> create(NodeId parent = root(), std::string_view name = {}, T data = {});

    /// Makes room for this many more nodes, of which so many are 3D, to create them faster.
    void reserve(std::size_t nodes, std::size_t nodes_3d);

    /// A copy of a node, with its scripts, as the last child of `parent`. If `deep`, all under it is copied too, and
    /// references among the originals become references among the copies.
    Result<NodeId> clone(NodeId id, NodeId parent, bool deep = true);

    /// With all that is under it. Their scripts stop first.
    void destroy(NodeId id);
    Result<void> reparent(NodeId id, NodeId parent, Keep keep = Keep::local);

    // Typed access

    [[nodiscard]] const TypeInfo* type_of(NodeId id) const;
    /// T is the node's type or one of its bases; else null. Valid until a node is created or destroyed, or a
    /// world transform is read.
    template <class T>
    [[nodiscard]] const T* get(NodeId id) const {
        return static_cast<const T*>(find_data(slot_of<T>(), id));
    }
    template <class T>
    Edit<T> edit(NodeId id) {
        return {*this, id};
    }

    // Access by name, to a field or to a part of one as an Accessor takes it

    [[nodiscard]] Result<Value> get(NodeId id, std::string_view field) const;
    /// A node may be given as a path. What would be a warning in a file is an error here.
    Result<void> set(NodeId id, std::string_view field, const Value& value);

    // Names, tags and searches

    /// Valid until a node is next named or tagged.
    [[nodiscard]] std::string_view name(NodeId id) const;
    void set_name(NodeId id, std::string_view name);
    /// Names from below the root, such as "Hall/Door".
    [[nodiscard]] std::string path(NodeId id) const;

    [[nodiscard]] std::vector<std::string_view> tags(NodeId id) const;
    [[nodiscard]] bool has_tag(NodeId id, std::string_view tag) const;
    void add_tag(NodeId id, std::string_view tag);
    void remove_tag(NodeId id, std::string_view tag);

    [[nodiscard]] Hierarchy hierarchy() const { return {this}; }
    [[nodiscard]] NodeId parent(NodeId id) const;
    [[nodiscard]] auto children(NodeId id) const { return tree::children(hierarchy(), id); }
    /// Depth first, which is "tree order".
    [[nodiscard]] auto descendants(NodeId id = root()) const { return tree::family(hierarchy(), id, false); }
    /// Whether one live node comes before another in tree order.
    [[nodiscard]] bool precedes(NodeId a, NodeId b) const;

    /// Follows names down from `from`, where `..` goes up. Each name may be that of any descendant, if no
    /// child has it. No node if there is none.
    [[nodiscard]] NodeId find(std::string_view path, NodeId from = root()) const;
    /// In tree order.
    [[nodiscard]] std::vector<NodeId> query(const Query& query) const;

    // Transforms, of 2D and 3D nodes alike

    /// Always current. The identity for a node with no transform.
    [[nodiscard]] Affine3 world_matrix(NodeId id) const;
    [[nodiscard]] Vec3 world_position(NodeId id) const { return world_matrix(id).origin(); }
    /// The matrix that the node's local transform is relative to.
    [[nodiscard]] Affine3 parent_matrix(NodeId id) const;
    /// Shear is lost. False, with nothing changed, for a node with no transform or under a parent scaled to zero.
    bool set_world_matrix(NodeId id, const Affine3& matrix);
    bool set_world_position(NodeId id, Vec3 position);

    /// The angles that were set, while the rotation is still theirs; else derived from it. 3D only.
    [[nodiscard]] Vec3 rotation_degrees(NodeId id) const;
    void set_rotation_degrees(NodeId id, Vec3 degrees);

    /// Whether the node ignores its ancestors' transforms.
    [[nodiscard]] bool top_level(NodeId id) const;
    void set_top_level(NodeId id, bool top_level);

    /// What clips add to the local transform, which stays as it was set. A 2D node takes the part in its plane.
    void set_offset(NodeId id, const std::optional<Transform3D>& offset);

    /// Stands in for a 3D node's local transform, which cannot hold shear. Returns whether that changed anything.
    bool pin_local_matrix(NodeId id, const std::optional<Affine3>& matrix);

    [[nodiscard]] bool is_3d(NodeId id) const;
    /// Sets the local position or scale of a live 3D node, faster than `edit` can.
    void write_vector(Vec3 Transform3D::* part, NodeId id, Vec3 value);
    /// The same for many, given by their indices.
    void write_vectors(Vec3 Transform3D::* part, std::span<const std::uint32_t> nodes, std::span<const Vec3> values);

    /// Recomputes the world matrices of what has moved. Reading one does this too.
    void update_transforms() const;

    // Appearance

    [[nodiscard]] bool visible(NodeId id) const;
    void set_visible(NodeId id, bool visible);
    [[nodiscard]] Modulation modulation(NodeId id) const;
    void set_modulation(NodeId id, const Modulation& modulation);
    [[nodiscard]] BitMask render_layers(NodeId id) const;
    void set_render_layers(NodeId id, BitMask layers);
    /// Covers what the node and all under it draw, by its alpha.
    [[nodiscard]] Color overlay(NodeId id) const;
    void set_overlay(NodeId id, Color overlay);
    [[nodiscard]] Layering layering(NodeId id) const;
    void set_layering(NodeId id, Layering layering);

    /// The nearest ancestor whose type starts a scope, such as a sub-view; else no node. Transforms and modulation
    /// begin afresh under one. A node whose scope changes is restyled.
    [[nodiscard]] NodeId scope_of(NodeId id) const;
    /// Whether it and all its ancestors are visible.
    [[nodiscard]] bool visible_in_tree(NodeId id) const;
    /// Its own modulation, and what it inherits.
    [[nodiscard]] Color effective_color(NodeId id) const;
    /// Its own overlay, under those of its ancestors.
    [[nodiscard]] Color effective_overlay(NodeId id) const;
    /// Passes on changes of visibility and modulation. Reading their result does this too.
    void update_appearance() const;

    // Where a node came from

    /// Of its key in a scene file, for warnings that come later.
    [[nodiscard]] Position origin(NodeId id) const;
    void set_origin(NodeId id, Position origin);
    void warn(NodeId id, std::string message) const;

    static constexpr int no_source_node = -1, model_root = -2;
    /// The node of a model that it was made from, which `node_N` finds; or one of the two above.
    [[nodiscard]] int source_node(NodeId id) const;
    void set_source_node(NodeId id, int source_node);
    /// The file that a model's root is an instance of; empty for any other node.
    [[nodiscard]] std::string_view model_path(NodeId id) const;
    void set_model_path(NodeId id, std::string_view path);

    [[nodiscard]] const Scripts* scripts(NodeId id) const;
    void set_scripts(NodeId id, Scripts scripts);
    void set_script_variable(NodeId id, std::string_view name, Value value);
    /// Null in a world that runs no scripts.
    [[nodiscard]] ScriptRunner* script_runner() const { return script_runner_; }
    void set_script_runner(ScriptRunner* runner) { script_runner_ = runner; }
    /// Ends the operations and connections of `owner`.
    void release(Owner owner);

    // Systems and changes

    /// S must be in the registry, and before the caller if that is a system's constructor.
    template <class S>
    [[nodiscard]] S& system() const {
        return static_cast<S&>(*systems_by_slot_.at(slot_of<S>()));
    }
    void run(Phase phase, double dt);
    /// From now on, `run` keeps count of the time that each system takes.
    void time_systems();
    /// Each system's name and seconds since then, in the order in which they run.
    [[nodiscard]] std::vector<std::pair<std::string, double>> system_times() const;

    /// From now on, `list` gets these changes of every node that is a T. It must last as long as the world does.
    template <class T>
    void watch(ChangeList& list, Change changes) {
        watch(slot_of<T>(), list, changes);
    }
    void watch(TypeSlot slot, ChangeList& list, Change changes);
    /// Lists every node that `list` watches, for a system that starts afresh.
    void list_all(ChangeList& list) const;
    void notify(NodeId id, Change change);

    /// A node's own struct, for the system that owns the type: writing through this notifies no one. Tasks may call it
    /// together, as they may `get`, `valid` and `rate`.
    template <class T>
    [[nodiscard]] T* owned(NodeId id) {
        return static_cast<T*>(find_data(slot_of<T>(), id));
    }

    // Time and state

    /// Frames begun, and their total length in seconds.
    [[nodiscard]] std::uint64_t frame() const;
    [[nodiscard]] double time() const;
    void begin_frame(double dt);
    /// The length of this frame, in seconds that no clock has scaled.
    [[nodiscard]] double frame_length() const;

    [[nodiscard]] SceneClock& clock() const;
    [[nodiscard]] Pace pace(NodeId id) const;
    void set_pace(NodeId id, const Pace& pace);
    /// The nearest node at or above it that was ever given a pace, else none. Nodes with the same one keep time
    /// together.
    [[nodiscard]] NodeId clock_source(NodeId id) const;
    /// The node's seconds for each real one. With no node, the scene's.
    [[nodiscard]] double rate(NodeId id) const;
    /// Whether it or an ancestor is.
    [[nodiscard]] bool is_suspended(NodeId id) const;

    [[nodiscard]] Random& random() const;

    /// Of all that affects later frames.
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] Snapshot snapshot() const;
    /// Ids go back with everything else, so drop those of nodes made since. Only this world's snapshots fit it.
    Result<void> restore(const Snapshot& snapshot);

private:
    template <class T>
    friend class Edit;
    struct State;
    struct Watchers;

    [[nodiscard]] void* find_data(TypeSlot slot, NodeId id) const;
    void mark_edited(TypeSlot slot, NodeId id);

    void notify_index(std::uint32_t index, Change change) const;
    void mark_watched_rows();
    void reclaim(std::uint32_t index);
    void inherit_clock(std::uint32_t top);
    void copy_node(NodeId from, NodeId to);
    /// Calls `write(local transform, map from the world to its parent)`, if there is such a map.
    bool place(NodeId id, const auto& write);

    const Registry& registry_;
    Assets& assets_;
    TaskPool& tasks_;
    WorldLimits limits_;
    Events events_;
    std::unique_ptr<State> state_;
    std::shared_ptr<Watchers> watchers_;  ///< Snapshots hold a weak pointer to it, to know their world.
    ScriptRunner* script_runner_ = nullptr;
    std::vector<std::unique_ptr<System>> systems_;
    std::vector<System*> systems_by_slot_;
};

/// A world's state at one moment. Copies are cheap.
class World::Snapshot {
    friend class World;
    std::shared_ptr<const State> state_;
    std::weak_ptr<Watchers> owner_;
    std::shared_ptr<const Events::State> events_;
    std::vector<std::any> systems_;
};

template <class T>
class Edit {
public:
    Edit(World& world, NodeId id) : world_(world), id_(id) {}
    Edit(const Edit&) = delete;
    Edit& operator=(const Edit&) = delete;
    ~Edit() { world_.mark_edited(slot_of<T>(), id_); }

    /// False if the id is stale or the node is no T. It must be true before `->` or `*` is used.
    explicit operator bool() const { return operator->() != nullptr; }
    T* operator->() const { return world_.owned<T>(id_); }
    T& operator*() const { return *operator->(); }

private:
    World& world_;
    NodeId id_;
};

template <class T>
Result<NodeId> World::create(NodeId parent, std::string_view name, T data) {
    const TypeInfo* type = registry_.find_type(slot_of<T>());
    if (!type) return fail(ErrorCode::not_found, "this struct was never added to the registry");
    const Result<NodeId> id = create(*type, parent, name);
    if constexpr (!std::is_empty_v<T>)
        if (id) *owned<T>(*id) = std::move(data);
    return id;
}

}  // namespace osier
