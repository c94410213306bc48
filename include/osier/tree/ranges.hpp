#pragma once

#include <cstddef>
#include <deque>
#include <iterator>
#include <ranges>
#include <utility>

#include "osier/tree/links.hpp"

/// Forward ranges of ids. None recurses, and changing the links invalidates those under way.
namespace osier::tree {

/// The ids from a first one, each found from the last by a `Step`, until it gives null.
template <Storage S, class Step>
class Walk : public std::ranges::view_interface<Walk<S, Step>> {
public:
    class Iterator {
    public:
        using value_type = S::Id;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(S storage, value_type id, Step step) : storage_(storage), id_(std::move(id)), step_(std::move(step)) {}

        value_type operator*() const { return id_; }
        Iterator& operator++() {
            id_ = step_(storage_, id_);
            return *this;
        }
        Iterator operator++(int) {
            Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return id_ == other.id_; }
        bool operator==(std::default_sentinel_t) const { return is_null(storage_, id_); }

    private:
        [[no_unique_address]] S storage_{};
        value_type id_ = null_id<value_type>;
        [[no_unique_address]] Step step_{};
    };

    Walk() = default;
    Walk(const S& storage, S::Id first, Step step, bool include_first = true)
        : first_(storage, first, std::move(step)) {
        if (!include_first && first_ != end()) ++first_;
    }

    [[nodiscard]] Iterator begin() const { return first_; }
    [[nodiscard]] std::default_sentinel_t end() const { return {}; }

private:
    Iterator first_;
};

/// The node after `id` and all that is under it, depth first, within the family of `root`; null at the end.
template <Storage S>
[[nodiscard]] S::Id next_skipping_children(const S& storage, typename S::Id id, const typename S::Id& root) {
    for (; id != root; id = storage.links(id).parent)
        if (const auto next = storage.links(id).next; !is_null(storage, next)) return next;
    return null_id<typename S::Id>;
}

namespace detail {

struct ToParent {
    auto operator()(const auto& storage, const auto& id) const { return storage.links(id).parent; }
};

template <class Id>
struct ToSibling {
    Id skipped = null_id<Id>;

    Id operator()(const auto& storage, const Id& id) const {
        const Id next = storage.links(id).next;
        return next == skipped && !is_null(storage, next) ? storage.links(next).next : next;
    }
};

template <class Id>
struct DepthFirst {
    Id root = null_id<Id>;

    Id operator()(const auto& storage, const Id& id) const {
        const Id child = storage.links(id).first_child;
        return is_null(storage, child) ? next_skipping_children(storage, id, root) : child;
    }
};

/// Finds the next node of a level by walking the levels above it again.
template <class Id>
struct BreadthFirstInPlace {
    Id root = null_id<Id>;
    std::size_t level = 0;

    Id operator()(const auto& storage, const Id& id) {
        if (const Id beside = seek(storage, id, level); !is_null(storage, beside)) return beside;
        ++level;
        return seek(storage, root, 0);
    }

    /// The first node at `level` after `id`, which is at `depth`.
    [[nodiscard]] Id seek(const auto& storage, Id id, std::size_t depth) const {
        do {
            if (const Id child = storage.links(id).first_child; depth < level && !is_null(storage, child)) {
                id = child;
                ++depth;
                continue;
            }
            for (; depth > 0 && is_null(storage, storage.links(id).next); --depth) id = storage.links(id).parent;
            if (depth == 0) return null_id<Id>;
            id = storage.links(id).next;
        } while (depth != level);
        return id;
    }
};

template <class Id>
struct BreadthFirstQueued {
    Id root = null_id<Id>;
    std::deque<Id> first_children;

    Id operator()(const auto& storage, const Id& id) {
        const Links<Id> links = storage.links(id);
        if (!is_null(storage, links.first_child)) first_children.push_back(links.first_child);
        if (id != root && !is_null(storage, links.next)) return links.next;
        if (first_children.empty()) return null_id<Id>;
        Id next = std::move(first_children.front());
        first_children.pop_front();
        return next;
    }
};

}  // namespace detail

/// The children of `id`, in order.
template <Storage S>
[[nodiscard]] auto children(const S& storage, const typename S::Id& id) {
    return Walk(storage, storage.links(id).first_child, detail::ToSibling<typename S::Id>{});
}

/// The children of the parent of `id`, in order. A root is its own only sibling.
template <Storage S>
[[nodiscard]] auto siblings(const S& storage, const typename S::Id& id, bool include_self = true) {
    using Id = S::Id;
    const Id parent = storage.links(id).parent;
    const Id first = is_null(storage, parent) ? id : storage.links(parent).first_child;
    return Walk(storage, first, detail::ToSibling<Id>{include_self ? null_id<Id> : id}, include_self || first != id);
}

/// The parent of `id`, its grandparent, and so on to a root.
template <Storage S>
[[nodiscard]] auto parents(const S& storage, const typename S::Id& id) {
    return Walk(storage, id, detail::ToParent{}, false);
}

/// All that is under `id`, depth first. The fastest of the three, and it allocates nothing.
template <Storage S>
[[nodiscard]] auto family(const S& storage, const typename S::Id& id, bool include_self = true) {
    return Walk(storage, id, detail::DepthFirst<typename S::Id>{id}, include_self);
}

/// Level by level, allocating nothing. It takes time in proportion to size × depth, so it suits small trees.
template <Storage S>
[[nodiscard]] auto family_breadth_first(const S& storage, const typename S::Id& id, bool include_self = true) {
    return Walk(storage, id, detail::BreadthFirstInPlace<typename S::Id>{id}, include_self);
}

/// Level by level in linear time, with a queue on the heap that each copy of an iterator duplicates.
template <Storage S>
[[nodiscard]] auto family_breadth_first_deep(const S& storage, const typename S::Id& id, bool include_self = true) {
    return Walk(storage, id, detail::BreadthFirstQueued<typename S::Id>{id, {}}, include_self);
}

}  // namespace osier::tree
