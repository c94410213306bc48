#include "osier/scene/node_type.hpp"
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
    draw::Light light{.layers = world.render_layers(id),
                      .enabled = node->active && world.visible_in_tree(id),
                      .kind = kind,
                      .color = Vec3{color.r, color.g, color.b} * (color.a * node->intensity),
                      .position = place.origin(),
                      .direction = normalize(-place.z_axis())};
    if constexpr (requires { node->range; }) light.range = node->range;
    if constexpr (std::is_same_v<T, SpotLight3D>) {
        light.inner_angle = node->inner_angle_radians;
        light.outer_angle = node->outer_angle_radians;
    }
    return light;
}

/// Mirrors the light nodes in the draw list. It keeps nothing else, so it has no state to save.
class LightSystem final : public System {
public:
    explicit LightSystem(World& world) : world_(world), lights_(draw_list(world).lights) {
        constexpr Change changes = Change::edited | Change::moved | Change::restyled;
        world.watch<AmbientLight3D>(changed_, changes);
        world.watch<RayLight3D>(changed_, changes);
        world.watch<PointLight3D>(changed_, changes);
        world.watch<SpotLight3D>(changed_, changes);
    }

    void run(Phase phase, double) override {
        if (phase == Phase::draw) changed_.drain([&](NodeId id) { update(id); });
    }

    [[nodiscard]] std::any save() const override { return {}; }
    void restore(const std::any&) override {
        for (const draw::Slot slot : slots_.values()) lights_.remove(slot);
        slots_ = {};
        changed_ = {};
        world_.list_all(changed_);
    }
    void hash(Hasher&) const override {}

private:
    void update(NodeId id) {
        const auto light = light_of<PointLight3D>(world_, id, Kind::point)
                               .or_else([&] { return light_of<SpotLight3D>(world_, id, Kind::spot); })
                               .or_else([&] { return light_of<RayLight3D>(world_, id, Kind::ray); })
                               .or_else([&] { return light_of<AmbientLight3D>(world_, id, Kind::ambient); });
        const draw::Slot* slot = slots_.find(id.index);
        if (light && slot) {
            lights_.edit(*slot) = *light;
        } else if (light) {
            slots_[id.index] = lights_.add(*light);
        } else if (slot) {
            lights_.remove(*slot);
            slots_.erase(id.index);
        }
    }

    World& world_;
    draw::Slots<draw::Light>& lights_;
    ChangeList changed_;
    SparseMap<draw::Slot> slots_;
};

template <class T>
NodeType<T>& describe_light(NodeType<T>& type) {
    type.field("color", &T::color, "sRGB.")
        .field("intensity", &T::intensity, "Multiplies the colour, in glTF's units.", {.range = at_least(0)})
        .field("active", &T::active, "False turns it off.");
    if constexpr (requires { &T::range; })
        type.field("range", &T::range, "Where it has faded to nothing.", {.range = at_least(0)});
    return type;
}

}  // namespace

static void describe(NodeType<AmbientLight3D>& type) {
    describe_light(type).visibility().doc("Lights everything evenly. Several add up.");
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
    registry.add_system<LightSystem>();
}

}  // namespace osier
