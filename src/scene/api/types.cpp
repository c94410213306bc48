#include "osier/scene/api_types.hpp"
#include "osier/scene/node_paths.hpp"

namespace osier {
namespace {

using TypeKind = ApiType::Kind;

std::size_t count_of_numbers(const Value& value) {
    return value.as<List>() ? value.as<List>()->size() : value.components().size();
}

template <class T>
bool decode_into(const Value& value, Decoder& decoder, Value& output) {
    T read{};
    if (!decode(value, decoder, read)) return false;
    output = encode(read);
    return true;
}

}  // namespace

ApiType Codec<std::int64_t>::api_type() { return {TypeKind::integer}; }
Value Codec<std::int64_t>::encode(const std::int64_t& input) { return input; }
bool Codec<std::int64_t>::decode(const Value& value, Decoder& decoder, std::int64_t& output) {
    const auto* number = value.as<double>();
    if (!number || !(std::abs(*number) <= 0x1p53) || *number != std::floor(*number))
        return decoder.reject(value, "a whole number");
    output = static_cast<std::int64_t>(*number);
    return true;
}

ApiType Codec<Target>::api_type() { return {.kind = TypeKind::node, .is_optional = true}; }
Value Codec<Target>::encode(const Target& input) { return NodeId(input); }
bool Codec<Target>::decode(const Value& value, Decoder& decoder, Target& output) {
    return osier::decode<NodeId>(value, decoder, output);
}

ApiType Codec<EntityId>::api_type() { return {TypeKind::string}; }
Value Codec<EntityId>::encode(const EntityId& input) { return input ? Value(entity_id(input)) : Value{}; }
bool Codec<EntityId>::decode(const Value& value, Decoder& decoder, EntityId& output) {
    return osier::decode<NodeId>(value, decoder, output);
}

ApiType Codec<NonNegative>::api_type() { return {TypeKind::number}; }
Value Codec<NonNegative>::encode(const NonNegative& input) { return input.value; }
bool Codec<NonNegative>::decode(const Value& value, Decoder& decoder, NonNegative& output) {
    return osier::decode(value, decoder, output.value) &&
           (output.value >= 0 || decoder.reject(value, "a number from 0"));
}

ApiType Codec<Positive>::api_type() { return {TypeKind::number}; }
Value Codec<Positive>::encode(const Positive& input) { return input.value; }
bool Codec<Positive>::decode(const Value& value, Decoder& decoder, Positive& output) {
    return osier::decode(value, decoder, output.value) &&
           (output.value > 0 || decoder.reject(value, "a number above 0"));
}

ApiType Codec<Rotation>::api_type() { return {TypeKind::quaternion}; }
Value Codec<Rotation>::encode(const Rotation& input) { return Quat(input); }
bool Codec<Rotation>::decode(const Value& value, Decoder& decoder, Rotation& output) {
    Quat read;
    if (count_of_numbers(value) != 4) return decoder.reject(value, "a quaternion (x, y, z, w)");
    if (!osier::decode(value, decoder, read)) return false;
    if (read.xyzw() == Vec4{})
        return decoder.complain(value.position, formatted("'{}' takes a quaternion that isn't zero", decoder.subject)),
               false;
    output = {normalize(read)};
    return true;
}

ApiType Codec<Vector>::api_type() { return {TypeKind::either, {}, {{TypeKind::vector2}, {TypeKind::vector3}}}; }
Value Codec<Vector>::encode(const Vector& input) {
    return input.is_2d ? Value(Vec2{input.xyz.x, input.xyz.y}) : Value(input.xyz);
}
bool Codec<Vector>::decode(const Value& value, Decoder& decoder, Vector& output) {
    output.is_2d = count_of_numbers(value) == 2;
    if (!output.is_2d) return osier::decode(value, decoder, output.xyz);
    Vec2 flat;
    if (!osier::decode(value, decoder, flat)) return false;
    output.xyz = {flat.x, flat.y, 0};
    return true;
}

ApiType Codec<Mixable>::api_type() {
    return {TypeKind::either,
            "Mixable",
            {{TypeKind::number}, {TypeKind::vector2}, {TypeKind::vector3}, {TypeKind::quaternion}, {TypeKind::color}}};
}
Value Codec<Mixable>::encode(const Mixable& input) { return input.value; }
bool Codec<Mixable>::decode(const Value& value, Decoder& decoder, Mixable& output) {
    if (value.as<double>()) return decode_into<double>(value, decoder, output.value);
    if (value.as<Color>()) return decode_into<Color>(value, decoder, output.value);
    switch (count_of_numbers(value)) {
        case 2:
        case 3: return decode_into<Vector>(value, decoder, output.value);
        case 4: return decode_into<Rotation>(value, decoder, output.value);
        default: return decoder.reject(value, "a number, a vector, a quaternion or a colour");
    }
}

ApiType Codec<Bytes>::api_type() { return {TypeKind::bytes}; }
Value Codec<Bytes>::encode(const Bytes& input) { return input.data; }
bool Codec<Bytes>::decode(const Value& value, Decoder& decoder, Bytes& output) {
    return osier::decode(value, decoder, output.data);
}

ApiType Codec<Shown>::api_type() { return {TypeKind::shown}; }
Value Codec<Shown>::encode(const Shown& input) { return input.text; }
bool Codec<Shown>::decode(const Value& value, Decoder& decoder, Shown& output) {
    return osier::decode(value, decoder, output.text);
}

ApiType Codec<Map>::api_type() { return {TypeKind::map, {}, {{TypeKind::any}}}; }
Value Codec<Map>::encode(const Map& input) { return input; }
bool Codec<Map>::decode(const Value& value, Decoder& decoder, Map& output) {
    if (!entries_of(value)) return decoder.reject(value, "a table of values by name");
    output = *entries_of(value);
    return true;
}

ApiType Codec<Callback>::api_type() { return {TypeKind::callback}; }
Value Codec<Callback>::encode(const Callback& input) { return input; }
bool Codec<Callback>::decode(const Value& value, Decoder& decoder, Callback& output) {
    if (!value.as<Callback>()) return decoder.reject(value, "a function");
    output = *value.as<Callback>();
    return true;
}

ApiType Codec<ValueCallback>::api_type() { return {TypeKind::callback, {}, {{TypeKind::any}}, {"value"}}; }
Value Codec<ValueCallback>::encode(const ValueCallback& input) { return static_cast<const Callback&>(input); }
bool Codec<ValueCallback>::decode(const Value& value, Decoder& decoder, ValueCallback& output) {
    return osier::decode<Callback>(value, decoder, output);
}

ApiType Codec<Listener>::api_type() {
    return {TypeKind::callback, {}, {{.kind = TypeKind::any, .is_spread = true}}, {"..."}};
}
Value Codec<Listener>::encode(const Listener& input) { return static_cast<const Callback&>(input); }
bool Codec<Listener>::decode(const Value& value, Decoder& decoder, Listener& output) {
    return osier::decode<Callback>(value, decoder, output);
}

const Object* object_of(const Value& value, Decoder& decoder, std::string_view kind) {
    const auto* object = value.as<Object>();
    if (object && object->kind == kind) return object;
    decoder.reject(value, formatted("{} {}", std::string_view("AEIOU").contains(kind[0]) ? "an" : "a", kind));
    return nullptr;
}

bool RecordInfo::decode(const Value& value, Decoder& decoder, void* output) const {
    const std::string_view whole = decoder.subject;
    Record record(value, decoder, type_.name);
    bool is_whole = static_cast<bool>(record);
    for (const auto& [member, name, type] : std::views::zip(members_, type_.words, type_.parts)) {
        const Value* given = record.find({name});
        if (given && !given->is_null()) {
            is_whole &= member.decode(*given, decoder, output);
        } else if (is_whole && !type.is_optional) {
            decoder.complain(value.position, formatted("'{}' needs a '{}'", whole, name));
            is_whole = false;
        }
    }
    return is_whole;
}

Value RecordInfo::encode(const void* input) const {
    Map map;
    for (const auto& [member, name] : std::views::zip(members_, type_.words))
        if (Value value = member.encode(input); !value.is_null()) map.emplace_back(name, std::move(value));
    return map;
}

void describe(RecordType<Transform3D>& record) {
    record.named("Transform")
        .member("position?", &Transform3D::position)
        .member("rotation?", &Transform3D::rotation)
        .member("scale?", &Transform3D::scale);
}

}  // namespace osier
