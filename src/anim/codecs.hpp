#pragma once

#include "osier/anim/nodes.hpp"
#include "osier/scene/api_types.hpp"

// The field types that several of this module's nodes have.
namespace osier {

constexpr auto words_of(Playback) {
    return std::to_array<Word<Playback>>({{"once", Playback::once},
                                          {"loop", Playback::loop},
                                          {"boomerang", Playback::boomerang},
                                          {"pingpong", Playback::boomerang}});
}

/// A name or an index: of a bone, a slot or an input.
struct NameOrNumber {
    Value value;
};

template <>
struct Codec<NameOrNumber> {
    static std::string name() { return "string|int"; }
    static ApiType api_type() {
        return {ApiType::Kind::either, {}, {{ApiType::Kind::string}, {ApiType::Kind::integer}}};
    }
    static bool decode(const Value& value, Decoder& decoder, NameOrNumber& output);
    static Value encode(const NameOrNumber& input) { return input.value; }
};

/// Also a list of such objects, or of `{ object = "Hero", node = @Player }`.
OSIER_DECLARE_CODEC(std::vector<Binding>, "{Object = @Node}");

}  // namespace osier
