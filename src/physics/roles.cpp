#include "physics/body.hpp"

namespace osier::physics {
namespace {

template <class T, Role role>
Traits traits_of(const World& world, NodeId id) {
    const T& node = *world.get<T>(id);
    Traits traits{.role = role};
    traits.enabled = node.enabled;
    if constexpr (std::derived_from<T, Collider>) static_cast<Collider&>(traits) = node;
    if constexpr (std::derived_from<T, Solid>) static_cast<Solid&>(traits) = node;
    if constexpr (role == Role::fixed) traits.takes_meshes = node.mesh_collision;
    if constexpr (role == Role::area) traits.sees_static = node.sees_static;
    if constexpr (role == Role::rigid) {
        Dynamics& own = traits.dynamics = node;
        const bool is_2d = std::is_same_v<T, RigidBody2D>;
        own.lock_z |= is_2d;
        own.lock_rotation_x |= own.lock_rotation || is_2d;
        own.lock_rotation_y |= own.lock_rotation || is_2d;
        own.lock_rotation_z |= own.lock_rotation;
        own.lock_rotation = own.lock_rotation_x && own.lock_rotation_y && own.lock_rotation_z;
        own.frozen |= own.lock_rotation && own.lock_x && own.lock_y && own.lock_z;
    }
    return traits;
}

template <class T>
void gather_shape(const World& world, NodeId id, std::vector<Piece>& pieces) {
    const T& node = *world.get<T>(id);
    const auto sign = [](bool is_flipped) { return is_flipped ? -1.0f : 1.0f; };
    pieces.push_back({node.shape, Affine3::scaling({sign(node.flip_x), sign(node.flip_y), sign(node.flip_z)}),
                      node.one_way, node.debug});
}

template <class T, Role role>
std::pair<TypeSlot, TypeRole> body_type() {
    return {slot_of<T>(), {role, traits_of<T, role>}};
}

template <class Place>
void add_roles(std::vector<std::pair<TypeSlot, TypeRole>>& roles) {
    using ShapeNode = BasicCollisionShape<Place>;
    roles.append_range(
        std::array{std::pair(slot_of<ShapeNode>(), TypeRole{.role = Role::shape, .gather = gather_shape<ShapeNode>}),
                   body_type<BasicStaticBody<Place>, Role::fixed>(), body_type<BasicRigidBody<Place>, Role::rigid>(),
                   body_type<BasicCharacterBody<Place>, Role::character>(), body_type<BasicArea<Place>, Role::area>(),
                   body_type<BasicBoneCollider<Place>, Role::bones>()});
}

}  // namespace

std::vector<std::pair<TypeSlot, TypeRole>> own_roles() {
    std::vector<std::pair<TypeSlot, TypeRole>> roles;
    add_roles<Node2D>(roles);
    add_roles<Node3D>(roles);
    for (const TypeSlot joint :
         {slot_of<PinJoint2D>(), slot_of<FixedJoint2D>(), slot_of<DistanceJoint2D>(), slot_of<BallJoint3D>(),
          slot_of<FixedJoint3D>(), slot_of<DistanceJoint3D>(), slot_of<HingeJoint3D>()})
        roles.emplace_back(joint, TypeRole{Role::joint});
    return roles;
}

}  // namespace osier::physics
