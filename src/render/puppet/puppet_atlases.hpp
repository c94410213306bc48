#pragma once

#include "render/gpu_canvas.hpp"
#include "render/puppet/puppet_pass.hpp"

namespace osier::render {

/// Gives each puppet that a view shows a cell of an atlas, which matches its pixels in the view one for one. When an
/// atlas is full, the canvas shows what it holds before the next is drawn, so their number costs no memory.
class PuppetAtlases {
public:
    /// Where a canvas item finds its puppet. All zero is nowhere. It matches canvas.wgsl.
    struct Place {
        Rect pixels;                  ///< Of the atlas.
        Vec2 shift;                   ///< From a pixel of the target to the atlas.
        Vec2 size;                    ///< Of the puppet's bounds, in its own units.
        std::array<Vec4, 2> from_uv;  ///< Rows, from a share of those bounds to the atlas.
    };
    /// A canvas item with a puppet.
    struct Shown {
        draw::Slot item = draw::no_slot;
        std::uint32_t instance = 0;  ///< Its number among the pieces that the view draws.
        bool is_in_world = true;
    };
    struct Sight {
        Area area;
        Affine3 plane_to_screen;
        float snap_unit = 0;  ///< Pixels, or 0.
    };

    PuppetAtlases(Gpu& gpu, const GpuCanvas& canvas);

    void update(draw::DrawList& list) { puppets_.update(list); }
    /// Shares out the cells, and sets the items' places.
    void arrange(const draw::DrawList& list, std::span<const Shown> shown, const Sight& sight, Mirror<Place>& places);

    /// Of the last arrangement.
    [[nodiscard]] std::size_t size() const { return atlases_.size(); }
    /// The first piece that needs that atlas.
    [[nodiscard]] std::uint32_t first_instance(std::size_t atlas) const { return atlases_[atlas].first_instance; }
    [[nodiscard]] Scratch draw(std::size_t atlas);

private:
    struct Atlas {
        std::uint32_t first_instance = 0;
        std::size_t first_cell = 0, cell_count = 0;
        Size size;
    };

    Gpu& gpu_;
    const GpuCanvas& canvas_;
    GpuPuppets puppets_;
    PuppetPass pass_;
    Size limit_;
    std::vector<Atlas> atlases_;
    std::vector<PuppetPass::Cell> cells_;
};

}  // namespace osier::render
