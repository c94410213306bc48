// Vector code that the transform kernels share. Highway includes it once for each instruction set.
#if defined(OSIER_CORE_AFFINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSIER_CORE_AFFINE_INL
#undef OSIER_CORE_AFFINE_INL
#else
#define OSIER_CORE_AFFINE_INL
#endif

#include <hwy/highway.h>

#include "osier/core/math.hpp"

HWY_BEFORE_NAMESPACE();
namespace osier::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// One component of up to sixteen transforms.
using Wide = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Wide>;
inline constexpr std::size_t lanes = hn::MaxLanes(Wide{});

struct WideTransform {
    Floats px, py, pz, qx, qy, qz, qw, sx, sy, sz;
};

/// Local matrices, left where transposing puts them: each 128-bit block of a vector is one matrix's row.
struct LocalRows {
    alignas(64) std::array<float, 12 * lanes> floats;

    [[nodiscard]] HWY_INLINE const float* row(std::size_t lane, std::size_t row) const {
        return &floats[(row * 4 + lane % 4) * lanes + lane / 4 * 4];
    }
};

/// Local matrices are all made before any is used. Reading them back from memory spreads a row over a vector for
/// nothing, where taking it from a register would cost a slow shuffle.
inline constexpr std::size_t batch_size = 32;
using Batch = std::array<LocalRows, batch_size / lanes>;

/// Calls `visit(index, rows, lane)` for the first `count`, unrolled so that `lane` is a constant.
HWY_INLINE void for_each_local(const Batch& batch, std::size_t count, const auto& visit) {
    std::size_t first = 0;
    HWY_UNROLL(1)
    for (; first + lanes <= count; first += lanes) {
        HWY_UNROLL(16)
        for (std::size_t lane = 0; lane < lanes; ++lane) visit(first + lane, batch[first / lanes], lane);
    }
    HWY_UNROLL(1)
    for (std::size_t lane = 0; first + lane < count; ++lane) visit(first + lane, batch[first / lanes], lane);
}

/// Transposes the 4×4 matrix in each 128-bit block.
HWY_INLINE void transpose(Floats& a, Floats& b, Floats& c, Floats& d) {
    const Wide w;
    const hn::Repartition<double, Wide> pairs;
    const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(w, a, b)),
               ab_high = hn::BitCast(pairs, hn::InterleaveUpper(w, a, b));
    const auto cd_low = hn::BitCast(pairs, hn::InterleaveLower(w, c, d)),
               cd_high = hn::BitCast(pairs, hn::InterleaveUpper(w, c, d));
    a = hn::BitCast(w, hn::InterleaveLower(pairs, ab_low, cd_low));
    b = hn::BitCast(w, hn::InterleaveUpper(pairs, ab_low, cd_low));
    c = hn::BitCast(w, hn::InterleaveLower(pairs, ab_high, cd_high));
    d = hn::BitCast(w, hn::InterleaveUpper(pairs, ab_high, cd_high));
}

HWY_INLINE Floats squared_length(Floats x, Floats y, Floats z, Floats w) {
    return hn::MulAdd(x, x, y * y) + hn::MulAdd(z, z, w * w);
}

HWY_INLINE void store_row(Floats a, Floats b, Floats c, Floats d, float* output) {
    transpose(a, b, c, d);
    hn::Store(a, Wide{}, output);
    hn::Store(b, Wide{}, output + lanes);
    hn::Store(c, Wide{}, output + 2 * lanes);
    hn::Store(d, Wide{}, output + 3 * lanes);
}

/// `factor` is 2 over the squared length of the quaternion.
HWY_INLINE void to_rows(const WideTransform& t, Floats factor, LocalRows& output) {
    const Floats one = hn::Set(Wide{}, 1.0f), x = t.qx * factor, y = t.qy * factor, z = t.qz * factor;
    const Floats wx = t.qw * x, wy = t.qw * y, wz = t.qw * z;
    const Floats less_xx = hn::NegMulAdd(t.qx, x, one), less_yy = hn::NegMulAdd(t.qy, y, one);
    float* floats = output.floats.data();
    store_row(hn::NegMulAdd(t.qz, z, less_yy) * t.sx, hn::MulSub(t.qx, y, wz) * t.sy, hn::MulAdd(t.qx, z, wy) * t.sz,
              t.px, floats);
    store_row(hn::MulAdd(t.qx, y, wz) * t.sx, hn::NegMulAdd(t.qz, z, less_xx) * t.sy, hn::MulSub(t.qy, z, wx) * t.sz,
              t.py, floats + 4 * lanes);
    store_row(hn::MulSub(t.qx, z, wy) * t.sx, hn::MulAdd(t.qy, z, wx) * t.sy, hn::NegMulAdd(t.qy, y, less_xx) * t.sz,
              t.pz, floats + 8 * lanes);
}

/// `output = parent * the matrix in a lane`, taking as many rows at once as a vector holds.
template <class D>
HWY_INLINE void multiply_rows(D d, const float* parent, const LocalRows& locals, std::size_t lane, float* output) {
    const auto rows = hn::LoadU(d, parent);
    const auto last_column = hn::BitCast(d, hn::Dup128VecFromValues(hn::RebindToSigned<D>{}, 0, 0, 0, -1));
    auto sum = hn::MulAdd(hn::Broadcast<0>(rows), hn::LoadDup128(d, locals.row(lane, 0)), hn::And(rows, last_column));
    sum = hn::MulAdd(hn::Broadcast<1>(rows), hn::LoadDup128(d, locals.row(lane, 1)), sum);
    hn::StoreU(hn::MulAdd(hn::Broadcast<2>(rows), hn::LoadDup128(d, locals.row(lane, 2)), sum), d, output);
}

HWY_INLINE void multiply(const Affine3& parent, const LocalRows& locals, std::size_t lane, Affine3& output) {
    const auto* from = reinterpret_cast<const float*>(&parent);
    auto* to = reinterpret_cast<float*>(&output);
    using TwoRows = hn::CappedTag<float, 8>;
    for (std::size_t first = 0; first < 8; first += hn::MaxLanes(TwoRows{}))
        multiply_rows(TwoRows{}, from + first, locals, lane, to + first);
    multiply_rows(hn::Full128<float>{}, from + 8, locals, lane, to + 8);
}

}  // namespace osier::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
