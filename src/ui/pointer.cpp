#include "ui/interaction.hpp"

namespace osier::ui {
namespace {

constexpr float virtual_pixels_a_notch = 80;

/// Whether a node that takes no input keeps it from what is behind it, as what is seen to be solid does.
bool is_solid(const World& world, const Element& element) {
    if (element.kind == Kind::plain || element.kind == Kind::label || element.kind == Kind::scroller) return false;
    if (world.effective_color(element.id).a <= 0) return false;
    if (element.kind != Kind::panel) return true;
    const Style style = style_of(world, element.id);
    return style.is_linear != 0 || style.fill.a > 0;
}

bool listens(const World& world, NodeId id) {
    const Facing& facing = *facing_of(world, id);
    return facing.input_enabled && facing.mouse_filter != MouseFilter::ignore;
}

bool stops(const World& world, NodeId id) { return facing_of(world, id)->mouse_filter == MouseFilter::stop; }

}  // namespace

NodeId Interaction::plane_button_at(Vec2 point) {
    const auto is_hit = [&](NodeId id) {
        const PlaneButton* button = plane_button_of(world_, id);
        if (!button || !listens(world_, id) || !world_.visible_in_tree(id) || world_.scope_of(id) ||
            world_.render_layers(id).intersects(hidden_layers_2d(world_)))
            return false;
        const Affine3 to_screen = plane_to_screen(world_) * world_.world_matrix(id);
        const Vec3 local = inverse(to_screen).point({point.x, point.y, 0});
        return to_screen.determinant() != 0 &&
               Rect::around({}, plane_button_of(world_, id)->size).contains({local.x, local.y});
    };
    NodeId found;
    for (const NodeId id : plane_buttons_.values()) {
        if (!is_hit(id) || !std::exchange(found, id)) continue;
        // Only where they overlap is the order of the whole world needed.
        for (const NodeId drawn : std::views::reverse(drawing_order(world_)))
            if (is_hit(drawn)) return drawn;
    }
    return found;
}

Interaction::Hit Interaction::hit() {
    changed_buttons_.drain([&](NodeId id) {
        if (world_.valid(id))
            plane_buttons_[id.index] = id;
        else
            plane_buttons_.erase(id.index);
    });
    const Shell& shell = world_.system<Shell>();
    const Vec2 point = pointer();
    Hit found;
    if (!state_.has_pointer || shell.window.captures_mouse || !Rect::around({}, shell.fit().size).contains(point))
        return found;
    for (const Stage::Layer& layer : std::views::reverse(stage_.layers())) {
        const Element& element = *layer.element;
        if (element.scope) continue;
        const Vec2 local = element.to_local(point);
        if (layer.part == Element::top && is_open(world_, element.id) &&
            (element.kind == Kind::dropdown ? PopupParts(world_, element).place : PickerParts(world_, element).place)
                .contains(local))
            return {element.id, element.id, true};
        if (!element.local_rect().contains(local) || (element.clip && !element.clip->contains(point)) ||
            !listens(world_, element.id))
            continue;
        if (layer.part == Element::top && element.kind == Kind::scroller) {
            const ScrollParts parts(*world_.get<UiScrollContainer>(element.id), element);
            if (!parts.track.empty() && parts.track.grown(Vec2{4, 4} * element.unit).contains(local))
                return {element.id, element.id, true};
        }
        if (layer.part != Element::body) continue;
        if (!found.under && element.kind == Kind::scroller) found.under = element.id;
        const bool is_widget = widget_of(world_, element.id) != nullptr;
        if (!is_widget && !(is_solid(world_, element) && stops(world_, element.id))) continue;
        if (!found.under) found.under = element.id;
        // An icon on a button is part of it.
        const Element* owner = &element;
        while (owner && !(widget_of(world_, owner->id) && listens(world_, owner->id))) owner = owner->parent;
        if (owner) found.widget = owner->id;
        found.is_taken = !owner || stops(world_, owner->id);
        return found;
    }
    found.widget = plane_button_at(point);
    found.is_taken = found.widget && stops(world_, found.widget);
    return found;
}

void Interaction::hover() {
    NodeId now = hit().widget;
    if (now && !(is_usable(now) && obeys(now, keyboard_and_mouse))) now = {};
    if (now == state_.hovered) return;
    const NodeId last = std::exchange(state_.hovered, now);
    signal(last, world_.get<UiTextBox>(last) ? "unhovered" : "hover_exit", &Widget::hover_exit_signals);
    signal(now, world_.get<UiTextBox>(now) ? "hovered" : "hover_enter", &Widget::hover_signals);
}

void Interaction::drag() {
    if (const Element* dropdown = open_dropdown(); dropdown && obeys(dropdown->id, keyboard_and_mouse))
        if (const int option = option_under_pointer(*dropdown); option >= 0) light_option(*dropdown, option);
    const Element* element = state_.pressed_with == key::click ? stage_.find(state_.pressed) : nullptr;
    if (!element) return;
    const Vec2 local = element->to_local(pointer());
    if (const auto* slider = world_.get<UiSlider>(element->id)) {
        set_slider(element->id,
                   mix(slider->min_value, slider->max_value, SliderParts(*slider, *element).share_at(local)));
    } else if (const auto* scroller = world_.get<UiScrollContainer>(element->id)) {
        const ScrollParts parts(*scroller, *element);
        if (parts.travel <= 0) return;
        const float moved = ((local - parts.track.centre()).*parts.axis - state_.grip) / parts.travel;
        const float share = std::clamp(0.5f + (parts.axis == &Vec2::y ? -moved : moved), 0.0f, 1.0f);
        world_.edit<UiScrollContainer>(element->id)->scroll.*parts.axis = share * parts.range;
    } else if (element->kind == Kind::color_picker) {
        point_picker(*element, false);
    } else if (element == text_box()) {
        point_caret(*element, false);
    }
}

bool Interaction::press_pointer(Control button) {
    hover();
    const Hit found = hit();
    if (button != key::click) return found.is_taken;
    end_entry(true);
    if (const Element* popup = open_popup(); popup && popup->id != found.widget && obeys(popup->id, device_)) {
        close_popup(world_, popup->id);
        return true;
    }
    // A click gives a button no focus, or the game would lose its Space and its arrows to it.
    // One that misses every widget leaves only a text box, or a menu would stop answering its keys.
    const NodeId id = state_.hovered;
    if (world_.get<UiTextBox>(id))
        focus(id);
    else if (id != state_.focus && (id || text_box()) && obeys(state_.focus, device_))
        focus({});
    if (!id) return found.is_taken;
    press(id, button);
    if (world_.get<UiColorPicker>(id)) point_picker(*stage_.find(id), true);
    if (world_.get<UiTreeList>(id)) click_tree(*stage_.find(id));
    if (const auto* scroller = world_.get<UiScrollContainer>(id)) {
        const Element& element = *stage_.find(id);
        const ScrollParts parts(*scroller, element);
        const float grip = (element.to_local(pointer()) - parts.thumb.centre()).*parts.axis;
        state_.grip = std::abs(grip) <= parts.thumb.size().*parts.axis / 2 ? grip : 0;
    }
    if (const Element* box = text_box(); box && box->id == id)
        point_caret(*box, true);
    else
        drag();
    return found.is_taken;
}

bool Interaction::turn_wheel(Vec2 notches) {
    const Hit found = hit();
    if (!std::isfinite(notches.x + notches.y)) return false;
    if (!obeys(found.widget, device_)) return found.is_taken;
    if (const Element* dropdown = open_dropdown(); dropdown && dropdown->id == found.widget) {
        const PopupParts parts(world_, *dropdown);
        const int rows = notches.y > 0 ? -1 : notches.y < 0 ? 1 : 0;
        state_.first_option = std::clamp(state_.first_option + rows, 0, parts.options - parts.rows);
        touch(dropdown->id);
        drag();
        return true;
    }
    if (const Element* box = text_box(); box && box->id == found.widget && world_.get<UiTextBlock>(box->id)) {
        const float hidden =
            shape_text(world_, *box, box->text, box->rect.size()).size().y - text_area(world_, *box).size().y;
        if (hidden > 0) {
            float& scroll = state_.editing.scroll.y;
            scroll = std::clamp(scroll - notches.y * virtual_pixels_a_notch * box->unit, 0.0f, hidden);
            touch(box->id);
            return true;
        }
    }
    if (world_.get<UiTreeList>(found.widget) && is_usable(found.widget) &&
        scroll_tree(*stage_.find(found.widget), -notches.y * virtual_pixels_a_notch))
        return true;
    // The innermost container that can still move does.
    bool is_taken = found.is_taken;
    for (const Element* element = stage_.find(found.under); element; element = element->parent) {
        const auto* scroller = world_.get<UiScrollContainer>(element->id);
        if (!scroller || !is_usable(element->id)) continue;
        const ScrollParts parts(*scroller, *element);
        const float turn = parts.axis == &Vec2::x && notches.x != 0 ? notches.x : -notches.y;
        const float from = std::clamp(scroller->scroll.*parts.axis, 0.0f, parts.range);
        const float to = std::clamp(from + turn * virtual_pixels_a_notch, 0.0f, parts.range);
        is_taken = true;
        if (to == from) continue;
        world_.edit<UiScrollContainer>(element->id)->scroll.*parts.axis = to;
        break;
    }
    return is_taken;
}

}  // namespace osier::ui
