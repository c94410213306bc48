#pragma once

#include "ui/element.hpp"

namespace osier::ui {

/// Keeps an Element and canvas items for each UI node. All of it follows from the nodes, the window and Interaction.
class Stage final : public StatelessSystem {
public:
    struct Layer {
        Element* element;
        Element::Part part;
        std::int64_t z;
        int depth;
        std::size_t tree_order;
    };

    explicit Stage(World& world);

    /// These three lay the UI out if they must. What they return lasts until a UI node is made or destroyed.
    [[nodiscard]] const Element* find(NodeId id);
    [[nodiscard]] std::span<Element* const> in_tree_order();
    /// What is visible, from the back to the front.
    [[nodiscard]] std::span<const Layer> layers();

    [[nodiscard]] std::uint64_t layout_count() const { return layout_count_; }

    void run(Phase phase, double dt) override;
    void restore(const std::any& saved) override;

private:
    struct Tables {
        ChangeList edited, restyled, reparented;
        SparseMap<Element> elements;
        std::vector<Element*> tree;
        std::vector<Layer> layers;
        std::vector<draw::Slot> order;
        bool needs_links = false, needs_layout = false, needs_showing = false;
    };

    [[nodiscard]] Element* known(NodeId id);
    void refresh();
    void take_edit(NodeId id);
    void remove_items(const Element& element);
    void link();
    void sort_layers();
    void grow_popups(double dt);
    void show(Element& element);
    void show_icons(Element& element);

    World& world_;
    draw::Canvas& canvas_;
    Tables tables_;
    Vec4 window_;  ///< The size, scale and snapping that the layout is for.
    std::uint64_t locale_version_ = 0, layout_count_ = 0;
};

}  // namespace osier::ui
