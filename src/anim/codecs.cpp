#include "anim/codecs.hpp"

namespace osier {

bool Codec<NameOrNumber>::decode(const Value& value, Decoder& decoder, NameOrNumber& output) {
    if (!value.is_null() && !value.text() && !(value.as<double>() && std::abs(*value.as<double>()) <= 1e9))
        return decoder.reject(value, "a name or an index");
    output = {means_none(value) ? Value{} : value};
    return true;
}

bool Codec<std::vector<Binding>>::decode(const Value& value, Decoder& decoder, std::vector<Binding>& output) {
    if (!value.as<Map>() && !value.as<List>()) return decoder.reject(value, name());
    output.clear();
    const auto bind = [&](const std::string& object, const Value& reference) {
        if (NodeId node; osier::decode(reference, decoder, node)) output.emplace_back(object, node);
    };
    for (const Value& group : value.as<List>() ? std::span(*value.as<List>()) : std::span(&value, 1)) {
        const Value *object = group.find("object"), *node = group.find("node");
        if (object && object->text() && node)
            bind(*object->text(), *node);
        else if (group.as<Map>())
            for (const Entry& entry : *group.as<Map>()) bind(entry.key, entry.value);
        else
            decoder.reject(group, name());
    }
    return true;
}

Value Codec<std::vector<Binding>>::encode(const std::vector<Binding>& input) {
    Map map;
    for (const auto& [object, node] : input) map.emplace_back(object, node);
    return map;
}

}  // namespace osier
