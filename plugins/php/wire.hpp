#pragma once

#include <cstdint>
#include <optional>

#include "host.hpp"

// What passes between the engine and PHP. A message is the size of a list, and then that list: a verb, the number of a
// script, and what the verb takes. A value is its OsierKind as a byte, and then:
//
//     a boolean                a byte
//     a number, node or token  8 bytes
//     a string, list or map    a size, and so many bytes, values or pairs
//     a vector or its kin      a size, and so many numbers
//     an object or function    its module as a size, and its OsierObject
//
// Sizes take 4 bytes. Both ends are on one machine, and use its order of bytes.
namespace osier::host::php {

inline OsierValue number_value(double number) { return {.kind = OSIER_NUMBER, .number = number}; }
inline OsierValue list_value(std::span<const OsierValue> items) {
    return {.kind = OSIER_LIST, .size = static_cast<std::uint32_t>(items.size()), .items = items.data()};
}

[[nodiscard]] std::string message_of(std::string_view verb, std::uint32_t script, const OsierValue& parts);

/// One from PHP, which owns what its values point to.
struct Message {
    /// Nil past the end.
    [[nodiscard]] OsierValue part(std::size_t index) const {
        return index < parts.size() ? parts[index] : OsierValue{};
    }
    // These are empty, or 0, for a part of another kind.
    [[nodiscard]] const char* text(std::size_t index) const;
    [[nodiscard]] std::span<const OsierValue> list(std::size_t index) const;
    [[nodiscard]] std::uint32_t whole(std::size_t index) const;

    Arena arena;
    std::string_view verb;
    std::uint32_t script = 0;
    std::span<const OsierValue> parts;
};

/// The bytes of the first message, without its size; nothing if they have not all come yet.
[[nodiscard]] std::optional<std::string_view> first_frame(std::string_view bytes);
/// Nothing if it is not a message. Scripts can write to the channel themselves, so nothing about it is taken on trust.
[[nodiscard]] std::optional<Message> read_message(std::string_view frame);

}  // namespace osier::host::php
