#pragma once

#include "osier/physics/shape.hpp"
#include "osier/scene/nodes.hpp"

// Each comes in 2D and 3D, as a Node2D or a Node3D: its `Place`. Lengths are in the node's units, and so are pixels in
// 2D.
namespace osier {

template <class Place>
using VectorIn = decltype(Place::position);
template <class Place, class Flat, class Deep>
using ByDimension = std::conditional_t<std::is_same_v<Place, Node2D>, Flat, Deep>;

/// Two things meet unless the mask of either lists a layer of the other.
struct Collider {
    bool enabled = true;
    BitMask collision_layers = BitMask::all();
    BitMask collision_mask;

    [[nodiscard]] bool meets(const Collider& other) const {
        return !collision_mask.intersects(other.collision_layers) && !other.collision_mask.intersects(collision_layers);
    }
    bool operator==(const Collider&) const = default;
};

struct Solid : Collider {
    float friction = 0.7f, restitution = 0;
    float density = 1;  ///< Kilograms for a cubic metre, or in 2D a square one.
    bool solid = true;  ///< If not, it passes through other bodies.
    bool reports_contacts = true;
    bool operator==(const Solid&) const = default;
};

/// What a body does to sound. Shares are of the sound's energy, from 0 to 1.
struct AudioMaterial {
    bool enabled = true;
    float absorption = 0.35f;        ///< The share that is lost of what it reflects.
    float reflection = 0.35f;        ///< The share that bounces off.
    float transmission = 0.15f;      ///< The share that passes through a thin wall of it.
    float diffusion = 0.15f;         ///< 0 reflects as a mirror does, and 1 equally in all directions.
    float low_pass_strength = 0.5f;  ///< The dampening of what passes through.
    float thickness_multiplier = 1;
    BitMask audio_mask;  ///< Sounds on these layers don't meet it.
};

/// Gives a shape to the nearest body or area above it.
template <class Place>
struct BasicCollisionShape {
    ByDimension<Place, physics::Shape2D, physics::Shape3D> shape;
    bool flip_x = false, flip_y = false, flip_z = false;
    bool one_way = false;  ///< In 2D.
    bool debug = false;
};

/// Nothing moves it but the game. When that does, it carries and pushes others.
template <class Place>
struct BasicStaticBody : Solid {
    bool mesh_collision = false;  ///< In 3D, every mesh under it is a shape.
    AudioMaterial audio_interaction;
};

template <class Place>
struct BasicArea : Collider {
    bool sees_static = false;
    AudioMaterial audio_interaction;
};

/// What bone chains swing against.
template <class Place>
struct BasicBoneCollider {
    bool enabled = true;
};

struct Dynamics {
    float mass = 1;  ///< Kilograms; 0 takes it from the density.
    bool continuous_collision_detection = true;
    float gravity_scale = 1;
    float linear_damping = 0, angular_damping = 0;
    bool can_sleep = true;
    bool frozen = false;  ///< As a static body.
    bool lock_rotation = false;
    bool lock_x = false, lock_y = false, lock_z = false;
    bool lock_rotation_x = false, lock_rotation_y = false, lock_rotation_z = false;
    bool operator==(const Dynamics&) const = default;
};

template <class Place>
struct BasicRigidBody : Solid, Dynamics {
    VectorIn<Place> linear_velocity;
    ByDimension<Place, float, Vec3> angular_velocity{};  ///< Radians a second.
    AudioMaterial audio_interaction;
};

struct Gait {
    float gravity_scale = 1;
    float max_slope_deg = 46;
    float step_height = 0;
    std::optional<float> snap_distance;
    float push_force = 100;  ///< Newtons.
    bool floating = false;   ///< For a view from above: it has no floor, and all that it meets is a wall.
};

/// Each tick it falls, moves by its velocity, and slides along what it meets. Up is +y.
template <class Place>
struct BasicCharacterBody : Solid, Gait {
    VectorIn<Place> velocity;
    AudioMaterial audio_interaction;
};

enum class ForceProfile : std::uint8_t { lift, explosion, current, vortex, custom };

template <class Place>
struct BasicForceEmitter : Collider {
    static constexpr bool is_3d = std::is_same_v<Place, Node3D>;

    ForceProfile profile = is_3d ? ForceProfile::explosion : ForceProfile::lift;
    float radius = 8, strength = 1;
    float duration = 0;  ///< Seconds; 0 has no end.
    bool pulse = is_3d;
    float falloff = 1;
    bool affect_bodies = true, affect_water = true;
    std::vector<VectorIn<Place>> vectors;
};

/// Anchors are in each body's own space.
template <class Place>
struct BasicJoint {
    NodeId body_a, body_b;
    VectorIn<Place> anchor_a, anchor_b;
    bool enabled = true, collide_connected = false;
};

/// Of a joint that turns about one axis. Angles are from where it was made.
struct Swivel {
    std::optional<Vec2> limits_deg;
    float motor_speed = 0;   ///< Radians a second.
    float motor_torque = 0;  ///< Newton metres; 0 is no motor.
};

struct PinJoint2D : BasicJoint<Node2D>, Swivel {};
struct FixedJoint2D : BasicJoint<Node2D> {};
struct DistanceJoint2D : BasicJoint<Node2D> {
    float min_distance = 0, max_distance = 1;
};
struct BallJoint3D : BasicJoint<Node3D> {};
struct FixedJoint3D : BasicJoint<Node3D> {};
struct DistanceJoint3D : BasicJoint<Node3D> {
    float min_distance = 0, max_distance = 1;
};
struct HingeJoint3D : BasicJoint<Node3D>, Swivel {
    Vec3 axis{0, 1, 0};  ///< In the space of `body_a`.
};

using CollisionShape2D = BasicCollisionShape<Node2D>;
using CollisionShape3D = BasicCollisionShape<Node3D>;
using StaticBody2D = BasicStaticBody<Node2D>;
using StaticBody3D = BasicStaticBody<Node3D>;
using Area2D = BasicArea<Node2D>;
using Area3D = BasicArea<Node3D>;
using BoneCollider2D = BasicBoneCollider<Node2D>;
using BoneCollider3D = BasicBoneCollider<Node3D>;
using RigidBody2D = BasicRigidBody<Node2D>;
using RigidBody3D = BasicRigidBody<Node3D>;
using CharacterBody2D = BasicCharacterBody<Node2D>;
using CharacterBody3D = BasicCharacterBody<Node3D>;
using PhysicsForceEmitter2D = BasicForceEmitter<Node2D>;
using PhysicsForceEmitter3D = BasicForceEmitter<Node3D>;

}  // namespace osier
