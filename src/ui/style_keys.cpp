#include "ui/style_keys.hpp"

#include "osier/text/parser.hpp"
#include "osier/visual/labels.hpp"

namespace osier::ui {
namespace {

using Key = StyleKey;
using Type = Key::Type;

constexpr std::size_t index_of(std::size_t bytes) { return bytes / sizeof(float); }
constexpr std::size_t fill_index = index_of(offsetof(Style, fill)), kind_index = index_of(offsetof(Style, is_linear)),
                      gradient_index = index_of(offsetof(Style, gradient_start)),
                      stroke_index = index_of(offsetof(Style, stroke)), radii_index = index_of(offsetof(Style, radii));

std::vector<Key> make_keys() {
    std::vector<Key> keys;
    const auto add = [&](std::string name, Type type, std::size_t first, std::string alias = {}) {
        keys.push_back({std::move(name), type, first});
        if (!alias.empty()) keys.back().aliases.push_back(std::move(alias));
    };
    add("fill", Type::color, fill_index, "color");
    add("gradient", Type::gradient, gradient_index);
    add("gradient_start", Type::color, gradient_index, "gradient_start_color");
    add("gradient_end", Type::color, gradient_index + 4, "gradient_end_color");
    add("gradient_vector", Type::vector, gradient_index + 8, "gradient_direction");
    add("fill_kind", Type::fill_kind, kind_index);
    add("stroke", Type::color, stroke_index);
    add("stroke_width", Type::number, stroke_index + 4);
    add("radius", Type::radius, radii_index, "corner_radius");
    add("corner_radii", Type::radii, radii_index);
    for (std::size_t i = radii_index; const std::string corner : {"tl", "tr", "br", "bl"})
        add("radius_" + corner, Type::corner, i++, "corner_radius_" + corner);
    const auto add_effect = [&](const std::string& name, std::size_t bytes, const std::string& alias = {}) {
        const auto add_part = [&](const char* suffix, Type type, std::size_t offset) {
            add(name + suffix, type, index_of(bytes + offset), alias.empty() ? alias : alias + suffix);
        };
        add_part("", Type::effect, 0);
        add_part("_color", Type::color, offsetof(StyleEffect, color));
        add_part("_distance", Type::number, offsetof(StyleEffect, distance));
        add_part("_falloff", Type::number, offsetof(StyleEffect, falloff));
        add_part("_vector", Type::vector, offsetof(StyleEffect, vector));
        add_part("_size", Type::number, offsetof(StyleEffect, size));
    };
    add_effect("outer_shadow", offsetof(Style, outer_shadow), "shadow");
    add_effect("inner_shadow", offsetof(Style, inner_shadow));
    add_effect("inner_highlight", offsetof(Style, inner_highlight), "highlight");
    add_effect("outer_highlight", offsetof(Style, outer_highlight));
    return keys;
}

template <class T>
bool put(StylePatch& patch, std::size_t first, const T& value) {
    patch.set(first, std::bit_cast<std::array<float, index_of(sizeof(T))>>(value));
    return true;
}

template <class T>
bool read_plain(const Value& value, Decoder& decoder, StylePatch& patch, std::size_t first) {
    T read{};
    return decode(value, decoder, read) && put(patch, first, read);
}

bool read_radii(const Key& key, const Value& value, Decoder& decoder, StylePatch& patch) {
    SignCorners corners;
    if (key.type == Type::corner && !value.components().empty()) return decoder.reject(value, "one radius");
    if (!decode(value, decoder, corners)) return false;
    const auto kept = [](float radius) { return std::clamp(radius, 0.0f, 1.0f); };
    const Vec4 radii{kept(corners.x), kept(corners.y), kept(corners.z), kept(corners.w)};
    return key.type == Type::corner ? put(patch, key.first, radii.x) : put(patch, key.first, radii);
}

bool read_gradient(const Value& value, Decoder& decoder, StylePatch& patch) {
    if (means_none(value)) return put(patch, kind_index, 0.0f);
    Record record(value, decoder, "a gradient");
    if (!record) return false;
    if (Color start; record.read({"start", "start_color", "from"}, start)) put(patch, gradient_index, start);
    if (Color end; record.read({"end", "end_color", "to"}, end)) put(patch, gradient_index + 4, end);
    if (Vec2 vector; record.read({"vector", "direction", "dir"}, vector)) put(patch, gradient_index + 8, vector);
    return put(patch, kind_index, 1.0f);
}

bool read_effect(const Value& value, Decoder& decoder, StylePatch& patch, std::size_t first) {
    StyleEffect effect;
    if (means_none(value)) return put(patch, first, effect);
    Record record(value, decoder, "a shadow or highlight");
    if (!record) return false;
    record.read({"color"}, effect.color);
    record.read({"distance", "dist"}, effect.distance);
    record.read({"falloff", "blur"}, effect.falloff);
    record.read({"vector", "direction", "dir"}, effect.vector);
    record.read({"size"}, effect.size);
    return put(patch, first, effect);
}

template <class T>
void read_optional(const Entry& entry, Decoder& decoder, std::optional<T>& output, std::string_view name, bool& found) {
    if (entry.key != name) return;
    found = true;
    decode(entry.value, decoder, output);
}

/// Returns whether the entry is one of a pose.
bool read_pose(const Entry& entry, Decoder& decoder, ButtonPose& pose) {
    bool found = false;
    read_optional(entry, decoder, pose.size_ratio, "size_ratio", found);
    read_optional(entry, decoder, pose.size_px, "size_px", found);
    read_optional(entry, decoder, pose.translation_ratio, "translation_ratio", found);
    read_optional(entry, decoder, pose.translation_px, "translation_px", found);
    read_optional(entry, decoder, pose.self_translation_ratio, "self_translation_ratio", found);
    read_optional(entry, decoder, pose.scale, "scale", found);
    read_optional(entry, decoder, pose.rotation, "rotation", found);
    read_optional(entry, decoder, pose.tint, "tint", found);
    if (entry.key != "rotation_deg") return found;
    if (float degrees = 0; decode(entry.value, decoder, degrees)) pose.rotation = to_radians(degrees);
    return true;
}

void read_entry(const Entry& entry, Decoder& decoder, StylePatch& patch) {
    for (const Key& key : style_keys()) {
        if (key.name != entry.key && !std::ranges::contains(key.aliases, entry.key)) continue;
        const std::string_view outer = std::exchange(decoder.subject, key.name);
        read_key(key, entry.value, decoder, patch);
        decoder.subject = outer;
        return;
    }
    decoder.complain(entry.position, formatted("a style has no key '{}'{}", entry.key,
                                               did_you_mean(entry.key, style_keys(), &Key::name)));
}

Result<std::shared_ptr<const StylePatch>> load_style(Assets& assets, const std::string& path) {
    const auto source = assets.read_text(path);
    if (!source) return fail(source);
    const auto object = text::Parser(*source, assets.diagnostics()).object_file();
    if (!object) return assets.unusable(path);
    Decoder decoder(assets);
    StylePatch patch;
    put(patch, 0, Style{});
    for (const Entry& entry : *object->as<Map>()) read_entry(entry, decoder, patch);
    return std::make_shared<const StylePatch>(patch);
}

void teach_styles(Assets& assets) { assets.add_loader<StylePatch>(load_style); }

bool read_sheet(const Value& value, Decoder& decoder, StyleLayer& layer, bool has_pose) {
    if (value.text() || value.is_null()) {
        teach_styles(decoder.assets());
        decode_asset(value, decoder, layer.file);
        if (layer.file) layer.sheet = *layer.file;
        return true;
    }
    const Map* entries = entries_of(value);
    if (!entries) return decoder.reject(value, "a style or the path of one");
    if (const Value* inner = has_pose ? value.find("style") : nullptr) read_sheet(*inner, decoder, layer, false);
    for (const Entry& entry : *entries)
        if (!has_pose || (entry.key != "style" && !read_pose(entry, decoder, layer.pose)))
            read_entry(entry, decoder, layer.sheet);
    return true;
}

}  // namespace

const std::vector<Key>& style_keys() {
    static const std::vector<Key> keys = make_keys();
    return keys;
}

bool read_key(const Key& key, const Value& value, Decoder& decoder, StylePatch& patch) {
    switch (key.type) {
        case Type::number: return read_plain<float>(value, decoder, patch, key.first);
        case Type::gradient: return read_gradient(value, decoder, patch);
        case Type::effect: return read_effect(value, decoder, patch, key.first);
        case Type::fill_kind:
            if (!value.is_word("solid") && !value.is_word("linear")) return decoder.reject(value, "solid or linear");
            return put(patch, key.first, value.is_word("linear") ? 1.0f : 0.0f);
        case Type::color:
        case Type::vector: break;
        default: return read_radii(key, value, decoder, patch);
    }
    if (!(key.type == Type::color ? read_plain<Color> : read_plain<Vec2>)(value, decoder, patch, key.first))
        return false;
    // To give a fill or a gradient is to choose it.
    if (key.first < stroke_index) put(patch, kind_index, key.first == fill_index ? 0.0f : 1.0f);
    return true;
}

Value value_of(const Key& key, const Style& style) {
    const auto floats = std::bit_cast<StylePatch::Floats>(style);
    const float* at = &floats[key.first];
    const auto color = [&](int i) { return Color{at[i], at[i + 1], at[i + 2], at[i + 3]}; };
    switch (key.type) {
        case Type::color: return color(0);
        case Type::vector: return Vec2{at[0], at[1]};
        case Type::radii: return style.radii;
        case Type::fill_kind: return *at != 0 ? "linear" : "solid";
        case Type::gradient: return Map{{"start", color(0)}, {"end", color(4)}, {"vector", style.gradient_vector}};
        case Type::effect:
            return Map{{"color", color(0)},
                       {"distance", encode(at[4])},
                       {"falloff", encode(at[5])},
                       {"vector", Vec2{at[6], at[7]}},
                       {"size", encode(at[8])}};
        default: return encode(*at);
    }
}

bool read_layer(const Value& value, Decoder& decoder, StyleLayer& layer) {
    return read_sheet(value, decoder, layer, layer.role == StyleRole::hover || layer.role == StyleRole::pressed);
}

void register_styles(Registry& registry) {
    registry.add_file_checker(".uistyle", [](World& world, const std::string& path) {
        teach_styles(world.assets());
        return world.assets().load<StylePatch>(path).transform([](const Handle<StylePatch>&) {});
    });
}

}  // namespace osier::ui
