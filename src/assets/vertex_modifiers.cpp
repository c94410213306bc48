#include "assets/vertex_modifiers.hpp"

namespace osier {

using ModifierKind = VertexModifier::Kind;

constexpr auto words_of(ModifierKind) {
    using enum ModifierKind;
    return std::to_array<Word<ModifierKind>>({{"wind", wind},
                                              {"wave", wave},
                                              {"bend", bend},
                                              {"twist", twist},
                                              {"inflate", inflate},
                                              {"jitter", jitter},
                                              {"pixel_snap", pixel_snap}});
}

namespace {

enum class Axis : std::uint8_t { x, y, z };

constexpr auto words_of(Axis) { return std::to_array<Word<Axis>>({{"x", Axis::x}, {"y", Axis::y}, {"z", Axis::z}}); }

void read_axis(Record& record, std::string_view key, std::uint8_t& axis) {
    if (Axis read{}; record.read({key}, read)) axis = std::to_underlying(read);
}

void read_ends(Record& record, VertexModifier::Ramp& ramp) {
    record.read({"start"}, ramp.start);
    record.read({"end"}, ramp.end);
    record.read({"local"}, ramp.is_local);
}

void read_mask(Record& record, Decoder& decoder, VertexModifier& modifier) {
    const Value* mask = record.find({"mask"});
    if (!mask) return;
    if (means_none(*mask)) return modifier.ramp.reset();
    Record inner(*mask, decoder, "a mask");
    VertexModifier::Ramp& ramp = modifier.ramp.emplace();
    read_axis(inner, "axis", ramp.axis);
    read_ends(inner, ramp);
}

VertexModifier read_turn(Record& record, ModifierKind kind) {
    float degrees = kind == ModifierKind::bend ? 20 : 45;
    record.read({"angle_degrees"}, degrees);
    VertexModifier modifier{.kind = kind, .amount = to_radians(degrees), .axis = 2};
    record.read({"angle_radians"}, modifier.amount);
    VertexModifier::Ramp& ramp = modifier.ramp.emplace();
    read_ends(record, ramp);
    read_axis(record, kind == ModifierKind::bend ? "along_axis" : "axis", ramp.axis);
    if (kind == ModifierKind::bend)
        read_axis(record, "bend_axis", modifier.axis);
    else
        modifier.axis = ramp.axis;
    return modifier;
}

VertexModifier read_modifier(Record& record, Decoder& decoder, ModifierKind kind) {
    VertexModifier modifier{kind};
    const auto number = [&](std::string_view key, float& value, float usual) { record.read({key}, value = usual); };
    switch (kind) {
        case ModifierKind::bend:
        case ModifierKind::twist: return read_turn(record, kind);
        case ModifierKind::pixel_snap:
            number("virtual_height", modifier.frequency, 180);
            number("strength", modifier.amount, 1);
            return modifier;
        case ModifierKind::wind:
            record.read({"direction"}, modifier.direction = {1, 0, 0});
            number("strength", modifier.amount, 0.2f);
            modifier.ramp.emplace();
            break;
        case ModifierKind::wave:
            read_axis(record, "axis", modifier.axis);
            record.read({"direction"}, modifier.direction = {0, 1, 0});
            number("amplitude", modifier.amount, 0.1f);
            number("phase", modifier.phase, 0);
            break;
        case ModifierKind::inflate: number("amount", modifier.amount, 0.1f); break;
        case ModifierKind::jitter:
            number("amount", modifier.amount, 0.02f);
            number("scale", modifier.frequency, 8);
            number("rate", modifier.speed, 8);
            number("seed", modifier.phase, 0);
            break;
    }
    if (kind == ModifierKind::wind || kind == ModifierKind::wave) {
        number("speed", modifier.speed, 1);
        number("frequency", modifier.frequency, 1);
    }
    read_mask(record, decoder, modifier);
    return modifier;
}

}  // namespace

std::vector<VertexModifier> decode_vertex_modifiers(const Value& list, Decoder& decoder) {
    std::vector<Value> entries;
    decode(list, decoder, entries);
    std::vector<VertexModifier> modifiers;
    for (const Value& entry : entries) {
        if (modifiers.size() == VertexModifier::most) {
            decoder.complain(entry.position,
                             formatted("a material has at most {} vertex modifiers", VertexModifier::most));
            break;
        }
        const Value* type = entry.find("type");
        ModifierKind kind{};
        if (type ? !decode(*type, decoder, kind) : !decoder.reject(entry, "objects with a type")) continue;
        Record record(entry, decoder, "this vertex modifier");
        record.find({"type"});
        modifiers.push_back(read_modifier(record, decoder, kind));
    }
    return modifiers;
}

}  // namespace osier
