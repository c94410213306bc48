#pragma once

#include "osier/ui/nodes.hpp"

namespace osier {

constexpr auto words_of(Anchor) {
    using enum Anchor;
    return std::to_array<Word<Anchor>>({{"center", center},
                                        {"left", left},
                                        {"right", right},
                                        {"top", top},
                                        {"bottom", bottom},
                                        {"top_left", top_left},
                                        {"top_right", top_right},
                                        {"bottom_left", bottom_left},
                                        {"bottom_right", bottom_right},
                                        {"c", center},
                                        {"l", left},
                                        {"r", right},
                                        {"t", top},
                                        {"b", bottom},
                                        {"tl", top_left},
                                        {"tr", top_right},
                                        {"bl", bottom_left},
                                        {"br", bottom_right},
                                        {"middle", center},
                                        {"top_center", top},
                                        {"bottom_center", bottom},
                                        {"center_left", left},
                                        {"center_right", right}});
}

constexpr auto words_of(SizeMode) {
    using enum SizeMode;
    return std::to_array<Word<SizeMode>>({{"fixed", fixed},
                                          {"fill", fill},
                                          {"fit_children", fit_children},
                                          {"expand", fill},
                                          {"fit", fit_children},
                                          {"wrap", fit_children},
                                          {"content", fit_children}});
}

constexpr auto words_of(Align) {
    using enum Align;
    return std::to_array<Word<Align>>({{"start", start},
                                       {"center", center},
                                       {"end", end},
                                       {"fill", fill},
                                       {"left", start},
                                       {"top", start},
                                       {"right", end},
                                       {"bottom", end},
                                       {"stretch", fill}});
}

constexpr auto words_of(UiShape::Kind) {
    using enum UiShape::Kind;
    return std::to_array<Word<UiShape::Kind>>({{"rect", rect}, {"circle", circle}, {"triangle", triangle}});
}

constexpr auto words_of(UiImage::ScaleMode) {
    using enum UiImage::ScaleMode;
    return std::to_array<Word<UiImage::ScaleMode>>({{"stretch", stretch},
                                                    {"fit", fit},
                                                    {"cover", cover},
                                                    {"fill", stretch},
                                                    {"contain", fit},
                                                    {"keep_aspect", fit},
                                                    {"crop", cover}});
}

constexpr auto words_of(Arrangement::Mode) {
    using enum Arrangement::Mode;
    return std::to_array<Word<Arrangement::Mode>>({{"h", row},
                                                   {"v", column},
                                                   {"grid", grid},
                                                   {"horizontal", row},
                                                   {"row", row},
                                                   {"hbox", row},
                                                   {"vertical", column},
                                                   {"column", column},
                                                   {"col", column},
                                                   {"vbox", column},
                                                   {"g", grid}});
}

template <>
struct Codec<Spacing> {
    static constexpr bool mixes = true;
    static std::string name() { return "float|fill"; }
    static bool decode(const Value& value, Decoder& decoder, Spacing& output) {
        output.spreads = value.is_word("fill") || value.is_word("space_between") || value.is_word("spread") ||
                         value.is_word("justify");
        return output.spreads || osier::decode(value, decoder, output.ratio);
    }
    static Value encode(const Spacing& input) { return input.spreads ? Value("fill") : osier::encode(input.ratio); }
};

}  // namespace osier
