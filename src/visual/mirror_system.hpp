#pragma once

#include "osier/draw/slots.hpp"
#include "osier/scene/world.hpp"

namespace osier {

/// Keeps a slot of the draw list for each node of some types.
template <class Item>
class MirrorSystem : public StatelessSystem {
public:
    /// Gives nothing for a node that is gone.
    using Describe = std::optional<Item> (*)(const World&, NodeId);

    MirrorSystem(World& world, draw::Slots<Item>& items, Describe describe, std::initializer_list<TypeSlot> types)
        : world_(world), items_(items), describe_(describe) {
        for (const TypeSlot type : types)
            world.watch(type, changed_, Change::edited | Change::moved | Change::restyled);
    }

    void run(Phase phase, double) override {
        if (phase == Phase::draw) changed_.drain([&](NodeId id) { update(id); });
    }

    void restore(const std::any&) override {
        for (const draw::Slot slot : slots_.values()) items_.remove(slot);
        slots_ = {};
        changed_ = {};
        world_.list_all(changed_);
    }

protected:
    /// Null if it has no slot yet.
    [[nodiscard]] Item* edit(NodeId id) {
        const draw::Slot* slot = slots_.find(id.index);
        return slot ? &items_.edit(*slot) : nullptr;
    }

private:
    void update(NodeId id) {
        std::optional<Item> item = describe_(world_, id);
        const draw::Slot* slot = slots_.find(id.index);
        if (item && slot) {
            items_.edit(*slot) = std::move(*item);
        } else if (item) {
            slots_[id.index] = items_.add(std::move(*item));
        } else if (slot) {
            items_.remove(*slot);
            slots_.erase(id.index);
        }
    }

    World& world_;
    draw::Slots<Item>& items_;
    Describe describe_;
    ChangeList changed_;
    SparseMap<draw::Slot> slots_;
};

}  // namespace osier
