#pragma once

#include "render/gpu_assets.hpp"

namespace osier::render {

/// The draw list's items on the GPU, by slot. It is sent only what changed.
class GpuScene {
public:
    /// Where an item's or palette's numbers are in the heap, in Vec4s.
    struct Block {
        std::uint32_t first = 0, size = 0;
    };
    struct Item {
        Handle<Mesh> source;
        std::shared_ptr<const GpuMesh> mesh;
        std::vector<std::pair<Handle<Material>, std::shared_ptr<const GpuMaterial>>> materials;
        std::shared_ptr<const draw::InstanceSet> instance_source;
        GpuInstances instances;
        Block weights;
        bool skinned = false, morphed = false;
    };

    GpuScene(Gpu& gpu, GpuAssets& assets);

    void update(draw::DrawList& list);

    [[nodiscard]] const Item& item(draw::Slot slot) const { return items_[slot]; }
    [[nodiscard]] WGPUBindGroup group() const { return group_.get(); }

    const BindGroupLayout layout;

private:
    /// Matches deform.wgsl.
    struct Object {
        Affine3 transform;
        Color color;
        Color overlay;
        std::uint32_t first_joint = 0, joint_count = 0;
        std::uint32_t first_weight = 0, weight_count = 0;
        std::uint32_t weights_per_copy = 0;
        std::array<std::uint32_t, 3> unused{};
    };

    void start_afresh(draw::DrawList& list);
    void resize(Block& block, std::size_t size);
    void update_item(const draw::DrawList& list, draw::Slot slot);
    void update_weights(Item& kept, std::span<const float> weights);

    Gpu& gpu_;
    GpuAssets& assets_;
    std::uint64_t reader_ = 0;
    std::vector<Item> items_;
    std::vector<Block> palettes_;
    Mirror<Object> objects_{WGPUBufferUsage_Storage};
    Mirror<Vec4> heap_{WGPUBufferUsage_Storage};  ///< Joint matrices and morph weights.
    std::size_t heap_end_ = 0, heap_waste_ = 0;
    std::vector<Vec4> packed_weights_;
    bool dropped_assets_ = false;
    BindGroup group_;
};

}  // namespace osier::render
