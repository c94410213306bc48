#include "osier/text/layout.hpp"

#include <random>

#include "osier/text/lexer.hpp"

namespace osier::text {
namespace {

std::string tidy(std::string_view text, std::string_view extension) { return laid_out({1, "a", text}, extension); }

TEST(Layout, IndentsAndSpacesAScene) {
    const std::string_view expected = R"(# keep   me
$clay = { color = (1, 0.5, 0) }

[Pot]
parent = @Yard/"A  b"  // why
    # Before the block.
    [MeshInstance3D]
        surfaces = [{
            material = $clay
        }, {}]
        [Node3D] position = (1, 2, 3) [/Node3D]
    [/MeshInstance3D]
[/Pot]
[Lid] [Node3D/] [/Lid]
)";
    EXPECT_EQ(tidy(R"(

  # keep   me  
$clay={color=( 1,0.5 ,0 )}



	[ Pot ]
   parent   =@Yard/"A  b" // why
# Before the block.
[MeshInstance3D]
surfaces=[ {
material=$clay
} ,{ } ]
[Node3D]position=(1,2,3)   [/Node3D]
  [/MeshInstance3D]
    [/Pot]
[Lid][Node3D/][/Lid])",
                   ".scn"),
              expected);
    EXPECT_EQ(tidy(expected, ".scn"), expected);
}

TEST(Layout, KeepsTheSpacesInsideNames) {
    EXPECT_EQ(
        tidy(
            "[Animation]\n name=a,b  c\n[/Animation]\n[Frame0?]\n@A{\nbone[Left  Arm,2].position=(0,1,0)\n}\n[/Frame0]",
            ".panim"),
        "[Animation]\nname = a,b  c\n[/Animation]\n[Frame0?]\n@A {\n    bone[Left  Arm,2].position = (0, 1, "
        "0)\n}\n[/Frame0]\n");
    EXPECT_EQ(tidy("[bone rig:Left  Arm]\nparent=0\n[/bone]", ".pskel3d"),
              "[bone rig:Left  Arm]\n    parent = 0\n[/bone]\n");
    EXPECT_EQ(tidy("\n bone Left  Arm=>arm.L\n\n\nbone \"a=b\" => c\n", ".pretarget"),
              "bone Left  Arm => arm.L\n\nbone \"a=b\" => c\n");
    EXPECT_EQ(tidy("x=t  *  (a==1)\n  # y=2", ".ppart"), "x = t  *  (a==1)\n# y=2\n");
}

TEST(Layout, NeverChangesATokenOrALineBreakAndIsIdempotent) {
    const auto tokens_of = [](const std::string& text, Dialect dialect) {
        std::vector<std::pair<std::string, bool>> tokens;
        Lexer lexer({1, "a", text}, dialect);
        for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next())
            tokens.emplace_back(token.text, token.starts_line);
        return tokens;
    };
    constexpr auto pieces =
        std::to_array<std::string_view>({"[", "]", "[",    "]", "/ ",  "=",          ",", "(",  ")",  "{",  "}",
                                         "@", ":", "name", "a", "-1 ", "\"s \n t\"", " ", "\t", "\n", "\n", "# c\n"});
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (int count = 0; count < 24; ++count) text += pieces[random() % pieces.size()];
        for (const auto& [extension, dialect] : {std::pair(".scn", Dialect::scene), {".panim", Dialect::clip}}) {
            const std::string once = tidy(text, extension);
            ASSERT_EQ(tokens_of(once, dialect), tokens_of(text, dialect)) << text;
            ASSERT_EQ(tidy(once, extension), once) << text;
        }
    }
}

}  // namespace
}  // namespace osier::text
