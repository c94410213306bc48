#include "engine/parts.hpp"

#include "osier/physics/physics.hpp"
#include "osier/visual/nodes.hpp"
#include "osier/visual/nodes_2d.hpp"

namespace osier {
namespace {

using physics::Shape;

template <class Place, class Look>
Result<NodeId> make_part(World& world, NodeId parent, std::string_view name, Look look, const Shape& shape) {
    const Result<NodeId> body = world.create<BasicRigidBody<Place>>(parent, name);
    if (!body) return body;
    world.edit<BasicRigidBody<Place>>(*body)->friction = 0.5f;
    for (const Result<NodeId>& child : {world.create<Look>(*body, "Look", std::move(look)),
                                        world.create<BasicCollisionShape<Place>>(*body, "Shape", {{shape}})}) {
        if (!child) return world.destroy(*body), child;
        world.add_tag(*child, Registry::part_tag);
    }
    return body;
}

void add_solid(Registry& registry, const char* name, const char* mesh, const Shape& shape) {
    registry.add_part_maker(name, [=](World& world, NodeId parent) {
        return world.assets().load<Mesh>(mesh).and_then([&](const Handle<Mesh>& loaded) {
            return make_part<Node3D>(world, parent, name, MeshInstance3D{loaded}, shape);
        });
    });
}

void add_flat(Registry& registry, const char* name, bool is_round) {
    registry.add_part_maker(name, [=](World& world, NodeId parent) {
        const float width = physics::settings(world).pixels_per_meter,
                    reach = width * (is_round ? 0.5f : std::sqrt(0.5f));
        const int corners = is_round ? 48 : 4;
        Polygon2D look;
        for (int corner = 0; corner < corners; ++corner) {
            const float angle = (static_cast<float>(corner) + 0.5f) * 2 * pi / static_cast<float>(corners);
            look.points.push_back(Vec2{std::cos(angle), std::sin(angle)} * reach);
        }
        return make_part<Node2D>(world, parent, name, std::move(look),
                                 is_round ? Shape::sphere(width / 2) : Shape::box({width, width, 1}));
    });
}

}  // namespace

void register_parts(Registry& registry) {
    add_solid(registry, "Part", "__cube__", {});
    add_solid(registry, "Cube", "__cube__", {});
    add_solid(registry, "Sphere", "__sphere__", Shape::sphere(0.5f));
    add_solid(registry, "Cylinder", "__cylinder__", {.kind = Shape::Kind::cylinder});
    add_solid(registry, "Plane", "__plane__", Shape::box({1, 0.01f, 1}));
    add_flat(registry, "Rectangle2D", false);
    add_flat(registry, "Circle2D", true);
}

}  // namespace osier
