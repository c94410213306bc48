#include "osier/scene/node_type.hpp"
#include "osier/visual/text.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

struct Typesetting final : StatelessSystem {
    explicit Typesetting(World& world) : typesetter(draw_list(world).canvas, world.assets().diagnostics()) {
        world.assets().add_loader<Font>(load_font);
    }

    draw::Typesetter typesetter;
};

}  // namespace

void register_typesetting(Registry& registry) {
    registry.add_system<Typesetting>();
    for (const char* extension : {".ttf", ".otf", ".ttc"}) registry.add_asset_checker<Font>(extension);
}

draw::Typesetter& typesetter(World& world) { return world.system<Typesetting>().typesetter; }

}  // namespace osier
