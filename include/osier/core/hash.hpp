#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>

namespace osier {

class Value;

/// A 64-bit digest of all that is added, in order.
class Hasher {
public:
    Hasher();

    void add_bytes(std::span<const std::byte> bytes);
    void add_text(std::string_view text);
    void add_value(const Value& value);

    /// For plain data with no padding or pointers.
    template <class T>
        requires std::is_trivially_copyable_v<T> && (!std::is_pointer_v<T>)
    void add(const T& plain) {
        add_bytes(std::as_bytes(std::span(&plain, 1)));
    }

    [[nodiscard]] std::uint64_t digest() const;

private:
    std::unique_ptr<void, void (*)(void*)> state_;
};

}  // namespace osier
