#include "osier/script/call_table.hpp"
#include "support/lua.hpp"
#include "support/sound.hpp"

namespace osier::testing {
namespace {

TEST(Library, ReachesNothingOutsideTheGame) {
    expect_passes(R"(
        same({ io, os, debug, package, dofile, loadfile, string.dump }, {})
        local chunk, problem = load("\27Lua", "x", "b")
        assert(not chunk and problem:find("binary"))
        same(load("return 1 + 1")(), 2) same(load("return a", "x", "t", { a = 3 })(), 3)
        own = 1 load("own = own + 1")() same(rawget(_G, "own"), 2)
        raises("__gc", setmetatable, {}, { __gc = print })
        raises("'option'", collectgarbage, "stop")
        raises("protected", setmetatable, me, {}))");
}

TEST(Library, VisitsKeysInOrderAndSortsStably) {
    expect_passes(R"(
        local first, second = {}, function() end
        local mixed = { [second] = 9, [first] = 8, [me] = 7, [true] = 6, b = 5, a = 4, [10] = 3, [2.5] = 2, [-1] = 1 }
        for _, walk in ipairs({ pairs, function(t) return next, t end }) do
            local seen, shrinking = {}, { a = 1, b = 2, c = 3 }
            for _, value in walk(mixed) do seen[#seen + 1] = value end
            same(seen, { 1, 2, 3, 4, 5, 6, 7, 8, 9 })
            seen = {}
            for key in walk(shrinking) do shrinking[key], shrinking.b, seen[#seen + 1] = nil, nil, key end
            same(seen, { "a", "c" }) same(next(shrinking), nil)
        end
        local words = { "bb", "c", "aa", "a", "ccc", "b", "cc" }
        table.sort(words, function(a, b) return #a < #b end)
        same(words, { "c", "a", "b", "bb", "aa", "cc", "ccc" })
        table.sort(words)
        same(words, { "a", "aa", "b", "bb", "c", "cc", "ccc" }))");
}

TEST(Library, RandomNumbersFollowTheirSeed) {
    expect_passes(R"(
        local function draw() return { math.random(), math.random(1000), math.random(0), Random.integer(-5, 5) } end
        math.randomseed(7) local first = draw()
        assert(differ(draw(), first))
        local own = Random.new(7)
        Random.seed(7) same(own:number(), first[1]) same(draw(), first)
        local seen = {}
        for _ = 1, 200 do seen[own:integer(1, 3)] = true end
        same(seen, { true, true, true }) same(Random.direction():length(), 1)
        assert(math.random(math.maxinteger) > 1 << 32 and math.random(math.mininteger, -1) < 0)
        assert(math.random(math.maxinteger - 2, math.maxinteger) >= math.maxinteger - 2)
        raises("'low' is above 'high'", Random.integer, 2, 1))");
}

TEST(Maths, Vectors) {
    expect_passes(R"(
        local v = Vector3(3, 0, 4)
        same({ v.x, v[3], #v, v.w, v:length(), tostring(v) }, { 3, 4, 3, nil, 5, '(3, 0, 4)' })
        same(v + { 1, 1, 1 }, { 4, 1, 5 }) same(-v - v, { -6, 0, -8 }) same(2 * v / 4, { 1.5, 0, 2 })
        assert(v == Vector3(3, 0, 4) and v ~= Vector3())
        same(v:normalized(), { 0.6, 0, 0.8 }) same(Vector2():normalized(), { 0, 0 })
        same(v:cross({ 0, 1, 0 }), { -4, 0, 3 }) same(v:dot(v), 25) same(v:distance({ 3, 2, 4 }), 2)
        same(v:clampLength(1), { 0.6, 0, 0.8 }) same(v:moveToward({ 3, 9, 4 }, 2), { 3, 2, 4 })
        same(v:lerp({ 0, 0, 0 }, 2), { -3, 0, -4 }) same(v:reflect({ 0, 0, 2 }), { 3, 0, -4 })
        same(Vector2(1, 0):rotated(math.pi / 2), { 0, 1 }) same(Vector2(0, 1):angle(), math.pi / 2)
        v.y = 2 same(v, { 3, 2, 4 })
        raises("no part 'w'", function() v.w = 1 end)
        raises("needs 3 numbers", function() return v + Vector2() end))");
}

TEST(Maths, RotationsColoursAndTransforms) {
    expect_passes(R"(
        local turn = Quaternion.fromAxisAngle({ 0, 2, 0 }, math.pi / 2)
        same(turn * Vector3(1, 0, 0), { 0, 0, -1 }) same(turn * turn:inverse(), { 0, 0, 0, 1 })
        same(Quaternion.fromEuler(0.1, 0.2, 0.3):toEuler(), { 0.1, 0.2, 0.3 })
        same(Quaternion():slerp(turn, 0.5):angleTo(turn), math.pi / 4)
        same(Quaternion.lookRotation({ 5, 0, 0 }) * { 0, 0, -1 }, { 1, 0, 0 })
        same(Quaternion.lookRotation({ 0, 1, 0 }) * { 0, 0, -1 }, { 0, 1, 0 })
        raises("isn't zero", Quaternion.inverse, { 0, 0, 0, 0 })

        same(Color.fromHex("#F00"), { 1, 0, 0, 1 }) same(Color.fromHsv(1 / 3, 1, 1).g, 1)
        same(Color(1, 0, 0):lerp("#00F0", 0.5):toHex(), "#80008080")
        same((Color(1, 0.25, 0) * 2):toHex(), "#FF8000")

        local place = { position = { 1, 0, 0 }, rotation = turn, scale = { 2, 2, 2 } }
        same(Transform.point(place, { 1, 0, 0 }), { 1, 0, -2 }) same(Transform.direction(place, { 1, 0, 0 }), { 0, 0, -2 })
        same(Transform.multiply(place, Transform.inverse(place)),
             { position = { 0, 0, 0 }, rotation = { 0, 0, 0, 1 }, scale = { 1, 1, 1 } })
        same(Transform.lerp({}, place, 0.5).scale, { 1.5, 1.5, 1.5 }))");
}

using Kind = ApiType::Kind;

/// Lua for a value of that type.
std::string example_of(const ApiType& type) {
    switch (type.kind) {
        case Kind::boolean: return "true";
        case Kind::string:
        case Kind::bytes: return "'position'";
        case Kind::vector2: return "Vector2(1, 2)";
        case Kind::vector3: return "Vector3(1, 2, 3)";
        case Kind::quaternion: return "Quaternion()";
        case Kind::color: return "Color(1, 1, 1)";
        case Kind::node: return "Scene.create('Camera3D')";
        case Kind::word: return formatted("'{}'", type.words[0]);
        case Kind::list:
        case Kind::map: return "{}";
        case Kind::callback: return "function() end";
        case Kind::object: return "objects." + type.name;
        case Kind::either: return example_of(type.parts[type.parts[0].kind == Kind::vector2 ? 1 : 0]);
        case Kind::record: {
            std::string members;
            for (const auto& [name, part] : std::views::zip(type.words, type.parts))
                if (!part.is_optional || name == "duration") members += formatted("{} = {}, ", name, example_of(part));
            return '{' + members + '}';
        }
        default: return "1";
    }
}

std::vector<std::string> misfits_of(const ApiType& type) {
    if (type.kind == Kind::any || type.kind == Kind::shown) return {};
    return {"0 / 0",
            "math.huge",
            "-math.huge",
            "{ 0 / 0, 0, 0 }",
            "Vector3(1, 1, 1) / 0",
            "coroutine.create(print)",
            type.kind == Kind::boolean || std::ranges::contains(type.parts, Kind::boolean, &ApiType::kind) ? "'yes'"
                                                                                                           : "true"};
}

/// A call of the function with one argument replaced.
std::string call_of(const ApiFunction& function, std::size_t place, const std::string& argument) {
    std::string text = function.full_name();
    for (const auto& [index, parameter] : std::views::enumerate(function.parameters))
        text += ", " + (std::cmp_equal(index, place) ? argument : example_of(parameter.type));
    return text;
}

constexpr std::string_view objects = R"(local objects = { Operation = Timer.after(9, print), Sequence = Sequence.new(),
    Connection = Events.on("e", print), Generator = Random.new(1),
    Voice = Audio.play("beep.wav", { loop = true }), AudioClip = Audio.load("beep.wav") } )";

FileMap object_files() { return {{"beep.wav", wav_file(tone(440, 480))}}; }

TEST(Registry, EveryFunctionNamesItselfAndTheParameterThatItRefuses) {
    const Engine engine;
    std::string calls(objects);
    calls += R"(local function refused(name, parameter, given, ...)
        local succeeded, problem = pcall(...)
        if succeeded or not problem:find(name .. ": ", 1, true) or not problem:find("'" .. parameter .. "'", 1, true) then
            print(name, parameter, given, succeeded or problem)
        end
    end )";
    for (const ApiFunction& function : engine.registry().api().functions()) {
        // Where the node may be left out, anything else in its place is the next argument.
        for (std::size_t place = function.may_omit_node ? 1 : 0; place < function.parameters.size(); ++place)
            for (const std::string& misfit : misfits_of(function.parameters[place].type))
                calls += formatted("refused('{}', '{}', [[{}]], {})\n", function.full_name(),
                                   function.parameters[place].name, misfit, call_of(function, place, misfit));
    }
    ProjectSettings patient;
    patient.limits.script_seconds = 600;
    expect_passes(calls, "", object_files(), patient);
}

TEST(Registry, NoArgumentLeavesTheWorldWithANumberThatIsNotFinite) {
    const Engine engine;
    for (const ApiModule& module : engine.registry().api().modules()) {
        std::string calls(objects);
        for (const ApiFunction* function : module.functions)
            for (std::size_t place = 0; place < function->parameters.size(); ++place)
                for (const char* odd :
                     {"nil", "0", "-1", "1e300", "0 / 0", "''", "{}", "{ 0, 0, 0 }", "{ 0 / 0, 0, 0 }"})
                    calls += formatted("pcall({})\n", call_of(*function, place, odd));
        Scripted game(calls + "print('done')", "", object_files());
        game.step(0.5, 3);
        EXPECT_THAT(game.printed(), Contains("done")) << module.name;
        for (const NodeId node : game.world.descendants())
            ASSERT_TRUE(std::isfinite(distance(game.world.world_matrix(node), Affine3{}))) << module.name;
    }
}

TEST(CallTable, CallsFunctionsByTheirIds) {
    Game game("[A] [Node3D/] [/A]");
    const CallTable calls(game.world);
    const Caller caller({game["A"]});
    const CallTable::Id unknown = ~0u, set = calls.find("rustic.set_translation").value_or(unknown);
    EXPECT_EQ(error_of(calls.call(set, caller, List{1, 2, 3})), "");
    EXPECT_THAT(game.position("A"), IsAt(1, 2, 3));
    EXPECT_THAT(error_of(calls.call(set, caller, List{1, 2, 3, 4})), HasSubstr("at most 3 arguments"));
    EXPECT_FALSE(calls.find("Scene.absent"));
    EXPECT_FALSE(calls.call(unknown, caller, {}));
}

}  // namespace
}  // namespace osier::testing
