#include "render/gpu_scene.hpp"

#include <cstring>

namespace osier::render {

GpuScene::GpuScene(Gpu& gpu, GpuAssets& assets)
    : layout(gpu.layout(std::array{Bind::storage, Bind::storage})), gpu_(gpu), assets_(assets) {}

void GpuScene::start_afresh(draw::DrawList& list) {
    static std::atomic<std::uint64_t> readers = 0;
    list.reader = reader_ = ++readers;
    items_.clear();
    palettes_.clear();
    heap_end_ = heap_waste_ = 0;
    dropped_assets_ = true;
    list.meshes.mark_all();
    list.palettes.mark_all();
}

/// Blocks are only ever added at the end. When half of the heap is waste, it is laid out again.
void GpuScene::resize(Block& block, std::size_t size) {
    if (size == block.size) return;
    heap_waste_ += block.size;
    block = {static_cast<std::uint32_t>(heap_end_), static_cast<std::uint32_t>(size)};
    heap_end_ += size;
}

void GpuScene::update_weights(Item& kept, std::span<const float> weights) {
    packed_weights_.assign((weights.size() + 3) / 4, {});
    if (!weights.empty()) std::memcpy(static_cast<void*>(packed_weights_.data()), weights.data(), weights.size_bytes());
    resize(kept.weights, packed_weights_.size());
    heap_.set(kept.weights.first, packed_weights_);
    kept.morphed = !weights.empty();
}

void GpuScene::update_item(const draw::DrawList& list, draw::Slot slot) {
    Item& kept = items_[slot];
    const draw::MeshItem* item = list.meshes.find(slot);
    if (!item || !item->mesh) {
        resize(kept.weights, 0);
        kept = {};
        dropped_assets_ = true;
        return;
    }
    if (kept.source != item->mesh) {
        kept.source = item->mesh;
        kept.mesh = assets_.mesh(item->mesh);
        dropped_assets_ = true;
    }
    kept.materials.resize(std::min(item->surfaces.size(), item->mesh->surfaces.size()));
    for (const auto& [style, material] : std::views::zip(item->surfaces, kept.materials)) {
        if (material.first == style.material) continue;
        material = {style.material, style.material ? assets_.material(style.material) : nullptr};
        dropped_assets_ = true;
    }

    const draw::InstanceSet* set = item->instances.get();
    const bool new_set = kept.instance_source != item->instances;
    const std::size_t weights_per_copy =
        set && !set->transforms.empty() ? set->morph_weights.size() / set->transforms.size() : 0;
    if (new_set) {
        kept.instance_source = item->instances;
        kept.instances = set ? assets_.instances(*set) : GpuInstances{};
    }
    if (new_set || weights_per_copy == 0)
        update_weights(kept, weights_per_copy == 0 ? item->morph_weights : set->morph_weights);

    const Block palette = item->palette < palettes_.size() ? palettes_[item->palette] : Block{};
    kept.skinned = palette.size > 0;
    objects_.set(slot,
                 {item->transform, item->color, item->overlay, palette.first, palette.size / 3, kept.weights.first * 4,
                  static_cast<std::uint32_t>(weights_per_copy == 0 ? item->morph_weights.size() : weights_per_copy),
                  static_cast<std::uint32_t>(weights_per_copy)});
}

void GpuScene::update(draw::DrawList& list) {
    if (reader_ == 0 || list.reader != reader_ || heap_waste_ > heap_end_ / 2 + 4096) start_afresh(list);
    items_.resize(list.meshes.end());
    palettes_.resize(list.palettes.end());

    list.palettes.take_changes([&](draw::Slot slot) {
        const draw::Palette* palette = list.palettes.find(slot);
        const std::size_t rows = palette ? palette->joints.size() * 3 : 0;
        resize(palettes_[slot], rows);
        if (rows > 0) heap_.set(palettes_[slot].first, {reinterpret_cast<const Vec4*>(palette->joints.data()), rows});
    });
    list.meshes.take_changes([&](draw::Slot slot) { update_item(list, slot); });
    if (std::exchange(dropped_assets_, false)) assets_.sweep();

    const bool new_objects = objects_.upload(gpu_), new_heap = heap_.upload(gpu_);
    if (new_objects || new_heap)
        group_ = gpu_.group(layout, std::to_array<Resource>({objects_.buffer(), heap_.buffer()}));
}

}  // namespace osier::render
