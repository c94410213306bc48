#include "effects/module.hpp"

namespace osier {

void register_effects(Registry& registry) {
    add_emitter_types(registry);
    add_emitter_system(registry);
    add_water_types(registry);
    add_water_system(registry);
}

}  // namespace osier
