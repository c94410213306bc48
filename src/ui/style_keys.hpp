#pragma once

#include "osier/ui/style.hpp"

// Reads styles from values and from `.uistyle` files.
namespace osier::ui {

/// A name for some of a Style's floats.
struct StyleKey {
    enum class Type : std::uint8_t { color, number, vector, radius, radii, corner, fill_kind, gradient, effect };

    std::string name;
    Type type;
    std::size_t first;
    std::vector<std::string> aliases;
};

[[nodiscard]] const std::vector<StyleKey>& style_keys();
bool read_key(const StyleKey& key, const Value& value, Decoder& decoder, StylePatch& patch);
[[nodiscard]] Value value_of(const StyleKey& key, const Style& style);
/// An object or a path. For a hovered or pressed button, the object may also hold a pose and a `style`.
bool read_layer(const Value& value, Decoder& decoder, StyleLayer& layer);
void register_styles(Registry& registry);

}  // namespace osier::ui
