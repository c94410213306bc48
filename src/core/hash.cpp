#include "osier/core/hash.hpp"

#include <xxhash.h>

#include "osier/core/value.hpp"

namespace osier {
namespace {

XXH3_state_t* typed(void* state) { return static_cast<XXH3_state_t*>(state); }

}  // namespace

Hasher::Hasher() : state_(XXH3_createState(), [](void* state) { XXH3_freeState(typed(state)); }) {
    XXH3_64bits_reset(typed(state_.get()));
}

void Hasher::add_bytes(std::span<const std::byte> bytes) {
    XXH3_64bits_update(typed(state_.get()), bytes.data(), bytes.size());
}

void Hasher::add_text(std::string_view text) {
    add(text.size());
    add_bytes(std::as_bytes(std::span(text)));
}

void Hasher::add_value(const Value& value) {
    add_text(value.kind_name());
    add_bytes(std::as_bytes(value.components()));
    if (const auto* flag = value.as<bool>()) add(*flag);
    if (const auto* number = value.as<double>()) add(*number);
    if (const auto* node = value.as<NodeId>()) add(*node);
    if (const auto* text = value.text()) add_text(*text);
    if (const auto* object = value.as<Object>()) add(object->id);
    if (const auto* list = value.as<List>()) {
        add(list->size());
        for (const Value& item : *list) add_value(item);
    }
    if (const auto* map = value.as<Map>()) {
        add(map->size());
        for (const Entry& entry : *map) {
            add_text(entry.key);
            add_value(entry.value);
        }
    }
}

std::uint64_t Hasher::digest() const { return XXH3_64bits_digest(typed(state_.get())); }

}  // namespace osier
