#include "visual/views/effect_codec.hpp"

#include "osier/assets/shader_codec.hpp"

namespace osier {

OSIER_FIELDS_OF(template, post::Chain);

namespace {

using namespace post;
using Maker = Effect::Settings (*)();

template <class T>
Effect::Settings make() {
    return T{};
}

constexpr auto types = std::to_array<Word<Maker>>({{"blur", make<Blur>},
                                                   {"pixelate", make<Pixelate>},
                                                   {"pixel_art", make<PixelArt>},
                                                   {"warp", make<Warp>},
                                                   {"vignette", make<Vignette>},
                                                   {"crt", make<Crt>},
                                                   {"color_filter", make<ColorFilter>},
                                                   {"reverse_filter", make<ReverseFilter>},
                                                   {"chroma_key", make<ChromaKey>},
                                                   {"bloom", make<Bloom>},
                                                   {"saturate", make<Saturate>},
                                                   {"black_white", make<BlackWhite>},
                                                   {"exposure", make<Exposure>},
                                                   {"color_grade", make<ColorGrade>},
                                                   {"lut2d", make<Lut2D>},
                                                   {"lut3d", make<Lut3D>},
                                                   {"custom", make<Custom>},
                                                   {"pixel", make<Pixelate>},
                                                   {"retro_pixel", make<PixelArt>},
                                                   {"filter", make<ColorFilter>},
                                                   {"reverse", make<ReverseFilter>},
                                                   {"key", make<ChromaKey>},
                                                   {"saturation", make<Saturate>},
                                                   {"bw", make<BlackWhite>},
                                                   {"grayscale", make<BlackWhite>},
                                                   {"tonemap", make<Exposure>},
                                                   {"grade", make<ColorGrade>},
                                                   {"grading", make<ColorGrade>}});

/// Reads an effect's members from a record if it has one, and else writes them to a map.
struct Keys {
    template <class V>
    Keys& operator()(Record::Spellings spellings, V& member) {
        if (record)
            record->read(spellings, member);
        else
            written.emplace_back(std::string(*spellings.begin()), encode(member));
        return *this;
    }

    Record* record = nullptr;
    Map written;
};

void visit_keys(Keys& key, Blur& e) { key({"strength"}, e.strength); }
void visit_keys(Keys& key, Pixelate& e) { key({"size"}, e.size); }
void visit_keys(Keys& key, PixelArt& e) {
    key({"virtual_height", "height"}, e.virtual_height)({"color_levels", "levels"}, e.color_levels);
    key({"dither_strength", "dither"}, e.dither_strength);
}
void visit_keys(Keys& key, Warp& e) { key({"waves"}, e.waves)({"strength"}, e.strength); }
void visit_keys(Keys& key, Vignette& e) {
    key({"strength"}, e.strength)({"radius"}, e.radius)({"softness", "feather"}, e.softness);
}
void visit_keys(Keys& key, Crt& e) {
    key({"scanline_strength", "scanlines"}, e.scanline_strength)({"curvature"}, e.curvature);
    key({"chromatic"}, e.chromatic)({"vignette"}, e.vignette);
}
void visit_keys(Keys& key, ColorFilter& e) { key({"color"}, e.color)({"strength"}, e.strength); }
void visit_keys(Keys& key, ReverseFilter& e) {
    key({"color"}, e.color)({"strength"}, e.strength)({"softness"}, e.softness);
}
void visit_keys(Keys& key, ChromaKey& e) {
    key({"color"}, e.color)({"tolerance"}, e.tolerance)({"softness"}, e.softness);
}
void visit_keys(Keys& key, Bloom& e) {
    key({"strength"}, e.strength)({"threshold"}, e.threshold)({"radius"}, e.radius);
}
void visit_keys(Keys& key, Saturate& e) { key({"amount", "strength"}, e.amount); }
void visit_keys(Keys& key, BlackWhite& e) { key({"amount", "strength"}, e.amount); }
void visit_keys(Keys& key, Exposure& e) {
    key({"exposure"}, e.exposure)({"auto_exposure", "auto"}, e.auto_exposure);
    key({"min_exposure"}, e.min_exposure)({"max_exposure"}, e.max_exposure);
    key({"speed_up"}, e.speed_up)({"speed_down"}, e.speed_down)({"target_luminance"}, e.target_luminance);
}
void visit_keys(Keys& key, ColorGrade& e) {
    key({"exposure"}, e.exposure)({"contrast"}, e.contrast)({"brightness"}, e.brightness);
    key({"saturation"}, e.saturation)({"gamma"}, e.gamma)({"temperature"}, e.temperature)({"tint"}, e.tint);
    key({"hue_shift"}, e.hue_shift)({"vibrance"}, e.vibrance)({"lift"}, e.lift)({"gain"}, e.gain)({"offset"}, e.offset);
}
void visit_keys(Keys& key, Lut& e) {
    key({"texture", "texture_path"}, e.texture)({"lut_size", "size"}, e.lut_size)({"strength"}, e.strength);
}
void visit_keys(Keys& key, Custom& e) { key({"shader", "shader_path"}, e.shader)({"params"}, e.params); }

/// Empty if nothing is wrong.
std::string problem_of(const auto& settings) {
    if constexpr (std::derived_from<std::decay_t<decltype(settings)>, Lut>) {
        if (settings.texture.source().is_null()) return "this effect needs a 'texture'";
        if (settings.side() == 0) return "a table of size N is N square tiles with sides of N, and this image is not";
    } else if constexpr (requires { settings.shader; }) {
        if (settings.shader.source().is_null()) return "this effect needs a 'shader'";
        if (settings.shader && !settings.shader->defines("post_process"))
            return "an effect's shader needs 'post_process'";
        if (settings.params.size() > Custom::most_params)
            return formatted("an effect takes at most {} params", Custom::most_params);
    }
    return {};
}

/// `key` is the one that it has in an object of effects, which names it, and may say its type.
bool read_effect(const Value& value, Decoder& decoder, const Value& key, Effect& output) {
    const Value* written = value.find("type") ? value.find("type") : value.find("effect");
    const Value& word = written ? *written : key;
    if (!entries_of(value) || !word.text()) return decoder.reject(value, "effects, each an object with a 'type'");
    const auto type = std::ranges::find_if(types, [&](const auto& each) { return same_word(each.text, *word.text()); });
    if (type == types.end()) {
        decoder.complain(word.position, formatted("there is no effect '{}'{}", *word.text(),
                                                  did_you_mean(*word.text(), types, &Word<Maker>::text)));
        return false;
    }
    Effect effect{type->value(), key.text() ? *key.text() : ""};
    Record record(value, decoder, "this effect");
    record.find({"type", "effect"});
    record.read({"name", "id", "key"}, effect.name);
    Keys keys{&record};
    const std::string problem = std::visit(
        [&](auto& settings) {
            visit_keys(keys, settings);
            return problem_of(settings);
        },
        effect.settings);
    if (!problem.empty()) return decoder.complain(value.position, problem), false;
    output = std::move(effect);
    return true;
}

}  // namespace

std::string_view type_of(const Effect& effect) { return types[effect.settings.index()].text; }

bool Codec<Effect>::decode(const Value& value, Decoder& decoder, Effect& output) {
    return read_effect(value, decoder, {}, output);
}

Value Codec<Effect>::encode(const Effect& input) {
    Keys keys{.written = {{"type", type_of(input)}}};
    if (!input.name.empty()) keys.written.emplace_back("name", input.name);
    Effect::Settings copy = input.settings;
    std::visit([&](auto& settings) { visit_keys(keys, settings); }, copy);
    return std::move(keys.written);
}

bool Codec<Chain>::decode(const Value& value, Decoder& decoder, Chain& output) {
    Chain chain;
    bool is_sound = true;
    const auto add = [&](const Value& effect, const Value& key) {
        is_sound &= read_effect(effect, decoder, key, chain.emplace_back());
    };
    if (const List* list = value.as<List>()) {
        for (const Value& effect : *list) add(effect, {});
    } else if (const Map* map = value.as<Map>(); map && !value.find("type")) {
        const auto number_of = [](const Entry& entry) {
            return parse_number<unsigned>(std::string_view(entry.key).substr(entry.key.starts_with('p') ? 1 : 0));
        };
        Map entries = *map;
        const bool is_numbered =
            std::ranges::all_of(entries, [&](const Entry& entry) { return number_of(entry).has_value(); });
        if (is_numbered) std::ranges::stable_sort(entries, {}, number_of);
        for (const Entry& entry : entries)
            add(entry.value, is_numbered ? Value{} : Value(entry.key).at(entry.position));
    } else if (!means_none(value)) {
        add(value, {});
    }
    if (chain.size() > most_effects) return decoder.reject(value, formatted("at most {} effects", most_effects));
    if (is_sound) output = std::move(chain);
    return is_sound;
}

Value Codec<Chain>::encode(const Chain& input) { return ListCodec<Effect>::encode(input); }

}  // namespace osier
