#include "render/volume/gpu_scene.hpp"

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

void GpuScene::update_parts(Item& kept, const draw::MeshItem& item) {
    const std::size_t count = std::min(item.surfaces.size(), item.mesh->surfaces.size());
    for (; kept.parts.size() > count; kept.parts.pop_back()) resize(kept.parts.back().params, 0);
    kept.parts.resize(count);
    kept.margin = 0;
    for (const auto& [style, part] : std::views::zip(item.surfaces, kept.parts)) {
        if (part.source != style.material) {
            part.source = style.material;
            part.material = style.material ? assets_.material(style.material) : nullptr;
            dropped_assets_ = true;
        }
        if (!part.material) continue;
        const std::vector<ShaderParameter>& own = part.source->custom.params;
        resize(part.params, style.params.empty() ? own.size() : style.params.size());
        for (std::uint32_t i = 0; i < part.params.size; ++i)
            heap_.set(part.params.first + i, style.params.empty() ? own[i].value : style.params[i]);
        const float swing = part.material->swings ? 2 * length(item.bounds.half_size()) : 0;
        kept.margin = std::max(kept.margin, part.material->reach + swing);
    }
}

void GpuScene::update_blend(Item& kept, const draw::MeshBlend& blend) {
    resize(kept.blend, blend == draw::MeshBlend{} ? 0 : 3);
    if (kept.blend.size == 0) return;
    const std::uint32_t flags = (blend.enabled ? 1u : 0u) | (blend.on_screen ? 2u : 0u) | (blend.normals ? 4u : 0u) |
                                (blend.parts_copies ? 8u : 0u);
    // In halves, since a float that holds raw bits may not keep them.
    const auto halves = [](BitMask mask) {
        return Vec2{static_cast<float>(mask.bits & 0xFFFF), static_cast<float>(mask.bits >> 16)};
    };
    const Vec2 layers = halves(blend.layers), mask = halves(blend.mask);
    heap_.set(kept.blend.first,
              std::to_array<Vec4>({{layers.x, layers.y, mask.x, mask.y},
                                   {blend.distance, blend.min_distance, blend.noise_factor, blend.noise_scale},
                                   {blend.slope_factor, blend.strength, static_cast<float>(flags), 0}}));
}

const GpuIndices& GpuScene::indices(const draw::MeshItem& item, draw::Slot slot, std::size_t surface,
                                    std::size_t level) {
    Item& kept = items_[slot];
    if (level > 0 && !kept.levels) kept.levels = assets_.levels(item);
    for (; level > 0; --level)
        if (const GpuIndices& simpler = (*kept.levels)[surface][level - 1]; simpler.count > 0) return simpler;
    return kept.mesh->surfaces[surface].indices;
}

void GpuScene::update_item(const draw::DrawList& list, draw::Slot slot) {
    Item& kept = items_[slot];
    const draw::MeshItem* item = list.meshes.find(slot);
    if (!item || !item->mesh) {
        resize(kept.weights, 0);
        resize(kept.blend, 0);
        for (Part& part : kept.parts) resize(part.params, 0);
        kept = {};
        dropped_assets_ = true;
        return;
    }
    if (kept.source != item->mesh) {
        kept.source = item->mesh;
        kept.mesh = assets_.mesh(item->mesh);
        kept.levels.reset();
        dropped_assets_ = true;
    }
    update_parts(kept, *item);
    update_blend(kept, item->blend);
    kept.version = version_;
    kept.mirrored = item->transform.determinant() < 0;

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
                  static_cast<std::uint32_t>(weights_per_copy), kept.blend.size > 0 ? kept.blend.first : ~0u});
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
    list.meshes.take_changes([&](draw::Slot slot) {
        ++version_;
        update_item(list, slot);
    });
    if (std::exchange(dropped_assets_, false)) assets_.sweep();

    objects_.upload(gpu_);
    heap_.upload(gpu_);
    group_ = gpu_.group(layout, {objects(), heap()});
}

}  // namespace osier::render
