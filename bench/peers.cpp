#include "peers.hpp"

namespace osier::bench {

std::unique_ptr<Crowd> peer_crowd([[maybe_unused]] const CrowdData& data) {
#ifdef OSIER_HAS_OZZ
    return ozz_crowd(data);
#else
    return nullptr;
#endif
}

std::vector<std::pair<std::string, std::unique_ptr<Hierarchy>>> peer_hierarchies(
    [[maybe_unused]] const TreeData& data) {
    std::vector<std::pair<std::string, std::unique_ptr<Hierarchy>>> peers;
#ifdef OSIER_HAS_ENTT
    peers.emplace_back("entt", entt_hierarchy(data));
#endif
#ifdef OSIER_HAS_FLECS
    peers.emplace_back("flecs", flecs_hierarchy(data));
#endif
    return peers;
}

}  // namespace osier::bench
