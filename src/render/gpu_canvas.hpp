#pragma once

#include "osier/assets/derived_cache.hpp"
#include "render/clockwork.hpp"
#include "render/mirror.hpp"

namespace osier::render {

/// A draw list's canvas items on the GPU, kept up to date by their changes.
class GpuCanvas {
public:
    /// A run of a buffer.
    struct Block {
        std::uint32_t first = 0, size = 0, capacity = 0;
    };
    /// A user's shader with its images, which all items that have both share.
    struct Paintwork {
        Handle<Shader> shader;
        std::vector<Handle<Image>> sources;
        BindGroup images;
    };
    /// What decides which draw call an item is in.
    struct Kept {
        Block pieces, curves, params;
        Block puppet_place;  ///< One among each view's, if it shows a puppet.
        Handle<Image> image;
        std::shared_ptr<const BindGroup> texture;  ///< Null if it has no image, and so goes with any.
        std::shared_ptr<const Paintwork> paintwork;
        std::tuple<bool, BitMask, draw::Scope, draw::Blend, draw::PictureId, draw::Slot> sorting;
    };

    GpuCanvas(Gpu& gpu, TextureFilter filter);

    /// After GpuScene::update, which says who is reading the list.
    void update(draw::DrawList& list);

    [[nodiscard]] const Kept& kept(draw::Slot slot) const { return kept_[slot]; }
    [[nodiscard]] const BindGroup& blank() const { return blank_; }
    [[nodiscard]] BindGroup group(Slice uniforms, WGPUTextureView light, Resource puppet_places) const;
    [[nodiscard]] BindGroup group_of(WGPUTextureView picture) const;

    const BindGroupLayout layout, texture_layout, images_layout;
    std::uint64_t batches_version = 1;  ///< Goes up when draw calls have to be worked out again.

private:
    /// Matches canvas.wgsl.
    struct Item {
        Affine3 transform;
        Rect clip;
        Vec2 snap_point;
        Pixel color, overlay;
        std::uint32_t faces_camera = 0, flags = 0;
        std::uint32_t first_param = 0, param_count = 0;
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
    void update_material(Kept& kept, const ShaderUse* material);
    [[nodiscard]] GpuTexture upload(const Image& image, bool premultiplies);

    Gpu& gpu_;
    bool has_mipmaps_;
    GpuSampler sampler_, repeating_sampler_;
    GpuTexture white_;
    BindGroup blank_;
    DerivedCache<GpuTexture> shader_images_;
    std::vector<std::weak_ptr<const Paintwork>> paintworks_;
    DerivedCache<BindGroup> textures_;
    std::uint64_t reader_ = 0, order_version_ = 0;
    std::size_t glyphs_known_ = 0;
    bool dropped_image_ = false;
    std::vector<Kept> kept_;
    Heap piece_heap_, curve_heap_, param_heap_, place_heap_;
    Mirror<Vec4> params_{WGPUBufferUsage_Storage};
    Mirror<Item> items_{WGPUBufferUsage_Storage};
    Mirror<draw::Piece> pieces_{WGPUBufferUsage_Storage};
    Mirror<draw::Bezier> glyphs_{WGPUBufferUsage_Storage}, curves_{WGPUBufferUsage_Storage};
};

}  // namespace osier::render
