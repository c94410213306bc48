#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace osier::draw {

/// Items and lights appear only in the views of their scope. The world's own is 0, and a sub-view's is its node's
/// index.
using Scope = std::uint32_t;

using Slot = std::uint32_t;
inline constexpr Slot no_slot = ~0u;

/// Items that keep their number for as long as they exist, and a list of the numbers that changed.
template <class T>
class Slots {
public:
    Slot add(T item = {}) {
        if (free_.empty()) {
            free_.push_back(end());
            entries_.emplace_back();
        }
        const Slot slot = free_.back();
        free_.pop_back();
        entries_[slot].item = std::move(item);
        mark(slot);
        return slot;
    }

    /// Both need a slot that holds an item. The reference lasts until the next `add`.
    [[nodiscard]] T& edit(Slot slot) {
        mark(slot);
        return *entries_[slot].item;  // NOLINT(bugprone-unchecked-optional-access)
    }
    void remove(Slot slot) {
        entries_[slot].item.reset();
        free_.push_back(slot);
        mark(slot);
    }

    /// Null for an empty slot, and for `no_slot`.
    [[nodiscard]] const T* find(Slot slot) const {
        if (slot >= end()) return nullptr;
        const std::optional<T>& item = entries_[slot].item;
        return item ? &*item : nullptr;
    }
    /// For the reader, whose notes on an item are no change to it.
    [[nodiscard]] T* find_quietly(Slot slot) { return const_cast<T*>(find(slot)); }
    /// Above every slot in use.
    [[nodiscard]] Slot end() const { return static_cast<Slot>(entries_.size()); }
    [[nodiscard]] std::size_t size() const { return entries_.size() - free_.size(); }

    /// Calls `visit(slot, item)` for each item.
    void for_each(const auto& visit) const {
        for (Slot slot = 0; slot < end(); ++slot)
            if (const T* item = find(slot)) visit(slot, *item);
    }

    /// Calls `visit(slot)` once for each that was added, edited or removed since the last call.
    void take_changes(const auto& visit) {
        for (const Slot slot : changed_) {
            entries_[slot].changed = false;
            visit(slot);
        }
        changed_.clear();
    }
    void mark_all() {
        for (Slot slot = 0; slot < end(); ++slot) mark(slot);
    }

private:
    struct Entry {
        bool changed = false;  ///< First, to share a cache line with what changes most.
        std::optional<T> item;
    };

    void mark(Slot slot) {
        if (!entries_[slot].changed) changed_.push_back(slot);
        entries_[slot].changed = true;
    }

    std::vector<Entry> entries_;
    std::vector<Slot> free_, changed_;
};

}  // namespace osier::draw
