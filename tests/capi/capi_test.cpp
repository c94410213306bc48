#include <cstring>

#include "osier/osier.h"
#include "support/scratch_folder.hpp"

namespace osier::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

OsierValue text(const char* string) {
    return {.kind = OSIER_STRING, .size = static_cast<std::uint32_t>(std::strlen(string)), .string = string};
}
OsierValue number(double value) { return {.kind = OSIER_NUMBER, .number = value}; }

struct CInterface : ::testing::Test {
    static void hear(void* test, std::string what) { static_cast<CInterface*>(test)->heard.push_back(std::move(what)); }

    void TearDown() override { osier_close(world); }

    OsierValue call(const char* name, std::vector<OsierValue> arguments, bool is_sound = true) const {
        OsierCaller* caller = osier_caller(world);
        OsierValue result{};
        EXPECT_EQ(api.call(caller, api.find(caller, name), arguments.data(), arguments.size(), &result), is_sound)
            << name;
        return result;
    }

    const OsierApi& api = *osier_api();
    std::vector<std::string> heard;
    OsierOptions options{
        .version = OSIER_ABI_VERSION,
        .threads = 1,
        .context = this,
        .on_print = [](void* test, const char* line) { hear(test, line); },
        .on_problem = [](void* test, bool, const char* said) { hear(test, said); },
        .on_callback = [](void* test, std::uint64_t token, const OsierValue*,
                          std::size_t count) { hear(test, std::format("call {} with {}", token, count)); },
        .on_drop = [](void* test, std::uint64_t token) { hear(test, std::format("drop {}", token)); }};
    OsierWorld* world = nullptr;
};

TEST_F(CInterface, BuildsAndStepsAnEmptyWorld) {
    world = osier_open(nullptr, &options);
    const OsierValue node = call("Scene.create", {text("Node3D")});
    const OsierValue tween = call("Tween.move", {node, {.kind = OSIER_VECTOR3, .parts = {8, 0, 0}}, number(1)});
    call("Operation.onFinished", {tween, {.kind = OSIER_CALLBACK, .token = 7}});
    const std::uint64_t before = osier_hash(world);
    EXPECT_TRUE(osier_step(world, 0.5));
    EXPECT_NE(osier_hash(world), before);
    EXPECT_EQ(call("Node.get", {node, text("position")}).parts[0], 4);
    osier_step(world, 0.5);
    osier_close(std::exchange(world, nullptr));
    EXPECT_THAT(heard, ElementsAre("call 7 with 0", "drop 7"));
}

TEST_F(CInterface, PlaysAProjectUntilItQuits) {
    const ScratchFolder folder;
    folder.write("main.scn", "[A] script = \"a.lua\" [Node/] [/A]");
    folder.write("a.lua", "function Update() osier.quit() end function OnStop() print('stop') end");
    world = osier_open((folder / "main.scn").c_str(), &options);
    ASSERT_NE(world, nullptr);
    EXPECT_FALSE(osier_step(world, 1));
    osier_close(std::exchange(world, nullptr));
    EXPECT_THAT(heard, ElementsAre("stop"));
}

TEST_F(CInterface, SaysWhatIsWrong) {
    EXPECT_EQ(osier_open("no such place", &options), nullptr);
    world = osier_open(nullptr, &options);
    osier_step(world, NAN);
    options.version = 99;
    EXPECT_EQ(osier_open(nullptr, &options), nullptr);
    EXPECT_THAT(heard, ElementsAre(HasSubstr("no such place"), HasSubstr("'dt'"), HasSubstr("version 99")));
    EXPECT_THAT(call("Tween.moov", {}, false).string, HasSubstr("no function"));
    EXPECT_THAT(call("Scene.find", {{.kind = 77}}, false).string, HasSubstr("no kind of value"));
    EXPECT_THAT(call("Scene.find", {{.kind = OSIER_LIST, .size = 2}}, false).string, HasSubstr("no items"));
}

}  // namespace
}  // namespace osier::testing
