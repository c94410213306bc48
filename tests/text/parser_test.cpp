#include "osier/text/parser.hpp"

#include <random>

#include "osier/text/printer.hpp"
#include "support/matchers.hpp"

namespace osier::testing {
namespace {

/// The value as it prints, or the error.
std::string read(std::string text) {
    Diagnostics diagnostics;
    const auto value = text::Parser(diagnostics.add_source("", std::move(text)).value(), diagnostics).value();
    return value ? text::print(*value)
                 : std::to_string(diagnostics.all().at(0).where.column) + ": " + diagnostics.all()[0].message;
}

TEST(Parser, ReadsEveryFormOfValue) {
    for (const auto& [written, printed] :
         std::map<std::string, std::string>{{"-.5", "-0.5"},
                                            {"1e3", "1000"},
                                            {"(1,\u00A02)", "(1, 2)"},
                                            {"# note\n true // note", "true"},
                                            {"слово_1", "слово_1"},
                                            {R"("a \" b \n")", R"("a \" b \n")"},
                                            {"\"two\nlines # kept\"", "\"two\nlines # kept\""},
                                            {"(1, 2,)", "(1, 2)"},
                                            {"[1, [], (1, 2, 3, 4),]", "[1, [], (1, 2, 3, 4)]"},
                                            {R"({ a = 1 "b c": $d, 3 = @E })", R"({ a = 1, "b c" = $d, "3" = @E })"},
                                            {"@@A", "@@A"},
                                            {R"(@Hero/Arm/"Left hand")", "@Hero/Arm/Left hand"},
                                            {"only(1, 3)", "5"},
                                            {"only([2,])", "2"},
                                            {"without()", "4294967295"},
                                            {"%loc:\"menu.quit\"", "\"%loc:menu.quit\""}})
        EXPECT_EQ(read(written), printed);
}

TEST(Parser, SaysWhereAndWhy) {
    for (const auto& [written, problem] :
         std::map<std::string, std::string>{{"2.5.1", "1: expected a finite number, found '2.5.1'"},
                                            {"0x10", "1: expected a finite"},
                                            {"1e39", "1: expected a finite"},
                                            {".5", "1: unexpected character '.'"},
                                            {"+1", "1: unexpected character '+'"},
                                            {"“a”", "1: unexpected character U+201C"},
                                            {"\"open", "1: this string is never closed"},
                                            {"(1)", "1: a tuple holds 2 to 4"},
                                            {"(1,5, 2,5, 3)", "1: a tuple holds 2 to 4"},
                                            {"(1 2)", "4: expected ','"},
                                            {"[1 2]", "4: expected ',' or ']'"},
                                            {"{ a 1 }", "5: expected '='"},
                                            {"only(33)", "6: expected a layer"},
                                            {"{ a = 1", "8: expected a key or '}', found the end"},
                                            {std::string(100'000, '['), "129: values may nest at most 128"}})
        EXPECT_THAT(read(written), ::testing::StartsWith(problem));
}

TEST(Lexer, KeepsCommentsAndPositions) {
    text::Lexer lexer({1, "", "a # why\n  b"});
    lexer.next();
    EXPECT_EQ(lexer.next().text, "# why");
    const text::Token last = lexer.next();
    EXPECT_TRUE(last.starts_line);
    EXPECT_EQ(last.position.offset, 10);
}

TEST(Lexer, ReadsDecimalsToTheNearestDouble) {
    std::mt19937_64 dice(1);
    for (int round = 0; round < 5000; ++round) {
        std::string digits = std::to_string(dice()).substr(0, 1 + dice() % 18);
        if (round % 8 != 0) digits.insert(1 + dice() % digits.size(), ".");
        if (round % 3 == 0) digits.insert(0, "-");
        const text::Token token = text::Lexer({.text = digits}).next();
        ASSERT_EQ(token.text, digits);
        ASSERT_EQ(token.number, std::strtod(digits.c_str(), nullptr)) << digits;
    }
}

}  // namespace
}  // namespace osier::testing
