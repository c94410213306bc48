#include "osier/script/sdk.hpp"

#include "support/scripted.hpp"

namespace osier::testing {
namespace {

TEST(Sdk, TheStubsAreLuaAndDeclareEveryFunctionThatLuaHas) {
    const Game game;
    std::string names;
    for (const ApiFunction& function : game.engine.registry().api().functions())
        if (function.name != "id") names += function.full_name() + ' ';  // That is a field.
    const std::string stubs = lua_stubs(game.engine.registry());
    Scripted scripted(R"lua(
        local declared, count = {}, 0
        assert(load(Files.read("res://stubs.txt"), "stubs", "t", declared))()
        for name in Files.read("res://names.txt"):gmatch("%S+") do
          for _, globals in ipairs{ declared, _G } do assert(type(load("return " .. name, name, "t", globals)()) == "function", name) end
          count = count + 1
        end
        print(count))lua",
                      "", {{"stubs.txt", stubs}, {"names.txt", names}});
    EXPECT_THAT(scripted.problems(), IsEmpty());
    EXPECT_THAT(scripted.printed(), ElementsAre(std::to_string(std::ranges::count(names, ' '))));
    EXPECT_THAT(
        stubs,
        HasSubstr(
            "---@param easing? Easing\n---@return Operation\nfunction Tween.move(node, position, timing, easing) end"));
}

}  // namespace
}  // namespace osier::testing
