#pragma once

#include "render/mirror.hpp"

#include "render/volume/gpu_assets.hpp"

namespace osier::render {

/// The draw list's items on the GPU, by slot. It is sent only what changed.
class GpuScene {
public:
    /// Where an item's or palette's numbers are in the heap, in Vec4s.
    struct Block {
        std::uint32_t first = 0, size = 0;
    };
    /// Of one surface.
    struct Part {
        Handle<Material> source;
        std::shared_ptr<const GpuMaterial> material;
        Block params;
    };
    struct Item {
        Handle<Mesh> source;
        std::shared_ptr<const GpuMesh> mesh;
        std::shared_ptr<const GpuLevels> levels;  ///< Null until one is needed.
        std::vector<Part> parts;
        std::shared_ptr<const draw::InstanceSet> instance_source;
        GpuInstances instances;
        Block weights, blend;
        std::uint64_t version = 0;  ///< The scene's, when it last changed.
        float margin = 0;           ///< How far its materials may move it beyond its bounds.
        bool skinned = false, morphed = false, mirrored = false;
    };

    GpuScene(Gpu& gpu, GpuAssets& assets);

    void update(draw::DrawList& list);

    [[nodiscard]] const Item& item(draw::Slot slot) const { return items_[slot]; }
    /// Of the finest level that is there, from `level` up.
    [[nodiscard]] const GpuIndices& indices(const draw::MeshItem& item, draw::Slot slot, std::size_t surface,
                                            std::size_t level);
    [[nodiscard]] WGPUBindGroup group() const { return group_.get(); }
    [[nodiscard]] WGPUBuffer objects() const { return objects_.buffer(); }
    [[nodiscard]] WGPUBuffer heap() const { return heap_.buffer(); }
    /// Goes up with any change.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    const BindGroupLayout layout;

private:
    /// Matches objects.wgsl.
    struct Object {
        Affine3 transform;
        Color color;
        Color overlay;
        std::uint32_t first_joint = 0, joint_count = 0;
        std::uint32_t first_weight = 0, weight_count = 0;
        std::uint32_t weights_per_copy = 0;
        std::uint32_t blend = ~0u;
        std::array<std::uint32_t, 2> unused{};
    };

    void start_afresh(draw::DrawList& list);
    void resize(Block& block, std::size_t size);
    void update_item(const draw::DrawList& list, draw::Slot slot);
    void update_parts(Item& kept, const draw::MeshItem& item);
    void update_blend(Item& kept, const draw::MeshBlend& blend);
    void update_weights(Item& kept, std::span<const float> weights);

    Gpu& gpu_;
    GpuAssets& assets_;
    std::uint64_t reader_ = 0, version_ = 0;
    std::vector<Item> items_;
    std::vector<Block> palettes_;
    Mirror<Object> objects_{WGPUBufferUsage_Storage};
    Mirror<Vec4> heap_{WGPUBufferUsage_Storage};  ///< Joint matrices, morph weights, parameters and blends.
    std::size_t heap_end_ = 0, heap_waste_ = 0;
    std::vector<Vec4> packed_weights_;
    bool dropped_assets_ = false;
    BindGroup group_;
};

}  // namespace osier::render
