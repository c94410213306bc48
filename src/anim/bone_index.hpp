#pragma once

#include <unordered_map>

#include "osier/assets/skeleton.hpp"

namespace osier {

/// For looking up many bones of one skeleton, which must outlive it. Each gives the first that fits, or -1.
class BoneIndex {
public:
    explicit BoneIndex(const Skeleton& skeleton) {
        for (int bone = 0; const Bone& each : skeleton.bones) {
            by_name_.try_emplace(each.name, bone);
            by_source_.try_emplace(each.source_node, bone++);
        }
    }

    [[nodiscard]] int made_from(int source_node) const {
        const auto found = by_source_.find(source_node);
        return found == by_source_.end() ? -1 : found->second;
    }
    /// As Skeleton::find.
    [[nodiscard]] int find(std::string_view name) const {
        if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
        const int node = source_node_of(name);
        return node < 0 ? -1 : made_from(node);
    }

private:
    std::unordered_map<std::string_view, int> by_name_;
    std::unordered_map<int, int> by_source_;
};

}  // namespace osier
