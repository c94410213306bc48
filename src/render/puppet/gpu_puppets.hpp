#pragma once

#include "render/mirror.hpp"
#include "render/puppet/gpu_art.hpp"
#include "render/puppet/plan.hpp"

namespace osier::render {

/// A draw list's puppets on the GPU. Each is brought up to date only when a view is about to show it.
class GpuPuppets {
public:
    struct Pose {
        std::shared_ptr<const GpuArt> art;
        PuppetPlan plan;
        Mirror<Vec2> vertices{WGPUBufferUsage_Storage};
        Mirror<PuppetPlan::Mesh> meshes{WGPUBufferUsage_Storage};
        BindGroup group;  ///< Of those two, and the art's buffers.
        bool is_stale = true;
    };

    explicit GpuPuppets(Gpu& gpu);

    /// After GpuScene::update, which says who is reading the list.
    void update(draw::DrawList& list);
    /// Null if there is nothing to draw. It lasts until the next `update`.
    [[nodiscard]] const Pose* prepare(const draw::DrawList& list, draw::Slot slot);

    const BindGroupLayout pose_layout, texture_layout;

private:
    [[nodiscard]] std::shared_ptr<const GpuArt> share(const std::shared_ptr<const draw::PuppetArt>& art);
    [[nodiscard]] bool fits(const draw::Puppet& puppet);

    Gpu& gpu_;
    std::uint64_t reader_ = 0;
    std::vector<Pose> poses_;  ///< By slot.
    std::map<const draw::PuppetArt*, std::weak_ptr<const GpuArt>> arts_;
};

}  // namespace osier::render
