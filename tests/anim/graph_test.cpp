#include <fstream>

#include "anim/trees.hpp"

namespace osier::testing {
namespace {

std::vector<std::string> problems_in(const std::string& text) {
    Game game(lamp, {{"g.panimtree", text}});
    game.engine.check();
    return game.problems();
}

TEST(Graph, TheKeptSampleOpensWholeHoweverItIsSaved) {
    std::ifstream file("tests/samples/graph_v1.panimtree");
    const std::string text{std::istreambuf_iterator<char>(file), {}};
    const std::string windows =
        "\xEF\xBB\xBF" + (std::views::split(text, '\n') | std::views::join_with(std::string_view("\r\n")) |
                          std::ranges::to<std::string>());
    for (const std::string& saved : {text, windows}) {
        Game game("", {{"g.panimtree", saved}});
        const auto loaded = game.engine.assets().load<AnimationGraph>("g.panimtree");
        ASSERT_THAT(game.problems(), IsEmpty());
        const AnimationGraph& read = **loaded;
        EXPECT_EQ(std::tuple(read.name, read.slot_count, read.nodes.size(), read.node_names[read.output]),
                  std::tuple("Hero", 8u, 14u, "Alive"));
        EXPECT_EQ(
            std::tuple(read.parameters.size(), read.groups.at(0).markers.size(), read.spaces.at(1).triangles.size()),
            std::tuple(8u, 2u, 1u));
        const std::vector<AnimationGraph::Transition>& transitions = read.machines.at(0).transitions;
        EXPECT_EQ(std::tuple(transitions.at(0).conditions.size(), transitions[0].interruptible,
                             transitions.at(1).exit_time, transitions[1].easing),
                  std::tuple(2u, false, 0.9, Ease::out_quad));
    }
}

TEST(Graph, EachMistakeIsAnErrorAtItsPlace) {
    const auto machine = [](std::string_view transition) {
        return graph("StateMachine", formatted("states = [@A, @B]\ntransitions = [{}]", transition),
                     "[Parameters] speed = 0 [/Parameters]");
    };
    const auto space = [](std::string_view fields) {
        return graph("BlendSpace1D", formatted("inputs = [@A, @B]\n{}", fields), "[Parameters] x = 0 [/Parameters]");
    };
    for (const auto& [text, wanted] : std::vector<std::pair<std::string, std::string>>{
             {graph("Blend", "inputs = [@A, @Bee]"), "2:29: error: there is no slot or node 'Bee'"},
             {graph("Blend", "inputs = [@Mix]"), "2:25: error: this input makes a cycle: Mix → Mix"},
             {graph("Blend", "inputs = [@A]", block("X", "Invert", "input = @Y") + block("Y", "Add", "base = @X")),
              "5:18: error: this input makes a cycle: X → Y → X"},
             {graph("Blnd", "inputs = [@A]"), "2:8: error: there is no kind of node 'Blnd'; did you mean 'Blend'?"},
             {graph("Add", "inputs = [@A]"), "2:8: error: [Add] needs 'base'"},
             {graph("Blend", "inputs = []"), "2:8: error: [Blend] needs 'inputs'"},
             {graph("Blend", "inputs = [@A] weights = [fast]"), "2:40: error: there is no parameter 'fast'"},
             {graph("Blend", "inputs = [@A]", block("A", "Invert", "input = @B")),
              "4:2: error: there is already a slot named 'A'"},
             {graph("Blend", "inputs = [@A]", block("Mix", "Invert", "input = @B")),
              "4:2: error: there is already a node named 'Mix'"},
             {graph("Blend", "inputs = [@G]", block("G", "SyncGroup", "slots = [@A]")),
              "2:25: error: 'G' is a SyncGroup"},
             {graph("Blend", "inputs = [@A]", block("G", "SyncGroup", "slots = [@A, @A]")),
              "4:30: error: 'A' is already in a SyncGroup"},
             {graph("Blend", "inputs = [@A]", "[AnimationTree] version = 2 [/AnimationTree]"),
              "4:27: error: this Osier reads version 1"},
             {"[AnimationSlots] A [/AnimationSlots]", "1:1: error: the graph needs an [Output]"},
             {"[AnimationSlots] A [Output] input = @A [/Output]", "1:2: error: [AnimationSlots] is never closed"},
             {space("parameter = x positions = [1]"), "3:27: error: there are 2 inputs, but 1 positions"},
             {space("parameter = x positions = [1, 1]"), "3:31: error: another input is already here"},
             {machine("{ to = @C }"), "3:23: error: 'C' is not among the states of 'Mix'"},
             {machine("{ to = @B when = \"speed > 1 and sped < 3\" }"),
              "3:48: error: there is no parameter 'sped'; did you mean 'speed'?"},
             {machine("{ to = @B when = \"speed = 1\" }"),
              "3:40: error: expected a comparison, 'and' or 'or', found '='"},
             {machine("{ to = @B when = \"speed >\" }"),
              "3:41: error: expected a number, found the end of the condition"},
             {machine("{ to = @B exit_time = 2 }"), "3:38: warning: 'exit_time' takes a share of the clip"},
             {graph("Blend", "inputs = [@A] weigths = [1]"),
              "2:29: warning: [Blend] has no key 'weigths'; did you mean 'weights'?"}})
        EXPECT_THAT(problems_in(text), ElementsAre(HasSubstr("g.panimtree:" + wanted))) << text;
    EXPECT_EQ(problems_in(graph("Blend", "inputs = [@X]",
                                "[P] [Blend] inputs = =\n[/Blend] [/P]\n" + block("Q", "Invert", "input = @Y")))
                  .size(),
              3);
}

TEST(Graph, WhatATreeCannotBindIsAWarning) {
    Game game(arm + tree({"a", "a", "a", "a"}, "parameters = { sped = 1 } root_bone = Uper"),
              {{"arm.pskel3d", arm_skeleton},
               {"a.panim", still("bone[Hand].position = (0, 2, 0)", "Skeleton3D")},
               {"g.panimtree",
                graph("Blend", "inputs = [@A, @B] mask = { bones = [\"Lowr/*\"] objects = [U] fields = [colour] }")}});
    game.step(0.1);
    EXPECT_THAT(game.problems(),
                ::testing::UnorderedElementsAre(HasSubstr("4 animations, but the graph has 3 slots"),
                                                HasSubstr("no parameter 'sped'"),
                                                HasSubstr("no bone 'Uper'; did you mean 'Upper'?"),
                                                HasSubstr("g.panimtree:2:51: warning: the skeleton has no bone 'Lowr'"),
                                                HasSubstr("an object 'U'"), HasSubstr("a field 'colour'")));
    EXPECT_THAT(game.bone("T", "Hand"), IsAt(0, 3, 0));
}

TEST(Graph, ADeepOneNeedsNoStackAndAHugeOneIsRefused) {
    const auto chain = [](int length) {
        std::string more = block("N0", "Blend", "inputs = [@A]");
        for (int i = 1; i < length; ++i)
            more += block(formatted("N{}", i), "Blend", formatted("inputs = [@N{0}, @N{0}]", i - 1));
        return graph("Blend", formatted("inputs = [@N{}]", length - 1), more);
    };
    Game game(lamp + tree({"a"}), {{"a.panim", still("range = 7")}, {"g.panimtree", chain(1000)}});
    game.step(0.1);
    EXPECT_EQ(game.field("T", "range"), "7");
    EXPECT_THAT(problems_in(chain(1100)), ElementsAre(HasSubstr("at most 1,024 slots and nodes")));
}

}  // namespace
}  // namespace osier::testing
