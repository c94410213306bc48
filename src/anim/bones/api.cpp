#include "osier/actions/api.hpp"

#include "anim/codecs.hpp"
#include "anim/module.hpp"

namespace osier {
namespace {

struct AimOptions {
    float weight = 1;
    std::optional<Vector> forward;
};

struct ReachOptions {
    std::optional<Vector> pole;
    float weight = 1;
    NonNegative duration;
    Ease easing = Ease::linear;
    bool keep_rotation = false;
};

void describe(RecordType<AimOptions>& record) {
    record.named("AimOptions").member("weight?", &AimOptions::weight).member("forward?", &AimOptions::forward);
}

void describe(RecordType<ReachOptions>& record) {
    using O = ReachOptions;
    record.named("IkOptions")
        .member("pole?", &O::pole)
        .member("weight?", &O::weight)
        .member("duration?", &O::duration)
        .member("easing?", &O::easing)
        .member("keepRotation?", &O::keep_rotation);
}

void add_procedural(ApiModule& module) {
    module
        .add(
            "ik(root, middle, tip, target, options = {})",
            "Bends two links so that `tip` reaches a point of the world. Bones go on reaching until they are released.",
            [](Call& call, Target root, NodeId middle, NodeId tip, Place target, const ReachOptions& options) {
                animation::Reach reach{{options.duration.value, options.easing}, options.weight};
                reach.keep_rotation = options.keep_rotation;
                if (options.pole) reach.pole = options.pole->xyz;
                return start(call, animation::ik(call.world, root, middle, tip, target, reach));
            })
        .alias("footPlacement")
        .add("lookAt(node, point, duration = 0, easing = Linear, options = {})",
             "Turns -z, in 2D +x, or `options.forward` to a point of the world. A bone goes on facing it until it is "
             "released.",
             [](Call& call, Target node, Place point, const TimingArgument& timing, Ease easing,
                const AimOptions& options) {
                 const auto forward = options.forward.transform([](Vector axis) { return axis.xyz; });
                 return start(
                     call, animation::look_at(call.world, node, point, {timing.with(easing), options.weight, forward}));
             })
        .alias("headTracking")
        .add("recoil(node, rotation, duration, easing = Linear)",
             "To a rotation and back, taking the duration each way.",
             [](Call& call, Target node, Rotation rotation, NonNegative duration, Ease easing) {
                 return start(call, animation::recoil(call.world, node, rotation, {duration.value, easing}));
             })
        .add("release(node, duration = 0, easing = Linear)",
             "Gives a bone that was posed or aimed back to its clips; or all the bones of a skeleton or model.",
             [](Call& call, Target node, NonNegative duration, Ease easing) {
                 return start(call, animation::release(call.world, node, {duration.value, easing}));
             });
}

std::vector<std::string> bone_names(Call& call, NodeId node) {
    const Handle<Skeleton>& bones = bones_of(call.world, skeleton_of(call.world, node));
    return bones ? std::vector(std::from_range, std::views::transform(bones->bones, &Bone::name))
                 : std::vector<std::string>();
}

}  // namespace

void add_bone_api(Api& api) {
    add_procedural(api.module("Animation"));
    api.module("Node")
        .add("getBone(self, bone)",
             "The attachment that stands for a bone of a skeleton or model, by name or by index from 0.",
             [](Call& call, NodeId node, const NameOrNumber& bone) {
                 return find_bone(call.world, node, bone.value).and_then([&](BoneId found) {
                     return bone_node(call.world, found);
                 });
             })
        .add("boneNames(self)", "Those of a skeleton or model, in the order of their indices.", bone_names);
}

}  // namespace osier
