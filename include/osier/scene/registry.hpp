#pragma once

#include <deque>
#include <typeindex>

#include "osier/assets/codec.hpp"
#include "osier/core/sparse_map.hpp"
#include "osier/scene/system.hpp"

namespace osier {

class Api;
class World;
struct Scene;
template <class T>
class NodeType;

/// A small number for each C++ type, the same throughout the process.
using TypeSlot = std::uint32_t;
[[nodiscard]] TypeSlot slot_of(std::type_index type);
template <class T>
[[nodiscard]] TypeSlot slot_of() {
    static const TypeSlot slot = slot_of(typeid(T));
    return slot;
}

/// One struct's data, for every node that has it, by node index.
class PoolBase {
public:
    virtual ~PoolBase() = default;
    virtual void add(std::uint32_t index) = 0;
    virtual void remove(std::uint32_t index) = 0;
    virtual void copy(std::uint32_t from, std::uint32_t to) = 0;
    [[nodiscard]] virtual void* find(std::uint32_t index) = 0;
    [[nodiscard]] virtual std::unique_ptr<PoolBase> clone() const = 0;
};

template <class T>
class Pool final : public PoolBase {
public:
    void add(std::uint32_t index) override { items[index]; }
    void remove(std::uint32_t index) override { items.erase(index); }
    void copy(std::uint32_t from, std::uint32_t to) override { *items.find(to) = *items.find(from); }
    [[nodiscard]] void* find(std::uint32_t index) override { return items.find(index); }
    [[nodiscard]] std::unique_ptr<PoolBase> clone() const override { return std::make_unique<Pool>(*this); }

    SparseMap<T> items;
};

/// Numbers from files and scripts are clamped to it.
struct Range {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
};
constexpr Range at_least(double low) { return {.low = low}; }

/// A field, with its C++ type erased. Its functions take a live node of a type that has the field.
struct Field {
    std::string name, type, doc;
    std::vector<std::string> aliases;
    std::vector<std::string> beats;  ///< Fields that a scene's node ignores when it also has this one.
    bool stored = true;              ///< False for another view of stored fields, such as `rotation_deg`.
    bool is_link = false;            ///< A path or node. Of several in one block, the first counts.
    /// What it does between two keys.
    enum class Between : std::uint8_t { holds, mixes, rounds } between = Between::holds;
    Range range;

    std::function<Value(const World&, NodeId)> get;
    std::function<bool(World&, NodeId, const Value&, Decoder&)> set;
    /// What `get` would return after `set`; nothing if the value is refused.
    std::function<std::optional<Value>(const Value&, Decoder&)> canonical;
    std::function<void(const World&, NodeId, Hasher&)> hash;
    /// For a list of floats: writes it as it is, with no Value made.
    std::function<void(World&, NodeId, std::span<const float>)> set_floats;
    std::function<std::span<const float>(const World&, NodeId)> get_floats;
    /// Says why it would have no effect on this node now, or returns null. Few fields have this.
    const char* (*why_idle)(const World&, NodeId) = nullptr;
    /// For the position or rotation of a part, the world matrix that it is relative to.
    std::function<Affine3(const World&)> frame;
    bool comes_last = false;  ///< A scene writes it after the node's other fields.
    bool is_folded = false;   ///< One of a large family, which shares a row of the reference.
};

/// A field of something inside a node, such as a bone.
struct PartField {
    std::shared_ptr<const Field> field;  ///< Null if the path names no such thing.
    std::size_t length = 0;              ///< Of the start of the path that named it.
};

enum class Space : std::uint8_t { none, plane, volume };

/// A node type, with its C++ type erased.
struct TypeInfo {
    std::string name, doc;
    std::vector<std::string> aliases;
    const TypeInfo* base = nullptr;
    bool is_abstract = false;
    bool starts_scope = false;  ///< See World::scope_of.
    bool has_parts = false;     ///< A part may take over a path that starts with one of its fields.
    Space space = Space::none;
    std::uint16_t index = 0;  ///< In its registry.
    TypeSlot slot = 0;
    std::unique_ptr<PoolBase> (*make_pool)() = nullptr;  ///< Null where the World keeps the data itself.
    std::deque<Field> fields;                            ///< Its own, not its bases'.

    /// By any spelling, here or in a base; else null.
    [[nodiscard]] const Field* find_field(std::string_view spelling) const;
    /// "Node3D has no field 'positon'; did you mean 'position'?"
    [[nodiscard]] std::string no_such_field(std::string_view spelling) const;
    [[nodiscard]] bool is_a(const TypeInfo& other) const;

private:
    friend class Registry;
    StringMap<const Field*> by_spelling_;
};

/// The node types, systems, API functions and file formats that worlds are made of. Finish it before making a world
/// from it.
class Registry {
public:
    using SceneReader = std::function<Result<Scene>(Assets&, const Registry&, const std::string& path)>;
    /// Reports a file's problems to the world's diagnostics. The world is empty, and the checker's to use.
    using FileChecker = std::function<Result<void>(World&, const std::string& path)>;
    /// Is shown the paths that start with no field of a node, and all paths of a type that has parts.
    using PartFinder = Result<PartField> (*)(const World&, NodeId, std::string_view path);
    /// Is shown the paths for which a script finds no node under `from`. It may make one that stands for a part.
    using NodeFinder = NodeId (*)(World&, NodeId from, std::string_view path);
    /// Makes a ready-made thing under `parent`. Its children have the tag `part_tag`.
    using PartMaker = std::function<Result<NodeId>(World&, NodeId parent)>;
    /// Marks a node that belongs to its parent so closely that a copy without children still has it.
    static constexpr std::string_view part_tag = "osier_part";

    /// Has Node, Node2D, Node3D, input, the `.scn` format and the API for them.
    Registry();
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;
    ~Registry();

    /// Declares T from its `describe(NodeType<T>&)`. Defined in node_type.hpp. A base comes before its heirs.
    template <class T>
    void add_type(std::string name);

    /// Systems run in the order added.
    template <std::derived_from<System> S>
    void add_system() {
        systems_.push_back(
            {slot_of<S>(), [](World& world) -> std::unique_ptr<System> { return std::make_unique<S>(world); }});
    }

    /// Lets `root_of` and `spawn` take files with this extension, given in lower case with its dot.
    void add_scene_format(std::string extension, SceneReader reader);
    void add_file_checker(std::string extension, FileChecker checker);
    /// For files that are sound if they load as an asset of type A. Defined in node_type.hpp.
    template <class A>
    void add_asset_checker(std::string extension);

    void add_part_finder(PartFinder finder) { part_finders_.push_back(finder); }
    void add_node_finder(NodeFinder finder) { node_finders_.push_back(finder); }
    [[nodiscard]] std::span<const PartFinder> part_finders() const { return part_finders_; }
    [[nodiscard]] std::span<const NodeFinder> node_finders() const { return node_finders_; }

    /// For `instance.add(name)`.
    void add_part_maker(std::string name, PartMaker maker) { part_makers_[std::move(name)] = std::move(maker); }
    [[nodiscard]] const StringMap<PartMaker>& part_makers() const { return part_makers_; }

    /// What scripts can call. Defined in api.hpp.
    [[nodiscard]] Api& api() { return *api_; }
    [[nodiscard]] const Api& api() const { return *api_; }

    [[nodiscard]] const std::deque<TypeInfo>& types() const { return types_; }
    /// By name or alias; else null.
    [[nodiscard]] const TypeInfo* find_type(std::string_view name) const;
    [[nodiscard]] const TypeInfo* find_type(TypeSlot slot) const {
        return slot < by_slot_.size() ? by_slot_[slot] : nullptr;
    }
    [[nodiscard]] std::string no_such_type(std::string_view name) const;
    [[nodiscard]] const SceneReader* scene_reader(std::string_view extension) const;
    [[nodiscard]] const FileChecker* file_checker(std::string_view extension) const;

private:
    friend class World;
    struct SystemMaker {
        TypeSlot slot;
        std::unique_ptr<System> (*make)(World&);
    };

    void publish(TypeInfo& type);

    std::deque<TypeInfo> types_;
    StringMap<const TypeInfo*> by_name_;
    std::vector<const TypeInfo*> by_slot_;
    std::vector<SystemMaker> systems_;
    StringMap<SceneReader> scene_readers_;
    StringMap<FileChecker> checkers_;
    StringMap<PartMaker> part_makers_;
    std::vector<PartFinder> part_finders_;
    std::vector<NodeFinder> node_finders_;
    std::unique_ptr<Api> api_;
};

}  // namespace osier
