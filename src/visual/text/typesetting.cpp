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

bool Codec<ShownText>::decode(const Value& value, Decoder& decoder, ShownText& output) {
    constexpr std::string_view letters = "nrt\\\"", meanings = "\n\r\t\\\"";
    std::string written;
    if (!osier::decode(value, decoder, written)) return false;
    output.clear();
    for (std::size_t i = 0; i < written.size(); ++i) {
        const bool is_escape = value.position.file != 0 && written[i] == '\\' && letters.contains(written[i + 1]);
        output += is_escape ? meanings[letters.find(written[i + 1])] : written[i];
        if (is_escape) ++i;
    }
    return true;
}

Value Codec<ShownText>::encode(const ShownText& input) { return std::string(input); }

void register_typesetting(Registry& registry) {
    registry.add_system<Typesetting>();
    for (const char* extension : {".ttf", ".otf", ".ttc"}) registry.add_asset_checker<Font>(extension);
}

draw::Typesetter& typesetter(World& world) { return world.system<Typesetting>().typesetter; }

}  // namespace osier
