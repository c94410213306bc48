#pragma once

#include "osier/assets/derived_cache.hpp"
#include "osier/visual/nodes.hpp"

namespace osier {

/// Mirrors the mesh nodes, and the palettes that skin them, in the draw list. It has no state to save.
class MeshSystem final : public System {
public:
    explicit MeshSystem(World& world);

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return {}; }
    void restore(const std::any& saved) override;
    void hash(Hasher&) const override {}

private:
    struct Shown {
        NodeId id;
        draw::Slot slot = draw::no_slot;
        Vec3 mirror{1, 1, 1};
        Bounds local_bounds;
        NodeId skeleton;
        std::size_t skin = 0;
        bool follows_skeleton = false;
    };
    /// Meshes with the same skeleton and skin share a palette.
    struct SkinUse {
        NodeId skeleton;
        std::size_t skin = 0;
        draw::Slot palette = draw::no_slot;
        std::vector<NodeId> meshes;
    };
    struct Tables {
        ChangeList edited, moved, restyled;
        ChangeList skeletons_edited, skeletons_posed, skeletons_moved;
        SparseMap<Shown> shown;
        SparseMap<std::vector<SkinUse>> skins;  ///< By skeleton.
    };
    /// Work for the task pool: one palette, and then the bounds of its meshes.
    struct PaletteTask {
        const SkinUse* use;
        draw::Palette* palette;
    };

    [[nodiscard]] Shown* find(NodeId id);
    void refresh(NodeId id);
    template <class T>
    void describe_item(const T& node, Shown& shown, draw::MeshItem& item);
    [[nodiscard]] Handle<Material> material_for(NodeId id, const Handle<Material>& material, const Handle<Mesh>& mesh);
    void join_skin(Shown& shown, NodeId skeleton, std::size_t skin);
    void leave_skin(Shown& shown);
    void update_palettes();
    void update_palette(const PaletteTask& task);
    void for_meshes_of(NodeId skeleton, const auto& visit);

    World& world_;
    draw::DrawList& list_;
    Tables tables_;
    Handle<Material> default_material_{Material{}};
    DerivedCache<Material> textured_materials_;
    std::vector<PaletteTask> palette_tasks_;
};

}  // namespace osier
