#include "visual/group_fields.hpp"
#include "visual/mirror_system.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

using Kind = draw::Light::Kind;

template <class T>
std::optional<draw::Light> light_of(const World& world, NodeId id, Kind kind) {
    const T* node = world.get<T>(id);
    if (!node) return std::nullopt;
    const Affine3 place = world.world_matrix(id);
    const Color color = to_linear(node->color * world.effective_color(id));
    draw::Light light{.scope = world.scope_of(id).index,
                      .layers = world.render_layers(id),
                      .enabled = node->active && world.visible_in_tree(id),
                      .kind = kind,
                      .color = Vec3{color.r, color.g, color.b} * (color.a * node->intensity),
                      .position = place.origin(),
                      .direction = normalize(-place.z_axis())};
    if constexpr (requires { node->range; }) light.range = node->range;
    if constexpr (requires { node->shadow; })
        if (node->cast_shadows) light.shadow = node->shadow;
    if constexpr (std::is_same_v<T, SpotLight3D>) {
        light.inner_angle = node->inner_angle_radians;
        light.outer_angle = node->outer_angle_radians;
    }
    return light;
}

std::optional<draw::Light> any_light_of(const World& world, NodeId id) {
    return light_of<PointLight3D>(world, id, Kind::point)
        .or_else([&] { return light_of<SpotLight3D>(world, id, Kind::spot); })
        .or_else([&] { return light_of<RayLight3D>(world, id, Kind::ray); })
        .or_else([&] { return light_of<AmbientLight3D>(world, id, Kind::ambient); });
}

struct Lights3D final : MirrorSystem<draw::Light> {
    explicit Lights3D(World& world)
        : MirrorSystem(
              world, draw_list(world).lights, any_light_of,
              {slot_of<AmbientLight3D>(), slot_of<RayLight3D>(), slot_of<PointLight3D>(), slot_of<SpotLight3D>()}) {}
};

template <class T>
void describe_shadow(NodeType<T>& type) {
    using draw::Shadow;
    type.field("cast_shadows", &T::cast_shadows, "Whether meshes block it.", {.aliases = {"casts_shadows"}});
    GroupFields(type, &T::shadow)
        .field("shadow_strength", &Shadow::strength, "The share of it that a shadow takes.",
               {.range = {0, 1}, .aliases = {"shadow_opacity"}})
        .field("shadow_depth_bias", &Shadow::depth_bias,
               "More bias toward the light, as a share of the depth that it covers.",
               {.range = {0, 1}, .aliases = {"shadow_bias"}})
        .field("shadow_normal_bias", &Shadow::normal_bias, "More bias along a surface's normal, in units.",
               {.range = at_least(0)});
    type.add(gathering_field("shadow", "Those three as `strength`, `depth_bias` and `normal_bias`.",
                             {{"shadow_strength", {"strength", "opacity"}},
                              {"shadow_depth_bias", {"depth_bias", "bias"}},
                              {"shadow_normal_bias", {"normal_bias", "normal"}}}));
}

template <class T>
NodeType<T>& describe_light(NodeType<T>& type) {
    type.field("color", &T::color, "sRGB.")
        .field("intensity", &T::intensity, "Multiplies the colour, in glTF's units.", {.range = at_least(0)})
        .field("active", &T::active, "False turns it off.");
    if constexpr (requires { &T::range; })
        type.field("range", &T::range, "Where it has faded to nothing.", {.range = at_least(0)});
    if constexpr (requires { &T::shadow; }) describe_shadow(type);
    return type;
}

}  // namespace

static void describe(NodeType<AmbientLight3D>& type) {
    describe_light(type).visibility().doc("Lights everything evenly. Of several, the first counts.");
}

static void describe(NodeType<RayLight3D>& type) {
    describe_light(type).base<Node3D>().doc("Parallel light along its -z, like the sun's.");
}

static void describe(NodeType<PointLight3D>& type) {
    describe_light(type).base<Node3D>().doc("Light from a point, falling off with the square of distance.");
}

static void describe(NodeType<SpotLight3D>& type) {
    describe_light(type)
        .base<Node3D>()
        .doc("A point light in a cone around its -z.")
        .field("inner_angle_radians", &SpotLight3D::inner_angle_radians, "From the axis to where it starts to fade.",
               {.range = {0, pi}})
        .field("outer_angle_radians", &SpotLight3D::outer_angle_radians, "From the axis to the cone's edge.",
               {.range = {0, pi}});
}

void register_lights(Registry& registry) {
    registry.add_type<AmbientLight3D>("AmbientLight3D");
    registry.add_type<RayLight3D>("RayLight3D");
    registry.add_type<PointLight3D>("PointLight3D");
    registry.add_type<SpotLight3D>("SpotLight3D");
    registry.add_system<Lights3D>();
}

}  // namespace osier
