#include "wire.hpp"

#include <cstring>
#include <limits>

namespace osier::host::php {
namespace {

void put(std::string& bytes, const auto& plain) { bytes.append(reinterpret_cast<const char*>(&plain), sizeof plain); }

void put_value(std::string& bytes, const OsierValue& value) {
    bytes += static_cast<char>(value.kind);
    if (value.kind == OSIER_NIL) return;
    if (value.kind == OSIER_BOOLEAN) return put(bytes, value.boolean);
    if (value.kind == OSIER_NUMBER) return put(bytes, value.number);
    if (value.kind == OSIER_NODE) return put(bytes, value.node);
    put(bytes, value.size);
    if (value.kind == OSIER_STRING)
        bytes += text_of(value);
    else if (value.kind == OSIER_LIST || value.kind == OSIER_MAP)
        for (const OsierValue& item : items_of(value)) put_value(bytes, item);
    else if (value.kind == OSIER_OBJECT || value.kind == OSIER_FUNCTION)
        put(bytes, value.object);
    else
        for (const double part : std::span(value.parts, value.size)) put(bytes, part);
}

/// PHP has no vectors of its own, and sends lists.
struct Reader {
    template <class Plain>
    Plain take() {
        Plain plain{};
        is_sound &= unread.size() >= sizeof plain;
        if (!is_sound) return plain;
        unread.copy(reinterpret_cast<char*>(&plain), sizeof plain);
        unread.remove_prefix(sizeof plain);
        return plain;
    }

    OsierValue take_value(int depth) {
        const std::uint32_t kind = take<std::uint8_t>();
        switch (kind) {
            case OSIER_NIL: return {};
            case OSIER_BOOLEAN: return {.kind = kind, .boolean = take<std::uint8_t>() != 0};
            case OSIER_NUMBER: return number_value(take<double>());
            case OSIER_NODE: return {.kind = kind, .node = take<std::uint64_t>()};
            case OSIER_CALLBACK: return {.kind = kind, .token = take<std::uint64_t>()};
            case OSIER_OBJECT:
            case OSIER_FUNCTION: return {.kind = kind, .size = take<std::uint32_t>(), .object = take<OsierObject>()};
            case OSIER_STRING: return take_text();
            case OSIER_LIST:
            case OSIER_MAP: return take_items(static_cast<OsierKind>(kind), depth + 1);
            default: is_sound = false; return {};
        }
    }

    OsierValue take_text() {
        const std::size_t size = take<std::uint32_t>();
        is_sound &= size <= unread.size();
        const std::string_view text = unread.substr(0, size);
        unread.remove_prefix(text.size());
        return arena.text(text);
    }

    OsierValue take_items(OsierKind kind, int depth) {
        const std::size_t count = std::size_t{take<std::uint32_t>()} * (kind == OSIER_MAP ? 2 : 1);
        is_sound &= depth <= deepest_value;
        std::vector<OsierValue> items;
        while (is_sound && items.size() < count) items.push_back(take_value(depth));
        return arena.hold(kind, std::move(items));
    }

    std::string_view unread;
    Arena& arena;
    bool is_sound = true;
};

}  // namespace

std::string message_of(std::string_view verb, std::uint32_t script, const OsierValue& parts) {
    std::uint32_t size = 0;
    std::string bytes(sizeof size, '\0');
    put_value(bytes, list_value({{text_value(verb), number_value(script), parts}}));
    size = static_cast<std::uint32_t>(bytes.size() - sizeof size);
    std::memcpy(bytes.data(), &size, sizeof size);
    return bytes;
}

const char* Message::text(std::size_t index) const {
    return part(index).kind == OSIER_STRING ? part(index).string : "";
}

std::span<const OsierValue> Message::list(std::size_t index) const {
    return part(index).kind == OSIER_LIST ? items_of(part(index)) : std::span<const OsierValue>();
}

std::uint32_t Message::whole(std::size_t index) const {
    const OsierValue value = part(index);
    const bool fits =
        value.kind == OSIER_NUMBER && value.number >= 0 && value.number <= std::numeric_limits<std::uint32_t>::max();
    return fits ? static_cast<std::uint32_t>(value.number) : 0;
}

std::optional<std::string_view> first_frame(std::string_view bytes) {
    std::uint32_t size = 0;
    if (bytes.size() < sizeof size) return std::nullopt;
    bytes.copy(reinterpret_cast<char*>(&size), sizeof size);
    return bytes.size() - sizeof size >= size ? std::optional(bytes.substr(sizeof size, size)) : std::nullopt;
}

std::optional<Message> read_message(std::string_view frame) {
    Message message;
    Reader reader{frame, message.arena};
    const OsierValue whole = reader.take_value(0);
    if (!reader.is_sound || !reader.unread.empty() || whole.kind != OSIER_LIST || whole.size < 2) return std::nullopt;
    message.parts = items_of(whole);
    message.verb = message.text(0);
    message.script = message.whole(1);
    message.parts = message.parts.subspan(2);
    return message;
}

}  // namespace osier::host::php
