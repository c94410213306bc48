#pragma once

#include "osier/assets/derived_cache.hpp"
#include "osier/visual/nodes.hpp"

namespace osier {

/// Mirrors the mesh nodes, and the palettes that skin them, in the draw list.  Its state is the shared parameters.
class MeshSystem final : public System {
public:
    explicit MeshSystem(World& world);

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return shared_params_; }
    void restore(const std::any& saved) override;
    void hash(Hasher& hasher) const override;

    /// Of a surface's material, with the world's values and then the node's in their places.
    [[nodiscard]] Result<std::vector<ShaderParameter>> params_of(NodeId id, std::size_t surface) const;
    /// The world's values for a material. After changing them, repaint its users.
    [[nodiscard]] std::vector<ShaderParameter>& shared_params(const Handle<Material>& material);
    /// For a change to surfaces alone, which spares a multimesh its copies.
    void repaint(NodeId id) { tables_.repainted.add(id); }
    void repaint_users(const Handle<Material>& material);

private:
    using LevelMaker = std::function<const draw::DetailLevels&()>;
    using SharedParams = std::map<std::string, std::vector<ShaderParameter>>;  ///< By the material's source.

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
        ChangeList edited, moved, restyled, repainted;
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
    [[nodiscard]] std::vector<ShaderParameter> params_for(NodeId id, const Handle<Material>& material,
                                                          const SurfaceBinding& binding) const;
    [[nodiscard]] std::shared_ptr<const LevelMaker> levels_for(const Handle<Mesh>& mesh);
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
    DerivedCache<LevelMaker> levels_;
    SharedParams shared_params_;
    std::vector<PaletteTask> palette_tasks_;
};

}  // namespace osier
