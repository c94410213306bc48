#include "osier/anim/rig.hpp"

namespace osier {

Transform3D get_joint(std::span<const PoseBlock> pose, std::size_t slot) {
    const auto part = [&](PoseBlock::Component which) {
        return pose[slot / PoseBlock::joints].components[which][slot % PoseBlock::joints];
    };
    using enum PoseBlock::Component;
    return {{part(px), part(py), part(pz)}, {part(qx), part(qy), part(qz), part(qw)}, {part(sx), part(sy), part(sz)}};
}

void set_joint(std::span<PoseBlock> pose, std::size_t slot, const Transform3D& transform) {
    const auto& [p, q, s] = transform;
    const std::array parts{q.x, q.y, q.z, q.w, p.x, p.y, p.z, s.x, s.y, s.z};
    for (std::size_t i = 0; i < parts.size(); ++i)
        pose[slot / PoseBlock::joints].components[i][slot % PoseBlock::joints] = parts[i];
}

Transform3D with_difference(const Transform3D& base, const Transform3D& from, const Transform3D& to, float weight) {
    const auto ratio = [weight](float a, float b) {
        const float factor = mix(1, a != 0 ? b / a : 1, std::abs(weight));
        return weight >= 0 ? factor : factor != 0 ? 1 / factor : 1;
    };
    const Quat turn = conjugate(from.rotation) * to.rotation;
    return {base.position + (to.position - from.position) * weight,
            normalize(base.rotation * (weight == 1 ? turn : scale_turn(turn, weight))),
            base.scale * Vec3{ratio(from.scale.x, to.scale.x), ratio(from.scale.y, to.scale.y),
                              ratio(from.scale.z, to.scale.z)}};
}

Rig::Rig(const Skeleton& skeleton) : slot_of_bone(skeleton.bones.size(), no_parent) {
    const auto add = [&](std::uint32_t bone, std::uint32_t parent) {
        slot_of_bone[bone] = static_cast<std::uint32_t>(slots.size());
        slots.push_back({bone, parent});
        constexpr std::uint32_t size = sizeof(Affine3);
        steps.push_back({(parent == no_parent ? bone : parent) * size, bone * size});
        if (parent == no_parent) roots.push_back(bone);
    };
    for (const std::uint32_t bone : skeleton.by_depth())
        add(bone, static_cast<std::uint32_t>(std::max(skeleton.bones[bone].parent, -1)));
    for (std::uint32_t bone = 0; bone < skeleton.bones.size(); ++bone)
        if (slot_of_bone[bone] == no_parent) add(bone, no_parent);

    rest.resize((slots.size() + PoseBlock::joints - 1) / PoseBlock::joints);
    for (std::size_t slot = slots.size(); slot < rest.size() * PoseBlock::joints; ++slot) set_joint(rest, slot, {});
    std::vector<Affine3> model(slots.size());
    Bounds bounds;
    for (const auto [bone, parent] : slots) {
        Transform3D local = skeleton.bones[bone].rest;
        local.rotation = normalize(local.rotation);
        set_joint(rest, slot_of_bone[bone], local);
        model[bone] = parent == no_parent ? local.matrix() : model[parent] * local.matrix();
        bounds.include(model[bone].origin());
    }
    extent = bounds.empty() ? 0 : length(bounds.half_size());
}

}  // namespace osier
