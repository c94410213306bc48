#pragma once

#include "osier/assets/derived_cache.hpp"
#include "render/gpu.hpp"

namespace osier::render {

/// A draw list's canvas items on the GPU, kept up to date by their changes.
class GpuCanvas {
public:
    /// A run of a buffer.
    struct Block {
        std::uint32_t first = 0, size = 0, capacity = 0;
    };
    /// What decides which draw call an item is in.
    struct Kept {
        Block pieces, curves;
        Handle<Image> image;
        std::shared_ptr<const BindGroup> texture;  ///< Null if it has no image, and so goes with any.
        std::tuple<bool, BitMask, std::uint32_t, draw::Blend> sorting;
    };

    GpuCanvas(Gpu& gpu, TextureFilter filter);

    /// After GpuScene::update, which says who is reading the list.
    void update(draw::DrawList& list);

    [[nodiscard]] const Kept& kept(draw::Slot slot) const { return kept_[slot]; }
    [[nodiscard]] const BindGroup& blank() const { return blank_; }
    [[nodiscard]] BindGroup group(WGPUBuffer uniforms) const;

    const BindGroupLayout layout, texture_layout;
    std::uint64_t batches_version = 1;  ///< Goes up when draw calls have to be worked out again.
    std::uint64_t buffers_version = 1;  ///< Goes up when what `group` gave is out of date.

private:
    /// Matches canvas.wgsl.
    struct Item {
        Affine3 transform;
        Rect clip;
        Vec2 snap_point;
        Pixel color, overlay;
        std::uint32_t faces_camera = 0, culls_back = 0;
        std::array<std::uint32_t, 2> unused{};
    };
    /// Blocks are only ever added at its end. When half is waste, everything is laid out again.
    struct Heap {
        std::size_t end = 0, waste = 0;

        void resize(Block& block, std::size_t size);
        [[nodiscard]] bool is_wasteful() const { return waste > end / 2 + 4096; }
    };

    void start_afresh(draw::DrawList& list);
    void update_item(draw::Canvas& canvas, draw::Slot slot);
    void update_paint(Kept& kept, const draw::CanvasItem& item, draw::Slot slot);
    [[nodiscard]] BindGroup upload(const Image& image);

    Gpu& gpu_;
    bool has_mipmaps_;
    GpuSampler sampler_;
    BindGroup blank_;
    DerivedCache<BindGroup> textures_;
    std::uint64_t reader_ = 0, order_version_ = 0;
    std::size_t glyphs_known_ = 0;
    bool dropped_image_ = false;
    std::vector<Kept> kept_;
    Heap piece_heap_, curve_heap_;
    Mirror<Item> items_{WGPUBufferUsage_Storage};
    Mirror<draw::Piece> pieces_{WGPUBufferUsage_Storage};
    Mirror<draw::Bezier> glyphs_{WGPUBufferUsage_Storage}, curves_{WGPUBufferUsage_Storage};
};

}  // namespace osier::render
