#include "osier/actions/listing.hpp"

#include "actions/scheduler.hpp"
#include "osier/core/type_name.hpp"

namespace osier {

OperationListing list_operations(const World& world, std::size_t most, NodeId node) {
    OperationListing listing;
    for (const auto& record : world.system<Scheduler>().state_.records) {
        if (record.serial == 0 || !record.is_live()) continue;
        if (node && record.owner.node != node && !std::ranges::contains(record.touches, node, &Touch::node)) continue;
        if (++listing.count > most) continue;
        const Step* step = record.step.get();
        std::string kind = step ? short_name_of(typeid(*step)) : "Tween";
        if (kind.ends_with("Step")) kind.resize(kind.size() - 4);
        listing.some.emplace_back(std::move(kind), record.status,
                                  record.touches.empty() ? record.owner.node : record.touches[0].node, record.where);
    }
    return listing;
}

}  // namespace osier
