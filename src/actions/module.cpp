#include "actions/api_modules.hpp"
#include "actions/scheduler.hpp"

namespace osier {

void register_actions(Registry& registry) {
    registry.add_system<Scheduler>();
    register_dials(registry);
    add_motion_api(registry.api());
    add_timing_api(registry.api());
}

}  // namespace osier
