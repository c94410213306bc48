#pragma once

#include "osier/tree/math.hpp"
#include "osier/tree/ranges.hpp"

/// Transforms over any storage. Nothing is cached, so a world value costs the node's depth and is never stale.
namespace osier::tree {

template <class S>
using TransformOf = std::remove_cvref_t<decltype(std::declval<const S&>().transform(std::declval<typename S::Id>()))>;
template <class S>
using ScalarOf = TransformOf<S>::Scalar;

/// Storage whose `transform(id)` gives a node's Transform, relative to its parent. To be changed, that returns a
/// reference or there is a `set_transform(id, transform)`.
template <class S>
concept TransformStorage = Storage<S> && std::same_as<TransformOf<S>, Transform<ScalarOf<S>>>;

/// Links and a transform together, for a node type to own.
template <class Id, std::floating_point F>
struct Node {
    Links<Id> links;
    Transform<F> transform;
};

/// A copy of a node, or nothing for a null id.
template <TransformStorage S>
[[nodiscard]] std::optional<Node<typename S::Id, ScalarOf<S>>> try_node(const S& storage, const typename S::Id& id) {
    if (is_null(storage, id)) return std::nullopt;
    return {{storage.links(id), storage.transform(id)}};
}

template <TransformStorage S>
[[nodiscard]] Matrix<ScalarOf<S>> local_transform(const S& storage, const typename S::Id& id) {
    return storage.transform(id).matrix();
}

/// The identity for a null id.
template <TransformStorage S>
[[nodiscard]] Matrix<ScalarOf<S>> world_transform(const S& storage, typename S::Id id) {
    Matrix<ScalarOf<S>> matrix;
    for (; !is_null(storage, id); id = storage.links(id).parent) matrix = local_transform(storage, id) * matrix;
    return matrix;
}

template <TransformStorage S>
[[nodiscard]] Vector<ScalarOf<S>> world_position(const S& storage, const typename S::Id& id) {
    return world_transform(storage, id).columns[3];
}

/// The product of the rotations from the root down, whatever the scales.
template <TransformStorage S>
[[nodiscard]] Quaternion<ScalarOf<S>> world_rotation(const S& storage, typename S::Id id) {
    Quaternion<ScalarOf<S>> rotation{0, 0, 0, 1};
    for (; !is_null(storage, id); id = storage.links(id).parent)
        rotation = detail::product(storage.transform(id).rotation, rotation);
    return rotation;
}

/// The length of each axis in the world, with the sign of the node's own scale.
template <TransformStorage S>
[[nodiscard]] Vector<ScalarOf<S>> world_scale(const S& storage, const typename S::Id& id) {
    const auto axes = world_transform(storage, id).columns;
    auto scale = storage.transform(id).scale;
    for (std::size_t i = 0; i < 3; ++i) scale[i] = std::copysign(std::sqrt(detail::dot(axes[i], axes[i])), scale[i]);
    return scale;
}

template <TransformStorage S>
void set_local_transform(const S& storage, const typename S::Id& id, const TransformOf<S>& transform) {
    if constexpr (requires { storage.set_transform(id, transform); }) {
        storage.set_transform(id, transform);
    } else {
        TransformOf<S>& stored = storage.transform(id);
        stored = transform;
    }
}

namespace detail {

template <class S, class Part>
void set_part(const S& storage, const typename S::Id& id, Part TransformOf<S>::* part, const Part& value) {
    TransformOf<S> transform = storage.transform(id);
    transform.*part = value;
    set_local_transform(storage, id, transform);
}

}  // namespace detail

template <TransformStorage S>
void set_local_position(const S& storage, const typename S::Id& id, const Vector<ScalarOf<S>>& position) {
    detail::set_part(storage, id, &TransformOf<S>::position, position);
}

template <TransformStorage S>
void set_local_rotation(const S& storage, const typename S::Id& id, const Quaternion<ScalarOf<S>>& rotation) {
    detail::set_part(storage, id, &TransformOf<S>::rotation, rotation);
}

template <TransformStorage S>
void set_local_scale(const S& storage, const typename S::Id& id, const Vector<ScalarOf<S>>& scale) {
    detail::set_part(storage, id, &TransformOf<S>::scale, scale);
}

/// Returns false, having changed nothing, under a parent that is scaled to zero.
template <TransformStorage S>
bool set_world_transform(const S& storage, const typename S::Id& id, const Matrix<ScalarOf<S>>& matrix) {
    const auto to_parent = world_transform(storage, storage.links(id).parent).inverse();
    if (to_parent) set_local_transform(storage, id, TransformOf<S>::from_matrix(*to_parent * matrix));
    return to_parent.has_value();
}

/// Likewise.
template <TransformStorage S>
bool set_world_position(const S& storage, const typename S::Id& id, const Vector<ScalarOf<S>>& position) {
    const auto to_parent = world_transform(storage, storage.links(id).parent).inverse();
    if (to_parent) set_local_position(storage, id, to_parent->apply(position));
    return to_parent.has_value();
}

template <TransformStorage S>
void set_world_rotation(const S& storage, const typename S::Id& id, const Quaternion<ScalarOf<S>>& rotation) {
    const auto [x, y, z, w] = world_rotation(storage, storage.links(id).parent);
    set_local_rotation(storage, id, detail::product({-x, -y, -z, w}, rotation));
}

/// Likewise false under a parent that flattens one of the node's axes.
template <TransformStorage S>
bool set_world_scale(const S& storage, const typename S::Id& id, Vector<ScalarOf<S>> scale) {
    const TransformOf<S> unscaled{.rotation = storage.transform(id).rotation};
    const auto axes = (world_transform(storage, storage.links(id).parent) * unscaled.matrix()).columns;
    for (std::size_t i = 0; i < 3; ++i) {
        scale[i] /= std::sqrt(detail::dot(axes[i], axes[i]));
        if (!std::isfinite(scale[i])) return false;
    }
    set_local_scale(storage, id, scale);
    return true;
}

/// Which transform a node keeps when its parent changes.
enum class Keep : std::uint8_t { local, world };

/// As `set_parent`. Under a parent that is scaled to zero only the local transform can be kept.
template <TransformStorage S>
    requires MutableStorage<S>
[[nodiscard]] bool set_parent(const S& storage, typename S::Id child, typename S::Id parent, Keep keep) {
    if (keep == Keep::world && storage.links(child).parent != parent) {
        if (child == parent || is_deep_child_of(storage, child, parent)) return false;
        // Before the links change, so that the hooks see the node where it ends up.
        if (const auto to_parent = world_transform(storage, parent).inverse())
            set_local_transform(storage, child,
                                TransformOf<S>::from_matrix(*to_parent * world_transform(storage, child)));
    }
    return set_parent(storage, child, parent);
}

}  // namespace osier::tree
