#include "osier/actions/ease.hpp"

#include "osier/core/simd.hpp"

namespace osier {
namespace {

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
