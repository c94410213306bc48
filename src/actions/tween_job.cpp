#include "osier/actions/tween_job.hpp"

#include "actions/ease_shapes.hpp"
#include "core/simd_targets.hpp"
#include "osier/scene/clock.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "actions/tween_job.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace osier::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace easing;
using Tag = hn::CappedTag<float, TweenBlock::tweens>;
using Lanes = hn::Vec<Tag>;

HWY_INLINE Lanes all(double number) { return hn::Set(Tag{}, static_cast<float>(number)); }

HWY_INLINE Lanes exponential(Lanes t) {
    return hn::Exp(Tag{}, hn::Mul(hn::Sub(t, all(1)), all(10 * std::numbers::ln2)));
}

HWY_INLINE Lanes bounce_in(Lanes t) {
    const Lanes out = hn::Sub(all(1), t);
    Lanes centre = all(bounce_arcs.back().centre), floor = all(bounce_arcs.back().floor);
    for (std::size_t arc = bounce_arcs.size() - 1; arc-- > 0;) {
        const auto is_within = hn::Lt(out, all(bounce_arcs[arc].end));
        centre = hn::IfThenElse(is_within, all(bounce_arcs[arc].centre), centre);
        floor = hn::IfThenElse(is_within, all(bounce_arcs[arc].floor), floor);
    }
    const Lanes from_centre = hn::Sub(out, centre);
    return hn::NegMulAdd(hn::Mul(from_centre, from_centre), all(bounce_gain), hn::Sub(all(1), floor));
}

HWY_INLINE Lanes ease_in(Family family, Form form, Lanes t) {
    const Lanes one = all(1), square = hn::Mul(t, t);
    switch (family) {
        case Family::sine: return hn::Sub(one, hn::Cos(Tag{}, hn::Mul(t, all(std::numbers::pi / 2))));
        case Family::quad: return square;
        case Family::cubic: return hn::Mul(square, t);
        case Family::quart: return hn::Mul(square, square);
        case Family::quint: return hn::Mul(hn::Mul(square, square), t);
        case Family::expo: return exponential(t);
        case Family::circ: return hn::Sub(one, hn::Sqrt(hn::Mul(hn::Sub(one, t), hn::Add(one, t))));
        case Family::back:
            return hn::Mul(square, hn::MulSub(all(back_overshoot(form) + 1), t, all(back_overshoot(form))));
        case Family::elastic:
            return hn::Mul(exponential(t),
                           hn::Cos(Tag{}, hn::Mul(hn::Sub(t, one), all(2 * std::numbers::pi / elastic_period(form)))));
        case Family::bounce: break;
    }
    return bounce_in(t);
}

HWY_INLINE Lanes eased(Ease curve, Lanes given) {
    const Lanes one = all(1), half = all(0.5);
    const auto has_begun = hn::Gt(given, all(0));
    const Lanes t = hn::IfThenElseZero(has_begun, hn::Min(given, one));
    if (curve == Ease::linear) return t;
    const Form form = form_of(curve);
    const Lanes rest = hn::Sub(one, t);
    const Lanes in = ease_in(family_of(curve), form,
                             form == Form::in    ? t
                             : form == Form::out ? rest
                                                 : hn::Mul(hn::Min(t, rest), all(2)));
    const Lanes shaped = form == Form::in ? in
                         : form == Form::out
                             ? hn::Sub(one, in)
                             : hn::IfThenElse(hn::Lt(t, half), hn::Mul(in, half), hn::NegMulAdd(in, half, one));
    return hn::IfThenElse(hn::And(has_begun, hn::Lt(t, one)), shaped, t);
}

bool advance(const TweenJob& job) {
    const Tag d;
    const hn::Half<Tag> half;
    const hn::Repartition<double, Tag> wide;
    const std::size_t lanes = hn::Lanes(d);
    const Ease curve = job.curve;
    const auto dt = hn::Set(wide, job.dt);
    Lanes least = all(1);
    float* output = &job.values.data()->x;
    for (TweenBlock& block : job.blocks) {
        for (std::size_t i = 0; i < TweenBlock::tweens; i += lanes, output += 3 * lanes) {
            const auto count_down = [&](double* times) HWY_ATTR {
                const auto left = hn::Sub(hn::Load(wide, times), dt);
                hn::Store(left, wide, times);
                return hn::DemoteTo(half, left);
            };
            const Lanes remaining =
                hn::Combine(d, count_down(&block.remaining[i + lanes / 2]), count_down(&block.remaining[i]));
            least = hn::Min(least, remaining);
            const Lanes t = eased(curve, hn::NegMulAdd(remaining, hn::Load(d, &block.rates[i]), all(1)));
            const auto value = [&](std::size_t axis) HWY_ATTR {
                return hn::MulAdd(hn::Load(d, &block.change[axis][i]), t, hn::Load(d, &block.start[axis][i]));
            };
            hn::StoreInterleaved3(value(0), value(1), value(2), d, output);
        }
    }
    return hn::ReduceMin(d, least) <= static_cast<float>(time_slack);
}

}  // namespace
}  // namespace osier::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osier {

HWY_EXPORT(advance);

bool TweenJob::run() const { return HWY_DYNAMIC_DISPATCH(advance)(*this); }

bool TweenJob::run_scalar() const {
    bool any_up = false;
    for (std::size_t row = 0; row < blocks.size() * TweenBlock::tweens; ++row) {
        auto& [remaining, rates, start, change] = blocks[row / TweenBlock::tweens];
        const std::size_t i = row % TweenBlock::tweens;
        any_up |= (remaining[i] -= dt) <= time_slack;
        const auto t = static_cast<float>(ease(curve, 1 - remaining[i] * rates[i]));
        values[row] = Vec3{start[0][i], start[1][i], start[2][i]} + Vec3{change[0][i], change[1][i], change[2][i]} * t;
    }
    return any_up;
}

}  // namespace osier
#endif
