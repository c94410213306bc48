#include <cmath>
#include <numbers>

#include "core/simd_targets.hpp"
#include "osier/effects/formula.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/particles/formula_job.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace osier::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, FormulaLanes::count>;
using Lanes = hn::Vec<Tag>;

HWY_INLINE Lanes all(float number) { return hn::Set(Tag{}, number); }

/// Less whole turns. A turn is taken off in two parts, of which the first is exact.
HWY_INLINE Lanes within_a_turn(Lanes angle) {
    constexpr double turn = 2 * std::numbers::pi;
    const Lanes turns = hn::Round(hn::Mul(angle, all(static_cast<float>(1 / turn))));
    const Lanes rest =
        hn::NegMulAdd(turns, all(static_cast<float>(turn - 6.25)), hn::NegMulAdd(turns, all(6.25f), angle));
    return hn::IfThenElseZero(hn::Lt(hn::Abs(rest), all(1000)), rest);
}

HWY_INLINE Lanes power(Lanes base, Lanes exponent) {
    const Lanes logarithm = hn::Mul(exponent, hn::Log(Tag{}, hn::Clamp(hn::Abs(base), all(1e-37f), all(1e37f))));
    const Lanes size = hn::Exp(Tag{}, hn::Clamp(logarithm, all(-87), all(88)));
    const Lanes half = hn::Mul(exponent, all(0.5f));
    const Lanes of_negative = hn::IfThenElseZero(hn::Eq(exponent, hn::Floor(exponent)),
                                                 hn::IfThenElse(hn::Eq(half, hn::Floor(half)), size, hn::Neg(size)));
    const Lanes of_zero = hn::IfThenElseZero(hn::Eq(exponent, all(0)), all(1));
    return hn::IfThenElse(hn::Gt(base, all(0)), size, hn::IfThenElse(hn::Lt(base, all(0)), of_negative, of_zero));
}

HWY_INLINE Lanes param(std::span<const float> params, Lanes index) {
    Lanes found = all(0);
    for (std::size_t i = 0; i < params.size(); ++i)
        found = hn::IfThenElse(hn::Eq(hn::Floor(index), all(static_cast<float>(i))), all(params[i]), found);
    return found;
}

void evaluate(const FormulaJob& job) {
    const Tag d;
    FormulaLanes* result = job.registers.data() + job.formula.input_count;
    for (const Formula::Step& step : job.formula.steps) {
        const float *first = job.registers[step.a].values.data(), *second = job.registers[step.b].values.data();
        float* output = (result++)->values.data();
        const auto each = [&](const auto& work) HWY_ATTR {
            for (std::size_t i = 0; i < FormulaLanes::count; i += hn::Lanes(d))
                hn::Store(work(hn::Load(d, first + i), hn::Load(d, second + i)), d, output + i);
        };
#define OSIER_STEP(name, value)                                                                   \
    case Formula::Op::name:                                                                       \
        each([&]([[maybe_unused]] Lanes a, [[maybe_unused]] Lanes b) HWY_ATTR { return value; }); \
        break
        switch (step.op) {
            OSIER_STEP(constant, all(step.constant));
            OSIER_STEP(add, hn::Add(a, b));
            OSIER_STEP(subtract, hn::Sub(a, b));
            OSIER_STEP(multiply, hn::Mul(a, b));
            OSIER_STEP(divide, hn::IfThenZeroElse(hn::Eq(b, all(0)), hn::Div(a, b)));
            OSIER_STEP(power, power(a, b));
            OSIER_STEP(min, hn::Min(a, b));
            OSIER_STEP(max, hn::Max(a, b));
            OSIER_STEP(sin, hn::Sin(d, within_a_turn(a)));
            OSIER_STEP(cos, hn::Cos(d, within_a_turn(a)));
            OSIER_STEP(abs, hn::Abs(a));
            OSIER_STEP(sqrt, hn::Sqrt(hn::Max(a, all(0))));
            OSIER_STEP(fract, hn::Sub(a, hn::Floor(a)));
            OSIER_STEP(param, param(job.params, a));
        }
#undef OSIER_STEP
    }
}

}  // namespace
}  // namespace osier::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osier {

HWY_EXPORT(evaluate);

float compute(Formula::Op op, float a, float b) {
    using enum Formula::Op;
    switch (op) {
        case add: return a + b;
        case subtract: return a - b;
        case multiply: return a * b;
        case divide: return b == 0 ? 0 : a / b;
        case power: return (a < 0 && b != std::floor(b)) || (a == 0 && b < 0) ? 0 : std::pow(a, b);
        case min: return std::min(a, b);
        case max: return std::max(a, b);
        case sin: return std::sin(a);
        case cos: return std::cos(a);
        case abs: return std::abs(a);
        case sqrt: return std::sqrt(std::max(a, 0.0f));
        case fract: return a - std::floor(a);
        default: return 0;
    }
}

void FormulaJob::run() const { HWY_DYNAMIC_DISPATCH(evaluate)(*this); }

void FormulaJob::run_scalar() const {
    for (std::size_t index = 0; index < formula.steps.size(); ++index) {
        const Formula::Step& step = formula.steps[index];
        for (std::size_t lane = 0; lane < FormulaLanes::count; ++lane) {
            const float a = registers[step.a].values[lane], b = registers[step.b].values[lane];
            float& result = registers[formula.input_count + index].values[lane];
            result = step.op == Formula::Op::constant ? step.constant : compute(step.op, a, b);
            if (step.op == Formula::Op::param && a >= 0 && a < static_cast<float>(params.size()))
                result = params[static_cast<std::size_t>(a)];
        }
    }
}

}  // namespace osier
#endif
