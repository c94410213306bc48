#include "ui/stage.hpp"

#include "osier/ui/ui.hpp"
#include "osier/visual/nodes.hpp"
#include "osier/visual/text.hpp"
#include "ui/fields.hpp"
#include "ui/interaction.hpp"
#include "ui/style_keys.hpp"

namespace osier {
namespace ui {
namespace {

Kind kind_of(const World& world, NodeId id) {
    // A type comes before its bases.
    if (world.get<UiCheckbox>(id)) return Kind::checkbox;
    if (world.get<UiDropdown>(id)) return Kind::dropdown;
    if (world.get<UiColorPicker>(id)) return Kind::color_picker;
    if (world.get<UiTreeList>(id)) return Kind::tree_list;
    if (world.get<UiButton>(id)) return Kind::button;
    if (world.get<UiPanel>(id)) return Kind::panel;
    if (world.get<UiLabel>(id)) return Kind::label;
    if (world.get<UiImage>(id)) return Kind::image;
    if (world.get<UiNineSlice>(id)) return Kind::nine_slice;
    if (world.get<UiShape>(id)) return Kind::shape;
    if (world.get<UiProgressBar>(id)) return Kind::progress_bar;
    if (world.get<UiSlider>(id)) return Kind::slider;
    if (world.get<UiTextBox>(id)) return Kind::text_box;
    if (screen_corners(world, id)) return Kind::screen;
    return world.get<UiScrollContainer>(id) ? Kind::scroller : Kind::plain;
}

bool has_part(Kind kind, std::size_t part) {
    if (kind == Kind::scroller) return part == Element::top;
    if (kind == Kind::tree_list) return part != Element::top;
    if (kind == Kind::color_picker) return part != Element::content;
    return kind == Kind::text_box || kind == Kind::dropdown || (kind != Kind::plain && part == Element::body);
}

/// A disabled widget is dimmed, with its caption.
bool is_dimmed(const World& world, const Element& element) {
    const auto is_disabled = [&](const Element* each) {
        const Widget* widget = each ? widget_of(world, each->id) : nullptr;
        return widget && widget->disabled;
    };
    return is_disabled(&element) || is_disabled(element.parent);
}

}  // namespace

Stage::Stage(World& world) : world_(world), canvas_(draw_list(world).canvas) {
    world.watch<UiNode>(tables_.edited, Change::edited);
    world.watch<UiNode>(tables_.restyled, Change::restyled | Change::layered);
    world.watch<Node>(tables_.reparented, Change::reparented);
    watch_canvases(world, tables_.restyled);
    for (const TypeSlot type : {slot_of<Button2D>(), slot_of<ImageButton2D>(), slot_of<NineSliceButton2D>()})
        paint_nodes(world, type, paint_plane_button);
}

Element* Stage::known(NodeId id) {
    Element* element = tables_.elements.find(id.index);
    return element && element->id == id ? element : nullptr;
}

const Element* Stage::find(NodeId id) {
    refresh();
    return known(id);
}

std::span<Element* const> Stage::in_tree_order() {
    refresh();
    return tables_.tree;
}

std::span<const Stage::Layer> Stage::layers() {
    refresh();
    return tables_.layers;
}

void Stage::remove_items(const Element& element) {
    for (const draw::Slot slot : element.slots)
        if (slot != draw::no_slot) canvas_.items.remove(slot);
    for (const draw::Slot slot : element.icon_slots) canvas_.items.remove(slot);
}

void Stage::take_edit(NodeId id) {
    Element* element = known(id);
    tables_.needs_layout = true;
    if (!world_.valid(id)) {
        if (!element) return;
        remove_items(*element);
        tables_.elements.erase(id.index);
        tables_.needs_links = true;
        return;
    }
    if (!element) {
        element = &(tables_.elements[id.index] = {id, kind_of(world_, id)});
        for (std::size_t part = 0; part < Element::part_count; ++part)
            if (has_part(element->kind, part)) element->slots[part] = canvas_.items.add();
        tables_.needs_links = true;
    }
    element->needs_paint = true;
    if (const auto* label = world_.get<UiLabel>(id)) element->text = localised(world_, label->text, id);
    if (const auto* box = world_.get<UiTextBox>(id)) {
        element->text = localised(world_, box->text, id);
        if (!world_.get<UiTextBlock>(id)) flatten(element->text);
    }
}

void Stage::link() {
    std::vector<NodeId> roots;
    for (Element& element : tables_.elements.values()) {
        element.parent = element.first_child = element.next_sibling = nullptr;
        NodeId above = world_.parent(element.id), canvas;
        for (; above && !known(above); above = world_.parent(above))
            if (!canvas && canvas_of(world_, above)) canvas = above;
        element.parent = canvas ? nullptr : known(above);
        element.scope = canvas;
        if (!above) roots.push_back(element.id);
    }
    std::ranges::sort(roots, [&](NodeId a, NodeId b) { return a != b && world_.precedes(a, b); });
    tables_.tree.clear();
    for (const NodeId root : roots) {
        for (const NodeId id : tree::family(world_.hierarchy(), root)) {
            Element* element = known(id);
            if (!element) continue;
            element->depth = element->parent ? element->parent->depth + 1 : 0;
            if (element->parent) element->scope = element->parent->scope;
            tables_.tree.push_back(element);
        }
    }
    for (Element* element : std::views::reverse(tables_.tree))
        if (element->parent) element->next_sibling = std::exchange(element->parent->first_child, element);
}

void Stage::sort_layers() {
    std::vector<Layer>& layers = tables_.layers;
    layers.clear();
    for (Element* element : tables_.tree) {
        if (!element->is_visible) continue;
        for (const Element::Part part : {Element::body, Element::content, Element::top}) {
            // One with no item is listed too, since it may take the wheel.
            if (part != Element::body && element->slots[part] == draw::no_slot) continue;
            Layer& layer = layers.emplace_back(element, part, element->z, element->depth, layers.size());
            if (part != Element::top) continue;
            if (element->kind == Kind::scroller) layer.depth = std::numeric_limits<int>::max();
            if (element->has_popup()) layer.z = std::numeric_limits<std::int64_t>::max();
        }
    }
    std::ranges::sort(layers, [](const Layer& a, const Layer& b) {
        return std::tie(a.z, a.depth, a.tree_order) < std::tie(b.z, b.depth, b.tree_order);
    });
}

void Stage::refresh() {
    if (!tables_.elements.empty() || !tables_.edited.empty()) {
        world_.update_appearance();
        const Shell& shell = world_.system<Shell>();
        const CanvasFit fit = shell.fit();
        const Vec4 window{fit.size.x, fit.size.y, fit.scale, shell.snaps_ui ? 1.0f : 0.0f};
        const bool is_resized = std::exchange(window_, window) != window;
        const bool is_translated = std::exchange(locale_version_, locale_version(world_)) != locale_version(world_);
        if (is_resized || is_translated) world_.list_all(tables_.edited);
    }
    tables_.edited.drain([&](NodeId id) { take_edit(id); });
    tables_.restyled.drain([&](NodeId) { tables_.needs_layout = true; });
    tables_.reparented.drain([&](NodeId top) {
        if (tables_.needs_links || tables_.elements.empty() || !world_.valid(top)) return;
        for (const NodeId id : tree::family(world_.hierarchy(), top)) tables_.needs_links |= known(id) != nullptr;
    });
    if (!tables_.needs_links && !tables_.needs_layout) return;
    if (tables_.needs_links) link();
    lay_out(world_, tables_.tree);
    sort_layers();
    ++layout_count_;
    tables_.needs_links = tables_.needs_layout = false;
    tables_.needs_showing = true;
}

void Stage::show(Element& element) {
    const Vec2 size = element.rect.size();
    const Vec4 measures{size.x, size.y, element.unit, element.overflow.x + element.overflow.y};
    // A popup keeps inside the window, so its look depends on where it is.
    const bool repaints = element.needs_paint || element.painted_for != measures || is_open(world_, element.id);
    const Color color = world_.effective_color(element.id) * (is_dimmed(world_, element) ? dimming : Color{});
    const Color overlay = world_.effective_overlay(element.id);
    Items items{};
    for (std::size_t part = 0; part < Element::part_count; ++part) {
        const draw::Slot slot = element.slots[part];
        if (slot == draw::no_slot) continue;
        std::optional<Rect> clip = element.clip;
        if (part == Element::top && element.has_popup())
            clip = growing_popup(world_, element);
        else if (part != Element::body)
            clip = element.clip_to(element.kind == Kind::text_box
                                       ? text_area(world_, element).grown(Vec2{2, 4} * element.unit)
                                       : element.local_rect());
        const draw::CanvasItem& shown = *canvas_.items.find(slot);
        if (!repaints && shown.transform == element.to_screen && shown.color == color && shown.overlay == overlay &&
            shown.clip == clip && shown.scope == element.scope.index)
            continue;
        draw::CanvasItem& item = repaints ? canvas_.repaint(slot) : canvas_.items.edit(slot);
        item.scope = element.scope.index;
        item.transform = element.to_screen;
        item.color = color;
        item.overlay = overlay;
        item.clip = clip;
        if (!repaints) continue;
        item.pieces.clear();
        item.curves.clear();
        item.material = world_.get<UiNode>(element.id)->material;
        items[part] = &item;
    }
    if (repaints) paint(world_, element, items);
    if (element.kind == Kind::tree_list) show_icons(element);
    element.needs_paint = false;
    element.painted_for = measures;
}

void Stage::show_icons(Element& element) {
    std::vector<draw::Slot>& slots = element.icon_slots;
    for (; slots.size() > element.icons.size(); slots.pop_back()) canvas_.items.remove(slots.back());
    while (slots.size() < element.icons.size()) slots.push_back(canvas_.items.add());
    const draw::CanvasItem& content = *canvas_.items.find(element.slots[Element::content]);
    for (const auto& [slot, icon] : std::views::zip(slots, element.icons)) {
        draw::CanvasItem& item = canvas_.repaint(slot);
        item.scope = content.scope;
        item.transform = content.transform;
        item.color = content.color;
        item.overlay = content.overlay;
        item.clip = content.clip;
        item.image = icon.image;
        item.pieces = {icon.piece};
    }
}

void Stage::grow_popups(double dt) {
    // Popups are the last layers.
    for (const Layer& layer : std::views::reverse(tables_.layers)) {
        Element& element = *layer.element;
        if (layer.part != Element::top || !element.has_popup()) break;
        if (!is_open(world_, element.id)) element.open_for = 0;
        if (!growing_popup(world_, element)) continue;
        element.open_for += dt;
        tables_.needs_showing = true;
    }
}

void Stage::run(Phase phase, double dt) {
    if (phase == Phase::finish) grow_popups(dt);
    if (phase != Phase::draw) return;
    refresh();
    if (std::exchange(tables_.needs_showing, false)) {
        for (Element* element : tables_.tree)
            if (element->is_visible) show(*element);
        std::vector<draw::Slot>& order = tables_.order;
        order.clear();
        for (const Layer& layer : tables_.layers) {
            if (const draw::Slot slot = layer.element->slots[layer.part]; slot != draw::no_slot) order.push_back(slot);
            if (layer.part == Element::content) order.append_range(layer.element->icon_slots);
        }
        if (order != canvas_.orders[draw::Canvas::screen]) canvas_.edit_order(draw::Canvas::screen) = order;
    }
    const Interaction::State& state = interaction(world_).state();
    if (const Element* box = known(state.focus); box && box->kind == Kind::text_box) {
        const bool is_lit = std::fmod(world_.time() - state.editing.last_touched, 1.0) < 0.6;
        const draw::Slot caret = box->slots[Element::top];
        if (canvas_.items.find(caret)->visible != is_lit) canvas_.items.edit(caret).visible = is_lit;
    }
}

void Stage::restore(const std::any&) {
    for (const Element& element : tables_.elements.values()) remove_items(element);
    canvas_.edit_order(draw::Canvas::screen).clear();
    tables_ = {};
    world_.list_all(tables_.edited);
}

}  // namespace ui

void register_ui(Registry& registry) {
    ui::register_styles(registry);
    ui::register_nodes(registry);
    ui::register_widgets(registry);
    ui::register_screens(registry);
    registry.add_system<ui::Stage>();
    registry.add_system<ui::Interaction>();
}

std::optional<Vec4> window_rect(const World& world, NodeId node) {
    const ui::Element* element = world.get<UiNode>(node) ? world.system<ui::Stage>().find(node) : nullptr;
    if (!element) return std::nullopt;
    const Vec2 corner = world.system<Shell>().fit().to_window({element->rect.low.x, element->rect.high.y});
    return Vec4{corner.x, corner.y, element->rect.size().x, element->rect.size().y};
}

std::uint64_t layout_count(const World& world) { return world.system<ui::Stage>().layout_count(); }

}  // namespace osier
