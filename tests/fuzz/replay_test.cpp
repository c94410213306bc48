#include "fuzz/fuzz.hpp"
#include "support/matchers.hpp"

namespace osier::testing {
namespace {

using ::testing::Not;

TEST(Fuzz, EveryFormatHasASeedThatIsReadWithNoProblem) {
    for (const fuzz::Format& format : fuzz::formats()) {
        const std::string account = format.read(format, fuzz::companions().at(std::string(format.name)));
        EXPECT_THAT(account, AllOf(Not(IsEmpty()), Not(::testing::StartsWith("problem")))) << format.name;
    }
}

TEST(Fuzz, SeedsAndTheirHalvesAreReadOrRefused) {
    for (const std::string& seed : fuzz::seeds()) {
        EXPECT_THAT(fuzz::read_input(seed), Not(IsEmpty())) << seed;
        if (const std::string half = seed.substr(0, seed.size() / 2); fuzz::format_of(half)) fuzz::read_input(half);
    }
}

TEST(Fuzz, FindingsAreRefused) {
    const std::map<std::string, std::string> findings = fuzz::findings();
    EXPECT_THAT(findings, Not(IsEmpty()));
    for (const auto& [name, input] : findings) {
        ASSERT_TRUE(fuzz::format_of(input)) << name;
        EXPECT_THAT(fuzz::read_input(input), ::testing::StartsWith("problem")) << name;
    }
}

}  // namespace
}  // namespace osier::testing
