#pragma once

#include "render/layered.hpp"
#include "render/volume/mesh_pipelines.hpp"

namespace osier::render {

/// A mesh that a view may draw, or that may shadow what it draws.
struct Candidate {
    Bounds bounds;
    draw::Slot slot;
    bool casts_shadows;
};

/// Surfaces in the order of drawing.
struct MeshList {
    enum Flag : std::uint8_t {
        mirrored = 1,
        skinned = 2,
        morphed = 4,
        outline = 8,
        two_sided = 16,
        melts = 32,
        grounded = 64,
        faint = 128
    };
    struct Draw {
        const GpuMaterial* material;  ///< Null where only the shape matters.
        const GpuIndices* indices;
        const GpuInstances::Run* run;
        draw::Slot slot;
        std::uint32_t surface;
        float depth;
        std::uint8_t flags;
    };
    struct Ranked {
        std::uint64_t rank;
        std::uint32_t draw;
    };

    [[nodiscard]] const Draw& operator[](std::size_t place) const { return draws[order[place].draw]; }
    [[nodiscard]] std::size_t size() const { return order.size(); }

    std::vector<Draw> draws;
    std::vector<Ranked> order;
    Mirror<DrawRecord> records{WGPUBufferUsage_Vertex};
};

/// Draws meshes in linear HDR, premultiplied over nothing. As a Layered, it is the translucent ones.
class MeshPass final : public Layered {
public:
    /// What one view keeps from frame to frame.
    struct Buffers {
        MeshList opaque, translucent;
    };
    /// Of what the camera sees.
    struct Survey {
        float nearest = Bounds::huge, furthest = 0;
        float widest_seam = 0;  ///< Of the meshes that blend on the screen.
        bool has_lit = false, has_grounded = false;
    };
    enum class Purpose : std::uint8_t { color, depth, identity, ground };  ///< `ground` leaves out what blends into it.

    MeshPass(Gpu& gpu, const BindGroupLayout& view_layout, GpuAssets& assets, GpuScene& scene);

    /// Comes first for each view.
    Survey collect(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint,
                   Buffers& buffers);
    [[nodiscard]] std::span<const Candidate> candidates() const { return candidates_; }
    /// Lists the casters that a light sees, and returns a number that changes whenever their shadow may.
    std::uint64_t collect_casters(std::span<const Candidate> among, const draw::Viewpoint& light, bool both_sides,
                                  MeshList& casters);

    void draw_opaque(const RenderPass& pass, const Shot& shot, Purpose purpose);
    void draw_casters(const RenderPass& pass, WGPUBindGroup light, MeshList& casters);
    /// For `encode`, until the next `collect`.
    void aim(const Shot& shot) { shot_ = &shot; }
    void encode(const RenderPass& pass, std::size_t first, std::size_t last) override;

    MeshPipelines pipelines;

private:
    /// Calls `visit(draw, item, material, rank)` for each surface that may be seen, where `rank(draw)` sorts it.
    void for_draws(const Candidate& candidate, const draw::Viewpoint& viewpoint, const auto& visit);
    [[nodiscard]] std::size_t level_for(const draw::MeshItem& item, const Bounds& bounds, float radius) const;
    void upload(MeshList& meshes);
    [[nodiscard]] ShaderKey shader_for(const MeshList::Draw& draw, Purpose purpose, Features features) const;
    void encode(const RenderPass& pass, const MeshList& meshes, std::pair<std::size_t, std::size_t> range,
                Purpose purpose, const Shot* shot);

    Gpu& gpu_;
    GpuScene& scene_;
    Handle<Material> plain_{Material{}};
    std::shared_ptr<const GpuMaterial> plain_material_;
    std::vector<Candidate> candidates_;

    // Of the view that is being drawn
    const draw::DrawList* list_ = nullptr;
    const draw::Camera* camera_ = nullptr;
    Buffers* buffers_ = nullptr;
    const Shot* shot_ = nullptr;
};

}  // namespace osier::render
