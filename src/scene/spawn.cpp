#include "osier/scene/scene.hpp"
#include "osier/scene/shell.hpp"

namespace osier {
namespace {

/// One copy of a scene in the world.
struct Instance {
    const Scene* scene;
    std::vector<NodeId> ids;  ///< By the scene's node.
    std::size_t depth;        ///< In `root_of`.
};

/// What one file says about a node. A node that is an instance's root, or is overridden, has several.
struct Layer {
    NodeId id;
    const Instance* instance;
    const SceneNode* node;
};

bool is_unset(const Value& value) { return value.is_word("__unset__"); }

/// Objects merge key by key, where `__unset__` deletes; anything else is replaced.
Value merged(const Value& below, const Value& above) {
    if (!above.as<Map>()) return above;
    Map map;
    std::map<std::string_view, std::size_t> places;
    for (const Map* side : {below.as<Map>(), above.as<Map>()}) {
        for (const Entry& entry : side ? std::span(*side) : std::span<const Entry>()) {
            const std::size_t place = places.try_emplace(entry.key, map.size()).first->second;
            map.resize(places.size());
            map[place] = {entry.key, merged(map[place].value, entry.value), entry.position};
        }
    }
    std::erase_if(map, [](const Entry& entry) { return is_unset(entry.value); });
    return Value(std::move(map)).at(above.position);
}

const Scene* instance_of(const SceneNode& node) { return node.extras ? node.extras->instance.get() : nullptr; }

/// Makes every node first, so that references may point anywhere, and then sets their fields.
class Spawner final : public Decoder {
public:
    Spawner(World& world, NodeId parent, KeyedNodes* made)
        : Decoder(world.assets()), world_(world), parent_(parent), made_(made) {}

    NodeId run(const Scene& scene) {
        all_layers_.reserve(scene.expanded_size);
        const auto is_3d = [](const SceneNode& node) { return node.type && node.type->space == Space::volume; };
        world_.reserve(scene.expanded_size, static_cast<std::size_t>(std::ranges::count_if(scene.nodes, is_3d)));
        const NodeId root = expand(scene, {}, 0).ids[scene.root];
        if (failed_) {
            for (const NodeId id : top_level_) world_.destroy(id);
            return {};
        }
        // By node; then the innermost file first, since what comes later wins.
        const auto rank = [](const Layer& layer) { return std::pair(layer.id.index, ~layer.instance->depth); };
        if (!std::ranges::is_sorted(all_layers_, {}, rank)) std::ranges::stable_sort(all_layers_, {}, rank);
        for (const auto layers :
             std::views::chunk_by(all_layers_, [](const Layer& a, const Layer& b) { return a.id == b.id; })) {
            layers_ = layers;
            apply_headers();
            apply_fields();
        }
        apply_paces();
        return root;
    }

    NodeId find_node(const Value& reference) override {
        if (!reference.as<Symbol>()) {
            reject(reference, "a node such as @Hall, with no quotes");
            return {};
        }
        const NodeId found = look_up(reference);
        if (!found)
            complain(reference.position,
                     formatted("there is no node '{}' in this scene{}", *reference.text(),
                               hints_.spend()
                                   ? did_you_mean(*reference.text(), home_of(reference).scene->nodes, &SceneNode::key)
                                   : ""));
        return found;
    }

private:
    /// `host` stands for the scene's root, if this is an instance.
    const Instance& expand(const Scene& scene, NodeId host, std::size_t depth) {
        Instance& instance = instances_.emplace_back(&scene, std::vector<NodeId>(scene.nodes.size()), depth);
        for (const std::uint32_t index : scene.order) {
            const SceneNode& node = scene.nodes[index];
            const NodeId id = instance.ids[index] = index == scene.root && host ? host : place(instance, node);
            if (!id) continue;
            if (node.source_node != World::no_source_node) world_.set_source_node(id, node.source_node);
            if (node.source_node == World::model_root)
                world_.set_model_path(id, node.extras && !node.extras->model.empty() ? node.extras->model : scene.path);
            if (const Scene* inner = instance_of(node)) {
                const std::size_t outer = std::exchange(key_prefix_, key_prefix_ + node.key + '/').size();
                expand(*inner, id, depth + 1);
                key_prefix_.resize(outer);
            }
            all_layers_.push_back({id, &instance, &node});
        }
        return instance;
    }

    /// Creates a node, or finds the one that it overrides.
    NodeId place(const Instance& instance, const SceneNode& node) {
        NodeId parent = node.parent == SceneNode::none ? parent_ : instance.ids[node.parent];
        if (parent && node.extras && node.extras->inner_path.text()) {
            const NodeId inner = reach(parent, node.extras->inner_path, node.extras->is_override);
            if (node.extras->is_override) return inner;
            parent = inner;
        }
        if (!parent) return {};

        const SceneNode* typed = &node;
        while (!typed->type && instance_of(*typed)) typed = &instance_of(*typed)->nodes[instance_of(*typed)->root];
        const std::string_view name = node.extras && node.extras->name ? *node.extras->name : node.key;
        const Result<NodeId> id =
            world_.create(typed->type ? *typed->type : world_.registry().types().front(), parent, name);
        failed_ |= !id;
        if (!id) return {};
        world_.set_origin(*id, node.position);
        // A model's nodes may share a name, but not an index.
        if (made_)
            made_->emplace_back(formatted("{}{}#{}", key_prefix_, node.key,
                                          node.source_node == World::no_source_node && node.position.file == 0
                                              ? world_.source_node(parent)
                                              : node.source_node),
                                *id);
        if (node.parent == SceneNode::none) top_level_.push_back(*id);
        return *id;
    }

    /// What World::find gives for a plain path of children's names, without passing all the siblings each time. Else
    /// none.
    NodeId follow_names(NodeId from, std::string_view path) {
        for (const auto part : std::views::split(path, '/')) {
            const std::string_view name(part);
            const auto [children, is_new] = children_.try_emplace(from);
            if (is_new)
                for (const NodeId child : world_.children(from))
                    children->second.try_emplace(std::string(world_.name(child)), child);
            const auto found = children->second.find(name);
            if (found == children->second.end() || name.empty() || name.starts_with('.') || source_node_of(name) >= 0)
                return {};
            from = found->second;
        }
        return from;
    }

    /// A missing parent is an error; an override of nothing, a warning.
    NodeId reach(NodeId from, const Value& path, bool is_override) {
        if (const NodeId found = follow_names(from, *path.text())) return found;
        if (const NodeId found = world_.find(*path.text(), from)) return found;
        const std::string_view last = std::string_view(*path.text()).substr(path.text()->rfind('/') + 1);
        const std::string hint =
            hints_.spend() ? did_you_mean(last, world_.descendants(from), [&](NodeId id) { return world_.name(id); })
                           : "";
        assets().diagnostics().report(
            is_override ? Severity::warning : Severity::error, path.position,
            formatted("there is no '{}' inside '{}'{}", *path.text(), world_.name(from), hint));
        failed_ |= !is_override;
        return {};
    }

    /// A merged value's parts come from several files, and each resolves in its own.
    [[nodiscard]] const Instance& home_of(const Value& value) const {
        for (const Layer& layer : layers_)
            if (layer.instance->scene->file == value.position.file) return *layer.instance;
        return *layers_.back().instance;
    }

    [[nodiscard]] NodeId look_up(const Value& reference) const {
        const Instance& home = home_of(reference);
        const std::string_view path = *reference.text(), key = path.substr(0, path.find('/'));
        const auto found = home.scene->by_key.find(key);
        if (found == home.scene->by_key.end()) return {};
        return key == path ? home.ids[found->second]
                           : world_.find(path.substr(key.size() + 1), home.ids[found->second]);
    }

    /// References at any depth become nodes, and other words become strings.
    Value with_nodes(const Value& value) {
        if (const auto* symbol = value.as<Symbol>()) {
            if (symbol->kind == Symbol::Kind::reference) return find_node(value);
            const NodeId found = look_up(value);
            return found ? Value(found) : symbol->text == "null" ? Value{} : Value(symbol->text);
        }
        if (const List* items = value.as<List>()) {
            List list = *items;
            for (Value& item : list) item = with_nodes(item);
            return list;
        }
        if (!value.as<Map>()) return value;
        Map map = *value.as<Map>();
        for (Entry& entry : map) entry.value = with_nodes(entry.value);
        return map;
    }

    void apply_headers() {
        const NodeId id = layers_[0].id;
        std::span<const std::string> tags, scripts;
        Value variables;
        for (const Layer& layer : layers_) {
            const SceneNode::Extras* extras = layer.node->extras.get();
            if (!extras) continue;
            if (extras->is_override && extras->name) world_.set_name(id, *extras->name);
            if (!extras->tags.empty()) tags = extras->tags;
            if (extras->scripts) scripts = *extras->scripts;
            if (!extras->script_vars.is_null()) variables = merged(variables, extras->script_vars);
        }
        for (const std::string& tag : tags) world_.add_tag(id, tag);
        if (!scripts.empty() || !variables.is_null())
            world_.set_scripts(
                id, {{scripts.begin(), scripts.end()}, variables.is_null() ? Map{} : *with_nodes(variables).as<Map>()});
    }

    void merge_layer(const SceneNode& node, const TypeInfo*& type_so_far) {
        if (node.extras && node.extras->is_override) {
            const TypeInfo& actual = *world_.type_of(layers_[0].id);
            if (!actual.is_a(*node.type)) {
                complain(node.position, formatted("'{}' is a {}, not a {}", node.key, actual.name, node.type->name));
                return;
            }
        } else if (std::exchange(type_so_far, node.type) != node.type) {
            fields_.clear();
        }
        for (const auto& [field, value] : node.fields) {
            const auto known = std::ranges::find(fields_, field, &SceneField::field);
            Value result = merged(known == fields_.end() ? Value{} : known->value, value);
            if (known != fields_.end()) fields_.erase(known);
            fields_.emplace_back(field, std::move(result));
        }
    }

    void apply_fields() {
        std::span<const SceneField> fields = layers_[0].node->fields;
        if (layers_.size() > 1) {
            fields_.clear();
            const TypeInfo* type = nullptr;
            for (const Layer& layer : layers_)
                if (layer.node->type) merge_layer(*layer.node, type);
            fields = fields_;
        }
        for (const auto& [field, value] : fields) {
            subject = field->name;
            if (is_unset(value)) continue;
            if (is_pace(field))
                paces_.emplace_back(layers_, SceneField{field, value});
            else
                field->set(world_, layers_[0].id, value, *this);
        }
    }

    /// They are the fields of Node itself.
    [[nodiscard]] bool is_pace(const Field* field) const {
        return std::ranges::any_of(world_.registry().types().front().fields,
                                   [&](const Field& own) { return &own == field; });
    }

    /// Children first, since a new pace is passed down as far as the nodes that have their own.
    void apply_paces() {
        std::ranges::stable_sort(
            paces_, [&](NodeId a, NodeId b) { return world_.precedes(b, a); },
            [](const auto& pace) { return pace.first[0].id; });
        for (const auto& [layers, pace] : paces_) {
            layers_ = layers;
            subject = pace.field->name;
            pace.field->set(world_, layers[0].id, pace.value, *this);
        }
    }

    World& world_;
    NodeId parent_;
    KeyedNodes* made_;
    std::string key_prefix_;
    std::deque<Instance> instances_;
    std::vector<Layer> all_layers_;
    std::vector<NodeId> top_level_;
    std::map<NodeId, StringMap<NodeId>> children_;  ///< By name, of the nodes that paths have passed.
    std::span<const Layer> layers_;                 ///< Of the node being filled in.
    std::vector<SceneField> fields_;
    std::vector<std::pair<std::span<const Layer>, SceneField>> paces_;
    HintBudget hints_;
    bool failed_ = false;
};

}  // namespace

Result<NodeId> spawn(World& world, const Scene& scene, NodeId parent, KeyedNodes* made) {
    const auto file = [&] { return SourceLocation{world.assets().diagnostics().locate({scene.file}).path}; };
    if (!world.valid(parent)) return fail(ErrorCode::stale_node, "the parent no longer exists");
    if (world.size() + scene.expanded_size > world.limits().nodes)
        return fail(ErrorCode::over_limit,
                    formatted("its {} nodes would take the world over its limit of {}; see [limits] max_nodes",
                              with_thousands(scene.expanded_size), with_thousands(world.limits().nodes)),
                    file());
    if (const NodeId root = Spawner(world, parent, made).run(scene)) return root;
    return fail(ErrorCode::reported, "the file has errors", file());
}

Result<NodeId> spawn(World& world, std::string_view path, NodeId parent) {
    const auto scene = world.assets().load<Scene>(path);
    if (!scene) return fail(scene);
    const auto& listener = world.system<Shell>().on_spawn;
    KeyedNodes made;
    Result<NodeId> root = spawn(world, **scene, parent, listener ? &made : nullptr);
    if (root && listener) listener(*scene, parent, std::move(made));
    return root;
}

}  // namespace osier
