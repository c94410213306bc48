#pragma once

#include "osier/scene/world.hpp"

namespace osier {

struct SceneField {
    const Field* field = nullptr;
    Value value;
};

/// A node as its file describes it.
struct SceneNode {
    static constexpr std::uint32_t none = ~0u;

    /// The parts of a header that few nodes have. What is null was not written.
    struct Extras {
        std::optional<std::string> name;
        std::vector<std::string> tags;
        std::optional<std::vector<std::string>> scripts;  ///< Empty drops inherited ones.
        Value script_vars;
        Value root_of;
        std::string model;       ///< The file that a saved model's root came from.
        Handle<Scene> instance;  ///< What `root_of` names, once loaded.
        /// From the parent down into its instance: where the node goes, or which node it overrides.
        Value inner_path;
        bool is_override = false;
    };

    std::string key;
    Position position;
    std::uint32_t parent = none;
    const TypeInfo* type = nullptr;  ///< Null if it has no type block.
    int source_node = World::no_source_node;
    std::vector<SceneField> fields;
    std::unique_ptr<Extras> extras;

    Extras& edit_extras() { return *(extras ? extras : extras = std::make_unique<Extras>()); }
};

/// A scene file, checked and ready to instance. Load one with `assets.load<Scene>(path)`, once a world exists.
struct Scene {
    std::uint32_t file = 0;  ///< As in its values' positions.
    std::vector<SceneNode> nodes;
    StringMap<std::uint32_t> by_key;
    std::uint32_t root = 0;
    bool names_root = true;            ///< Else it is the first top-level node, and the scene cannot be a `root_of`.
    std::vector<std::uint32_t> order;  ///< Parents before children, siblings as written, and the root first.
    std::shared_ptr<const void> keeps_loaded;  ///< What its fields name, so that it is read only once.

    // Set when its instances are loaded.
    std::string path;
    std::size_t expanded_size = 0;
    std::size_t include_depth = 0;
};

/// Reads `.scn` text, reporting every problem; nothing if there are errors. `root_of` files are not yet loaded.
[[nodiscard]] std::optional<Scene> parse_scene(const Source& source, const Registry& registry,
                                               Diagnostics& diagnostics);

/// The nodes of one spawned scene, by their keys. Inside an instance, the keys of its hosts come first.
using KeyedNodes = std::vector<std::pair<std::string, NodeId>>;

/// Puts a scene's top-level nodes under `parent`, and returns its root. If it fails, no node is left behind.
/// Their scripts start with the next frame, or with ScriptRunner::start_new.
Result<NodeId> spawn(World& world, const Scene& scene, NodeId parent = World::root(), KeyedNodes* made = nullptr);
/// The same for a `.scn` file or a model. Problems inside the file go to the world's diagnostics.
Result<NodeId> spawn(World& world, std::string_view path, NodeId parent = World::root());

}  // namespace osier
