#include "languages/polyglot.hpp"

namespace osier::testing {
namespace {

TEST(Lua, PlaysTheScenario) { expect_the_scenario_from("scenario.lua"); }

}  // namespace
}  // namespace osier::testing
