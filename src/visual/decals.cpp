#include "osier/scene/node_type.hpp"
#include "osier/visual/environment.hpp"
#include "visual/mirror_system.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

std::optional<draw::Decal> decal_of(const World& world, NodeId id) {
    const auto* node = world.get<Decal3D>(id);
    if (!node) return std::nullopt;
    return draw::Decal{world.scope_of(id).index,
                       world.render_layers(id),
                       node->active && world.visible_in_tree(id),
                       world.world_matrix(id) * Affine3::scaling(node->size),
                       node->albedo_texture,
                       node->normal_texture,
                       node->emission_texture,
                       to_linear(world.effective_color(id)),
                       node->albedo_mix,
                       node->emission_energy,
                       node->normal_strength,
                       node->normal_fade,
                       node->distance_fade_begin,
                       node->distance_fade_length,
                       node->sort_priority};
}

struct Decals final : MirrorSystem<draw::Decal> {
    explicit Decals(World& world) : MirrorSystem(world, draw_list(world).decals, decal_of, {slot_of<Decal3D>()}) {}
};

}  // namespace

static void describe(NodeType<Decal3D>& type) {
    using D = Decal3D;
    type.base<Node3D>()
        .doc("Paints the lit surfaces inside a box, along its -z, in the colour of its `modulate`.")
        .field("size", &D::size, "Of the box.", {.aliases = {"extents"}})
        .field("albedo_texture", &D::albedo_texture, "Its alpha shapes the whole decal. With none, the colour is flat.",
               {.aliases = {"texture"}})
        .field("normal_texture", &D::normal_texture, "Bumps the surface.")
        .field("emission_texture", &D::emission_texture, "Makes it glow.")
        .field("albedo_mix", &D::albedo_mix, "How much of the surface's colour it replaces.", {.range = {0, 1}})
        .field("emission_energy", &D::emission_energy, "Multiplies the glow.", {.range = at_least(0)})
        .field("normal_strength", &D::normal_strength, "Multiplies the bumps.")
        .field("normal_fade", &D::normal_fade, "Spares surfaces that face it less than this, as a cosine.",
               {.range = {0, 1}})
        .field("distance_fade_begin", &D::distance_fade_begin, "From the camera; 0 never fades.",
               {.range = at_least(0)})
        .field("distance_fade_length", &D::distance_fade_length, "From there to where it is gone.",
               {.range = at_least(0)})
        .field("sort_priority", &D::sort_priority, "Higher paints over lower.", {.aliases = {"priority"}})
        .field("active", &D::active, "False turns it off.")
        .property<Color>(
            "color", [](const World& world, NodeId id) { return world.modulation(id).all; },
            [](World& world, NodeId id, Color color) { std::ignore = world.set(id, "modulate", color); },
            "Another name for `modulate`.", {.stored = false});
}

void register_decals(Registry& registry) {
    registry.add_type<Decal3D>("Decal3D");
    registry.add_system<Decals>();
}

}  // namespace osier
