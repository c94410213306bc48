#include "puppet/deform_job.hpp"

#include "core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puppet/deform_job.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace osier::puppet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, PointBlock::points>;
using Lanes = hn::Vec<Tag>;

struct Points {
    Lanes x, y;
};

HWY_INLINE Lanes all(float number) { return hn::Set(Tag{}, number); }

HWY_INLINE Points load(const PointBlock& block, std::size_t first) {
    return {hn::Load(Tag{}, &block.x[first]), hn::Load(Tag{}, &block.y[first])};
}

/// `start` plus the map's linear part of `v`.
HWY_INLINE Points mapped(const PlaneMap& map, Points v, Points start) {
    return {hn::MulAdd(all(map.xx), v.x, hn::MulAdd(all(map.xy), v.y, start.x)),
            hn::MulAdd(all(map.yx), v.x, hn::MulAdd(all(map.yy), v.y, start.y))};
}

HWY_INLINE Points mapped(const PlaneMap& map, Points v) { return mapped(map, v, {all(map.x), all(map.y)}); }

/// How far the cage moves each point.
HWY_INLINE Points shift_of(const DeformJob& job, Points p) {
    const Tag d;
    const hn::RebindToSigned<Tag> whole;
    const Cage& cage = *job.cage;
    const auto is_inside = hn::And(hn::And(hn::Ge(p.x, all(cage.low.x)), hn::Lt(p.x, all(cage.high.x))),
                                   hn::And(hn::Ge(p.y, all(cage.low.y)), hn::Lt(p.y, all(cage.high.y))));
    const Lanes cell = hn::MulAdd(hn::Sub(hn::Floor(p.y), all(cage.low.y)), all(cage.high.x - cage.low.x),
                                  hn::Sub(hn::Floor(p.x), all(cage.low.x)));
    const auto spare = all(static_cast<float>(cage.cells.size() - 2));
    HWY_ALIGN std::array<std::int32_t, PointBlock::points> cells{};
    hn::Store(hn::ConvertInRangeTo(whole, hn::IfThenElse(is_inside, cell, spare)), whole, cells.data());

    // A gather is slower than this on many processors: each point takes its map whole, and the maps are transposed.
    const auto shift_at = [&](std::size_t lane) HWY_ATTR { return &job.shifts[cage.cells[cells[lane]]].xx; };
    const auto columns_from = [&](std::size_t first) HWY_ATTR {
        const auto row = [&](std::size_t lane) HWY_ATTR {
#if HWY_MAX_BYTES > 16 && !HWY_HAVE_SCALABLE
            const hn::Half<Tag> half;
            return hn::Combine(d, hn::LoadU(half, shift_at(lane + 4) + first), hn::LoadU(half, shift_at(lane) + first));
#else
            return hn::LoadU(d, shift_at(lane) + first);
#endif
        };
        const Lanes a = row(0), b = row(1), c = row(2), e = row(3);
        const Lanes low_ac = hn::InterleaveLower(d, a, c), low_be = hn::InterleaveLower(d, b, e);
        const Lanes third = hn::InterleaveLower(d, hn::InterleaveUpper(d, a, c), hn::InterleaveUpper(d, b, e));
        const Lanes fourth = hn::InterleaveUpper(d, hn::InterleaveUpper(d, a, c), hn::InterleaveUpper(d, b, e));
        const Lanes one = hn::InterleaveLower(d, low_ac, low_be), two = hn::InterleaveUpper(d, low_ac, low_be);
        return first == 0 ? hn::MulAdd(one, p.x, hn::MulAdd(two, p.y, third))
                          : hn::MulAdd(two, p.x, hn::MulAdd(third, p.y, fourth));
    };
    // A map's numbers 0 to 2 give x, and 3 to 5 give y.
    return {columns_from(0), columns_from(2)};
}

Rect deform(const DeformJob& job) {
    const Tag d;
    const std::size_t lanes = hn::Lanes(d);
    Points least{all(std::numeric_limits<float>::max()), all(std::numeric_limits<float>::max())};
    Points most{hn::Neg(least.x), hn::Neg(least.y)};
    float* output = &job.output.data()->x;
    for (std::size_t block = 0; block < job.rest.size(); ++block) {
        for (std::size_t first = 0; first < PointBlock::points; first += lanes, output += 2 * lanes) {
            const Points rest = load(job.rest[block], first);
            Points p = rest;
            for (const DeformJob::Term& term : job.terms) {
                const Points offset = load(term.offsets[block], first);
                p = {hn::MulAdd(offset.x, all(term.weight), p.x), hn::MulAdd(offset.y, all(term.weight), p.y)};
            }
            if (job.cage) {
                const Points inside = mapped(job.into_cage, job.is_dynamic ? p : rest), shift = shift_of(job, inside);
                p = job.is_dynamic ? Points{hn::Add(inside.x, shift.x), hn::Add(inside.y, shift.y)}
                                   : mapped(job.out_of_cage, shift, p);
            }
            p = mapped(job.transform, p);
            least = {hn::Min(least.x, p.x), hn::Min(least.y, p.y)};
            most = {hn::Max(most.x, p.x), hn::Max(most.y, p.y)};
            hn::StoreInterleaved2(p.x, p.y, d, output);
        }
    }
    return {{hn::ReduceMin(d, least.x), hn::ReduceMin(d, least.y)},
            {hn::ReduceMax(d, most.x), hn::ReduceMax(d, most.y)}};
}

}  // namespace
}  // namespace osier::puppet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osier::puppet {

HWY_EXPORT(deform);

Rect DeformJob::run() const { return cage && cage->cells.empty() ? run_scalar() : HWY_DYNAMIC_DISPATCH(deform)(*this); }

Rect DeformJob::run_scalar() const {
    Rect bounds;
    for (std::size_t vertex = 0; vertex < rest.size() * PointBlock::points; ++vertex) {
        const auto point_of = [&](const PointBlock* blocks) {
            const PointBlock& block = blocks[vertex / PointBlock::points];
            return Vec2{block.x[vertex % PointBlock::points], block.y[vertex % PointBlock::points]};
        };
        Vec2 p = point_of(rest.data());
        for (const Term& term : terms) p = p + point_of(term.offsets) * term.weight;
        if (cage) {
            const Vec2 inside = into_cage.point(is_dynamic ? p : point_of(rest.data()));
            const Vec2 shift = shifts[cage->triangle_at(inside)].point(inside);
            p = is_dynamic ? inside + shift : p + out_of_cage.direction(shift);
        }
        output[vertex] = p = transform.point(p);
        bounds = vertex == 0 ? Rect{p, p} : Rect{min(bounds.low, p), max(bounds.high, p)};
    }
    return bounds;
}

}  // namespace osier::puppet
#endif
