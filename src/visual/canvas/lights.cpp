#include "osier/physics/outline.hpp"
#include "osier/scene/node_type.hpp"
#include "osier/visual/lights_2d.hpp"
#include "visual/mirror_system.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

using Light2DKind = draw::Light2D::Kind;

template <class T>
std::optional<draw::Light2D> light_2d_of(const World& world, NodeId id, Light2DKind kind) {
    const Affine3 place = world.world_matrix(id);
    const T* node = world.get<T>(id);
    if (!node) return std::nullopt;
    const Color color = node->color * world.effective_color(id);
    const Vec3 direction = normalize(-place.y_axis());
    draw::Light2D light{world.scope_of(id).index,
                        world.render_layers(id),
                        node->active && world.visible_in_tree(id),
                        kind,
                        Vec3{color.r, color.g, color.b} * (color.a * node->intensity),
                        {place.origin().x, place.origin().y},
                        {direction.x, direction.y}};
    if constexpr (std::derived_from<T, ShadowingLight2D>) {
        light.casts_shadows = node->cast_shadows;
        light.softness = node->shadow_softness;
        light.samples = static_cast<std::uint32_t>(std::clamp(node->shadow_samples, 1, 16));
    }
    if constexpr (requires { node->range; }) light.range = node->range;
    if constexpr (std::is_same_v<T, SpotLight2D>) {
        light.inner_angle = node->inner_angle_radians;
        light.outer_angle = node->outer_angle_radians;
    }
    return light;
}

std::optional<draw::Light2D> any_light_2d_of(const World& world, NodeId id) {
    return light_2d_of<PointLight2D>(world, id, Light2DKind::point)
        .or_else([&] { return light_2d_of<SpotLight2D>(world, id, Light2DKind::spot); })
        .or_else([&] { return light_2d_of<RayLight2D>(world, id, Light2DKind::ray); })
        .or_else([&] { return light_2d_of<AmbientLight2D>(world, id, Light2DKind::ambient); });
}

struct Lights2D final : MirrorSystem<draw::Light2D> {
    explicit Lights2D(World& world)
        : MirrorSystem(
              world, draw_list(world).canvas.lights, any_light_2d_of,
              {slot_of<AmbientLight2D>(), slot_of<RayLight2D>(), slot_of<PointLight2D>(), slot_of<SpotLight2D>()}) {}
};

template <class T>
NodeType<T>& describe_light_2d(NodeType<T>& type) {
    type.field("color", &T::color, "Multiplies what it lights.")
        .field("intensity", &T::intensity, "Multiplies the colour.", {.range = at_least(0)})
        .field("active", &T::active, "False turns it off.");
    if constexpr (requires { &T::range; })
        type.field("range", &T::range, "Where it has faded to nothing.", {.range = at_least(0), .aliases = {"radius"}});
    if constexpr (std::derived_from<T, ShadowingLight2D>)
        type.template base<Node2D>()
            .template property<bool>(
                "cast_shadows", [](const World& world, NodeId id) { return world.get<T>(id)->cast_shadows; },
                [](World& world, NodeId id, bool casts) {
                    world.edit<T>(id)->cast_shadows = casts;
                    if (casts) physics::allow_bare_shapes(world);
                },
                "Whether visible collision shapes and solid tiles block it.", {.aliases = {"casts_shadows"}})
            .field("shadow_softness", &T::shadow_softness,
                   "At 1, it is a tenth of its range wide; a ray light, 4 degrees.", {.range = {0, 1}})
            .field("shadow_samples", &T::shadow_samples, "More are smoother. With 1, shadows are hard.",
                   {.range = {1, 16}});
    return type;
}

}  // namespace

static void describe(NodeType<AmbientLight2D>& type) {
    describe_light_2d(type).visibility().doc(
        "Lights the 2D world evenly. Several add up, and with none that counts as 1.");
}

static void describe(NodeType<RayLight2D>& type) { describe_light_2d(type).doc("Parallel light along its -y."); }

static void describe(NodeType<PointLight2D>& type) { describe_light_2d(type).doc("Lights a disc around it."); }

static void describe(NodeType<SpotLight2D>& type) {
    describe_light_2d(type)
        .doc("A point light in a cone around its -y.")
        .field("inner_angle_radians", &SpotLight2D::inner_angle_radians, "From the axis to where it starts to fade.",
               {.range = {0, pi}})
        .field("outer_angle_radians", &SpotLight2D::outer_angle_radians, "From the axis to the cone's edge.",
               {.range = {0, pi}});
}

void register_lights_2d(Registry& registry) {
    registry.add_type<AmbientLight2D>("AmbientLight2D");
    registry.add_type<RayLight2D>("RayLight2D");
    registry.add_type<PointLight2D>("PointLight2D");
    registry.add_type<SpotLight2D>("SpotLight2D");
    registry.add_system<Lights2D>();
    register_occluders(registry);
}

}  // namespace osier
