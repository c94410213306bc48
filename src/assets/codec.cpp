#include "osier/assets/codec.hpp"

#include <charconv>

namespace osier {
namespace {

bool is_finite_float(double number) { return std::abs(number) <= std::numeric_limits<float>::max(); }

/// Up to four finite numbers, from a tuple or a list; `count` is 0 for anything else.
struct Numbers {
    std::array<float, 4> parts{0, 0, 0, 1};
    std::size_t count = 0;
};

Numbers numbers_of(const Value& value) {
    Numbers numbers;
    for (const float part : value.components()) {
        if (!std::isfinite(part)) return {};
        numbers.parts[numbers.count++] = part;
    }
    if (const List* list = value.as<List>(); list && list->size() <= 4) {
        for (const Value& item : *list) {
            if (!item.as<double>() || !is_finite_float(*item.as<double>())) return {};
            numbers.parts[numbers.count++] = static_cast<float>(*item.as<double>());
        }
    }
    return numbers;
}

Numbers numbers_of_hex(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 4 && text.size() != 6 && text.size() != 8) return {};
    const std::size_t digits = text.size() > 4 ? 2 : 1;
    Numbers numbers;
    for (const char* at = text.data(); at != text.data() + text.size(); at += digits) {
        unsigned channel = 0;
        if (std::from_chars(at, at + digits, channel, 16).ptr != at + digits) return {};
        numbers.parts[numbers.count++] = static_cast<float>(channel) / (digits == 2 ? 255.0f : 15.0f);
    }
    return numbers;
}

Numbers numbers_of_channels(const Value& object) {
    List channels;
    for (const char* key : {"r", "g", "b", "a"})
        if (const Value* channel = object.find(key)) channels.push_back(*channel);
    return object.find("r") && object.find("g") && object.find("b") ? numbers_of(channels) : Numbers{};
}

std::string described(const Value& value) {
    if (value.text()) return formatted("'{:.60}'", *value.text());
    const auto flaw = [](double number) {
        return std::isnan(number) ? "NaN" : std::isinf(number) ? "infinity" : nullptr;
    };
    if (const auto* number = value.as<double>()) return flaw(*number) ? flaw(*number) : formatted("{}", *number);
    std::vector<double> parts(std::from_range, value.components());
    if (const List* list = value.as<List>())
        for (const Value& item : *list)
            if (item.as<double>()) parts.push_back(*item.as<double>());
    for (const double part : parts)
        if (flaw(part)) return formatted("{} with {}", value.kind_name(), flaw(part));
    return parts.empty() || !value.as<List>() ? std::string(value.kind_name())
                                              : formatted("a list of {}", value.as<List>()->size());
}

Mesh placeholder_mesh() {
    Mesh mesh = builtin_mesh("__cube__").value_or(Mesh{});
    for (Surface& surface : mesh.surfaces) surface.material = Handle(placeholder_material());
    return mesh;
}

}  // namespace

NodeId Decoder::find_node(const Value& reference) {
    reject(reference, "a node");
    return {};
}

bool Decoder::reject(const Value& value, std::string_view expected) {
    const std::string found = described(value);
    complain(value.position, subject.empty() ? formatted("expected {}, found {}", expected, found)
                                             : formatted("'{}' takes {}, not {}", subject, expected, found));
    return false;
}

bool same_word(std::string_view a, std::string_view b) {
    const auto skip_gaps = [](std::string_view& text) {
        text.remove_prefix(std::min(text.find_first_not_of(" -_"), text.size()));
    };
    for (;; a.remove_prefix(1), b.remove_prefix(1)) {
        skip_gaps(a);
        skip_gaps(b);
        if (a.empty() || b.empty()) return a == b;
        if (!equal_ignoring_case(a.substr(0, 1), b.substr(0, 1))) return false;
    }
}

bool Codec<bool>::decode(const Value& value, Decoder& decoder, bool& output) {
    if (!value.as<bool>()) return decoder.reject(value, "true or false");
    output = *value.as<bool>();
    return true;
}

bool Codec<double>::decode(const Value& value, Decoder& decoder, double& output) {
    if (!value.as<double>() || !is_finite_float(*value.as<double>())) return decoder.reject(value, "a finite number");
    output = *value.as<double>();
    return true;
}

bool Codec<float>::decode(const Value& value, Decoder& decoder, float& output) {
    double number = 0;
    if (!osier::decode(value, decoder, number)) return false;
    output = static_cast<float>(number);
    return true;
}

bool Codec<int>::decode(const Value& value, Decoder& decoder, int& output) {
    double number = 0;
    if (!osier::decode(value, decoder, number)) return false;
    output =
        static_cast<int>(std::clamp<double>(number, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
    return true;
}

bool Codec<std::string>::decode(const Value& value, Decoder& decoder, std::string& output) {
    if (!value.text()) return decoder.reject(value, "a string");
    output = *value.text();
    return true;
}

bool Codec<Vec2>::decode(const Value& value, Decoder& decoder, Vec2& output) {
    const auto [parts, count] = numbers_of(value);
    if (count != 2) return decoder.reject(value, "(x, y)");
    output = {parts[0], parts[1]};
    return true;
}

bool Codec<Vec3>::decode(const Value& value, Decoder& decoder, Vec3& output) {
    const auto [parts, count] = numbers_of(value);
    if (count != 3) return decoder.reject(value, "(x, y, z)");
    output = {parts[0], parts[1], parts[2]};
    return true;
}

bool Codec<Vec4>::decode(const Value& value, Decoder& decoder, Vec4& output) {
    const auto [parts, count] = numbers_of(value);
    if (count != 4) return decoder.reject(value, "four numbers");
    output = std::bit_cast<Vec4>(parts);
    return true;
}

bool Codec<Quat>::decode(const Value& value, Decoder& decoder, Quat& output) {
    const auto [parts, count] = numbers_of(value);
    if (count < 3) return decoder.reject(value, "(x, y, z, w) or three angles in radians");
    output = count == 3 ? from_euler({parts[0], parts[1], parts[2]}) : Quat{parts[0], parts[1], parts[2], parts[3]};
    return true;
}

bool Codec<Color>::decode(const Value& value, Decoder& decoder, Color& output) {
    auto [parts, count] = value.text() ? numbers_of_hex(*value.text()) : numbers_of(value);
    if (value.as<Map>()) {
        const Numbers channels = numbers_of_channels(value);
        parts = channels.parts;
        count = channels.count;
    }
    if (count < 3) return decoder.reject(value, "(r, g, b), (r, g, b, a) or \"#RRGGBB\"");
    for (float& part : parts) part = std::clamp(part, 0.0f, 1.0f);
    output = {parts[0], parts[1], parts[2], parts[3]};
    return true;
}

bool Codec<BitMask>::decode(const Value& value, Decoder& decoder, BitMask& output) {
    const auto within = [](const Value& item, double low, double high) {
        return item.as<double>() && *item.as<double>() >= low && *item.as<double>() <= high;
    };
    BitMask mask;
    if (const List* layers = value.as<List>()) {
        for (const Value& layer : *layers) {
            if (!within(layer, 1, 32)) return decoder.reject(layer, "layers from 1 to 32");
            mask.bits |= BitMask::layer(static_cast<int>(*layer.as<double>())).bits;
        }
    } else if (within(value, 0, BitMask::all().bits)) {
        mask.bits = static_cast<std::uint32_t>(*value.as<double>());
    } else if (value.text() && same_word(*value.text(), "all")) {
        mask = BitMask::all();
    } else if (!value.text() || !same_word(*value.text(), "none")) {
        return decoder.reject(value, "a list of layers, only(…), without(…), all or none");
    }
    output = mask;
    return true;
}

bool Codec<NodeId>::decode(const Value& value, Decoder& decoder, NodeId& output) {
    const bool is_reference = value.as<Symbol>() && value.as<Symbol>()->kind == Symbol::Kind::reference;
    if (value.as<NodeId>() || (means_none(value) && !is_reference)) {
        output = value.as<NodeId>() ? *value.as<NodeId>() : NodeId{};
        return true;
    }
    const NodeId found = decoder.find_node(value);
    if (found) output = found;
    return static_cast<bool>(found);
}

bool Codec<Value>::decode(const Value& value, Decoder&, Value& output) {
    output = value;
    return true;
}

bool Codec<Handle<Image>>::decode(const Value& value, Decoder& decoder, Handle<Image>& output) {
    static const auto placeholder = std::make_shared<const Image>(placeholder_image());
    if (!decode_asset(value, decoder, output)) return false;
    if (const std::string* path = value.text(); path && !output && !means_none(value))
        decoder.keep((output = Handle<Image>(placeholder, *path)).slot());
    return true;
}

bool Codec<Handle<Mesh>>::decode(const Value& value, Decoder& decoder, Handle<Mesh>& output) {
    return decode_asset(value, decoder, output, placeholder_mesh);
}

bool Codec<Handle<Material>>::decode(const Value& value, Decoder& decoder, Handle<Material>& output) {
    if (!value.as<Map>()) return decode_asset(value, decoder, output, placeholder_material);
    output = decoder.assets().share(decode_material(value, decoder), value);
    return true;
}

bool Codec<Handle<Skeleton>>::decode(const Value& value, Decoder& decoder, Handle<Skeleton>& output) {
    return decode_asset(value, decoder, output);
}

bool Codec<Handle<Clip>>::decode(const Value& value, Decoder& decoder, Handle<Clip>& output) {
    return decode_asset(value, decoder, output);
}

Value Codec<bool>::encode(const bool& input) { return input; }
Value Codec<int>::encode(const int& input) { return input; }
Value Codec<float>::encode(const float& input) { return widen(input); }
Value Codec<double>::encode(const double& input) { return input; }
Value Codec<std::string>::encode(const std::string& input) { return input; }
Value Codec<Vec2>::encode(const Vec2& input) { return input; }
Value Codec<Vec3>::encode(const Vec3& input) { return input; }
Value Codec<Vec4>::encode(const Vec4& input) { return input; }
Value Codec<Quat>::encode(const Quat& input) { return input; }
Value Codec<Color>::encode(const Color& input) { return input; }
Value Codec<NodeId>::encode(const NodeId& input) { return input; }
Value Codec<Value>::encode(const Value& input) { return input; }
Value Codec<Handle<Image>>::encode(const Handle<Image>& input) { return input.source(); }
Value Codec<Handle<Mesh>>::encode(const Handle<Mesh>& input) { return input.source(); }
Value Codec<Handle<Material>>::encode(const Handle<Material>& input) { return input.source(); }
Value Codec<Handle<Skeleton>>::encode(const Handle<Skeleton>& input) { return input.source(); }
Value Codec<Handle<Clip>>::encode(const Handle<Clip>& input) { return input.source(); }

Value Codec<BitMask>::encode(const BitMask& input) {
    if (input == BitMask::all()) return "all";
    List layers;
    for (int layer = 1; layer <= 32; ++layer)
        if (input.intersects(BitMask::layer(layer))) layers.emplace_back(layer);
    return layers;
}

bool means_none(const Value& value) {
    return value.is_null() || value.is_word("") ||
           (value.as<Symbol>() && (value.is_word("null") || value.is_word("none")));
}

const Map* entries_of(const Value& value) {
    static const Map none;
    return value.as<List>() && value.as<List>()->empty() ? &none : value.as<Map>();
}

Record::Record(const Value& object, Decoder& decoder, std::string_view what)
    : map_(entries_of(object)),
      decoder_(decoder),
      what_(what),
      outer_subject_(decoder.subject),
      read_(map_ ? map_->size() : 0) {
    if (!map_) decoder.reject(object, formatted("{} as {{ key = value }}", what));
}

Record::~Record() {
    for (std::size_t i = 0; i < read_.size(); ++i) {
        const Entry& entry = (*map_)[i];
        if (!read_[i])
            decoder_.complain(entry.position,
                              formatted("{} has no key '{}'{}", what_, entry.key, did_you_mean(entry.key, known_)));
    }
    decoder_.subject = outer_subject_;
}

const Value* Record::find(Spellings spellings) {
    known_.append_range(spellings);
    const Value* found = nullptr;
    for (std::size_t i = 0; i < read_.size(); ++i) {
        const Entry& entry = (*map_)[i];
        if (std::ranges::none_of(spellings, [&](std::string_view key) { return same_word(key, entry.key); })) continue;
        read_[i] = true;
        found = &entry.value;
        decoder_.subject = entry.key;
    }
    return found;
}

bool Record::read_rotation(Quat& output) {
    const bool found = read({"rotation"}, output);
    Vec3 degrees;
    if (!read({"rotation_deg"}, degrees)) return found;
    output = from_euler_degrees(degrees);
    return true;
}

}  // namespace osier
