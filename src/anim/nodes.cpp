#include "anim/bones/attachment_system.hpp"
#include "anim/bones/constraint_system.hpp"
#include "anim/clip_library.hpp"
#include "anim/codecs.hpp"
#include "anim/module.hpp"
#include "anim/player_system.hpp"
#include "anim/trees/tree_system.hpp"
#include "osier/scene/node_type.hpp"

namespace osier {

static void describe(NodeType<AnimationPlayer>& type) {
    type.doc("Plays one clip. Its signals are `clip_ended` and `clip_looped`.")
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
    return edited && rebind(edited->bindings, edited->animation, object, node);
}

bool seek_frame(World& world, NodeId player, double frame) {
    const auto edited = world.edit<AnimationPlayer>(player);
    if (!edited || !edited->animation) return false;
    edited->time = frame / edited->animation->fps;
    return true;
}

bool set_paused(World& world, NodeId node, bool paused) {
    if (world.get<AnimationPlayer>(node)) return world.edit<AnimationPlayer>(node)->paused = paused, true;
    if (world.get<AnimationTree>(node)) return world.edit<AnimationTree>(node)->paused = paused, true;
    return false;
}

void register_animation(Registry& registry) {
    add_bone_types(registry);
    add_bone_fields(registry);
    registry.add_type<AnimationPlayer>("AnimationPlayer");
    add_tree_type(registry);

    registry.add_system<ConstraintSystem>();
    registry.add_system<PoseSystem>();
    registry.add_system<PlayerSystem>();
    registry.add_system<TreeSystem>();
    registry.add_system<AttachmentSystem>();
    registry.add_system<ClipLibrary>();

    add_clip_api(registry.api());
    add_bone_api(registry.api());
    add_tree_api(registry.api());
    registry.add_file_checker(".panim", [](World& world, const std::string& path) {
        return world.assets().load<Clip>(path).transform(
            [&](const Handle<Clip>& clip) { check_clip(*clip, world.registry(), world.assets()); });
    });
}

}  // namespace osier
