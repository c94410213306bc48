#include "anim/codecs.hpp"
#include "anim/module.hpp"
#include "osier/scene/node_type.hpp"

namespace osier {

constexpr auto words_of(IkSolver) {
    return std::to_array<Word<IkSolver>>({{"ccd", IkSolver::ccd}, {"fabrik", IkSolver::fabrik}});
}

template <class Place>
struct Codec<std::vector<BasicBoneOverride<Place>>> {
    using Overrides = std::vector<BasicBoneOverride<Place>>;

    static std::string name() { return "{Bone = {position, rotation, rotation_deg, scale}}"; }

    static bool decode(const Value& value, Decoder& decoder, Overrides& output) {
        if (!entries_of(value)) return decoder.reject(value, "an object of bones");
        output.clear();
        for (const Entry& entry : *entries_of(value)) {
            BasicBoneOverride<Place>& bone = output.emplace_back(entry.key);
            Record record(entry.value, decoder, "a bone");
            record.read({"position"}, bone.position);
            record.read({"scale"}, bone.scale);
            if constexpr (std::is_same_v<Place, Node3D>) {
                if (Quat rotation; record.read_rotation(rotation)) bone.rotation = rotation;
            } else {
                record.read({"rotation"}, bone.rotation);
                if (float degrees = 0; record.read({"rotation_deg"}, degrees)) bone.rotation = to_radians(degrees);
            }
        }
        return true;
    }

    static Value encode(const Overrides& input) {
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

template <template <class> class T, class Place>
static NodeType<T<Place>>& describe_link(NodeType<T<Place>>& type, std::string doc) {
    using Linked = T<Place>;
    return type.template base<Place>()
        .doc(std::move(doc))
        .field("skeleton", &Linked::skeleton,
               std::is_same_v<Place, Node3D> ? "A Skeleton3D, or a model's root." : "A Skeleton2D.")
        .template property<NameOrNumber>(
            "bone", [](const World& world, NodeId id) { return NameOrNumber{world.get<Linked>(id)->bone}; },
            [](World& world, NodeId id, NameOrNumber bone) { world.edit<Linked>(id)->bone = std::move(bone.value); },
            "A name or an index.", {.aliases = {"bone_index"}});
}

template <class Place>
static void describe(NodeType<BasicSkeleton<Place>>& type) {
    type.template base<Place>()
        .doc("A rig, whose bones are data inside it.")
        .field("skeleton", &BasicSkeleton<Place>::skeleton,
               std::is_same_v<Place, Node3D> ? "A .pskel3d file, `model.glb:skeleton[N]`, or a model for all its skins."
                                             : "A .pskel2d file.")
        .field("bones", &BasicSkeleton<Place>::bones, "Poses bones by name, until a clip keys them.");
}

template <class Place>
static void describe(NodeType<BasicBoneAttachment<Place>>& type) {
    describe_link(type, "Follows a bone, and takes its children along.")
        .has_parts()
        .field("poses_bone", &BasicBoneAttachment<Place>::poses_bone,
               "To scripts and actions, its position, rotation and scale are the bone's.");
}

template <class Place>
static void describe(NodeType<BasicIkTarget<Place>>& type) {
    using T = BasicIkTarget<Place>;
    describe_link(type, "A place that a bone reaches for, by turning the bones above it.")
        .field("chain_length", &T::chain_length, "How many of the bones above it turn.", {.range = at_least(0)})
        .field("iterations", &T::iterations, "The most passes of the solver.", {.range = {0, 64}, .aliases = {"iters"}})
        .field("tolerance", &T::tolerance, "Near enough, in the skeleton's units.", {.range = at_least(0)})
        .field("weight", &T::weight, "From the pose of the clips to the solved one.", {.range = {0, 1}})
        .field("match_rotation", &T::match_rotation, "The bone also takes this node's rotation.")
        .field("additive", &T::additive, "The bone is moved and turned from its pose, as this node is from its parent.")
        .field("solver", &T::solver, "CCD curls a long chain from its tip, and FABRIK bends it evenly.")
        .field("pole", &T::pole, "Which way the chain bends, in this node's axes.");
}

template <class Place>
static void describe(NodeType<BasicPhysicsBoneChain<Place>>& type) {
    using T = BasicPhysicsBoneChain<Place>;
    describe_link(type, "Lets the bones above a bone swing, as a tail or a braid does.")
        .field("enabled", &T::enabled, "Off, the bones are as posed.")
        .field("chain_length", &T::chain_length, "How many of the bones above it swing.", {.range = at_least(0)})
        .field("gravity", &T::gravity, "An acceleration in the world.")
        .field("damping", &T::damping, "The share of its speed that it loses in 1/60 s.", {.range = {0, 1}})
        .field("stiffness", &T::stiffness, "The share of the way back to the pose that it goes in 1/60 s.",
               {.range = {0, 1}})
        .field("iterations", &T::iterations, "More pass weight up a long chain better.",
               {.range = {1, 64}, .aliases = {"iters"}})
        .field("radius", &T::radius, "How far its joints keep from bone colliders.", {.range = at_least(0)})
        .field("collisions", &T::collisions, "Off, it passes through them.", {.aliases = {"collision"}});
}

template <class Place>
static void add_types(Registry& registry, const std::string& suffix) {
    registry.add_type<BasicSkeleton<Place>>("Skeleton" + suffix);
    registry.add_type<BasicBoneAttachment<Place>>("BoneAttachment" + suffix);
    registry.add_type<BasicIkTarget<Place>>("IKTarget" + suffix);
    registry.add_type<BasicPhysicsBoneChain<Place>>("PhysicsBoneChain" + suffix);
    registry.add_asset_checker<Skeleton>(".pskel" + lower_ascii(suffix));
}

void add_bone_types(Registry& registry) {
    add_types<Node2D>(registry, "2D");
    add_types<Node3D>(registry, "3D");
}

}  // namespace osier
