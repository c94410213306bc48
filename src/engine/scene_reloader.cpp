#include "engine/scene_reloader.hpp"

namespace osier {
namespace {

/// One version of a scene, spawned in a world of its own.
struct Version {
    Version(Engine& engine, const Scene& scene)
        : world(engine.make_world()), is_whole(spawn(*world, scene, World::root(), &nodes).has_value()) {}

    std::unique_ptr<World> world;
    KeyedNodes nodes;
    bool is_whole;
};

void for_stored_fields(const TypeInfo& type, const auto& visit) {
    for (const TypeInfo* part = &type; part; part = part->base)
        for (const Field& field : part->fields)
            if (field.stored) visit(field);
}

/// Takes one spawned scene from one version to the next.
class Patch {
public:
    Patch(World& world, const Version& before, const Version& after, NodeId parent, const KeyedNodes& live)
        : world_(world),
          before_(*before.world),
          after_(after),
          live_(std::from_range, live),
          old_(std::from_range, before.nodes) {
        from_before_[World::root()] = from_after_[World::root()] = parent;
        for (const auto& [key, node] : before.nodes) from_before_[node] = live_[key];
    }

    /// Returns the live nodes by their keys.
    KeyedNodes run() {
        KeyedNodes now;
        for (const auto& [key, node] : after_.nodes) now.emplace_back(key, from_after_[node] = place(key, node));
        for (const auto& [key, node] : after_.nodes)
            if (world_.valid(from_after_[node])) fill(node, from_after_[node] == live_[key] ? old_[key] : NodeId{});
        for (const auto& [key, node] : now)
            if (live_[key] == node) live_.erase(key);
        for (const auto& [key, node] : live_) world_.destroy(node);
        return now;
    }

private:
    /// The live node for a new one: the same as before if it has the same type, even if the game has destroyed it.
    NodeId place(const std::string& key, NodeId node) {
        const World& after = *after_.world;
        const NodeId parent = from_after_[after.parent(node)], old = old_[key];
        if (before_.type_of(old) != after.type_of(node)) return replace(live_[key], *after.type_of(node), parent);
        if (from_before_[before_.parent(old)] != parent) std::ignore = world_.reparent(live_[key], parent);
        return live_[key];
    }

    /// A new node, which takes over the children of `former`, if there is one, and its place as the scene's root.
    NodeId replace(NodeId former, const TypeInfo& type, NodeId parent) {
        const NodeId made = world_.create(type, parent).value_or(NodeId{});
        if (!made || !world_.valid(former)) return made;
        for (const NodeId child : std::vector(std::from_range, world_.children(former)))
            std::ignore = world_.reparent(child, made);
        if (NodeId& root = world_.system<Shell>().scene.root; root == former) root = made;
        return made;
    }

    /// With no old node, everything counts as edited.
    void fill(NodeId node, NodeId old) {
        const World& after = *after_.world;
        const NodeId live = from_after_[node];
        const auto as_it_was = [&](const Value& value) {
            return with_nodes_mapped(value, [&](NodeId id) { return from_before_[id]; });
        };
        const auto as_it_is = [&](const Value& value) {
            return with_nodes_mapped(value, [&](NodeId id) { return from_after_[id]; });
        };

        world_.set_origin(live, after.origin(node));
        if (after.source_node(node) != before_.source_node(old)) world_.set_source_node(live, after.source_node(node));
        if (after.model_path(node) != before_.model_path(old)) world_.set_model_path(live, after.model_path(node));
        if (after.name(node) != before_.name(old)) world_.set_name(live, after.name(node));
        for (const std::string_view tag : std::views::reverse(before_.tags(old)))
            if (!after.has_tag(node, tag)) world_.remove_tag(live, tag);
        for (const std::string_view tag : after.tags(node))
            if (!before_.has_tag(old, tag)) world_.add_tag(live, tag);

        Decoder decoder(world_.assets());
        for_stored_fields(*after.type_of(node), [&](const Field& field) {
            const Value value = as_it_is(field.get(after, node));
            if (value != (old ? as_it_was(field.get(before_, old)) : field.get(world_, live)))
                field.set(world_, live, value, decoder);
        });

        const auto scripts_of = [](const World& world, NodeId id) {
            return world.scripts(id) ? *world.scripts(id) : Scripts{};
        };
        const Scripts were = scripts_of(before_, old), are = scripts_of(after, node);
        Scripts own = scripts_of(world_, live);
        const Value old_variables = as_it_was(were.variables), new_variables = as_it_is(are.variables);
        if (were.paths == are.paths && old_variables == new_variables) return;
        if (were.paths != are.paths) own.paths = are.paths;
        std::erase_if(own.variables, [&](const Entry& entry) {
            return old_variables.find(entry.key) && !new_variables.find(entry.key);
        });
        world_.set_scripts(live, std::move(own));
        for (const Entry& entry : *new_variables.as<Map>())
            if (const Value* was = old_variables.find(entry.key); !was || *was != entry.value)
                world_.set_script_variable(live, entry.key, entry.value);
    }

    World& world_;
    const World& before_;
    const Version& after_;
    std::map<std::string, NodeId> live_, old_;
    std::map<NodeId, NodeId> from_before_, from_after_;  ///< To live nodes.
};

bool mentions(const Value& value, const std::set<std::string>& paths) {
    const auto in_part = [&](const Value& part) { return mentions(part, paths); };
    if (value.as<List>()) return std::ranges::any_of(*value.as<List>(), in_part);
    if (value.as<Map>()) return std::ranges::any_of(*value.as<Map>(), in_part, &Entry::value);
    return value.text() && paths.contains(full_path(*value.text()));
}

}  // namespace

SceneReloader::SceneReloader(Engine& engine) : engine_(engine) {
    engine.world().system<Shell>().on_spawn = [this](const Handle<Scene>& scene, NodeId parent, KeyedNodes nodes) {
        if (spawned_.size() >= forget_at_) forget_dead();
        spawned_.emplace_back(scene, parent, std::move(nodes));
    };
}

void SceneReloader::forget_dead() {
    const auto is_live = [&](const auto& keyed) { return engine_.world().valid(keyed.second); };
    std::erase_if(spawned_, [&](const Spawned& spawned) { return std::ranges::none_of(spawned.nodes, is_live); });
    forget_at_ = 2 * spawned_.size() + 4;
}

void SceneReloader::update(const std::set<std::string>& reloaded) {
    forget_dead();
    // A destroyed node's script may spawn more, so the list is worked on apart.
    std::vector<Spawned> known = std::exchange(spawned_, {});
    for (const std::string& path : reloaded) {
        if (std::ranges::none_of(known, [&](const Spawned& spawned) { return spawned.scene->path == path; })) continue;
        const auto scene = engine_.assets().load<Scene>(path);
        if (!scene) continue;
        const Version after(engine_, **scene);
        std::optional<Version> before;
        Handle<Scene> described;
        for (Spawned& spawned : known) {
            if (spawned.scene->path != path || !after.is_whole) continue;
            if (!before || described != spawned.scene) {
                engine_.diagnostics().mute(true);
                before.emplace(engine_, *(described = spawned.scene));
                engine_.diagnostics().mute(false);
            }
            spawned.nodes = Patch(engine_.world(), *before, after, spawned.parent, spawned.nodes).run();
            spawned.scene = *scene;
        }
    }
    spawned_.insert_range(spawned_.begin(), std::move(known));
}

void rebind_assets(World& world, const std::set<std::string>& reloaded) {
    if (reloaded.empty()) return;
    Decoder decoder(world.assets());
    for (const NodeId node : world.descendants()) {
        for_stored_fields(*world.type_of(node), [&](const Field& field) {
            if (field.between != Field::Between::holds) return;
            if (const Value value = field.get(world, node); mentions(value, reloaded))
                field.set(world, node, value, decoder);
        });
    }
}

}  // namespace osier
