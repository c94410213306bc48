#include "actions/tween_batches.hpp"

#include "osier/core/prefetch.hpp"

namespace osier {
namespace {

constexpr std::size_t per_block = TweenBlock::tweens;

/// Batches take turns with this many rows each. Those that were started together tend to write neighbouring nodes,
/// which are then still in the cache.
constexpr std::size_t stripe = 512;

void copy_tween(const TweenBlock& from, std::size_t source, TweenBlock& to, std::size_t place) {
    to.remaining[place] = from.remaining[source];
    to.rates[place] = from.rates[source];
    for (std::size_t axis = 0; axis < 3; ++axis) {
        to.start[axis][place] = from.start[axis][source];
        to.change[axis][place] = from.change[axis][source];
    }
}

/// With several batches being read in turn, the processor cannot tell what comes next.
template <class T>
void prefetch_part(const std::vector<T>& items, std::size_t first, std::size_t count) {
    if (first < items.size()) prefetch(std::span(items).subspan(first, std::min(count, items.size() - first)));
}

}  // namespace

TweenBatches::Place TweenBatches::add(const Kind& kind, const Tween& tween) {
    Batch& batch = batches_[kind];
    const std::size_t row = batch.nodes.size(), place = row % per_block;
    TweenBlock& block = place == 0 ? batch.blocks.emplace_back() : batch.blocks.back();
    block.remaining[place] = tween.remaining;
    block.rates[place] = static_cast<float>(1 / tween.duration);
    const auto spread = [&](std::array<TweenBlock::Floats, 3>& axes, Vec3 vector) {
        std::tie(axes[0][place], axes[1][place], axes[2][place]) = std::tie(vector.x, vector.y, vector.z);
    };
    spread(block.start, tween.from);
    spread(block.change, tween.to - tween.from);
    batch.nodes.push_back(tween.node.index);
    batch.operations.push_back(tween.operation);
    return {kind, static_cast<std::uint32_t>(row)};
}

OperationId TweenBatches::remove(const Place& place) {
    Batch& batch = batches_.at(place.kind);
    const std::size_t last = (batch.nodes.size() - 1) % per_block;
    copy_tween(batch.blocks.back(), last, batch.blocks[place.row / per_block], place.row % per_block);
    batch.blocks.back().remaining[last] = std::numeric_limits<double>::infinity();
    if (last == 0) batch.blocks.pop_back();
    const auto close_gap = [&](auto&... arrays) { ((arrays[place.row] = arrays.back(), arrays.pop_back()), ...); };
    close_gap(batch.nodes, batch.operations);
    if (place.row < batch.operations.size()) return batch.operations[place.row];
    if (batch.operations.empty()) batches_.erase(place.kind);
    return {};
}

double TweenBatches::remaining(const Place& place) const {
    return batches_.at(place.kind).blocks[place.row / per_block].remaining[place.row % per_block];
}

double TweenBatches::progress(const Place& place) const {
    return 1 - remaining(place) * batches_.at(place.kind).blocks[place.row / per_block].rates[place.row % per_block];
}

void TweenBatches::advance_stripe(World& world, const Moving& moving, std::size_t first, std::span<Vec3> values,
                                  std::vector<OperationId>& ended) {
    Batch& batch = *moving.batch;
    const std::size_t count = std::min(stripe, batch.nodes.size() - first);
    prefetch_part(batch.blocks, (first + stripe) / per_block, stripe / per_block);
    prefetch_part(batch.nodes, first + stripe, stripe);
    const auto blocks = std::span(batch.blocks).subspan(first / per_block, (count + per_block - 1) / per_block);
    if (TweenJob{moving.kind->easing, moving.dt, blocks, values}.run())
        for (std::size_t i = 0; i < count; ++i)
            if (blocks[i / per_block].remaining[i % per_block] <= time_slack)
                ended.push_back(batch.operations[first + i]);
    world.write_vectors(moving.kind->part == Touch::Part::position ? &Transform3D::position : &Transform3D::scale,
                        std::span(batch.nodes).subspan(first, count), values);
}

void TweenBatches::advance(World& world, double dt, std::vector<OperationId>& ended) {
    if (batches_.empty()) return;
    for (auto& [kind, batch] : batches_)
        if (const double scaled = dt * world.rate(kind.clock); scaled > 0) moving_.push_back({&kind, &batch, scaled});
    std::array<Vec3, stripe> values;
    for (std::size_t first = 0; !moving_.empty(); first += stripe) {
        for (const Moving& moving : moving_) advance_stripe(world, moving, first, values, ended);
        std::erase_if(moving_, [&](const Moving& moving) { return moving.batch->nodes.size() <= first + stripe; });
    }
}

void TweenBatches::hash(Hasher& hasher) const {
    for (const auto& [kind, batch] : batches_)
        for (const TweenBlock& block : batch.blocks) hasher.add(block.remaining);
}

}  // namespace osier
