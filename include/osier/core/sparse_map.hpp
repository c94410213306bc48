#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace osier {

/// Maps small integers, such as node indices, to values that are stored densely.
/// Inserting or erasing moves values, and the order depends only on the calls made.
template <class T>
class SparseMap {
public:
    [[nodiscard]] const T* find(std::uint32_t key) const {
        const std::uint32_t row = row_of(key);
        return row != 0 ? &values_[row - 1] : nullptr;
    }
    [[nodiscard]] T* find(std::uint32_t key) { return const_cast<T*>(std::as_const(*this).find(key)); }

    /// Inserts a default value if there is none.
    T& operator[](std::uint32_t key) {
        if (T* found = find(key)) return *found;
        if (key / page_size >= pages_.size()) pages_.resize(key / page_size + 1);
        pages_[key / page_size].resize(page_size);
        keys_.push_back(key);
        pages_[key / page_size][key % page_size] = static_cast<std::uint32_t>(keys_.size());
        return values_.emplace_back();
    }

    void erase(std::uint32_t key) {
        const std::uint32_t row = row_of(key);
        if (row == 0) return;
        if (const std::uint32_t last = keys_.back(); last != key) {
            values_[row - 1] = std::move(values_.back());
            keys_[row - 1] = last;
            pages_[last / page_size][last % page_size] = row;
        }
        pages_[key / page_size][key % page_size] = 0;
        values_.pop_back();
        keys_.pop_back();
    }

    [[nodiscard]] bool empty() const { return keys_.empty(); }
    [[nodiscard]] std::size_t size() const { return keys_.size(); }
    [[nodiscard]] std::span<const std::uint32_t> keys() const { return keys_; }
    [[nodiscard]] std::span<const T> values() const { return values_; }
    [[nodiscard]] std::span<T> values() { return values_; }

private:
    static constexpr std::uint32_t page_size = 1024;

    [[nodiscard]] std::uint32_t row_of(std::uint32_t key) const {
        if (key / page_size >= pages_.size() || pages_[key / page_size].empty()) return 0;
        return pages_[key / page_size][key % page_size];
    }

    std::vector<std::vector<std::uint32_t>> pages_;  ///< Rows from 1, by key.
    std::vector<std::uint32_t> keys_;
    std::vector<T> values_;
};

}  // namespace osier
