#include "osier/actions/ease.hpp"

#include "osier/actions/tween_job.hpp"
#include "osier/core/simd.hpp"

namespace osier {
namespace {

double bounce_out(double t) {
    if (t < 1 / 2.75) return 7.5625 * t * t;
    if (t < 2 / 2.75) return 7.5625 * std::pow(t - 1.5 / 2.75, 2) + 0.75;
    if (t < 2.5 / 2.75) return 7.5625 * std::pow(t - 2.25 / 2.75, 2) + 0.9375;
    return 7.5625 * std::pow(t - 2.625 / 2.75, 2) + 0.984375;
}

/// A family's In curve. Back and Elastic have other constants as a half of InOut.
double penner(std::string_view family, double t, bool is_half) {
    constexpr double turn = 2 * std::numbers::pi;
    const double s = is_half ? 2.5949095 : 1.70158;
    const double wave = is_half ? std::sin((10 * t - 11.125) * turn / 4.5) : std::sin((10 * t - 10.75) * turn / 3);
    return std::map<std::string_view, double>{{"Sine", 1 - std::sin((1 - t) * turn / 4)},
                                              {"Quad", std::pow(t, 2)},
                                              {"Cubic", std::pow(t, 3)},
                                              {"Quart", std::pow(t, 4)},
                                              {"Quint", std::pow(t, 5)},
                                              {"Expo", std::pow(1024, t - 1)},
                                              {"Circ", 1 - std::cos(std::asin(t))},
                                              {"Back", (s + 1) * t * t * t - s * t * t},
                                              {"Elastic", -std::pow(1024, t - 1) * wave},
                                              {"Bounce", 1 - bounce_out(1 - t)}}
        .at(family);
}

double curve_named(std::string_view name, double t) {
    if (name == "Linear") return t;
    if (name.starts_with("Out")) return 1 - penner(name.substr(3), 1 - t, false);
    if (!name.starts_with("InOut")) return penner(name.substr(2), t, false);
    return t < 0.5 ? penner(name.substr(5), 2 * t, true) / 2 : 1 - penner(name.substr(5), 2 - 2 * t, true) / 2;
}

TEST(Ease, FollowsThePennerCurvesAndIsExactAtItsEnds) {
    for (const auto& [name, curve] : words_of(Ease{})) {
        for (int i = 1; i < 40; ++i)
            EXPECT_NEAR(ease(curve, i / 40.0), curve_named(name, i / 40.0), 1e-9) << name << " at " << i;
        for (const double before : {0.0, -3.0, double{NAN}}) EXPECT_EQ(ease(curve, before), 0) << name;
        for (const double after : {1.0, double{INFINITY}}) EXPECT_EQ(ease(curve, after), 1) << name;
    }
}

TEST(Ease, TheVectorJobAgreesWithItsScalarTwin) {
    std::vector<TweenBlock> blocks(13);
    for (std::size_t row = 0; row <= 200; ++row) {
        TweenBlock& block = blocks[row / TweenBlock::tweens];
        const std::size_t i = row % TweenBlock::tweens;
        block.remaining[i] = 0.25 + static_cast<double>(row) / 100;
        block.rates[i] = 0.5f;
        for (std::size_t axis = 0; axis < 3; ++axis)
            block.start[axis][i] = block.change[axis][i] = static_cast<float>(axis) - 0.5f;
    }
    for_each_simd_target([&](std::string_view target) {
        for (const auto& [name, curve] : words_of(Ease{})) {
            std::vector<TweenBlock> fast_blocks = blocks, plain_blocks = blocks;
            std::vector<Vec3> fast(blocks.size() * TweenBlock::tweens), plain = fast;
            for (const double dt : {0.125, 0.125}) {
                const bool any_up = TweenJob{curve, dt, plain_blocks, plain}.run_scalar();
                EXPECT_EQ((TweenJob{curve, dt, fast_blocks, fast}.run()), any_up);
            }
            for (std::size_t row = 0; row < fast.size(); ++row)
                ASSERT_LT(length(fast[row] - plain[row]), 2e-5f) << name << " on " << target << " at " << row;
        }
    });
}

}  // namespace
}  // namespace osier
