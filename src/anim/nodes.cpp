#include "anim/attachment_system.hpp"
#include "anim/clip_library.hpp"
#include "anim/player_system.hpp"
#include "osier/scene/node_type.hpp"

namespace osier {

constexpr auto words_of(Playback) {
    return std::to_array<Word<Playback>>({{"once", Playback::once},
                                          {"loop", Playback::loop},
                                          {"boomerang", Playback::boomerang},
                                          {"pingpong", Playback::boomerang}});
}

template <>
struct Codec<std::vector<BoneOverride>> {
    static std::string name() { return "{Bone = {position, rotation, rotation_deg, scale}}"; }

    static bool decode(const Value& value, Decoder& decoder, std::vector<BoneOverride>& output) {
        if (!entries_of(value)) return decoder.reject(value, "an object of bones");
        output.clear();
        for (const Entry& entry : *entries_of(value)) {
            BoneOverride& bone = output.emplace_back(entry.key);
            Record record(entry.value, decoder, "a bone");
            record.read({"position"}, bone.position);
            record.read({"scale"}, bone.scale);
            if (Quat rotation; record.read_rotation(rotation)) bone.rotation = rotation;
        }
        return true;
    }

    static Value encode(const std::vector<BoneOverride>& input) {
        Map bones;
        for (const auto& [name, position, rotation, scale] : input) {
            Map parts{{"position", osier::encode(position)},
                      {"rotation", osier::encode(rotation)},
                      {"scale", osier::encode(scale)}};
            std::erase_if(parts, [](const Entry& part) { return part.value.is_null(); });
            bones.emplace_back(name, std::move(parts));
        }
        return bones;
    }
};

template <>
struct Codec<std::vector<Binding>> {
    static std::string name() { return "{Object = @Node}"; }

    /// Also a list of such objects, or of `{ object = "Hero", node = @Player }`.
    static bool decode(const Value& value, Decoder& decoder, std::vector<Binding>& output) {
        if (!value.as<Map>() && !value.as<List>()) return decoder.reject(value, name());
        output.clear();
        const auto bind = [&](const std::string& object, const Value& reference) {
            if (NodeId node; osier::decode(reference, decoder, node)) output.emplace_back(object, node);
        };
        for (const Value& group : value.as<List>() ? std::span(*value.as<List>()) : std::span(&value, 1)) {
            const Value *object = group.find("object"), *node = group.find("node");
            if (object && object->text() && node)
                bind(*object->text(), *node);
            else if (group.as<Map>())
                for (const Entry& entry : *group.as<Map>()) bind(entry.key, entry.value);
            else
                decoder.reject(group, name());
        }
        return true;
    }

    static Value encode(const std::vector<Binding>& input) {
        Map map;
        for (const auto& [object, node] : input) map.emplace_back(object, node);
        return map;
    }
};

namespace {

struct BoneSelector {
    Value value;
};

}  // namespace

template <>
struct Codec<BoneSelector> {
    static std::string name() { return "string|int"; }
    static Value encode(const BoneSelector& input) { return input.value; }

    static bool decode(const Value& value, Decoder& decoder, BoneSelector& output) {
        if (!value.is_null() && !value.text() && !(value.as<double>() && std::abs(*value.as<double>()) <= 1e9))
            return decoder.reject(value, "a name or an index");
        output = {value};
        return true;
    }
};

static void describe(NodeType<Skeleton3D>& type) {
    type.base<Node3D>()
        .doc("A rig, whose bones are data inside it.")
        .field("skeleton", &Skeleton3D::skeleton,
               "A .pskel3d file, `model.glb:skeleton[N]`, or a model for all its skins.")
        .field("bones", &Skeleton3D::bones, "Poses bones by name, until a clip keys them.");
}

static void describe(NodeType<BoneAttachment3D>& type) {
    type.base<Node3D>()
        .doc("Follows a bone, and takes its children along.")
        .field("skeleton", &BoneAttachment3D::skeleton, "A Skeleton3D, or a model's root.")
        .property<BoneSelector>(
            "bone", [](const World& world, NodeId id) { return BoneSelector{world.get<BoneAttachment3D>(id)->bone}; },
            [](World& world, NodeId id, BoneSelector bone) {
                world.edit<BoneAttachment3D>(id)->bone = std::move(bone.value);
            },
            "A name or an index.", {.aliases = {"bone_index"}});
}

static void describe(NodeType<AnimationPlayer>& type) {
    type.doc("Plays one clip.")
        .field("animation", &AnimationPlayer::animation, "A .panim file, or `model.glb:anim[Name]`.")
        .field("bindings", &AnimationPlayer::bindings,
               "The node for each of the clip's objects. `Model` defaults to the parent.")
        .field("speed", &AnimationPlayer::speed, "Negative plays backward.")
        .field("paused", &AnimationPlayer::paused, "Holds the pose.")
        .field("playback", &AnimationPlayer::playback, "What happens at the end.")
        .field("time", &AnimationPlayer::time, "Seconds into the cycle. Write it to seek.")
        .field("bone_weight", &AnimationPlayer::bone_weight,
               "Its share in the bones that it keys, over the players made before it.", {.range = {0, 1}});
}

bool bind_object(World& world, NodeId player, std::string_view object, NodeId node) {
    const auto edited = world.edit<AnimationPlayer>(player);
    if (!edited || (edited->animation && !std::ranges::contains(edited->animation->objects, object, &ClipObject::name)))
        return false;
    std::erase_if(edited->bindings, [&](const Binding& binding) { return binding.object == object; });
    edited->bindings.emplace_back(std::string(object), node);
    return true;
}

bool seek_frame(World& world, NodeId player, double frame) {
    const auto edited = world.edit<AnimationPlayer>(player);
    if (!edited || !edited->animation) return false;
    edited->time = frame / edited->animation->fps;
    return true;
}

void register_animation(Registry& registry) {
    registry.add_type<Skeleton3D>("Skeleton3D");
    registry.add_type<BoneAttachment3D>("BoneAttachment3D");
    registry.add_type<AnimationPlayer>("AnimationPlayer");
    registry.add_system<PoseSystem>();
    registry.add_system<PlayerSystem>();
    registry.add_system<AttachmentSystem>();
    registry.add_system<ClipLibrary>();
    add_animation_api(registry.api());
    registry.add_file_checker(".panim", [](World& world, const std::string& path) {
        return world.assets().load<Clip>(path).transform(
            [&](const Handle<Clip>& clip) { check_clip(*clip, world.registry(), world.assets()); });
    });
    registry.add_asset_checker<Skeleton>(".pskel3d");
}

}  // namespace osier
