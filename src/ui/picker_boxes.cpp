#include "ui/hsv.hpp"
#include "ui/interaction.hpp"

namespace osier::ui {
namespace {

using enum PickerParts::Box;
constexpr std::size_t longest_entry = 9;

/// What the boxes before `hex` hold. The hue is in degrees.
using Numbers = std::array<float, hex>;

Numbers numbers_of(Color color) {
    const Hsv hsv = hsv_of(color);
    const float light = hsv.value * (1 - hsv.saturation / 2), room = std::min(light, 1 - light);
    return {color.r,
            color.g,
            color.b,
            color.a,
            (hsv.hue - std::floor(hsv.hue)) * 360,
            room > 0 ? (hsv.value - light) / room : 0,
            light};
}

std::string text_of(Color color, std::size_t box) {
    if (box != hex) return formatted("{:.{}f}", numbers_of(color)[box], box == hue ? 0 : 2);
    const auto [r, g, b, a] = draw::packed(color);
    return formatted("#{:02X}{:02X}{:02X}{:02X}", r, g, b, a);
}

/// One or two digits for each of three or four channels. With three, the opacity stays.
Color with_hex(Color color, std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    const std::size_t width = text.size() > 4 ? 2 : 1, count = text.size() / width;
    if (count < 3 || count > 4 || text.size() % width != 0) return color;
    std::array channels{color.r, color.g, color.b, color.a};
    for (std::size_t i = 0; i < count; ++i) {
        const char* first = text.data() + i * width;
        unsigned number = 0;
        if (std::from_chars(first, first + width, number, 16).ptr != first + width) return color;
        channels[i] = static_cast<float>(width == 1 ? number * 17 : number) / 255;
    }
    return std::bit_cast<Color>(channels);
}

/// Text that cannot be read changes nothing.
Color with_entry(Color color, std::size_t box, std::string text) {
    if (box == hex) return with_hex(color, text);
    std::ranges::replace(text, ',', '.');
    const std::optional<float> number = parse_number<float>(text);
    if (!number) return color;
    Numbers all = numbers_of(color);
    all[box] = box == hue ? *number : std::min(*number, 1.0f);
    if (box < hue) return {all[red], all[green], all[blue], all[alpha]};
    const float light = all[lightness], value = light + all[saturation] * std::min(light, 1 - light);
    return color_of({all[hue] / 360, value > 0 ? 2 * (1 - light / value) : 0, value}, color.a);
}

}  // namespace

void paint_picker_boxes(World& world, const Element& element, std::vector<draw::Piece>& pieces) {
    constexpr std::array captions{"R", "G", "B", "A", "H", "S", "L", "Hex"};
    const PickerEntry& entry = interaction(world).state().entry;
    const PickerParts parts(world, element);
    const float unit = element.unit, size = 16 * unit;
    for (std::size_t box = 0; box < box_count; ++box) {
        if (parts.boxes[box].empty()) continue;
        const bool is_edited = entry.picker == element.id && entry.box == box;
        Style style{.fill = {0.06f, 0.07f, 0.08f, 1}, .radii = round_corners * 0.3f, .outer_shadow = {}};
        if (is_edited) style.stroke = accent;
        add_box(pieces, parts.boxes[box], style, unit);
        const Rect place = parts.boxes[box].grown({-7 * unit, 0});
        typesetter(world)
            .shape(captions[box], {.size = size, .color = {0.58f, 0.62f, 0.7f, 1}, .h_align = draw::HAlign::start})
            .add_pieces(pieces, place);
        const std::string shown = is_edited ? entry.text : text_of(world.get<UiColorPicker>(element.id)->color, box);
        const draw::ShapedText text = typesetter(world).shape(shown, {.size = size, .h_align = draw::HAlign::end});
        if (is_edited && entry.is_selected)
            pieces.push_back(draw::box_piece({text.line_place(0, place), {}, accent * Color{1, 1, 1, 0.5f}}));
        else if (is_edited)
            pieces.push_back(draw::box_piece({text.caret_place(shown.size(), place).grown({unit, 0})}));
        text.add_pieces(pieces, place);
    }
}

void Interaction::begin_entry(NodeId picker, std::size_t box) {
    state_.entry = {picker, box, text_of(world_.get<UiColorPicker>(picker)->color, box)};
    touch(picker);
}

void Interaction::end_entry(bool keeps) {
    const PickerEntry entry = std::exchange(state_.entry, {});
    const auto* picker = world_.get<UiColorPicker>(entry.picker);
    if (!picker) return;
    touch(entry.picker);
    if (keeps && !entry.is_selected) pick(entry.picker, with_entry(picker->color, entry.box, entry.text));
}

bool Interaction::next_entry(const Element& picker, bool backward) {
    const PickerParts parts(world_, picker);
    std::size_t box = state_.entry.picker ? state_.entry.box : backward ? 0 : hex;
    end_entry(true);
    for (std::size_t tried = 0; tried < box_count; ++tried) {
        box = (box + (backward ? box_count - 1 : 1)) % box_count;
        if (parts.boxes[box].empty()) continue;
        begin_entry(picker.id, box);
        return true;
    }
    return false;
}

void Interaction::type_entry(std::string_view text) {
    PickerEntry& entry = state_.entry;
    const std::string_view allowed = entry.box == hex ? "#0123456789abcdefABCDEF" : "0123456789.,";
    for (const char c : text) {
        if (!allowed.contains(c)) continue;
        if (std::exchange(entry.is_selected, false)) entry.text.clear();
        if (entry.text.size() < (entry.box == hex ? longest_entry : 5)) entry.text += c;
    }
    touch(entry.picker);
}

bool Interaction::edit_entry(Control control) {
    PickerEntry& entry = state_.entry;
    if (control >= key::f1 && control <= key::pause) return false;
    touch(entry.picker);
    if (control == key::backspace || control == key::erase) {
        if (std::exchange(entry.is_selected, false)) entry.text.clear();
        if (control == key::backspace && !entry.text.empty()) entry.text.pop_back();
    } else if (control == key::end || control == key::right) {
        entry.is_selected = false;
    } else if (control == key::c && holds_command()) {
        copy(entry.text);
    } else if (control == key::v && holds_command()) {
        type_entry(state_.copied);
    } else if (control == key::enter || control == key::numpad_enter || control == key::escape) {
        end_entry(control != key::escape);
    }
    return true;
}

}  // namespace osier::ui
