#include "actions/tween_batches.hpp"

namespace osier {
namespace {

/// Batches take turns with this many rows each. Those that were started together tend to write neighbouring nodes,
/// which are then still in the cache.
constexpr std::size_t stripe = 64;

}  // namespace

TweenBatches::Place TweenBatches::add(const Kind& kind, const Tween& tween) {
    Batch& batch = batches_[kind];
    batch.remaining.push_back(tween.remaining);
    batch.rates.push_back(static_cast<float>(1 / tween.duration));
    batch.lines.push_back({tween.from, tween.to - tween.from});
    batch.nodes.push_back(tween.node.index);
    batch.operations.push_back(tween.operation);
    return {kind, static_cast<std::uint32_t>(batch.nodes.size() - 1)};
}

OperationId TweenBatches::remove(const Place& place) {
    Batch& batch = batches_.at(place.kind);
    const auto close_gap = [&](auto&... arrays) { ((arrays[place.row] = arrays.back(), arrays.pop_back()), ...); };
    close_gap(batch.remaining, batch.rates, batch.lines, batch.nodes, batch.operations);
    if (place.row < batch.operations.size()) return batch.operations[place.row];
    if (batch.operations.empty()) batches_.erase(place.kind);
    return {};
}

void TweenBatches::advance_stripe(World& world, const Moving& moving, std::size_t first,
                                  std::vector<OperationId>& ended) {
    Batch& batch = *moving.batch;
    const std::size_t count = std::min(stripe, batch.nodes.size() - first);
    double* const remaining = batch.remaining.data() + first;
    const float* const rates = batch.rates.data() + first;
    const Line* const lines = batch.lines.data() + first;
    const double dt = moving.dt;

    std::array<float, stripe> progress;
    std::size_t ending = 0;
    for (std::size_t i = 0; i < count; ++i) {
        remaining[i] -= dt;
        progress[i] = 1 - static_cast<float>(remaining[i]) * rates[i];
        ending += remaining[i] <= time_slack ? 1 : 0;
    }
    for (std::size_t i = 0; i < count && ending != 0; ++i)
        if (remaining[i] <= time_slack) ended.push_back(batch.operations[first + i]);
    EaseJob{moving.kind->easing, std::span(progress).first(count)}.run();

    std::array<Vec3, stripe> values;
    for (std::size_t i = 0; i < count; ++i) values[i] = lines[i].start + lines[i].change * progress[i];
    world.write_vectors(moving.kind->part == Touch::Part::position ? &Transform3D::position : &Transform3D::scale,
                        std::span(batch.nodes).subspan(first, count), values);
}

void TweenBatches::advance(World& world, double dt, std::vector<OperationId>& ended) {
    for (auto& [kind, batch] : batches_)
        if (const double scaled = dt * world.rate(kind.clock); scaled > 0) moving_.push_back({&kind, &batch, scaled});
    for (std::size_t first = 0; !moving_.empty(); first += stripe) {
        for (const Moving& moving : moving_) advance_stripe(world, moving, first, ended);
        std::erase_if(moving_, [&](const Moving& moving) { return moving.batch->nodes.size() <= first + stripe; });
    }
}

void TweenBatches::hash(Hasher& hasher) const {
    for (const auto& [kind, batch] : batches_) hasher.add_bytes(std::as_bytes(std::span(batch.remaining)));
}

}  // namespace osier
