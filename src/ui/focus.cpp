#include "ui/interaction.hpp"

namespace osier::ui {
namespace {

constexpr double seconds_before_repeat = 0.4, seconds_between_repeats = 0.1;
/// A stick that is tilted no more is at rest, which the game must always be told.
constexpr float resting_tilt = 0.2f;

Vec2 direction_of(Control control) {
    if (control == key::left || control == key::pad_left) return {-1, 0};
    if (control == key::right || control == key::pad_right) return {1, 0};
    if (control == key::up || control == key::pad_up) return {0, 1};
    return control == key::down || control == key::pad_down ? Vec2{0, -1} : Vec2{};
}

/// How far `to` is, where straying from the direction counts for more. Infinite unless it lies that way.
float distance_toward(const Rect& from, const Rect& to, Vec2 direction) {
    const Vec2 offset = to.centre() - from.centre(), reach = (from.size() + to.size()) * 0.5f;
    const Vec2 beside{std::abs(direction.y), std::abs(direction.x)};
    const float ahead = dot(offset, direction), aside = std::abs(dot(offset, beside));
    if (ahead < dot(reach, {beside.y, beside.x}) / 2) return std::numeric_limits<float>::infinity();
    return ahead + 4 * std::max(aside - dot(reach, beside), 0.0f) + aside / 8;
}

}  // namespace

bool Interaction::is_focusable(const Element& element) const {
    const Widget* widget = widget_of(world_, element.id);
    return widget && widget->focusable && !element.scope && !element.rect.empty() && is_usable(element.id) &&
           obeys(element.id, device_);
}

bool Interaction::focus_next(bool backward) {
    const auto elements = stage_.in_tree_order();
    const std::size_t count = elements.size();
    auto index = static_cast<std::size_t>(std::ranges::find(elements, state_.focus, &Element::id) - elements.begin());
    if (index == count && !backward) index = count - 1;
    for (std::size_t tried = 0; tried < count; ++tried) {
        index = (index + (backward ? count - 1 : 1)) % count;
        if (!is_focusable(*elements[index])) continue;
        focus(elements[index]->id);
        scroll_to(state_.focus);
        return true;
    }
    return false;
}

bool Interaction::go(Vec2 direction) {
    if (const Element* popup = open_popup(); popup && !obeys(popup->id, device_)) return false;
    if (const Element* dropdown = open_dropdown()) {
        light_option(*dropdown, state_.option - static_cast<int>(direction.y));
        return true;
    }
    if (const Element* picker = open_popup()) {
        end_entry(true);
        nudge_picker(picker->id, direction);
        return true;
    }
    const Element* from = stage_.find(state_.focus);
    if (!from) return false;
    const bool is_obeyed = obeys(from->id, device_);
    if (is_obeyed && from->kind == Kind::tree_list && walk_tree(*from, direction)) return true;
    if (const auto* slider = world_.get<UiSlider>(from->id); slider && is_obeyed) {
        const float span = slider->max_value - slider->min_value;
        const float step = slider->step > 0 ? std::copysign(slider->step, span) : span / 20;
        if (const float steps = SliderParts(*slider, *from).is_upright ? direction.y : direction.x; steps != 0) {
            set_slider(from->id, slider->value + steps * step);
            return true;
        }
    }
    NodeId nearest;
    float least = std::numeric_limits<float>::infinity();
    for (const Element* element : stage_.in_tree_order()) {
        const float distance = distance_toward(from->rect, element->rect, direction);
        if (distance >= least || !is_focusable(*element)) continue;
        least = distance;
        nearest = element->id;
    }
    if (!nearest) return is_obeyed;
    focus(nearest);
    scroll_to(nearest);
    return true;
}

void Interaction::hold(Control control, Vec2 direction) {
    state_.held = {control, device_, direction, world_.time() + seconds_before_repeat};
}

void Interaction::repeat_held() {
    HeldDirection& held = state_.held;
    if (held.control == Control::none || world_.time() < held.next_time) return;
    held.next_time = world_.time() + seconds_between_repeats;
    device_ = held.pad;
    if (!go(held.direction)) held = {};
}

bool Interaction::tilt_stick(const InputEvent& event) {
    if (event.control != key::stick_x && event.control != key::stick_y) return false;
    float Vec2::* const axis = event.control == key::stick_x ? &Vec2::x : &Vec2::y;
    float& pushed = state_.sticks[event.pad].*axis;
    // It must come well back before it counts again, so that a shaking thumb is one push.
    const float tilt = std::abs(event.value), threshold = pushed * event.value > 0 ? 0.3f : 0.6f;
    Vec2 direction;
    direction.*axis = tilt > threshold ? std::copysign(1.0f, event.value) : 0;
    if (std::exchange(pushed, direction.*axis) != direction.*axis) {
        if (state_.held.control == event.control && state_.held.pad == device_) state_.held = {};
        if (direction != Vec2{} && go(direction)) hold(event.control, direction);
    }
    return state_.focus && obeys(state_.focus, device_) && tilt > resting_tilt;
}

bool Interaction::press_key(Control control, bool is_repeat) {
    const bool is_of_pad = device_ != keyboard_and_mouse;
    const Element* popup = open_popup();
    if (popup && !obeys(popup->id, device_)) return false;
    if (control == key::tab) {
        if (state_.modifiers != (state_.modifiers & 0x22)) return false;
        return (popup && popup->kind == Kind::color_picker && next_entry(*popup, holds_shift())) ||
               focus_next(holds_shift());
    }
    if (state_.entry.picker && !is_of_pad) return edit_entry(control);
    if (const Element* box = text_box(); box && !is_of_pad && obeys(box->id, device_))
        return edit_with_key(*box, control);
    if (const Vec2 direction = direction_of(control); direction != Vec2{}) {
        const bool is_taken = go(direction) || (is_of_pad && focus_next(false));
        // The system repeats keys, but not a gamepad's buttons.
        if (is_taken && is_of_pad) hold(control, direction);
        return is_taken;
    }
    if ((control == key::escape || control == key::pad_back) && popup) {
        close_popup(world_, popup->id);
        return true;
    }
    const NodeId target = popup ? popup->id : state_.focus;
    const bool accepts =
        control == key::enter || control == key::numpad_enter || control == key::space || control == key::pad_accept;
    if (!accepts || !target || !obeys(target, device_)) return false;
    if (!is_repeat) press(target, control);
    return true;
}

}  // namespace osier::ui
