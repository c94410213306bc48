#include "osier/visual/text.hpp"
#include "ui/interaction.hpp"

namespace osier::ui {
namespace {

void add_label(World& world, NodeId id, int option, const Rect& place, float size, draw::CanvasItem& item) {
    const UiDropdown& node = *world.get<UiDropdown>(id);
    if (option < 0 || std::cmp_greater_equal(option, node.options.size()) || place.empty()) return;
    typesetter(world)
        .shape(localised(world, node.options[static_cast<std::size_t>(option)].label, id),
               {node.font, size, node.text_color, draw::HAlign::start}, world.origin(id))
        .add_pieces(item.pieces, place);
}

int first_shown(const Interaction::State& state, const PopupParts& parts) {
    return std::clamp(state.first_option, 0, parts.options - parts.rows);
}

}  // namespace

PopupParts::PopupParts(const World& world, const Element& element) {
    const UiDropdown& node = *world.get<UiDropdown>(element.id);
    const Vec2 window = world.system<Shell>().fit().size, button = element.rect.size(),
               wanted = node.popup_size * element.unit;
    row_height = std::max(std::round(node.option_height * element.unit), 1.0f);
    border = std::round(4 * element.unit);
    options = static_cast<int>(node.options.size());
    const float room = (wanted.y > 0 ? std::min(wanted.y, window.y) : window.y) - 2 * border;
    rows = std::min(options, room > row_height ? static_cast<int>(room / row_height) : 1);
    const Vec2 size{wanted.x > 0 ? wanted.x : button.x, static_cast<float>(rows) * row_height + 2 * border};

    using enum UiDropdown::Direction;
    const Vec2 reach = (button + size) * 0.5f + Vec2{border, border};
    const float level = (button.y - size.y) / 2;
    const Vec2 centre = node.popup_direction == down   ? Vec2{0, -reach.y}
                        : node.popup_direction == up   ? Vec2{0, reach.y}
                        : node.popup_direction == left ? Vec2{-reach.x, level}
                                                       : Vec2{reach.x, level};
    place = kept_in_window(world, element, Rect::around(centre + node.popup_offset * element.unit, size));
}

Rect PopupParts::row(int index) const {
    const float top = place.high.y - border - static_cast<float>(index) * row_height;
    return {{place.low.x + border, top - row_height}, {place.high.x - border, top}};
}

std::optional<Rect> growing_popup(const World& world, const Element& element) {
    const auto* node = world.get<UiDropdown>(element.id);
    if (!node || !node->open || node->open_animation == UiDropdown::Animation::pop ||
        element.open_for >= node->open_animation_duration)
        return std::nullopt;
    const Rect whole = PopupParts(world, element).place;
    const Vec2 hidden = whole.size() * (1 - static_cast<float>(element.open_for) / node->open_animation_duration);
    using enum UiDropdown::Direction;
    const auto toward = [&](UiDropdown::Direction side, float length) {
        return node->popup_direction == side ? length : 0;
    };
    return element.on_screen(
        inset(whole, {toward(left, hidden.x), toward(up, hidden.y), toward(right, hidden.x), toward(down, hidden.y)}));
}

void paint_dropdown(World& world, Element& element, const Items& items) {
    const NodeId id = element.id;
    const UiDropdown& node = *world.get<UiDropdown>(id);
    const Rect place = element.local_rect();
    if (place.empty()) return;
    const float height = place.size().y, indent = height * 0.3f, flip = node.open ? -height : height;
    add_label(world, id, node.selected_index, inset(place, {indent, 0, 0, 0}), height * 0.45f,
              *items[Element::content]);
    const float middle = place.high.x - height * 0.45f, wing = height * 0.13f;
    const std::array chevron{Vec2{middle - wing, flip * 0.06f}, Vec2{middle, flip * -0.07f},
                             Vec2{middle + wing, flip * 0.06f}};
    draw::add_line(items[Element::content]->pieces, chevron, {height * 0.05f, node.text_color, false, true});
    if (!node.open || node.options.empty()) return;

    const Interaction::State& state = interaction(world).state();
    const PopupParts parts(world, element);
    draw::CanvasItem& popup = *items[Element::top];
    add_box(popup.pieces, parts.place, style_of(world, id, StyleRole::popup), element.unit);
    for (int row = 0; row < parts.rows; ++row) {
        const int option = first_shown(state, parts) + row;
        const StyleRole lit = state.pressed == id ? StyleRole::option_pressed : StyleRole::option_hover;
        add_box(popup.pieces, parts.row(row), style_of(world, id, option == state.option ? lit : StyleRole::option),
                element.unit);
        add_label(world, id, option, inset(parts.row(row), {std::max(indent - parts.border, 0.0f), 0, 0, 0}),
                  parts.row_height * 0.6f, popup);
    }
}

const Element* Interaction::open_dropdown() {
    const Element* popup = open_popup();
    return popup && popup->kind == Kind::dropdown ? popup : nullptr;
}

int Interaction::option_under_pointer(const Element& dropdown) const {
    const PopupParts parts(world_, dropdown);
    for (int row = 0; row < parts.rows; ++row)
        if (parts.row(row).contains(dropdown.to_local(pointer()))) return first_shown(state_, parts) + row;
    return -1;
}

void Interaction::light_option(const Element& dropdown, int option) {
    const PopupParts parts(world_, dropdown);
    if (parts.options == 0) return;
    option = std::clamp(option, 0, parts.options - 1);
    state_.first_option = std::clamp(first_shown(state_, parts), option - parts.rows + 1, option);
    if (std::exchange(state_.option, option) != option) touch(dropdown.id);
}

void Interaction::click_dropdown(NodeId id) {
    const Element& element = *stage_.find(id);
    const auto node = world_.edit<UiDropdown>(id);
    node->open = !node->open;
    if (node->open) return light_option(element, node->selected_index);
    const int option = state_.pressed_with == key::click ? option_under_pointer(element) : state_.option;
    if (option < 0 || std::cmp_greater_equal(option, node->options.size())) return;
    node->selected_index = option;
    signal(id, "selected", &Widget::changed_signals, {option, node->options[static_cast<std::size_t>(option)].value});
}

}  // namespace osier::ui
