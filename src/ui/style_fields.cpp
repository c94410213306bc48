#include "ui/fields.hpp"
#include "ui/lookup.hpp"
#include "ui/style_keys.hpp"

namespace osier::ui {
namespace {

using Key = StyleKey;
using Type = Key::Type;

StyleLayer& edit_layer(World& world, NodeId id, StyleRole role) {
    world.notify(id, Change::edited);
    if (const StyleLayer* layer = layer_of(world, id, role)) return const_cast<StyleLayer&>(*layer);
    return const_cast<Facing*>(facing_of(world, id))->styles.emplace_back(role);
}

bool write_key(World& world, NodeId id, StyleRole role, const Key& key, const Value& value, Decoder& decoder) {
    StylePatch patch;
    if (!read_key(key, value, decoder, patch)) return false;
    // A colour that is written back as it was read doesn't choose between the fill and the gradient.
    if (key.type <= Type::vector &&
        value_of(key, std::bit_cast<Style>(patch.values)) == value_of(key, style_of(world, id, role)))
        patch.mask &= ~(std::uint64_t{1} << offsetof(Style, is_linear) / sizeof(float));
    StylePatch& keys = edit_layer(world, id, role).keys;
    auto merged = std::bit_cast<Style>(keys.values);
    patch.apply(merged);
    keys = {std::bit_cast<StylePatch::Floats>(merged), keys.mask | patch.mask};
    return true;
}

void add_hashed(Fields& type, Field field) {
    field.hash = [get = field.get](const World& world, NodeId id, Hasher& hasher) { hasher.add_value(get(world, id)); };
    type.add(std::move(field));
}

}  // namespace

void describe_style_keys(Fields& type, StyleRole role, const std::string& prefix) {
    constexpr std::array type_names{"color",
                                    "float",
                                    "vec2",
                                    "float",
                                    "vec4",
                                    "float",
                                    "enum(solid|linear)",
                                    "{start, end, vector}",
                                    "{color, distance, falloff, vector, size}"};
    for (const Key& key : style_keys()) {
        Field field{prefix + key.name, type_names[std::to_underlying(key.type)],
                    "Style keys, which [UI](ui.md#styles) lists."};
        field.is_folded = true;
        for (const std::string& alias : key.aliases) field.aliases.push_back(prefix + alias);
        field.stored = key.type < Type::radius || key.type == Type::radii || key.type == Type::fill_kind;
        field.between = key.type < Type::fill_kind ? Field::Between::mixes : Field::Between::holds;
        field.get = [&key, role](const World& world, NodeId id) { return value_of(key, style_of(world, id, role)); };
        field.set = [&key, role](World& world, NodeId id, const Value& value, Decoder& decoder) {
            return write_key(world, id, role, key, value, decoder);
        };
        field.canonical = [&key](const Value& value, Decoder& decoder) -> std::optional<Value> {
            StylePatch patch;
            if (!read_key(key, value, decoder, patch)) return std::nullopt;
            return value_of(key, std::bit_cast<Style>(patch.values));
        };
        add_hashed(type, std::move(field));
    }
}

void describe_style(Fields& type, StyleRole role, const std::string& name, const char* doc) {
    Field field{name, "style", doc};
    field.comes_last = true;
    field.get = [role](const World& world, NodeId id) {
        const StyleLayer* layer = layer_of(world, id, role);
        return layer ? layer->source : Value{};
    };
    field.set = [role](World& world, NodeId id, const Value& value, Decoder& decoder) {
        StyleLayer fresh{role, value};
        if (!read_layer(value, decoder, fresh)) return false;
        StyleLayer& layer = edit_layer(world, id, role);
        fresh.keys = layer.keys;
        // The later of two writes wins, but a file that is only read again is no write.
        if (layer.source != value) fresh.keys.mask &= ~fresh.sheet.mask;
        layer = std::move(fresh);
        return true;
    };
    field.canonical = [role](const Value& value, Decoder& decoder) {
        StyleLayer unused{role};
        return read_layer(value, decoder, unused) ? std::optional(value) : std::nullopt;
    };
    add_hashed(type, std::move(field));
}

}  // namespace osier::ui
