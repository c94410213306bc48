#include "osier/visual/puppet_item.hpp"
#include "visual/canvas/order.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

/// Keeps an item in the draw list for each node that is painted.
class CanvasItems final : public StatelessSystem {
public:
    explicit CanvasItems(World& world)
        : world_(world), canvas_(draw_list(world).canvas), paints_(world.registry().types().size()) {
        world.watch<Node>(tables_.rearranged, Change::reparented | Change::layered);
    }

    void add_type(TypeSlot slot, Paint paint) {
        for (const TypeInfo& type : world_.registry().types())
            if (type.is_a(*world_.registry().find_type(slot))) paints_[type.index] = paint;
        world_.watch(slot, tables_.edited, Change::edited);
        world_.watch(slot, tables_.moved, Change::moved);
        world_.watch(slot, tables_.restyled, Change::restyled);
    }

    void repaint(NodeId id) { tables_.edited.add(id); }
    void repaint_now(NodeId id) { find(id) ? refresh(id) : repaint(id); }

    std::span<const NodeId> order() {
        run(Phase::draw, 0);
        return tables_.order.nodes;
    }

    void run(Phase phase, double) override {
        if (phase != Phase::draw) return;
        world_.update_transforms();
        world_.update_appearance();
        tables_.edited.drain([&](NodeId id) { refresh(id); });
        tables_.moved.drain([&](NodeId id) { place(id); });
        tables_.restyled.drain([&](NodeId id) { restyle(id); });
        tables_.rearranged.drain([&](NodeId top) {
            if (!world_.valid(top) || tables_.shown.empty()) return;
            for (const NodeId id : tree::family(world_.hierarchy(), top))
                if (const Shown* shown = find(id); shown && !shown->is_3d) tables_.order.displace(id, shown->slot);
        });
        if (tables_.order.has_changes()) tables_.order.sort(world_, canvas_.edit_order(draw::Canvas::plane));
        if (std::exchange(lost_3d_, false)) list_3d();
    }

    void restore(const std::any&) override {
        for (const Shown& shown : tables_.shown.values()) canvas_.items.remove(shown.slot);
        canvas_.edit_order(draw::Canvas::plane).clear();
        canvas_.edit_order(draw::Canvas::volume).clear();
        tables_ = {};
        world_.list_all(tables_.edited);
    }

private:
    struct Shown {
        NodeId id;
        draw::Slot slot = draw::no_slot;
        bool is_3d = false;
    };
    struct Tables {
        ChangeList edited, moved, restyled, rearranged;
        SparseMap<Shown> shown;
        DrawingOrder order;
    };

    [[nodiscard]] const Shown* find(NodeId id) const {
        const Shown* shown = tables_.shown.find(id.index);
        return shown && shown->id == id ? shown : nullptr;
    }

    void list_3d() {
        std::vector<draw::Slot>& slots = canvas_.edit_order(draw::Canvas::volume);
        slots.clear();
        for (const Shown& shown : tables_.shown.values())
            if (shown.is_3d) slots.push_back(shown.slot);
    }

    void refresh(NodeId id) {
        const TypeInfo* type = world_.type_of(id);
        const Shown* shown = find(id);
        if (!type || !paints_[type->index]) {
            if (!shown) return;
            lost_3d_ |= shown->is_3d;
            if (!shown->is_3d) tables_.order.remove(shown->slot);
            canvas_.items.remove(shown->slot);
            tables_.shown.erase(id.index);
            return;
        }
        if (!shown) {
            shown = &(tables_.shown[id.index] = {id, canvas_.items.add(), world_.is_3d(id)});
            if (shown->is_3d)
                canvas_.edit_order(draw::Canvas::volume).push_back(shown->slot);
            else
                tables_.order.displace(id, shown->slot);
            place(id);
            restyle(id);
        }
        draw::CanvasItem& item = canvas_.repaint(shown->slot);
        item.pieces.clear();
        item.curves.clear();
        paints_[type->index](world_, id, item);
    }

    void place(NodeId id) {
        const Shown* shown = find(id);
        if (!shown) return;
        canvas_.items.edit(shown->slot).transform = world_.world_matrix(id);
        if (!shown->is_3d && tables_.order.is_by_height(shown->slot)) tables_.order.displace(id, shown->slot);
    }

    void restyle(NodeId id) {
        const Shown* shown = find(id);
        if (!shown) return;
        draw::CanvasItem& item = canvas_.items.edit(shown->slot);
        item.scope = world_.scope_of(id).index;
        item.visible = world_.visible_in_tree(id);
        item.layers = world_.render_layers(id);
        item.color = world_.effective_color(id);
        item.overlay = world_.effective_overlay(id);
    }

    World& world_;
    draw::Canvas& canvas_;
    std::vector<Paint> paints_;  ///< By type.
    Tables tables_;
    bool lost_3d_ = false;
};

}  // namespace

void register_canvas(Registry& registry) { registry.add_system<CanvasItems>(); }

void paint_nodes(World& world, TypeSlot type, Paint paint) { world.system<CanvasItems>().add_type(type, paint); }
void repaint(World& world, NodeId node) { world.system<CanvasItems>().repaint(node); }
void repaint_now(World& world, NodeId node) { world.system<CanvasItems>().repaint_now(node); }
std::span<const NodeId> drawing_order(World& world) { return world.system<CanvasItems>().order(); }

}  // namespace osier
