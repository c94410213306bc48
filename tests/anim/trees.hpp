#pragma once

#include "support/scripted.hpp"

namespace osier::testing {

/// Slots A, B and C, and an output of `Mix`, which has these fields.
inline std::string graph(std::string_view kind, std::string_view fields, std::string_view more = "") {
    return formatted(
        "[AnimationSlots] A B C [/AnimationSlots]\n[Mix] [{0}] {1} [/{0}] [/Mix]\n"
        "[Output] input = @Mix [/Output]\n{2}",
        kind, fields, more);
}

inline std::string block(std::string_view key, std::string_view kind, std::string_view fields) {
    return formatted("[{0}] [{1}] {2} [/{1}] [/{0}]\n", key, kind, fields);
}

/// `Tree` plays `g.panimtree` on the node `T`. Each slot is a clip's letter, perhaps with more fields after it.
inline std::string tree(std::initializer_list<std::string_view> slots, std::string_view fields = "") {
    std::string list;
    for (const std::string_view slot : slots)
        list += formatted(R"({{ animation = "{}.panim" bindings = {{ T = @T }} {} }},)", slot[0], slot.substr(1));
    return block("Tree", "AnimationTree", formatted(R"(tree = "g.panimtree" animations = [{}] {})", list, fields));
}

inline const std::string lamp = block("T", "PointLight3D", "range = 1");
inline const std::string arm = block("T", "Skeleton3D", R"(skeleton = "arm.pskel3d")");

/// A clip of one frame.
inline std::string still(std::string_view keys, std::string_view type = "PointLight3D") {
    return clip(formatted("T = {}", type), {{"0", formatted("@T {{ {} }}", keys)}});
}

/// A clip that goes from one set of keys to another in so many tenths of a second, and loops with no hold.
inline std::string moving(std::string_view from, std::string_view to, int frames = 10,
                          std::string_view type = "PointLight3D") {
    return clip(formatted("T = {}", type),
                {{"0", formatted("@T {{ {} }}", from)}, {formatted("{}", frames), formatted("@T {{ {} }}", to)}},
                formatted("length = {}", frames));
}

/// Writes down the first argument, or else the name, of each of these events.
struct Heard {
    Heard(World& world, std::initializer_list<std::string> names, NodeId node = {}) {
        for (const std::string& name : names) {
            const auto hear = [this, name](const Value& first) {
                words += (words.empty() ? "" : " ") + (first.text() ? name + ':' + *first.text() : name);
            };
            EXPECT_TRUE(world.events().connect(name, hear, {node}));
        }
    }
    std::string take() { return std::exchange(words, {}); }

    std::string words;
};

}  // namespace osier::testing
