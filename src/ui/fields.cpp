#include "ui/fields.hpp"

namespace osier {

constexpr auto words_of(MouseFilter) {
    using enum MouseFilter;
    return std::to_array<Word<MouseFilter>>({{"stop", stop}, {"pass", pass}, {"ignore", ignore}});
}

OSIER_UI_FIELDS(template);

namespace ui {

void describe_facing(const Fields::Members<Facing>& field) {
    field("input_enabled", &Facing::input_enabled, "False lets all input go by.");
    field("mouse_filter", &Facing::mouse_filter, "With `pass`, the game sees its clicks too. `ignore` takes none.");
}

void describe_picture(const Fields::Members<Picture>& field) {
    field("texture", &Picture::texture, "An image.", {.aliases = {"image", "source", "src"}});
    field("texture_region", &Picture::texture_region,
          "x, y, width and height in texels from the top left. With no size, the whole.",
          {.aliases = {"region", "atlas_region"}});
    field("tint", &Picture::tint, "Multiplies the image, but not the children.", {.aliases = {"color"}});
}

void describe_lettering(const Fields::Members<Lettering>& field) {
    using L = Lettering;
    field("text", &L::text, "Or a `%loc:` key.");
    field("color", &L::color, "Of the text.", {.aliases = {"text_color"}});
    field("font", &L::font, "`default`, a file or `system://Name`.");
    field("text_size_ratio", &L::text_size_ratio, "Of its height. At 0, the text is 20 virtual pixels.",
          {.aliases = {"font_size_ratio"}});
    field("text_size_px", &L::text_size_px, "Above 0, it is used instead of the ratio.", {.range = at_least(0)});
    field("font_relative", &L::font_relative, "A size in pixels follows the canvas's scale.",
          {.aliases = {"font_size_relative", "font_size_relative_to_virtual"}});
    field("font_min_scale", &L::font_min_scale, "The least scale that it follows.",
          {.range = at_least(0), .aliases = {"font_size_min_scale"}});
    field("font_max_scale", &L::font_max_scale, "The greatest.",
          {.range = at_least(0), .aliases = {"font_size_max_scale"}});
    field("h_align", &L::h_align, "Of the text.", {.aliases = {"text_h_align"}});
    field("v_align", &L::v_align, "Of the text.", {.aliases = {"text_v_align"}});
}

void describe_bar_styles(Fields& type) {
    describe_style(type, StyleRole::normal, "background_style", "Of the whole bar.");
    describe_style(type, StyleRole::fill, "fill_style", "Of the filled part.");
    for (const auto& [role, part] : {std::pair(StyleRole::normal, "background"), {StyleRole::fill, "fill"}}) {
        const std::string prefix = std::string(part) + '_';
        describe_style_keys(type, role, prefix);
        Field& color = type.named(prefix + "fill");
        color.aliases.push_back(std::exchange(color.name, part));
        type.named(prefix + "radius").aliases.push_back(prefix + "rounding");
    }
    type.named("fill").aliases.emplace_back("color_fill");
}

}  // namespace ui
}  // namespace osier
