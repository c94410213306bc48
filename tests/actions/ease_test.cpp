#include "osier/actions/ease.hpp"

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
    std::vector<float> inputs{-1, 0, 1, 2, NAN};
    for (int i = 1; i < 200; ++i) inputs.push_back(static_cast<float>(i) / 200);
    ASSERT_EQ(words_of(Ease{}).size(), 31);
    for_each_simd_target([&](std::string_view target) {
        for (const auto& [name, curve] : words_of(Ease{})) {
            std::vector<float> fast = inputs, plain = inputs;
            EaseJob{curve, fast}.run();
            EaseJob{curve, plain}.run_scalar();
            EXPECT_THAT(fast, ::testing::Pointwise(::testing::FloatNear(1e-5f), plain)) << name << " on " << target;
        }
    });
}

}  // namespace
}  // namespace osier
