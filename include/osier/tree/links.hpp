#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace osier::tree {

/// A node's place in its tree. A value-initialised Id is null; specialise `null_id` where that isn't so.
template <class Id>
inline const Id null_id = Id{};

template <class Id>
struct Links {
    Id parent = null_id<Id>;
    Id first_child = null_id<Id>;
    Id last_child = null_id<Id>;
    Id previous = null_id<Id>;  ///< Among siblings. Roots have none.
    Id next = null_id<Id>;
};

/// Says where nodes live. It is a cheap handle, copied into iterators: it points to its context (a vector, a
/// registry), or is empty if an id reaches its node alone.
///
/// Optional members: `is_null(id)`, `on_rooted(id)` and `on_uprooted(id)`.
template <class S>
concept Storage = std::copyable<S> && std::default_initializable<S> && std::regular<typename S::Id> &&
                  requires(const S storage, typename S::Id id) {
                      { storage.links(id) } -> std::convertible_to<Links<typename S::Id>>;
                  };

/// Storage that can be changed: `links` returns a reference, or there is a `set_links(id, links)`.
template <class S>
concept MutableStorage = Storage<S> && (requires(const S storage, typename S::Id id) {
                             { storage.links(id) } -> std::same_as<Links<typename S::Id>&>;
                         } || requires(const S storage, typename S::Id id) { storage.set_links(id, storage.links(id)); });

template <Storage S>
[[nodiscard]] bool is_null(const S& storage, const typename S::Id& id) {
    if constexpr (requires { storage.is_null(id); })
        return storage.is_null(id);
    else
        return id == null_id<typename S::Id>;
}

/// A node's links, or nothing for a null id.
template <Storage S>
[[nodiscard]] std::optional<Links<typename S::Id>> try_links(const S& storage, const typename S::Id& id) {
    if (is_null(storage, id)) return std::nullopt;
    return storage.links(id);
}

/// Whether `child` is somewhere under `parent`. No node is under itself.
template <Storage S>
[[nodiscard]] bool is_deep_child_of(const S& storage, const typename S::Id& parent, typename S::Id child) {
    if (is_null(storage, parent) || is_null(storage, storage.links(parent).first_child)) return false;
    while (!is_null(storage, child)) {
        child = storage.links(child).parent;
        if (child == parent) return true;
    }
    return false;
}

namespace detail {

template <MutableStorage S>
void set_link(const S& storage, const typename S::Id& id, typename S::Id Links<typename S::Id>::* link,
              const typename S::Id& to) {
    if constexpr (requires { storage.set_links(id, storage.links(id)); }) {
        Links<typename S::Id> links = storage.links(id);
        links.*link = to;
        storage.set_links(id, links);
    } else {
        storage.links(id).*link = to;
    }
}

}  // namespace detail

/// Makes `child` the last child of `parent`, or a root if `parent` is null; a node already there keeps its place.
/// Returns false, having changed nothing, if that would make a cycle. Hooks run once the links are whole.
template <MutableStorage S>
[[nodiscard]] bool set_parent(const S& storage, typename S::Id child, typename S::Id parent) {
    using Id = S::Id;
    using L = Links<Id>;
    const L old = storage.links(child);
    const bool was_root = is_null(storage, old.parent), becomes_root = is_null(storage, parent);
    if (old.parent == parent || (was_root && becomes_root)) return true;
    if (child == parent || is_deep_child_of(storage, child, parent)) return false;

    // Points `neighbour` at `to`; where there is no neighbour, the end of the parent's list instead.
    const auto join = [&](const Id& neighbour, Id L::* side, const Id& owner, Id L::* end, const Id& to) {
        const bool at_end = is_null(storage, neighbour);
        detail::set_link(storage, at_end ? owner : neighbour, at_end ? end : side, to);
    };
    if (!was_root) {
        join(old.previous, &L::next, old.parent, &L::first_child, old.next);
        join(old.next, &L::previous, old.parent, &L::last_child, old.previous);
    }
    const Id previous = becomes_root ? null_id<Id> : storage.links(parent).last_child;
    if (!becomes_root) {
        join(previous, &L::next, parent, &L::first_child, child);
        detail::set_link(storage, parent, &L::last_child, child);
    }
    detail::set_link(storage, child, &L::parent, parent);
    detail::set_link(storage, child, &L::previous, previous);
    detail::set_link(storage, child, &L::next, null_id<Id>);

    if constexpr (requires { storage.on_rooted(child); })
        if (becomes_root) storage.on_rooted(child);
    if constexpr (requires { storage.on_uprooted(child); })
        if (was_root) storage.on_uprooted(child);
    return true;
}

}  // namespace osier::tree
