#include "osier/assets/shader_codec.hpp"
#include "osier/assets/wgsl_tokens.hpp"

namespace osier {
namespace {

/// Whether `word` is there, and straight after the word `before` unless that is empty.
bool has_word(std::string_view text, std::string_view before, std::string_view word) {
    bool is_found = false;
    std::string_view last;
    wgsl_tokens::for_each(text, [&](std::string_view token) {
        is_found |= token == word && (before.empty() || last == before);
        last = token;
    });
    return is_found;
}

void read_images(const Value& value, Decoder& decoder, ShaderUse& use) {
    if (const List* paths = value.as<List>())
        for (const Value& path : *paths) decode(path, decoder, use.images.emplace_back());
    else if (const Map* entries = entries_of(value))
        for (const Entry& entry : *entries) decode(entry.value, decoder, use.images.emplace_back());
    else
        decoder.reject(value, "an object of names and paths");
    if (use.images.size() <= ShaderUse::most_images) return;
    decoder.complain(value.position, formatted("a shader takes at most {} images", ShaderUse::most_images));
    use.images.resize(ShaderUse::most_images);
}

}  // namespace

bool Shader::defines(std::string_view function) const { return has_word(text, "fn", function); }
bool Shader::mentions(std::string_view name) const { return has_word(text, "", name); }

Result<std::shared_ptr<const Shader>> load_shader(Assets& assets, const std::string& path) {
    return assets.read_text(path).transform(
        [](const Source& source) { return std::make_shared<const Shader>(std::string(source.text), source.file); });
}

bool Codec<Handle<Shader>>::decode(const Value& value, Decoder& decoder, Handle<Shader>& output) {
    return decode_asset(value, decoder, output);
}

Value Codec<Handle<Shader>>::encode(const Handle<Shader>& input) { return input.source(); }

bool Codec<ShaderParameter>::decode(const Value& value, Decoder& decoder, ShaderParameter& output) {
    std::vector<float> numbers(std::from_range, value.components());
    if (const bool* truth = value.as<bool>()) {
        numbers = {*truth ? 1.0f : 0.0f};
    } else if (value.as<double>()) {
        if (!osier::decode(value, decoder, numbers.emplace_back())) return false;
    } else if (value.as<List>()) {
        osier::decode(value, decoder, numbers);
    } else if (Color color; value.text() && value.text()->starts_with('#')) {
        if (!osier::decode(value, decoder, color)) return false;
        numbers = {color.r, color.g, color.b, color.a};
    }
    if (numbers.empty() || numbers.size() > 4) return decoder.reject(value, "a number, a truth or a vector");
    output.size = static_cast<std::uint8_t>(numbers.size());
    numbers.resize(4);
    output.value = {numbers[0], numbers[1], numbers[2], numbers[3]};
    return true;
}

Value Codec<ShaderParameter>::encode(const ShaderParameter& input) {
    switch (input.size) {
        case 1: return osier::encode(input.value.x);
        case 2: return Vec2{input.value.x, input.value.y};
        case 3: return input.value.xyz();
        default: return input.value;
    }
}

bool Codec<std::vector<ShaderParameter>>::decode(const Value& value, Decoder& decoder,
                                                 std::vector<ShaderParameter>& output) {
    if (!value.as<Map>() && !value.as<List>()) return decoder.reject(value, "an object or a list");
    output.clear();
    if (const Map* entries = value.as<Map>()) {
        for (const Entry& entry : *entries) osier::decode(entry.value, decoder, output.emplace_back(entry.key));
        return true;
    }
    for (const Value& item : *value.as<List>()) {
        ShaderParameter& param = output.emplace_back();
        if (!item.as<Map>()) {
            osier::decode(item, decoder, param);
            continue;
        }
        Record record(item, decoder, "a parameter");
        record.read({"name"}, param.name);
        record.read({"value"}, param);
    }
    return true;
}

/// As a list, since some languages keep no order among keys.
Value Codec<std::vector<ShaderParameter>>::encode(const std::vector<ShaderParameter>& input) {
    List list;
    for (const ShaderParameter& param : input)
        list.push_back(param.name.empty() ? osier::encode(param)
                                          : Map{{"name", param.name}, {"value", osier::encode(param)}});
    return list;
}

void read_shader_use(Record& record, Decoder& decoder, ShaderUse& use) {
    record.read({"shader_path", "shader", "path"}, use.shader);
    record.read({"params"}, use.params);
    if (const Value* images = record.find({"images"})) read_images(*images, decoder, use);
}

bool Codec<ShaderUse>::decode(const Value& value, Decoder& decoder, ShaderUse& output) {
    ShaderUse use;
    if (value.as<Map>()) {
        Record record(value, decoder, "a shader");
        read_shader_use(record, decoder, use);
    } else if (!osier::decode(value, decoder, use.shader)) {
        return false;
    }
    output = std::move(use);
    return true;
}

Value Codec<ShaderUse>::encode(const ShaderUse& input) {
    if (input.shader.source().is_null()) return {};
    List images;
    for (const Handle<Image>& image : input.images) images.push_back(image.source());
    return Map{
        {"shader_path", input.shader.source()}, {"params", osier::encode(input.params)}, {"images", std::move(images)}};
}

}  // namespace osier
