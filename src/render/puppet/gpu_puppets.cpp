#include "render/puppet/gpu_puppets.hpp"

#include "osier/core/strings.hpp"

namespace osier::render {

GpuPuppets::GpuPuppets(Gpu& gpu)
    : pose_layout(gpu.layout(std::array{Bind::storage, Bind::storage, Bind::storage, Bind::storage})),
      texture_layout(gpu.layout(std::array{Bind::texture, Bind::sampler})),
      gpu_(gpu) {}

void GpuPuppets::update(draw::DrawList& list) {
    if (std::exchange(reader_, list.reader) != list.reader) poses_.clear();
    poses_.resize(list.puppets.end());
    list.puppets.take_changes([&](draw::Slot slot) {
        Pose& pose = poses_[slot];
        const draw::Puppet* puppet = list.puppets.find(slot);
        if (pose.art && (!puppet || puppet->art != pose.art->source)) pose = {};
        pose.is_stale = true;
    });
}

std::shared_ptr<const GpuArt> GpuPuppets::share(const std::shared_ptr<const draw::PuppetArt>& art) {
    if (std::shared_ptr<const GpuArt> known = arts_[art.get()].lock()) return known;
    std::erase_if(arts_, [](const auto& entry) { return entry.second.expired(); });
    auto made = std::make_shared<const GpuArt>(gpu_, texture_layout, art);
    arts_[art.get()] = made;
    return made;
}

bool GpuPuppets::fits(const draw::Puppet& puppet) {
    // A mirror takes half as much again, to grow into.
    const std::size_t bytes =
        std::max({std::span(puppet.vertices).size_bytes() * 2, std::span(puppet.art->uvs).size_bytes(),
                  std::span(puppet.art->indices).size_bytes()});
    if (bytes <= gpu_.largest_storage()) return true;
    gpu_.report({Severity::warning,
                 {},
                 formatted("a puppet of {} vertices is over this GPU's limit of {} MiB",
                           with_thousands(puppet.vertices.size()), gpu_.largest_storage() >> 20)});
    return false;
}

const GpuPuppets::Pose* GpuPuppets::prepare(const draw::DrawList& list, draw::Slot slot) {
    const draw::Puppet* puppet = list.puppets.find(slot);
    if (!puppet || !puppet->art || !fits(*puppet)) return nullptr;
    Pose& pose = poses_[slot];
    if (std::exchange(pose.is_stale, false)) {
        if (!pose.art) pose.art = share(puppet->art);
        pose.plan.lay_out(*puppet);
        const std::pair before(pose.vertices.buffer(), pose.meshes.buffer());
        pose.vertices.set(0, puppet->vertices);
        pose.vertices.upload(gpu_);
        pose.meshes.set(0, pose.plan.meshes);
        pose.meshes.upload(gpu_);
        if (before != std::pair(pose.vertices.buffer(), pose.meshes.buffer()))
            pose.group = gpu_.group(pose_layout, {pose.vertices.buffer(), pose.meshes.buffer(), pose.art->uvs.get(),
                                                  pose.art->indices.get()});
    }
    return pose.plan.steps.empty() ? nullptr : &pose;
}

}  // namespace osier::render
