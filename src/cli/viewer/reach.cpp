#include "cli/viewer/reach.hpp"

#include "cli/viewer/joints.hpp"
#include "osier/engine/reports.hpp"

namespace osier::cli {
namespace {

/// A heavy model is posed fewer times, so that changing clips doesn't stall.
constexpr std::size_t fewest_steps = 5, most_steps = 61;
constexpr std::size_t vertex_budget = 1'000'000;

std::size_t steps_for(const draw::DrawList& list) {
    std::size_t vertices = 1;
    list.meshes.for_each([&](draw::Slot, const draw::MeshItem& item) {
        for (const Surface& surface : item.mesh->surfaces) vertices += surface.vertices.size();
    });
    return std::clamp(vertex_budget / vertices, fewest_steps, most_steps);
}

}  // namespace

Result<Outline> reach_of(Engine& engine, const Scene& model, const Handle<Clip>& clip) {
    const std::unique_ptr<World> world = engine.make_world();
    const Result<NodeId> root = spawn(*world, model);
    const Result<NodeId> player = root ? world->create<AnimationPlayer>(
                                             *root, "", {.animation = clip, .paused = true, .playback = Playback::once})
                                       : root;
    if (!player) return fail(player);
    step(*world, 0);

    Joints joints(*world, *root);
    std::vector<Vec3> meshes, skeleton;
    const std::size_t steps = clip && clip->end > 0 ? steps_for(draw_list(*world)) : 0;
    for (std::size_t taken = 0;; ++taken) {
        for_each_vertex(draw_list(*world), [&](Vec3 point) { meshes.push_back(point); });
        for (const Joints::Joint& joint : joints.pose(*world)) skeleton.push_back(joint.place.origin());
        if (taken == steps) return Outline::of(meshes.empty() ? skeleton : meshes);
        world->edit<AnimationPlayer>(*player)->time =
            clip->end * static_cast<double>(taken + 1) / static_cast<double>(steps);
        step(*world, 0);
    }
}

}  // namespace osier::cli
