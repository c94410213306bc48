#include "cli/command.hpp"
#include "support/matchers.hpp"

namespace osier::testing {
namespace {

TEST(Examples, AreCleanAndInTheLayout) {
    for (const auto& entry : std::filesystem::directory_iterator("examples")) {
        if (!exists(entry.path() / "project.toml")) continue;
        EXPECT_EQ((Command{"fmt", entry.path().string(), "--check"}.out), "");
        EXPECT_EQ((Command{"check", entry.path().string(), "--strict"}.err), "");
    }
}

}  // namespace
}  // namespace osier::testing
