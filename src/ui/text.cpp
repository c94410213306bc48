#include "osier/visual/text.hpp"

#include "ui/interaction.hpp"

namespace osier::ui {
namespace {

constexpr float plain_text_size = 20;

float text_size(const World& world, const Element& element, const Lettering& node, float height) {
    const bool follows_height = world.get<UiNode>(element.id)->v_size != SizeMode::fit_children;
    if (node.text_size_px <= 0 && node.text_size_ratio > 0 && follows_height) return height * node.text_size_ratio;
    const float canvas =
        std::max(std::min(world.system<Shell>().fit().scale, node.font_max_scale), node.font_min_scale);
    return (node.text_size_px > 0 ? node.text_size_px : plain_text_size) * std::min(element.scale.x, element.scale.y) *
           (node.font_relative ? canvas : 1);
}

/// As large as it can be, down to a tenth, while no word is broken.
draw::ShapedText shrunk_to_words(World& world, NodeId id, std::string_view text, draw::TextStyle style) {
    const auto shaped = [&](float size) {
        style.size = size;
        return typesetter(world).shape(text, style, world.origin(id));
    };
    float too_large = style.size, fitting = style.size / 10;
    for (int step = 0; step < 7; ++step) {
        const float middle = std::sqrt(too_large * fitting);
        (shaped(middle).layout->splits_word ? too_large : fitting) = middle;
    }
    return shaped(fitting);
}

/// A box with no style for its focus keeps its own, and its edge lights up.
Style frame_style(const World& world, NodeId id, bool has_focus) {
    if (!has_focus) return style_of(world, id);
    const Style focused = style_of(world, id, StyleRole::focused);
    if (layer_of(world, id, StyleRole::focused) || !layer_of(world, id, StyleRole::normal)) return focused;
    Style style = style_of(world, id);
    style.stroke = focused.stroke;
    return style;
}

}  // namespace

void flatten(std::string& text) {
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
}

draw::ShapedText shape_text(World& world, const Element& element, std::string_view text, Vec2 size) {
    const auto* label = world.get<UiLabel>(element.id);
    const auto* box = world.get<UiTextBox>(element.id);
    const Lettering& node = label ? static_cast<const Lettering&>(*label) : *box;
    draw::TextStyle style{node.font, text_size(world, element, node, size.y), node.color, node.h_align, node.v_align};
    const bool wraps = label ? label->wrap : world.get<UiTextBlock>(element.id) != nullptr;
    if (wraps && world.get<UiNode>(element.id)->h_size != SizeMode::fit_children)
        style.wrap_width = size.x - (box ? (box->text_padding.x + box->text_padding.z) * element.unit : 0);
    style.reads_markup = label && label->markup;
    draw::ShapedText shaped = typesetter(world).shape(text, style, world.origin(element.id));
    return label && shaped.layout->splits_word ? shrunk_to_words(world, element.id, text, style) : shaped;
}

Rect text_area(const World& world, const Element& element) {
    return inset(element.local_rect(), world.get<UiTextBox>(element.id)->text_padding * element.unit);
}

Rect text_place(const World& world, const Element& element, const draw::ShapedText& text) {
    const Rect area = text_area(world, element);
    const Vec2 beyond = max(text.size() - area.size(), {});
    return {area.low - Vec2{0, text.lines().size() > 1 ? beyond.y : 0}, area.high + Vec2{beyond.x, 0}};
}

void paint_text_box(World& world, Element& element, const Items& items) {
    const UiTextBox& node = *world.get<UiTextBox>(element.id);
    const bool has_focus = interaction(world).state().focus == element.id;
    add_box(items[Element::body]->pieces, element.local_rect(), frame_style(world, element.id, has_focus),
            element.unit);

    const Editing idle, &editing = has_focus ? interaction(world).state().editing : idle;
    const std::size_t caret = std::min(editing.caret, element.text.size()),
                      anchor = std::min(editing.anchor, element.text.size());
    const std::string shown = std::string(element.text).insert(caret, editing.composition);
    const draw::ShapedText& text = element.shaped = shape_text(world, element, shown, element.rect.size());
    std::vector<draw::Piece>& pieces = items[Element::content]->pieces;
    if (shown.empty()) {
        draw::ShapedText hint =
            shape_text(world, element, localised(world, node.placeholder, element.id), element.rect.size());
        hint.style.color = node.placeholder_color;
        hint.add_pieces(pieces, text_place(world, element, hint));
    }
    Rect place = text_place(world, element, text);
    const Vec2 shift = min(editing.scroll, place.size() - text_area(world, element).size()) * Vec2{-1, 1};
    place = {place.low + shift, place.high + shift};

    const float line = std::max(std::round(2 * element.unit), 1.0f);
    const std::size_t composed = caret + editing.composition.size();
    if (composed > caret) {
        for (const Rect& part : text.selection_places(caret, composed, place))
            pieces.push_back(draw::box_piece({{part.low, {part.high.x, part.low.y + line}}, {}, node.color}));
    } else if (anchor != caret) {
        for (const Rect& part : text.selection_places(std::min(anchor, caret), std::max(anchor, caret), place))
            pieces.push_back(draw::box_piece({part, {}, node.selection_color}));
    }
    text.add_pieces(pieces, place);
    if (has_focus && node.editable)
        items[Element::top]->pieces.push_back(draw::box_piece(
            {text.caret_place(composed, place).grown({line / 2, text.line_height() * -0.08f}), {}, node.caret_color}));
}

}  // namespace osier::ui
