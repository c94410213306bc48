#include "osier/physics/nodes.hpp"
#include "osier/physics/sound.hpp"
#include "osier/scene/node_type.hpp"
#include "physics/module.hpp"

namespace osier {

constexpr auto words_of(ForceProfile) {
    using enum ForceProfile;
    return std::to_array<Word<ForceProfile>>(
        {{"lift", lift}, {"explosion", explosion}, {"current", current}, {"vortex", vortex}, {"custom", custom}});
}

namespace {

template <class Place>
constexpr bool is_3d = std::is_same_v<Place, Node3D>;

template <class Place, class T>
NodeType<T>& describe_collider(NodeType<T>& type, std::string doc) {
    type.template base<Place>()
        .doc(std::move(doc))
        .field("enabled", &T::enabled, "Off, it takes no part.")
        .field("collision_layers", &T::collision_layers, "The layers that it is on.")
        .field("collision_mask", &T::collision_mask, "The layers that it ignores.");
    if constexpr (requires { &T::audio_interaction; })
        type.field("audio_interaction", &T::audio_interaction, "How it muffles and reflects sound, or `none`.");
    return type;
}

template <class Place, class T>
NodeType<T>& describe_solid(NodeType<T>& type, std::string doc) {
    const auto set_density = [](World& world, NodeId id, float density) {
        world.edit<T>(id)->density = density;
        if (std::is_same_v<T, BasicStaticBody<Place>> && density != 1)
            world.warn(id, "'density' has no effect on a static body");
    };
    return describe_collider<Place>(type, std::move(doc))
        .field("friction", &T::friction, "Two combine as the root of their product.",
               {.range = at_least(0), .aliases = {"Friction"}})
        .field("restitution", &T::restitution, "How well it bounces. Of two, the higher counts.", {.range = {0, 1}})
        .template property<float>(
            "density", [](const World& world, NodeId id) { return world.get<T>(id)->density; }, set_density,
            "Kilograms for a cubic metre, or in 2D a square one. A static body has no use for it.",
            {.range = at_least(0)})
        .field("solid", &T::solid, "Off, it passes through other bodies.", {.aliases = {"CanCollide"}})
        .field("reports_contacts", &T::reports_contacts, "Off, it is in no collision's or area's signals.",
               {.aliases = {"CanTouch"}});
}

template <class Place, class T>
NodeType<T>& describe_joint(NodeType<T>& type, std::string doc) {
    type.template base<Place>()
        .doc(std::move(doc))
        .field("body_a", &T::body_a, "A body.", {.aliases = {"a"}})
        .field("body_b", &T::body_b, "Another.", {.aliases = {"b"}})
        .field("anchor_a", &T::anchor_a, "In the space of `body_a`.")
        .field("anchor_b", &T::anchor_b, "In the space of `body_b`.")
        .field("enabled", &T::enabled, "Off, they are apart.")
        .field("collide_connected", &T::collide_connected, "Lets the two collide.", {.aliases = {"collision"}});
    if constexpr (std::derived_from<T, Swivel>)
        type.field("limits_deg", &T::limits_deg, "From -180 to 0, and from 0 to 180, about the angle that it began at.")
            .field("motor_speed", &T::motor_speed, "Radians a second, of `body_b` against `body_a`.",
                   {.range = {-1e4, 1e4}})
            .field("motor_torque", &T::motor_torque, "Newton metres; 0 is no motor.", {.range = at_least(0)});
    if constexpr (requires { &T::max_distance; })
        type.field("min_distance", &T::min_distance, "Between the anchors.", {.range = at_least(0), .aliases = {"min"}})
            .field("max_distance", &T::max_distance, "Likewise.",
                   {.range = at_least(0), .aliases = {"max", "distance"}});
    return type;
}

}  // namespace

template <class Place>
static void describe(NodeType<BasicCollisionShape<Place>>& type) {
    using T = BasicCollisionShape<Place>;
    type.template base<Place>()
        .doc("A shape of the nearest body or area above it.")
        .field("shape", &T::shape, "An object with a `type`, and its sizes.")
        .field("flip_x", &T::flip_x, "Mirrors it.", {.aliases = {"mirror_x", "flip_h"}})
        .field("flip_y", &T::flip_y, "Likewise.", {.aliases = {"mirror_y", "flip_v"}})
        .field("debug", &T::debug, "Draws its outline.");
    if constexpr (is_3d<Place>) {
        using physics::Shape;
        type.field("flip_z", &T::flip_z, "Mirrors it.", {.aliases = {"mirror_z"}})
            .template view<Handle<Mesh>>(
                "trimesh",
                [](const T& node) { return node.shape.kind == Shape::Kind::mesh ? node.shape.mesh : Handle<Mesh>(); },
                [](T& node, Handle<Mesh> mesh) {
                    if (mesh.source().is_null()) return;
                    node.shape = {{.kind = Shape::Kind::mesh}};
                    node.shape.mesh = std::move(mesh);
                },
                "Makes the shape that mesh's triangles.", {.aliases = {"tri_mesh"}, .beats = {"shape"}});
    } else {
        type.field("one_way", &T::one_way, "It holds only what comes from its body's +y.");
    }
}

template <class Place>
static void describe(NodeType<BasicStaticBody<Place>>& type) {
    describe_solid<Place>(type, "A floor or a wall. If it is moved, it carries and pushes others.");
    if constexpr (is_3d<Place>)
        type.field("mesh_collision", &StaticBody3D::mesh_collision,
                   "Every mesh under it collides, as a whole model's do.");
}

template <class Place>
static void describe(NodeType<BasicArea<Place>>& type) {
    describe_collider<Place>(type, "Notices bodies and other areas: `entered`, `occupied` and `exited`.")
        .field("sees_static", &BasicArea<Place>::sees_static, "Static bodies and tile maps count too.");
}

template <class Place>
static void describe(NodeType<BasicBoneCollider<Place>>& type) {
    type.template base<Place>()
        .doc("Its shapes keep out bone chains, and nothing else.")
        .field("enabled", &BasicBoneCollider<Place>::enabled, "Off, it takes no part.");
}

template <class Place>
static void describe(NodeType<BasicRigidBody<Place>>& type) {
    using T = BasicRigidBody<Place>;
    describe_solid<Place>(type, "A body that falls, collides and is pushed.")
        .field("mass", &T::mass, "Kilograms. With 0 it follows from the density and the shapes.",
               {.range = at_least(0)})
        .field("continuous_collision_detection", &T::continuous_collision_detection,
               "However fast, it passes through no wall.", {.aliases = {"ccd"}})
        .field("linear_velocity", &T::linear_velocity, "In the world.", {.aliases = {"velocity"}})
        .field("angular_velocity", &T::angular_velocity, "Radians a second.")
        .field("gravity_scale", &T::gravity_scale, "Multiplies gravity.", {.range = {-1e6, 1e6}})
        .field("linear_damping", &T::linear_damping, "The rate at which it loses speed, for each second.",
               {.range = at_least(0)})
        .field("angular_damping", &T::angular_damping, "Likewise.", {.range = at_least(0)})
        .field("can_sleep", &T::can_sleep, "At rest it then costs nothing.")
        .field("frozen", &T::frozen, "Makes it as a static body.", {.aliases = {"Anchored"}})
        .field("lock_rotation", &T::lock_rotation, "Nothing turns it.")
        .field("lock_x", &T::lock_x, "Nothing moves it along the world's x.")
        .field("lock_y", &T::lock_y, "Likewise.");
    if constexpr (is_3d<Place>)
        type.field("lock_z", &T::lock_z, "Likewise.")
            .field("lock_rotation_x", &T::lock_rotation_x, "Nothing turns it about the world's x.")
            .field("lock_rotation_y", &T::lock_rotation_y, "Likewise.")
            .field("lock_rotation_z", &T::lock_rotation_z, "Likewise.");
}

template <class Place>
static void describe(NodeType<BasicCharacterBody<Place>>& type) {
    using T = BasicCharacterBody<Place>;
    describe_solid<Place>(type, "A body that falls, moves by its velocity, and slides along what it meets.")
        .field("velocity", &T::velocity, "In the world. What it meets takes from it.", {.aliases = {"linear_velocity"}})
        .field("gravity_scale", &T::gravity_scale, "Multiplies gravity.", {.range = {-1e6, 1e6}})
        .field("max_slope_deg", &T::max_slope_deg, "What is steeper is a wall.", {.range = {1, 89}})
        .field("step_height", &T::step_height, "It walks up steps as high as this.", {.range = {0, 1e6}})
        .field("snap_distance", &T::snap_distance,
               "How far down it follows the floor. By default, enough for any slope or step that it can climb.")
        .field("push_force", &T::push_force, "The most newtons with which it pushes a rigid body.",
               {.range = at_least(0)})
        .field("floating", &T::floating,
               "For a view from above: it has no gravity or floor, and all that it meets is a wall.");
}

template <class Place>
static void describe(NodeType<BasicForceEmitter<Place>>& type) {
    using T = BasicForceEmitter<Place>;
    describe_collider<Place>(type, "Pushes the rigid bodies around it.")
        .field("profile", &T::profile,
               "Up, outward, along the first of `vectors`, around, or by `vectors` from the centre to the edge.")
        .field("radius", &T::radius, "To the origins of bodies.", {.range = at_least(0), .aliases = {"range"}})
        .field("strength", &T::strength, "A force; for a pulse or an explosion, an impulse.",
               {.aliases = {"intensity"}})
        .field("duration", &T::duration, "Seconds from when it is enabled; 0 has no end.", {.range = at_least(0)})
        .field("pulse", &T::pulse, "It acts once each time that it is enabled.")
        .field("falloff", &T::falloff, "The power by which it fades toward the edge; 0 doesn't.",
               {.range = at_least(0)})
        .field("affect_bodies", &T::affect_bodies, "Off, it pushes no body.", {.aliases = {"bodies"}})
        .field("affect_water", &T::affect_water, "It stirs up wakes and foam on the water that it reaches.",
               {.aliases = {"water"}})
        .field("vectors", &T::vectors, "See `profile`.", {.aliases = {"forces"}});
}

static void describe(NodeType<PinJoint2D>& type) { describe_joint<Node2D>(type, "Two bodies turn about one point."); }
static void describe(NodeType<FixedJoint2D>& type) { describe_joint<Node2D>(type, "Two bodies move as one."); }
static void describe(NodeType<DistanceJoint2D>& type) { describe_joint<Node2D>(type, "A rope, or a rod."); }
static void describe(NodeType<BallJoint3D>& type) { describe_joint<Node3D>(type, "Two bodies turn about one point."); }
static void describe(NodeType<FixedJoint3D>& type) { describe_joint<Node3D>(type, "Two bodies move as one."); }
static void describe(NodeType<DistanceJoint3D>& type) { describe_joint<Node3D>(type, "A rope, or a rod."); }
static void describe(NodeType<HingeJoint3D>& type) {
    describe_joint<Node3D>(type, "Two bodies turn about one axis.")
        .field("axis", &HingeJoint3D::axis, "In the space of `body_a`.");
}

template <class Place>
static void add_types(Registry& registry, const std::string& suffix) {
    registry.add_type<BasicCollisionShape<Place>>("CollisionShape" + suffix);
    registry.add_type<BasicStaticBody<Place>>("StaticBody" + suffix);
    registry.add_type<BasicRigidBody<Place>>("RigidBody" + suffix);
    registry.add_type<BasicCharacterBody<Place>>("CharacterBody" + suffix);
    registry.add_type<BasicArea<Place>>("Area" + suffix);
    registry.add_type<BasicBoneCollider<Place>>("BoneCollider" + suffix);
    registry.add_type<BasicForceEmitter<Place>>("PhysicsForceEmitter" + suffix);
}

void physics::add_node_types(Registry& registry) {
    add_types<Node2D>(registry, "2D");
    add_types<Node3D>(registry, "3D");
    registry.add_type<PinJoint2D>("PinJoint2D");
    registry.add_type<FixedJoint2D>("FixedJoint2D");
    registry.add_type<DistanceJoint2D>("DistanceJoint2D");
    registry.add_type<BallJoint3D>("BallJoint3D");
    registry.add_type<FixedJoint3D>("FixedJoint3D");
    registry.add_type<DistanceJoint3D>("DistanceJoint3D");
    registry.add_type<HingeJoint3D>("HingeJoint3D");
}

}  // namespace osier
