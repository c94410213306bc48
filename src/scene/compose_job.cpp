#include "osier/scene/compose_job.hpp"

#include "core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/compose_job.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>

#include "core/affine-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace osier::HWY_NAMESPACE {
namespace {

/// Four floats of the transform in `rows[0]` and, in as many more blocks as there are, of those in `rows[4]` and so on.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const Transform3D* locals, const std::uint32_t* rows, std::size_t first) {
    const hn::Half<D> half;
    if constexpr (hn::MaxLanes(D{}) > 4)
        return hn::Combine(d, load_blocks(half, locals, rows + hn::MaxLanes(half), first),
                           load_blocks(half, locals, rows, first));
    else
        return hn::LoadU(d, reinterpret_cast<const float*>(locals + *rows) + first);
}

HWY_INLINE void load_columns(const Transform3D* locals, const std::uint32_t* rows, std::size_t first, Floats& a,
                             Floats& b, Floats& c, Floats& d) {
    a = load_blocks(Wide{}, locals, rows, first);
    b = load_blocks(Wide{}, locals, rows + 1, first);
    c = load_blocks(Wide{}, locals, rows + 2, first);
    d = load_blocks(Wide{}, locals, rows + 3, first);
    transpose(a, b, c, d);
}

HWY_INLINE void local_matrices(const Transform3D* locals, const std::uint32_t* rows, LocalRows& output) {
    static_assert(sizeof(Transform3D) == 10 * sizeof(float));
    WideTransform t;
    load_columns(locals, rows, 0, t.px, t.py, t.pz, t.qx);
    load_columns(locals, rows, 4, t.qy, t.qz, t.qw, t.sx);
    load_columns(locals, rows, 6, t.qw, t.sx, t.sy, t.sz);
    to_rows(t, hn::Set(Wide{}, 2.0f) / hn::Max(squared_length(t.qx, t.qy, t.qz, t.qw), hn::Set(Wide{}, 1e-30f)),
            output);
}

void compose(const ComposeJob& job) {
    const Transform3D* locals = job.locals.data();
    const std::uint32_t* parents = job.parents.data();
    Affine3* matrices = job.matrices.data();
    Batch batch;
    std::array<std::uint32_t, batch_size> padded{};
    for (std::size_t first = 0; first < job.rows.size(); first += batch_size) {
        const std::size_t count = std::min(batch_size, job.rows.size() - first);
        const std::uint32_t* rows = &job.rows[first];
        if (count < batch_size)
            rows = std::ranges::copy_n(rows, static_cast<std::ptrdiff_t>(count), padded.data()).out - count;
        for (std::size_t i = 0; i < count; i += lanes) local_matrices(locals, rows + i, batch[i / lanes]);

        // Scattered rows would each wait for memory, so the next batch's are fetched during this one.
        const std::uint32_t* next = first + 2 * batch_size <= job.rows.size() ? rows + batch_size : rows;
        for_each_local(batch, count, [&](std::size_t i, const LocalRows& made, std::size_t lane) HWY_ATTR {
            hwy::Prefetch(&locals[next[i]].scale.z);
            hwy::Prefetch(&matrices[next[i]].rows[2]);
            hwy::Prefetch(&matrices[parents[next[i]]]);
            multiply(matrices[parents[rows[i]]], made, lane, matrices[rows[i]]);
        });
    }
}

}  // namespace
}  // namespace osier::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osier {

HWY_EXPORT(compose);

void ComposeJob::run() const { HWY_DYNAMIC_DISPATCH(compose)(*this); }

void ComposeJob::run_scalar() const {
    for (const std::uint32_t row : rows) matrices[row] = matrices[parents[row]] * locals[row].matrix();
}

}  // namespace osier
#endif
