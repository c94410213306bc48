#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// Knows which of a scope's cameras of type T is in use: of the active, visible ones, the last activated.
/// It is part of its system's state.
template <class T>
class ActiveCamera {
public:
    void watch(World& world) { world.watch<T>(changed_, Change::edited | Change::restyled); }
    void hash(Hasher& hasher) const { hasher.add_bytes(std::as_bytes(cameras_.values())); }

    [[nodiscard]] NodeId get(const World& world, NodeId scope) {
        world.update_appearance();
        if (!changed_.empty()) take_changes(world);
        return scope ? best_in(world, scope) : chosen_;
    }

private:
    void take_changes(const World& world) {
        changed_.drain([&](NodeId id) {
            const T* camera = world.get<T>(id);
            if (!camera) {
                cameras_.erase(id.index);
                return;
            }
            Known& known = cameras_[id.index];
            if (known.id != id) known = {0, id};
            if (camera->active != (known.activated != 0)) known.activated = camera->active ? ++activations_ : 0;
        });
        chosen_ = best_in(world, {});
    }

    [[nodiscard]] NodeId best_in(const World& world, NodeId scope) const {
        Known best;
        for (const Known& known : cameras_.values())
            if (known.activated != 0 && world.visible_in_tree(known.id) && world.scope_of(known.id) == scope)
                best = std::max(best, known);
        return best.id;
    }

    struct Known {
        std::uint64_t activated = 0;  ///< The order of activation; 0 while it isn't active.
        NodeId id;
        auto operator<=>(const Known&) const = default;
    };

    ChangeList changed_;
    SparseMap<Known> cameras_;
    std::uint64_t activations_ = 0;
    NodeId chosen_;  ///< In the world's own scope.
};

}  // namespace osier
