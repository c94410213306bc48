#pragma once

#include <cstdint>
#include <vector>

namespace osier {

/// What lies under each layered clip that writes one value. A layer must not build on a value that already has its
/// own last write in it, or its share would add up frame by frame.
template <class T>
class LayerPile {
public:
    /// What `layer` mixes with, if the value is now `live`. The layers above it have to be laid again.
    const T& base_for(std::uint64_t layer, const T& live) {
        if (live != top_) clear();
        const std::size_t place = find(layer);
        if (place == entries_.size()) entries_.emplace_back();
        if (place == count_) {
            entries_[place].layer = layer;
            entries_[place].base = live;
        }
        count_ = place + 1;
        return entries_[place].base;
    }

    void set_top(const T& written) { top_ = written; }
    void clear() { count_ = 0; }
    void remove(std::uint64_t layer) {
        const std::size_t place = find(layer);
        if (place == count_) return;
        entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(place));
        --count_;
    }

private:
    struct Entry {
        std::uint64_t layer = 0;
        T base;
    };

    [[nodiscard]] std::size_t find(std::uint64_t layer) const {
        std::size_t place = 0;
        while (place < count_ && entries_[place].layer != layer) ++place;
        return place;
    }

    std::vector<Entry> entries_;  ///< Those from `count_` on are kept only for their memory.
    std::size_t count_ = 0;
    T top_;
};

}  // namespace osier
