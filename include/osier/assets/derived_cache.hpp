#pragma once

#include <map>
#include <memory>
#include <tuple>

namespace osier {

/// Keeps what was worked out from one or two assets, such as a GPU buffer, for as long as those assets live.
/// A T must not hold its sources, or they would never go.
template <class T>
class DerivedCache {
public:
    using Source = std::shared_ptr<const void>;

    /// `make()` returns a T, and is called if there is none for these sources and this `variant`.
    template <class Make>
    std::shared_ptr<const T> get(const Source& first, const Source& second, std::size_t variant, Make make) {
        if (entries_.size() > 2 * size_after_sweep_) sweep();
        const Key key{first.get(), second.get(), variant};
        if (const auto found = entries_.find(key); found != entries_.end() && !found->second.expired())
            return found->second.value;
        return (entries_[key] = {first, second ? second : first, std::make_shared<const T>(make())}).value;
    }

    /// Drops what came from assets that are gone. `get` does this now and then.
    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
        size_after_sweep_ = entries_.size();
    }

private:
    using Key = std::tuple<const void*, const void*, std::size_t>;
    struct Entry {
        std::weak_ptr<const void> first, second;
        std::shared_ptr<const T> value;

        [[nodiscard]] bool expired() const { return first.expired() || second.expired(); }
    };

    std::map<Key, Entry> entries_;
    std::size_t size_after_sweep_ = 0;
};

}  // namespace osier
