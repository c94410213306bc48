#include "osier/scene/fields.hpp"

namespace osier {

OSIER_COMMON_FIELDS(template);

Field gathering_field(std::string name, std::string doc, std::vector<KeyForField> keys, FieldOptions options,
                      bool switched) {
    Field field{
        std::move(name), switched ? "bool|object" : "object", std::move(doc), std::move(options.aliases), {}, false};
    const auto shared = std::make_shared<const std::vector<KeyForField>>(std::move(keys));
    field.get = [shared](const World& world, NodeId id) {
        Map map;
        for (const KeyForField& entry : *shared)
            map.emplace_back(std::string(entry.keys[0]), world.type_of(id)->find_field(entry.field)->get(world, id));
        return Value(std::move(map));
    };
    field.set = [shared, switched](World& world, NodeId id, const Value& value, Decoder& decoder) {
        const auto write = [&](const KeyForField& entry, const Value& part) {
            return world.type_of(id)->find_field(entry.field)->set(world, id, part, decoder);
        };
        if (switched && value.as<bool>()) return write(shared->front(), value);
        Record record(value, decoder, "this group");
        for (const KeyForField& entry : *shared)
            for (const std::string_view key : entry.keys)
                if (const Value* part = record.find({key})) write(entry, *part);
        return static_cast<bool>(record);
    };
    field.canonical = [switched](const Value& value, Decoder& decoder) {
        return entries_of(value) || (switched && value.as<bool>()) || decoder.reject(value, "an object")
                   ? std::optional(value)
                   : std::nullopt;
    };
    field.hash = [](const World&, NodeId, Hasher&) {};
    return field;
}

}  // namespace osier
