#include "osier/scene/modulation_fields.hpp"

namespace osier {

std::array<Field, 3> modulation_fields() {
    const auto field = [](const char* name, Color Modulation::* part, const char* doc,
                          std::vector<std::string> aliases) {
        const auto get = [part](const World& world, NodeId id) { return world.modulation(id).*part; };
        const auto set = [part](World& world, NodeId id, Color color) {
            Modulation modulation = world.modulation(id);
            modulation.*part = color;
            world.set_modulation(id, modulation);
        };
        return make_field<Color>(name, get, set, doc, {.aliases = std::move(aliases)});
    };
    return {field("modulate", &Modulation::all, "Multiplies the colour of the node and all under it.", {"tint"}),
            field("self_modulate", &Modulation::self, "Multiplies the colour of the node alone.",
                  {"self_tint", "self_color"}),
            field("children_modulate", &Modulation::children, "Multiplies the colour of all under it.",
                  {"child_modulate", "children_tint", "child_tint", "child_color"})};
}

}  // namespace osier
