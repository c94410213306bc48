#include "ui/element.hpp"

namespace osier::ui {
namespace {

using Axis = float Vec2::*;
constexpr Axis across = &Vec2::x, down = &Vec2::y;
/// Nodes that fit their children are measured through this many levels.
constexpr int deepest_fit = 16;

/// A node's fields, with its pose if it has one now.
struct Placement {
    Placement(const World& world, const Element& element) : node(*world.get<UiNode>(element.id)) {
        const StyleLayer* layer =
            node.styles.empty() ? nullptr : layer_of(world, element.id, role_of(world, element.id));
        const ButtonPose pose = layer ? layer->pose : ButtonPose{};
        size_ratio = pose.size_ratio.value_or(node.size_ratio);
        size_px = pose.size_px.value_or(node.size_px);
        translation_ratio = pose.translation_ratio.value_or(node.translation_ratio);
        translation_px = pose.translation_px.value_or(node.translation_px);
        self_translation_ratio = pose.self_translation_ratio.value_or(node.self_translation_ratio);
        scale = pose.scale.value_or(node.scale);
        scale = {std::abs(scale.x), std::abs(scale.y)};
        rotation = pose.rotation.value_or(node.rotation);
    }

    const UiNode& node;
    Vec2 size_ratio, size_px, translation_ratio, translation_px, self_translation_ratio, scale;
    float rotation;
};

/// What a parent offers its children.
struct Room {
    Vec2 basis;  ///< Of their ratios.
    Vec2 free;   ///< For those that fill.
    Vec2 scale{1, 1};
};

/// How a layout puts its children in cells.
struct Flow {
    [[nodiscard]] Axis along() const { return mode == Arrangement::Mode::column ? down : across; }
    [[nodiscard]] Axis beside() const { return along() == down ? across : down; }

    Arrangement::Mode mode;
    int columns;
    Spacing h_spacing, v_spacing;
    bool wraps;
};

SizeMode mode_of(const UiNode& node, Axis axis) { return axis == across ? node.h_size : node.v_size; }
bool has_ratio_limits(const UiNode& node) {
    return node.min_size_ratio != Vec2{} || node.max_size_ratio != Vec2{UiNode::unbounded, UiNode::unbounded};
}
Vec2 sum_of(Vec4 sides) { return {sides.x + sides.z, sides.y + sides.w}; }
Vec4 scaled(Vec4 sides, Vec2 by) { return {sides.x * by.x, sides.y * by.y, sides.z * by.x, sides.w * by.y}; }
float share_of(Align align, float of_fill) {
    return align == Align::fill ? of_fill : static_cast<float>(std::to_underlying(align)) / 2;
}

std::optional<Flow> flow_of(const World& world, NodeId id) {
    using enum Arrangement::Mode;
    const auto larger = [](Spacing a, Spacing b) {
        return Spacing{std::max(a.ratio, b.ratio), a.spreads || b.spreads};
    };
    const auto chosen = [](Spacing all, Spacing own) { return own.ratio != 0 || own.spreads ? own : all; };
    const auto flow = [](const Arrangement& any, Arrangement::Mode mode, auto spacing_of) {
        return Flow{mode, std::max(any.columns, 1), spacing_of(any.spacing, any.h_spacing),
                    spacing_of(any.spacing, any.v_spacing), any.wrap && mode != grid};
    };
    if (const auto* node = world.get<UiHLayout>(id)) return flow(*node, row, larger);
    if (const auto* node = world.get<UiVLayout>(id)) return flow(*node, column, larger);
    if (const auto* node = world.get<UiGrid>(id)) return flow(*node, grid, chosen);
    if (const auto* node = world.get<UiLayout>(id)) return flow(*node, node->mode, chosen);
    return std::nullopt;
}

class Layout {
public:
    explicit Layout(World& world) : world_(world), shell_(world.system<Shell>()), fit_(shell_.fit()) {}

    void run(std::span<Element* const> elements) {
        for (Element* element : elements) {
            CanvasSettings canvas = shell_.canvas;
            const std::optional<Size> picture = element->scope ? canvas_of(world_, element->scope) : std::nullopt;
            if (picture) canvas = {{static_cast<float>(picture->width), static_cast<float>(picture->height)}};
            fit_ = {canvas, picture.value_or(shell_.window.size)};
            if (!element->parent)
                anchor(*element, {canvas.size * fit_.scale, fit_.size}, Rect::around({}, fit_.size), fit_.size);
            inherit(*element);
            if (element->first_child) place_children(*element);
        }
    }

private:
    /// The visible children of a node or of one of its lines, with their margins, before those that fill are stretched.
    struct Census {
        Vec2 largest, total, fillers;
        float count = 0;
        Element* rest = nullptr;  ///< The first of the next line.
    };

    [[nodiscard]] const UiNode& node_of(const Element& element) const { return *world_.get<UiNode>(element.id); }
    [[nodiscard]] Vec4 margin_of(const Element& element, const Room& room) const {
        return scaled(node_of(element).margin, room.scale * fit_.scale);
    }

    Census count_children(Element* first, const std::optional<Flow>& flow, const Room& room, int level) {
        Census census;
        for (Element* child = first; child; child = child->next_sibling) {
            if (!world_.visible(child->id)) continue;
            const Vec2 size = measure(*child, {room.basis, {}, room.scale}, level) + sum_of(margin_of(*child, room));
            // Half a pixel is allowed for rounding.
            if (flow && flow->wraps && census.count > 0 &&
                (census.total + size + gap_of(*flow, room.basis) * census.count - room.basis).*flow->along() > 0.5f) {
                census.rest = child;
                break;
            }
            census.largest = max(census.largest, size);
            census.total = census.total + size;
            census.count += 1;
            for (const Axis axis : {across, down})
                if (mode_of(node_of(*child), axis) == SizeMode::fill) census.fillers.*axis += 1;
        }
        return census;
    }

    /// How many columns and rows.
    static Vec2 cells_of(const Flow& flow, float count) {
        if (flow.mode == Arrangement::Mode::row) return {count, 1};
        const float columns = flow.mode == Arrangement::Mode::grid ? static_cast<float>(flow.columns) : 1;
        return {std::min(columns, count), std::ceil(count / columns)};
    }

    static Vec2 gap_of(const Flow& flow, Vec2 basis) {
        return Vec2{flow.h_spacing.ratio, flow.v_spacing.ratio} * basis;
    }

    static Vec2 extent_of(const std::optional<Flow>& flow, const Census& census, Vec2 basis) {
        if (!flow || census.count == 0) return census.largest;
        const Vec2 cells = cells_of(*flow, census.count), gaps = gap_of(*flow, basis) * (cells - Vec2{1, 1});
        if (flow->mode == Arrangement::Mode::row) return {census.total.x + gaps.x, census.largest.y};
        if (flow->mode == Arrangement::Mode::column) return {census.largest.x, census.total.y + gaps.y};
        return census.largest * cells + gaps;
    }

    /// Of all its lines. Also returns how many there are.
    std::pair<Vec2, float> measure_children(const Element& parent, const Room& room, int level) {
        const std::optional<Flow> flow = flow_of(world_, parent.id);
        Census line = count_children(parent.first_child, flow, room, level);
        Vec2 extent = extent_of(flow, line, room.basis);
        float lines = 1;
        for (; flow && line.rest; ++lines) {
            line = count_children(line.rest, flow, room, level);
            const Vec2 size = extent_of(flow, line, room.basis), stacked = extent + gap_of(*flow, room.basis) + size;
            extent = max(extent, size);
            extent.*flow->beside() = stacked.*flow->beside();
        }
        return {extent, lines};
    }

    /// When one of these changes, a node's size counts as its first again.
    [[nodiscard]] std::array<Vec2, 4> size_terms(const Placement& placement) const {
        const auto number = [](SizeMode mode) { return static_cast<float>(std::to_underlying(mode)); };
        return {placement.size_ratio, placement.size_px, fit_.size,
                Vec2{number(placement.node.h_size), number(placement.node.v_size)}};
    }

    /// An axis on which it had no size takes the one that it has now.
    [[nodiscard]] float first_size(const Placement& placement, const Element& element, Axis axis) const {
        const UiNode::FirstSize& first = placement.node.first_size;
        return (first.found_for == size_terms(placement) && first.size.*axis > 0 ? first.size
                                                                                 : element.unlimited_size).*
               axis;
    }

    /// Returns its size, and sets its scale, unit and basis.
    Vec2 measure(Element& element, const Room& room, int level = 0) {
        const Placement placement(world_, element);
        const UiNode& node = placement.node;
        const Vec2 pixel = room.scale * fit_.scale, kept = max(Vec2{1, 1} - sum_of(node.padding), {0.01f, 0.01f});
        element.scale = room.scale * placement.scale;
        element.unit = std::min(element.scale.x, element.scale.y) * fit_.scale;
        Vec2 size = placement.size_ratio * room.basis + placement.size_px * pixel;
        const auto settle = [&](Axis axis, float wanted) {
            element.unlimited_size.*axis = room.scale.*axis > 0 ? wanted / room.scale.*axis : 0;
            // One that fills is first measured with no room, to find what is left for it.
            if (has_ratio_limits(node) && (wanted > 0 || mode_of(node, axis) != SizeMode::fill)) {
                const float first = first_size(placement, element, axis) * room.scale.*axis;
                wanted =
                    std::max(std::min(wanted, first * node.max_size_ratio.*axis), first * node.min_size_ratio.*axis);
            }
            if (node.max_size_px.*axis > 0) wanted = std::min(wanted, node.max_size_px.*axis * pixel.*axis);
            wanted = std::max(wanted, node.min_size_px.*axis * pixel.*axis) * placement.scale.*axis;
            size.*axis = wanted > 0 ? std::min(wanted, UiNode::unbounded) : 0;
        };
        for (const Axis axis : {across, down}) {
            const SizeMode mode = mode_of(node, axis);
            if (mode == SizeMode::fit_children) {
                // Its children cannot be a share of it, so they are a share of what it was offered.
                element.basis.*axis = room.basis.*axis * placement.scale.*axis;
                size.*axis = 0;
            } else {
                settle(axis, mode == SizeMode::fill ? room.free.*axis : size.*axis);
                element.basis.*axis = size.*axis * kept.*axis;
            }
        }
        if (node.h_size != SizeMode::fit_children && node.v_size != SizeMode::fit_children) return size;

        Vec2 inner;
        if (level < deepest_fit) inner = measure_children(element, {element.basis, {}, element.scale}, level + 1).first;
        if (element.kind == Kind::label) inner = max(inner, shape_text(world_, element, element.text, size).size());
        if (const auto* box = world_.get<UiTextBox>(element.id))
            inner = max(inner, shape_text(world_, element, element.text, size).size() +
                                   sum_of(box->text_padding) * element.unit);
        for (const Axis axis : {across, down})
            if (mode_of(node, axis) == SizeMode::fit_children)
                settle(axis, inner.*axis / kept.*axis / std::max(placement.scale.*axis, 1e-6f));
        return size;
    }

    /// `centre` is before its translations.
    void put(Element& element, Vec2 centre, Vec2 size, const Room& room, Vec2 travel) {
        const Placement placement(world_, element);
        element.rect = Rect::around(centre + placement.translation_ratio * travel +
                                        placement.translation_px * room.scale * fit_.scale +
                                        placement.self_translation_ratio * size,
                                    size);
        if (!shell_.snaps_ui) return;
        // Whole pixels count from a corner, since the centre of the view may be inside one.
        const auto snapped = [half = fit_.size * 0.5f](Vec2 point) {
            return Vec2{std::floor(point.x + half.x + 0.5f), std::floor(point.y + half.y + 0.5f)} - half;
        };
        element.rect = {snapped(element.rect.low), snapped(element.rect.high)};
    }

    void anchor(Element& element, Room room, const Rect& content, Vec2 travel) {
        const Vec4 margin = margin_of(element, room);
        const Rect area = inset(content, margin);
        room.basis = max(room.basis - sum_of(margin), {});
        room.free = max(room.free - sum_of(margin), {});
        const Vec2 size = measure(element, room);
        const int index = std::to_underlying(node_of(element).anchor), column = index % 3, row = index / 3;
        const Vec2 direction{static_cast<float>(column - 1), static_cast<float>(1 - row)};
        put(element, area.centre() + direction * max(area.size() - size, {}) * 0.5f, size, room,
            max(travel - sum_of(margin), {}));
    }

    void arrange(const Element& parent, const Flow& flow, const Room& room, const Rect& content) {
        const UiNode& node = node_of(parent);
        Census line = count_children(parent.first_child, flow, room, 0);
        if (!line.rest) return arrange_line(node, flow, room, content, parent.first_child, line);

        const Axis beside = flow.beside();
        const auto [extent, lines] = measure_children(parent, room, 0);
        float gap = gap_of(flow, room.basis).*beside, spare = std::max((content.size() - extent).*beside, 0.0f);
        if ((beside == across ? flow.h_spacing : flow.v_spacing).spreads)
            gap += std::exchange(spare, 0.0f) / (lines - 1);
        Vec2 pen, size = content.size();
        pen.*beside = spare * share_of(beside == across ? node.h_align : node.v_align, 0);
        for (Element* first = parent.first_child; first; first = line.rest) {
            line = count_children(first, flow, room, 0);
            size.*beside = line.largest.*beside;
            const Vec2 corner{content.low.x + pen.x, content.high.y - pen.y - size.y};
            arrange_line(node, flow, room, {corner, corner + size}, first, line);
            pen.*beside += size.*beside + gap;
        }
    }

    /// A grid is one line.
    void arrange_line(const UiNode& node, const Flow& flow, const Room& room, const Rect& content, Element* first,
                      const Census& census) {
        const Vec2 cells = max(cells_of(flow, census.count), {1, 1}), whole = content.size();
        const bool is_grid = flow.mode == Arrangement::Mode::grid;
        const Axis along = flow.along();
        // What is left over goes to the children that fill, else to the gaps if they spread, else around them all.
        Vec2 gap = gap_of(flow, room.basis), spare = whole - extent_of(flow, census, room.basis), stretch;
        for (const Axis axis : {across, down}) {
            if (spare.*axis <= 0) continue;
            if (census.fillers.*axis > 0)
                stretch.*axis = std::exchange(spare.*axis, 0.0f) / (is_grid ? cells : census.fillers).*axis;
            else if ((axis == across ? flow.h_spacing : flow.v_spacing).spreads && cells.*axis > 1)
                gap.*axis += std::exchange(spare.*axis, 0.0f) / (cells.*axis - 1);
        }
        const Vec2 in_cell{share_of(node.h_align, 0.5f), share_of(node.v_align, 0.5f)};
        Vec2 start = max(spare, {}) * Vec2{share_of(node.h_align, 0), share_of(node.v_align, 0)};  // From the top left.
        if (!is_grid) start.*flow.beside() = 0;

        Vec2 pen = start;
        int column = 0;
        for (Element* child = first; child != census.rest; child = child->next_sibling) {
            const Vec4 margin = margin_of(*child, room);
            Vec2 cell = is_grid ? census.largest + stretch : whole;
            if (!is_grid) {
                cell.*along = (measure(*child, {room.basis, {}, room.scale}) + sum_of(margin)).*along;
                if (mode_of(node_of(*child), along) == SizeMode::fill) cell.*along += stretch.*along;
            }
            Vec2 free = max(cell - sum_of(margin), {});
            const Vec2 size = measure(*child, {room.basis, free, room.scale});
            if (!is_grid && size.*along > free.*along && has_ratio_limits(node_of(*child))) {
                cell.*along += (size - free).*along;
                free.*along = size.*along;
            }
            const Vec2 middle = pen + Vec2{margin.x, margin.y} + (free - size) * in_cell + size * 0.5f;
            put(*child, {content.low.x + middle.x, content.high.y - middle.y}, size, room, room.free);
            if (!world_.visible(child->id)) continue;
            pen.*along += cell.*along + gap.*along;
            if (is_grid && ++column % flow.columns == 0) pen = {start.x, pen.y + cell.y + gap.y};
        }
    }

    void place_children(Element& parent) {
        const UiNode& node = node_of(parent);
        Rect content = inset(parent.rect, scaled(node.padding, parent.rect.size()));
        Room room{content.size(), content.size(), parent.scale};
        for (const Axis axis : {across, down})
            if (mode_of(node, axis) == SizeMode::fit_children) room.basis.*axis = parent.basis.*axis;
        if (const std::optional<Flow> flow = flow_of(world_, parent.id)) return arrange(parent, *flow, room, content);
        if (const auto* scroller = world_.get<UiScrollContainer>(parent.id)) {
            Vec2 extent = room.free;
            for (Element* child = parent.first_child; child; child = child->next_sibling) {
                if (!world_.visible(child->id)) continue;
                anchor(*child, room, content, room.free);
                extent = max(extent, child->rect.size() + sum_of(margin_of(*child, room)));
            }
            parent.overflow = extent - room.free;
            const Vec2 scroll = min(max(scroller->scroll * parent.unit, {}), parent.overflow);
            const Vec2 corner{content.low.x - scroll.x, content.high.y + scroll.y};
            content = {corner - Vec2{0, extent.y}, corner + Vec2{extent.x, 0}};
        }
        for (Element* child = parent.first_child; child; child = child->next_sibling)
            anchor(*child, room, content, room.free);
    }

    void inherit(Element& element) {
        const Placement placement(world_, element);
        const Element* parent = element.parent;
        if (has_ratio_limits(placement.node))
            world_.owned<UiNode>(element.id)->first_size = {
                {first_size(placement, element, across), first_size(placement, element, down)}, size_terms(placement)};
        element.is_visible = world_.visible_in_tree(element.id);
        element.z = (parent ? parent->z : 0) + world_.layering(element.id).z_index;
        element.overflow = {};
        element.turn = parent ? parent->turn : Affine3{};
        if (placement.rotation != 0) {
            const Vec2 pivot = element.rect.low + element.rect.size() * placement.node.pivot_ratio;
            element.turn =
                element.turn * Transform2D{pivot, placement.rotation}.matrix() * Transform2D{pivot * -1}.matrix();
        }
        element.to_screen = element.turn * Transform2D{element.rect.centre()}.matrix();
        element.clip = parent ? parent->children_clip : std::nullopt;
        const auto* scroller = world_.get<UiScrollContainer>(element.id);
        const bool clips = scroller ? scroller->clip_children : placement.node.clip_children;
        element.children_clip = clips ? element.clip_to(element.local_rect()) : element.clip;
    }

    World& world_;
    const Shell& shell_;
    CanvasFit fit_;
};

}  // namespace

void lay_out(World& world, std::span<Element* const> elements) { Layout(world).run(elements); }

}  // namespace osier::ui
