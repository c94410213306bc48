#include "anim/clip_library.hpp"

#include "osier/anim/nodes.hpp"
#include "osier/scene/scene.hpp"

namespace osier {
namespace {

using namespace animation;

bool is_clip_path(std::string_view text) {
    return extension_of(text) == ".panim" || !Selector::parse(text).kind.empty();
}

std::unexpected<Error> stale() { return fail(ErrorCode::stale_node, "the node no longer exists"); }

Result<void> check_marker(const Marker& marker, double duration) {
    if (marker.name.empty()) return fail(ErrorCode::bad_value, "a marker needs a 'name'");
    if (marker.time >= 0 && marker.time <= duration + 1e-6) return {};
    return fail(ErrorCode::bad_value,
                formatted("a marker's 'time' must be within the clip's {:.6g} s, not {}", duration, marker.time));
}

}  // namespace

ClipLibrary::Shelf& ClipLibrary::shelf_of(NodeId node) {
    Shelf& shelf = shelves_[node.index];
    if (shelf.node != node) shelf = {node};
    return shelf;
}

ClipLibrary::ShownModel ClipLibrary::model_of(NodeId node) {
    if (const ShownModel& loaded = shelf_of(node).loaded; !loaded.path.empty()) return loaded;
    if (!world_.model_path(node).empty()) return {std::string(world_.model_path(node)), node};

    const Value skeleton = world_.get(node, "skeleton").value_or(Value{});
    const Value asset = skeleton.text() ? skeleton : world_.get(node, "mesh").value_or(Value{});
    const std::string_view file = asset.text() ? Selector::parse(*asset.text()).file : "";
    const NodeId driven = skeleton.as<NodeId>() && world_.valid(*skeleton.as<NodeId>()) ? *skeleton.as<NodeId>() : node;
    if (!is_model_file(file)) return {{}, driven};
    // A part of an instance plays the whole of it.
    NodeId above = world_.parent(node);
    while (above && world_.model_path(above).empty()) above = world_.parent(above);
    const bool is_part = world_.model_path(above) == full_path(file) && world_.origin(node).file == 0;
    return {full_path(file), is_part ? above : driven};
}

int ClipLibrary::rig_lone_mesh(NodeId node, const ShownModel& shown) {
    const Value source = world_.get(node, "mesh").value_or(Value{});
    if (!source.text() || !world_.model_path(shown.root).empty()) return -1;
    const auto model = world_.assets().load<Model>(shown.path);
    const auto mesh = world_.assets().load<Mesh>(*source.text());
    if (!model || !mesh) return -1;
    const std::vector<ModelNode>& nodes = (*model)->nodes;
    const auto own = std::ranges::find_if(nodes, [&](const ModelNode& candidate) {
        return candidate.mesh >= 0 && &(*model)->meshes[static_cast<std::size_t>(candidate.mesh)] == mesh->get();
    });
    if (own == nodes.end()) return -1;
    if (own->skin >= 0 && world_.type_of(node)->find_field("skin") && !skeleton_of(world_, shown.root)) {
        const NodeId skeleton = world_.create<Skeleton3D>(node, "Skeleton").value_or(NodeId{});
        std::ignore = world_.set(skeleton, "skeleton", shown.path);
        std::ignore = world_.set(node, "skeleton", skeleton);
        std::ignore = world_.set(node, "skin", own->skin);
    }
    return static_cast<int>(own - nodes.begin());
}

std::vector<std::string> ClipLibrary::names_in(const ShownModel& shown) const {
    std::vector<std::string> found;
    if (const auto model =
            shown.path.empty() ? Handle<Model>() : world_.assets().load<Model>(shown.path).value_or(Handle<Model>()))
        for (const Clip& clip : model->clips)
            found.push_back(clip.name.empty() || std::ranges::contains(found, clip.name)
                                ? formatted("anim_{}", found.size())
                                : clip.name);
    return found;
}

std::vector<std::string> ClipLibrary::names(NodeId node) {
    std::set<std::string> all(std::from_range, names_in(model_of(node)));
    all.insert_range(std::views::keys(shelf_of(node).clips));
    for (const animation::ClipProvider& provider : providers) all.insert_range(provider.names(world_, node));
    return {all.begin(), all.end()};
}

ClipSource ClipLibrary::source_of(NodeId node, const std::shared_ptr<const KeyedClip>& keyed) {
    return {keyed->name, {}, keyed, model_of(node).root, keyed->markers};
}

Result<ClipSource> ClipLibrary::find(NodeId node, std::string_view name) {
    if (!world_.valid(node)) return stale();
    if (provider_of(node, name))
        return fail(ErrorCode::unsupported,
                    formatted("'{}' takes no markers, and blends only with its own kind", name));
    const ShownModel model = model_of(node);
    const Shelf& shelf = shelf_of(node);
    const auto added = shelf.clips.find(name);
    ClipSource source{.name = std::string(name), .model = model.root};
    if (added != shelf.clips.end() && added->second.keyed) {
        source = source_of(node, added->second.keyed);
    } else {
        const std::vector<std::string> imported = names_in(model);
        const auto place = std::ranges::find(imported, name);
        if (added == shelf.clips.end() && place == imported.end() && !is_clip_path(name))
            return fail(ErrorCode::not_found,
                        formatted("'{}' has no clip '{}'{}", world_.name(node), name, did_you_mean(name, names(node))));
        const auto file = world_.assets().load<Clip>(
            added != shelf.clips.end() ? added->second.path
            : place != imported.end()  ? formatted("{}:anim[{}]", model.path, place - imported.begin())
                                       : source.name);
        if (!file) return fail(file);
        source.file = *file;
        if (!source.file->channels.empty() && !model.path.empty()) source.lone_mesh = rig_lone_mesh(node, model);
    }
    if (const auto markers = shelf.markers.find(name); markers != shelf.markers.end())
        source.markers.append_range(markers->second);
    return source;
}

Result<void> ClipLibrary::load(NodeId node, std::string_view source) {
    if (is_clip_path(source)) {
        return world_.assets().load<Clip>(source).transform([&](const Handle<Clip>& clip) {
            const bool is_named = !clip->name.empty() && clip->name != "Animation";
            shelf_of(node).clips[is_named ? clip->name : std::string(stem_of(Selector::parse(source).file))] = {
                std::string(source)};
            shelf_of(node).keeps_loaded.push_back(clip.slot());
        });
    }
    if (!is_model_file(source))
        return fail(ErrorCode::bad_value, formatted("'source' takes a model or a .panim file, not '{}'", source));
    if (!names(node).empty()) return fail(ErrorCode::bad_value, formatted("'{}' already has clips", world_.name(node)));
    const auto model = world_.assets().load<Model>(source);
    if (!model) return fail(model);
    const NodeId own = model_of(node).root;
    return (skeleton_of(world_, own) ? Result<NodeId>(own) : spawn(world_, source, node)).transform([&](NodeId root) {
        shelf_of(node).loaded = {full_path(source), root};
        shelf_of(node).keeps_loaded.push_back(model->slot());
    });
}

void ClipLibrary::add_clip(NodeId node, KeyedClip clip) {
    Shelf& shelf = shelf_of(node);
    const auto keyed = std::make_shared<const KeyedClip>(std::move(clip));
    shelf.markers.erase(keyed->name);
    shelf.clips[keyed->name] = {{}, keyed};
}

void ClipLibrary::add_marker(NodeId node, const std::string& clip, Marker marker) {
    shelf_of(node).markers[clip].push_back(std::move(marker));
}

void ClipLibrary::hash(Hasher& hasher) const {
    for (const Shelf& shelf : shelves_.values()) {
        if (!world_.valid(shelf.node)) continue;
        for (const auto& [name, added] : shelf.clips) hasher.add_text(name);
        for (const Marker& marker : shelf.markers | std::views::values | std::views::join) {
            hasher.add(marker.time);
            hasher.add_text(marker.name);
        }
    }
}

Result<void> KeyedClip::check() const {
    if (name.empty()) return fail(ErrorCode::bad_value, "the 'clip' needs a name");
    if (!(duration > 0 && std::isfinite(duration)))
        return fail(ErrorCode::bad_value, "the 'duration' of the 'clip' takes a finite number above 0");
    std::set<std::string> targets;
    for (const auto& [target, keys] : tracks) {
        Result<void> sound = check_key_times(keys);
        for (const Key& key : keys) sound = sound.and_then([&] { return check_finite(key.value, "keys"); });
        if (keys.empty()) sound = fail(ErrorCode::bad_value, "it has no keys");
        const std::size_t property = target.rfind('/') + 1;
        if (!targets.insert(target.substr(0, property) + lower_ascii(target.substr(property))).second)
            sound = fail(ErrorCode::bad_value, "another track has the same target");
        if (!sound)
            return fail(ErrorCode::bad_value, formatted("in 'clip', track '{}': {}", target, sound.error().message));
    }
    for (const Marker& marker : markers)
        if (auto sound = check_marker(marker, duration); !sound) return sound;
    return {};
}

const animation::ClipProvider* ClipLibrary::provider_of(NodeId node, std::string_view name) const {
    for (const animation::ClipProvider& provider : providers)
        if (std::ranges::contains(provider.names(world_, node), name)) return &provider;
    return nullptr;
}

void animation::add_provider(World& world, const ClipProvider& provider) {
    world.system<ClipLibrary>().providers.push_back(provider);
}

std::vector<std::string> animation::clips(World& world, NodeId node) {
    return world.valid(node) ? world.system<ClipLibrary>().names(node) : std::vector<std::string>();
}

Result<void> animation::load(World& world, NodeId node, std::string_view source) {
    return world.valid(node) ? world.system<ClipLibrary>().load(node, source) : stale();
}

Result<void> animation::add_clip(World& world, NodeId node, KeyedClip clip) {
    if (!world.valid(node)) return stale();
    return clip.check().transform([&] { world.system<ClipLibrary>().add_clip(node, std::move(clip)); });
}

Result<void> animation::add_marker(World& world, NodeId node, std::string_view clip, Marker marker) {
    auto& library = world.system<ClipLibrary>();
    return library.find(node, clip).and_then([&](const ClipSource& source) {
        return check_marker(marker, source.length(true)).transform([&] {
            library.add_marker(node, source.name, std::move(marker));
        });
    });
}

}  // namespace osier
