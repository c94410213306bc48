#include <random>

#include "crowd.hpp"
#include "osier/core/strings.hpp"

namespace osier::bench {

CrowdData::CrowdData() {
    constexpr std::size_t deepest = 10, keys = 61;
    std::mt19937 dice(7);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(dice); };
    const auto direction = [&] { return normalize(Vec3{between(-1, 1), between(-1, 1), between(-1, 1)}); };

    // Limbs that branch from one another, listed depth first as an exporter would.
    std::vector<int> path;
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
        if (path.size() == deepest) path.resize(1 + dice() % 7);
        skeleton.bones.push_back(
            {formatted("joint{}", joint), path.empty() ? -1 : path.back(), {direction() * between(0.08f, 0.25f)}});
        path.push_back(static_cast<int>(joint));
    }

    for (Clip& clip : clips) {
        clip = {.end = clip_seconds, .cycle = clip_seconds, .objects = {{std::string(model_object), "Node3D"}}};
        for (const Bone& bone : skeleton.bones) {
            Curve position, rotation{.width = 4, .is_rotation = true};
            const Vec3 sway = direction() * 0.02f, axis = direction(), second_axis = direction();
            const float phase = between(0, 2 * pi), swing = between(0.2f, 0.8f),
                        cycles = static_cast<float>(1 + dice() % 3);
            for (std::size_t key = 0; key < keys; ++key) {
                const float angle = 2 * pi * static_cast<float>(key) / (keys - 1);
                position.times.push_back(clip_seconds * static_cast<double>(key) / (keys - 1));
                position.values.append_range(
                    Value(bone.rest.position + sway * std::sin(angle * cycles + phase)).components());
                const Value turn = axis_angle(axis, swing * std::sin(angle * cycles + phase)) *
                                   axis_angle(second_axis, 0.3f * std::cos(angle));
                rotation.values.append_range(turn.components());
            }
            rotation.times = position.times;
            clip.channels.push_back({bone.name, -1, Property::position, std::move(position)});
            clip.channels.push_back({bone.name, -1, Property::rotation, std::move(rotation)});
        }
    }
}

Blend::Blend(std::size_t character, std::size_t frame) : weight(static_cast<float>(10 + character * 37 % 80) / 100) {
    // In 1/600 s, so that wrapping is integer arithmetic and costs every contender next to nothing.
    constexpr std::size_t ticks = 1200;
    times = {static_cast<double>((character * 371 + frame * 10) % ticks) / 600,
             static_cast<double>((character * 613 + frame * 10) % ticks) / 600};
}

}  // namespace osier::bench
