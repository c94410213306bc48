#include "ui/interaction.hpp"

namespace osier::ui {
namespace {

struct Row {
    int item, depth;
    bool has_children;
};

/// The items that no closed one hides, with each before its children.
std::vector<Row> rows_of(const UiTreeList& list) {
    // From 1, where 0 stands for the top.
    std::vector<std::vector<int>> children(list.items.size() + 1);
    for (int index = 0; const TreeItem& item : list.items) {
        children[item.parent >= 0 && item.parent < index ? static_cast<std::size_t>(item.parent) + 1 : 0].push_back(
            index);
        ++index;
    }
    std::vector<Row> rows, waiting;
    const auto open = [&](std::size_t parent, int depth) {
        for (const int item : std::views::reverse(children[parent]))
            waiting.emplace_back(item, depth, !children[static_cast<std::size_t>(item) + 1].empty());
    };
    for (open(0, 0); !waiting.empty();) {
        const Row row = rows.emplace_back(waiting.back());
        waiting.pop_back();
        if (const auto item = static_cast<std::size_t>(row.item); list.items[item].open) open(item + 1, row.depth + 1);
    }
    return rows;
}

/// Where the rows are, in the list's own space.
struct TreeParts {
    TreeParts(const World& world, const Element& element)
        : list(*world.get<UiTreeList>(element.id)),
          rows(rows_of(list)),
          area(element.local_rect()),
          unit(element.unit),
          height(list.row_height * unit),
          pitch(height + list.v_spacing * area.size().y),
          overflow(std::max(static_cast<float>(rows.size()) * pitch - (pitch - height) - area.size().y, 0.0f)),
          scroll(std::min(std::max(list.scroll * unit, 0.0f), overflow)) {}

    [[nodiscard]] Rect place(std::size_t row) const {
        const float top = area.high.y + scroll - static_cast<float>(row) * pitch;
        return {{area.low.x, top - height}, {area.high.x, top}};
    }
    /// The middle of the triangles at that depth.
    [[nodiscard]] float column(int depth) const {
        return area.low.x + (static_cast<float>(depth) * list.indent + list.toggle_size / 2 + 4) * unit;
    }
    [[nodiscard]] float label_start(int depth) const { return column(depth) + (list.toggle_size / 2 + 4) * unit; }
    [[nodiscard]] const TreeItem& item(std::size_t row) const {
        return list.items[static_cast<std::size_t>(rows[row].item)];
    }

    const UiTreeList& list;
    std::vector<Row> rows;
    Rect area;
    float unit, height, pitch, overflow, scroll;
};

Value value_of(const TreeItem& item) {
    return item.value.is_null() ? Value(item.id.empty() ? item.label : item.id) : item.value;
}

}  // namespace

void paint_tree_list(World& world, Element& element, draw::CanvasItem& item) {
    const TreeParts parts(world, element);
    const UiTreeList& list = parts.list;
    element.icons.clear();
    const float line = list.line_width > 0 ? std::max(list.line_width * parts.unit, 1.0f) : 0;
    for (std::size_t i = 0; i < parts.rows.size(); ++i) {
        const Row row = parts.rows[i];
        const Rect place = parts.place(i);
        if (place.within(parts.area).empty()) continue;
        if (row.item == list.selected_index)
            add_box(item.pieces, place, style_of(world, element.id, StyleRole::option_hover), parts.unit);
        for (int depth = 0; line > 0 && depth < row.depth && parts.column(depth) < place.high.x; ++depth) {
            const float x = place.low.x + std::floor(parts.column(depth) - place.low.x);
            item.pieces.push_back(
                draw::box_piece({{{x, place.high.y - parts.pitch}, {x + line, place.high.y}}, {}, list.line_color}));
        }
        if (row.has_children && list.toggle_size > 0) {
            const Vec2 centre{parts.column(row.depth), place.centre().y};
            const Vec2 ahead = (parts.item(i).open ? Vec2{0, -1} : Vec2{1, 0}) * (list.toggle_size * parts.unit * 0.3f);
            const Vec2 wing = Vec2{ahead.y, ahead.x} * 1.3f;
            draw::add_polygon(item, std::array{centre + ahead, centre - ahead + wing, centre - ahead - wing},
                              list.triangle_color);
        }
        float start = parts.label_start(row.depth);
        if (const Handle<Image>& icon = parts.item(i).icon;
            const auto region = region_of(world, element.id, icon, {})) {
            const float side = list.icon_size * parts.unit;
            const Vec2 size = Vec2{region->z, region->w} * (side / std::max(region->z, region->w));
            element.icons.emplace_back(
                icon, draw::image_piece(Rect::around({start + side / 2, place.centre().y}, size), *region));
            start += side + 4 * parts.unit;
        }
        typesetter(world)
            .shape(localised(world, parts.item(i).label, element.id),
                   {list.font, parts.height * 0.65f, list.text_color, draw::HAlign::start}, world.origin(element.id))
            .add_pieces(item.pieces, {{start, place.low.y}, place.high});
    }
}

void Interaction::toggle_item(NodeId id, int item) {
    std::vector<TreeItem>& items = world_.owned<UiTreeList>(id)->items;
    if (item < 0 || std::cmp_greater_equal(item, items.size()) ||
        !std::ranges::contains(items, item, &TreeItem::parent))
        return;
    TreeItem& toggled = items[static_cast<std::size_t>(item)];
    toggled.open = !toggled.open;
    signal(id, "toggled", &Widget::toggled_signals, {item, toggled.open, value_of(toggled)});
}

void Interaction::select_item(NodeId id, int item) {
    UiTreeList& list = *world_.owned<UiTreeList>(id);
    const TreeItem& chosen = list.items[static_cast<std::size_t>(item)];
    if (!chosen.selectable) return;
    list.selected_index = item;
    signal(id, "selected", &Widget::changed_signals, {item, value_of(chosen)});
}

void Interaction::click_tree(const Element& list) {
    const TreeParts parts(world_, list);
    const Vec2 point = list.to_local(pointer());
    for (std::size_t i = 0; i < parts.rows.size(); ++i) {
        const Row row = parts.rows[i];
        if (!parts.place(i).contains(point)) continue;
        if (row.has_children && point.x < parts.label_start(row.depth)) return toggle_item(list.id, row.item);
        return select_item(list.id, row.item);
    }
}

bool Interaction::scroll_tree(const Element& list, float distance) {
    const TreeParts parts(world_, list);
    const float to = std::clamp(parts.scroll + distance * parts.unit, 0.0f, parts.overflow);
    if (to == parts.scroll || parts.unit <= 0) return false;
    world_.edit<UiTreeList>(list.id)->scroll = to / parts.unit;
    return true;
}

bool Interaction::walk_tree(const Element& list, Vec2 direction) {
    const TreeParts parts(world_, list);
    const std::size_t count = parts.rows.size();
    auto row = static_cast<std::size_t>(std::ranges::find(parts.rows, parts.list.selected_index, &Row::item) -
                                        parts.rows.begin());
    if (direction.x != 0) {
        if (row == count || !parts.rows[row].has_children || parts.item(row).open == (direction.x > 0)) return false;
        toggle_item(list.id, parts.rows[row].item);
        return true;
    }
    // Going up from the first row wraps to a number that is no row.
    do row = direction.y > 0 ? row - 1 : row == count ? 0 : row + 1;
    while (row < count && !parts.item(row).selectable);
    if (row >= count) return false;
    select_item(list.id, parts.rows[row].item);
    const Rect place = parts.place(row);
    if (parts.unit > 0)
        scroll_tree(
            list, (std::max(parts.area.low.y - place.low.y, 0.0f) - std::max(place.high.y - parts.area.high.y, 0.0f)) /
                      parts.unit);
    return true;
}

}  // namespace osier::ui
