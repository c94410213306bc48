#include "puppet/module.hpp"

#include "osier/scene/api.hpp"
#include "osier/scene/node_type.hpp"

namespace osier {

void register_puppets(Registry& registry) {
    puppet::add_puppet_types(registry);
    puppet::add_puppet_systems(registry);
    puppet::add_attachment_system(registry);
    puppet::add_puppet_api(registry.api());
    registry.add_part_finder(puppet::find_puppet_field);
    for (const char* extension : {".inp", ".inx"}) registry.add_asset_checker<puppet::Rig>(extension);
}

}  // namespace osier
