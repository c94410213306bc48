#pragma once

#include <algorithm>
#include <ranges>
#include <span>
#include <unordered_set>

#include "osier/core/names.hpp"

namespace osier {

/// The tags of one node, each once, in the order in which they were added.
class TagList {
public:
    [[nodiscard]] std::span<const Name> all() const { return tags_; }
    [[nodiscard]] bool contains(Name tag) const {
        return std::ranges::contains(all().first(std::min(tags_.size(), searched)), tag) || later_.contains(tag);
    }

    void add(Name tag) {
        if (contains(tag)) return;
        if (tags_.size() >= searched) later_.insert(tag);
        tags_.push_back(tag);
    }

    /// Quickest for the last.
    void remove(Name tag) {
        if (!contains(tag)) return;
        tags_.erase(std::ranges::find(std::views::reverse(tags_), tag).base() - 1);
        if (later_.erase(tag) == 0 && tags_.size() >= searched) later_.erase(tags_[searched - 1]);
    }

private:
    static constexpr std::size_t searched = 16;

    std::vector<Name> tags_;
    std::unordered_set<Name> later_;  ///< Those after the first `searched`.
};

}  // namespace osier
