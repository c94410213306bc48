#include "ui/interaction.hpp"

namespace osier::ui {
namespace {

constexpr std::size_t most_undo_steps = 100;
constexpr double double_click_seconds = 0.35;

bool is_in_word(std::string_view text, std::size_t offset) {
    return is_word_character(first_code_point(text.substr(offset)).value);
}

/// The next boundary of a grapheme, or the far end of the next word.
std::size_t step_from(std::string_view text, std::size_t offset, bool forward, bool by_word) {
    const std::vector<std::size_t> stops = draw::grapheme_boundaries(text);
    auto at = std::ranges::lower_bound(stops, offset);
    for (bool has_word = false; at != (forward ? stops.end() - 1 : stops.begin());) {
        const bool is_word = is_in_word(text, forward ? *at : *(at - 1));
        if (has_word && !is_word) break;
        has_word = is_word;
        at += forward ? 1 : -1;
        if (!by_word) break;
    }
    return *at;
}

/// Whether it is of that type, or could be with more typing.
bool suits(std::string_view text, UiTextBox::InputType type) {
    using enum UiTextBox::InputType;
    if (type == any) return true;
    if (type == letters) {
        for (CodePoint point; !text.empty(); text.remove_prefix(point.bytes)) {
            point = first_code_point(text);
            if (point.bytes == 0 || !is_word_character(point.value) || point.value <= '9' || point.value == '_')
                return false;
        }
        return true;
    }
    if ((type == integer || type == number) && text.starts_with('-')) text.remove_prefix(1);
    return text.find_first_not_of("0123456789.") == std::string_view::npos &&
           std::ranges::count(text, '.') <= (type == number || type == unsigned_number ? 1 : 0);
}

}  // namespace

const Element* Interaction::text_box() {
    const Element* box = world_.get<UiTextBox>(state_.focus) ? stage_.find(state_.focus) : nullptr;
    if (!box) return nullptr;
    // A script may have changed the text.
    for (std::size_t* offset : {&state_.editing.caret, &state_.editing.anchor}) {
        *offset = std::min(*offset, box->text.size());
        while (*offset > 0 && (box->text[*offset] & 0xC0) == 0x80) --*offset;
    }
    return box;
}

void Interaction::move_caret(std::size_t offset, bool selects) {
    Editing& editing = state_.editing;
    editing.caret = offset;
    if (!selects) editing.anchor = offset;
    editing.last_touched = world_.time();
    editing.is_typing = false;
    touch(state_.focus);

    const Element& box = *text_box();
    const draw::ShapedText text = shape_text(world_, box, box.text, box.rect.size());
    const Rect area = text_area(world_, box), place = text_place(world_, box, text);
    const Rect caret = text.caret_place(editing.caret, place);
    const Vec2 least{caret.high.x - area.high.x, area.low.y - caret.low.y},
        most{caret.low.x - area.low.x, area.high.y - caret.high.y};
    editing.scroll = max(min(min(max(editing.scroll, least), most), place.size() - area.size()), {});
}

void Interaction::point_caret(const Element& box, bool is_click) {
    const draw::ShapedText text = shape_text(world_, box, box.text, box.rect.size());
    const std::size_t offset =
        text.offset_at(box.to_local(pointer()) + state_.editing.scroll * Vec2{1, -1}, text_place(world_, box, text));
    const bool is_double = is_click &&
                           world_.time() - std::exchange(state_.last_click, world_.time()) < double_click_seconds &&
                           offset == state_.editing.caret;
    if (!is_double) return move_caret(offset, !is_click || holds_shift());
    const std::size_t end = is_in_word(box.text, offset) ? step_from(box.text, offset, true, true) : offset;
    state_.editing.anchor = step_from(box.text, end, false, true);
    move_caret(end, true);
    let_go(false);
}

void Interaction::store(NodeId id, const Editing::Version& version) {
    // What a player types is never a key to translate.
    world_.edit<UiTextBox>(id)->text = version.text.starts_with("%loc:") ? '%' + version.text : version.text;
    signal(id, "text_changed", &Widget::changed_signals, {version.text});
    move_caret(version.caret, false);
}

void Interaction::type(const Element& box, std::string text, bool is_typing) {
    const UiTextBox& node = *world_.get<UiTextBox>(box.id);
    Editing& editing = state_.editing;
    std::erase(text, '\r');
    if (!world_.get<UiTextBlock>(box.id)) flatten(text);
    const std::size_t begin = std::min(editing.caret, editing.anchor), end = std::max(editing.caret, editing.anchor);
    const Editing::Version next{std::string(box.text).replace(begin, end - begin, text), begin + text.size()};
    if (!node.editable || !is_utf8(text) || (!text.empty() && !suits(next.text, node.input_type))) return;
    if (next.text == box.text) return move_caret(next.caret, false);
    if (!is_typing || !editing.is_typing || text == " ") editing.undo.emplace_back(box.text, editing.caret);
    if (editing.undo.size() > most_undo_steps) editing.undo.erase(editing.undo.begin());
    editing.redo.clear();
    store(box.id, next);
    editing.is_typing = is_typing;
}

void Interaction::copy(std::string text) {
    WindowSettings& window = world_.system<Shell>().window;
    window.copied = state_.copied = std::move(text);
    ++window.copies;
}

bool Interaction::run_shortcut(const Element& box, Control control) {
    Editing& editing = state_.editing;
    if (control == key::a) {
        editing.anchor = 0;
        move_caret(box.text.size(), true);
    } else if (control == key::c || control == key::x) {
        const auto [begin, end] = std::minmax(editing.caret, editing.anchor);
        if (begin == end) return true;
        copy(box.text.substr(begin, end - begin));
        if (control == key::x) type(box, "");
    } else if (control == key::v) {
        // A window sends the system's clipboard as text, in place of this key.
        if (!state_.copied.empty()) type(box, state_.copied);
    } else if (control == key::z || control == key::y) {
        const bool redoes = control == key::y || holds_shift();
        std::vector<Editing::Version>&from = redoes ? editing.redo : editing.undo,
        &to = redoes ? editing.undo : editing.redo;
        if (from.empty() || !world_.get<UiTextBox>(box.id)->editable) return true;
        to.emplace_back(box.text, editing.caret);
        store(box.id, from.back());
        from.pop_back();
    } else {
        return false;
    }
    return true;
}

bool Interaction::edit_with_key(const Element& box, Control control) {
    Editing& editing = state_.editing;
    if (control >= key::f1 && control <= key::pause) return false;
    if (!editing.composition.empty() || (holds_command() && run_shortcut(box, control))) return true;
    const bool has_selection = editing.caret != editing.anchor, is_block = world_.get<UiTextBlock>(box.id) != nullptr;
    const draw::ShapedText text = shape_text(world_, box, box.text, box.rect.size());
    const std::size_t line = text.line_of(editing.caret);

    if (control == key::left || control == key::right) {
        const auto [begin, end] = std::minmax(editing.caret, editing.anchor);
        if (has_selection && !holds_shift())
            move_caret(control == key::left ? begin : end, false);
        else
            move_caret(step_from(box.text, editing.caret, control == key::right, holds_command()), holds_shift());
    } else if (control == key::home) {
        move_caret(holds_command() ? 0 : text.lines()[line].begin, holds_shift());
    } else if (control == key::end) {
        const std::size_t end = text.lines()[line].end;
        const std::size_t last = text.line_of(end) == line ? end : step_from(box.text, end, false, false);
        move_caret(holds_command() ? box.text.size() : last, holds_shift());
    } else if (control == key::up || control == key::down) {
        const Vec2 direction{0, control == key::up ? 1.0f : -1.0f};
        if (!is_block) return go(direction);
        const Rect place = text_place(world_, box, text);
        move_caret(
            text.offset_at(text.caret_place(editing.caret, place).centre() + direction * text.line_height(), place),
            holds_shift());
    } else if ((control == key::backspace || control == key::erase) && world_.get<UiTextBox>(box.id)->editable) {
        if (!has_selection) editing.anchor = step_from(box.text, editing.caret, control == key::erase, holds_command());
        type(box, "");
    } else if (control == key::enter || control == key::numpad_enter) {
        if (is_block)
            type(box, "\n");
        else
            signal(box.id, "submitted", &Widget::submitted_signals, {box.text});
    } else if (control == key::escape) {
        focus({});
    }
    return true;
}

}  // namespace osier::ui
