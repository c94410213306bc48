// The animation jobs on a program's own buffers, with no engine and no world.
#include <iostream>
#include <numbers>

#include <osier/anim/jobs.hpp>

using namespace osier;

int main() {
    const Rig arm(
        Skeleton{.bones = {{.name = "Shoulder"}, {.name = "Hand", .parent = 0, .rest = {.position = {1, 0, 0}}}}});
    constexpr std::uint32_t shoulder = 0, hand = 1;

    // In two seconds, the shoulder turns by 120° about z.
    const Curve turn{.width = 4,
                     .is_rotation = true,
                     .times = {0, 2},
                     .values = {0, 0, 0, 1, 0, 0, std::numbers::sqrt3_v<float> / 2, 0.5f}};
    const PackedClip raise(arm, std::array{BoneCurve{shoulder, Property::rotation, &turn}}, 2);

    // 60° after one second, and half of that once it is blended with the rest pose.
    Pose pose = arm.rest;
    std::vector<Affine3> matrices(arm.joint_count());
    SampleJob{.clip = raise, .time = 1, .output = pose}.run().value();
    BlendJob{.from = arm.rest, .to = pose, .weight = 0.5f, .output = pose}.run().value();
    LocalToModelJob{.rig = arm, .pose = pose, .output = matrices}.run().value();

    const float height = matrices[hand].origin().y;
    std::cout << "The hand has risen by " << height << '\n';
    return std::abs(height - 0.5f) < 1e-3f ? 0 : 1;
}
