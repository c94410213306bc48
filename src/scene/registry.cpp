#include <mutex>

#include "osier/scene/input.hpp"
#include "osier/scene/launcher.hpp"
#include "osier/scene/modulation_fields.hpp"
#include "osier/scene/node_type.hpp"
#include "osier/scene/scene.hpp"
#include "osier/scene/shell.hpp"
#include "scene/api/modules.hpp"

namespace osier {
namespace {

template <class T>
void describe_placement(NodeType<T>& type) {
    type.template property<bool>("top_level", &World::top_level, &World::set_top_level,
                                 "Ignores the transforms above it.")
        .visibility();
    for (Field& field : modulation_fields()) type.add(std::move(field));
    type.template property<Color>("overlay", &World::overlay, &World::set_overlay,
                                  "Covers the node and all under it with a colour, by its alpha.");
}

template <class T>
const T* find_in(const StringMap<T>& map, std::string_view key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

}  // namespace

static void describe(NodeType<Node>& type) {
    const auto pace = [&]<class V>(std::string name, V Pace::* part, std::string doc) {
        const auto set = [part](World& world, NodeId id, V value) {
            Pace changed = world.pace(id);
            changed.*part = value;
            world.set_pace(id, changed);
        };
        type.property<V>(std::move(name), [part](const World& world, NodeId id) { return world.pace(id).*part; }, set,
                         std::move(doc), {.range = at_least(0)});
    };
    type.doc("Groups other nodes. It has no transform.");
    pace("time_scale", &Pace::time_scale, "Multiplies the speed of time for the node and all under it.");
    pace("ignore_pause", &Pace::ignore_pause, "Time goes on here while the clock is paused.");
    pace("suspended", &Pace::suspended, "Stops the node and all under it, scripts included.");
}

static void describe(NodeType<Node2D>& type) {
    type.doc("A place in the plane: x right, y up.")
        .field("position", &Node2D::position, "Relative to the nearest 2D ancestor.")
        .field("rotation", &Node2D::rotation, "Radians, counter-clockwise.")
        .view<float>(
            "rotation_deg",
            [](const Node2D& node) { return static_cast<float>(node.rotation * (180 / std::numbers::pi)); },
            [](Node2D& node, float degrees) { node.rotation = static_cast<float>(degrees * (std::numbers::pi / 180)); },
            "The rotation in degrees.")
        .field("scale", &Node2D::scale, "Negative mirrors.")
        .z_index()
        .property<bool>(
            "y_sort", [](const World& world, NodeId id) { return world.layering(id).y_sort; },
            [](World& world, NodeId id, bool on) { world.set_layering(id, {world.layering(id).z_index, on}); },
            "Draws its children, each with all under it, from the highest down.");
    describe_placement(type);
}

static void describe(NodeType<Node3D>& type) {
    type.doc("A place in space: right-handed, y up, facing -z.")
        .field("position", &Node3D::position, "Relative to the nearest 3D ancestor.")
        .field("rotation", &Node3D::rotation, "A quaternion, or radians about x, then y, then z.")
        .property<Vec3>("rotation_deg", &World::rotation_degrees, &World::set_rotation_degrees,
                        "The rotation in degrees about x, then y, then z.", {.stored = false})
        .field("scale", &Node3D::scale, "Negative mirrors.");
    describe_placement(type);
}

TypeSlot slot_of(std::type_index type) {
    static std::mutex mutex;
    static std::map<std::type_index, TypeSlot> slots;
    const std::scoped_lock lock(mutex);
    return slots.try_emplace(type, static_cast<TypeSlot>(slots.size())).first->second;
}

const Field* TypeInfo::find_field(std::string_view spelling) const {
    const auto* found = find_in(by_spelling_, spelling);
    return found ? *found : nullptr;
}

std::string TypeInfo::no_such_field(std::string_view spelling) const {
    Suggestion suggestion(spelling);
    for (const TypeInfo* part = this; part; part = part->base) {
        for (const Field& field : part->fields) {
            suggestion.consider(field.name);
            for (const std::string& alias : field.aliases) suggestion.consider(alias);
        }
    }
    return formatted("{} has no field '{}'{}", name, spelling, suggestion.text());
}

bool TypeInfo::is_a(const TypeInfo& other) const {
    const TypeInfo* part = this;
    while (part && part != &other) part = part->base;
    return part != nullptr;
}

Registry::Registry() : api_(std::make_unique<Api>()) {
    add_type<Node>("Node");
    add_type<Node2D>("Node2D");
    add_type<Node3D>("Node3D");
    add_system<Shell>();
    add_system<Launcher>();
    add_system<Input>();
    for (const auto add :
         {add_base_api, add_node_api, add_event_api, add_math_api, add_input_api, add_storage_api, add_window_api})
        add(*api_);
    add_scene_format(".scn", [](Assets& assets, const Registry& registry, const std::string& path) -> Result<Scene> {
        const auto source = assets.read_text(path);
        if (!source) return fail(source);
        std::optional<Scene> scene = parse_scene(*source, registry, assets.diagnostics());
        if (!scene) return assets.unusable(path);
        return std::move(*scene);
    });
}

Registry::~Registry() = default;

void Registry::add_scene_format(std::string extension, SceneReader reader) {
    scene_readers_[std::move(extension)] = std::move(reader);
}

void Registry::add_file_checker(std::string extension, FileChecker checker) {
    checkers_[std::move(extension)] = std::move(checker);
}

void Registry::publish(TypeInfo& type) {
    type.index = static_cast<std::uint16_t>(types_.size() - 1);
    if (type.base) {
        type.by_spelling_ = type.base->by_spelling_;
        if (type.space == Space::none) type.space = type.base->space;
        type.has_parts |= type.base->has_parts;
    }
    for (const Field& field : type.fields) {
        type.by_spelling_[field.name] = &field;
        for (const std::string& alias : field.aliases) type.by_spelling_[alias] = &field;
    }
    by_name_[type.name] = &type;
    for (const std::string& alias : type.aliases) by_name_[alias] = &type;
    by_slot_.resize(std::max<std::size_t>(by_slot_.size(), type.slot + 1));
    by_slot_[type.slot] = &type;
}

const TypeInfo* Registry::find_type(std::string_view name) const {
    const auto* found = find_in(by_name_, name);
    return found ? *found : nullptr;
}

std::string Registry::no_such_type(std::string_view name) const {
    return formatted("there is no node type '{}'{}", name, did_you_mean(name, types_, &TypeInfo::name));
}

const Registry::SceneReader* Registry::scene_reader(std::string_view extension) const {
    return find_in(scene_readers_, extension);
}

const Registry::FileChecker* Registry::file_checker(std::string_view extension) const {
    return find_in(checkers_, extension);
}

}  // namespace osier
