#include "osier/draw/text.hpp"

#include <random>

#include "support/font.hpp"
#include "support/matchers.hpp"

namespace osier::testing {
namespace {

using draw::ShapedText;

class Text : public ::testing::Test {
protected:
    static constexpr Rect box{{0, -100}, {100, 0}};

    /// At the top left of `box`, with ten units for an em.
    ShapedText shape(std::string_view text, float wrap_width = 0, const Handle<Font>& font = {}) {
        return typesetter.shape(text, {font, 10, {}, draw::HAlign::start, draw::VAlign::start, wrap_width, true});
    }
    std::vector<std::string> lines(std::string_view text, float wrap_width) {
        std::vector<std::string> found;
        for (const ShapedText shaped = shape(text, wrap_width); const auto& line : shaped.lines())
            found.emplace_back(text.substr(line.begin, line.end - line.begin));
        return found;
    }
    /// The graphemes' numbers, from left to right.
    std::vector<std::uint32_t> order(std::string_view text) {
        std::vector<std::uint32_t> found;
        for (const ShapedText shaped = shape(text); const auto& glyph : shaped.layout->glyphs)
            found.push_back(glyph.grapheme);
        return found;
    }
    static std::vector<draw::Piece> pieces(const ShapedText& text, int visible = ShapedText::all) {
        std::vector<draw::Piece> found;
        text.add_pieces(found, box, visible);
        return found;
    }
    std::vector<std::string> warnings() {
        std::vector<std::string> found;
        for (const Diagnostic& diagnostic : diagnostics.all()) found.push_back(diagnostic.message);
        return found;
    }

    Handle<Font> squares{Font{square_font()}};
    draw::Canvas canvas;
    Diagnostics diagnostics;
    draw::Typesetter typesetter{canvas, diagnostics};
};

TEST_F(Text, IsMeasuredAndAligned) {
    ShapedText text = shape("AAA\nA", 0, squares);
    EXPECT_NEAR(text.size().x, 30, 1e-3);
    EXPECT_NEAR(text.size().y, 20, 1e-3);
    const auto last_corner = [&] {
        const Vec2 corner = pieces(text).back().corners[0];
        return Vec3{corner.x, corner.y, 0};
    };
    EXPECT_THAT(last_corner(), IsAt(0, -10, 0));
    text.style.h_align = draw::HAlign::center;
    text.style.v_align = draw::VAlign::end;
    EXPECT_THAT(last_corner(), IsAt(45, -90, 0));
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Text, KernsJoinsAndMakesLigatures) {
    EXPECT_LT(shape("AV").size().x, shape("A").size().x + shape("V").size().x - 0.1f);
    const ShapedText ligature = shape("fi");
    EXPECT_EQ(ligature.layout->glyphs.size(), 1);
    EXPECT_NEAR(ligature.caret_place(1, box).low.x, ligature.size().x / 2, 1e-3);

    const auto forms = [&](std::string_view text) {
        std::vector<std::uint32_t> found;
        for (const draw::Piece& piece : pieces(shape(text))) found.push_back(piece.first_curve);
        return found;
    };
    EXPECT_EQ(std::set(std::from_range, forms("ههه ه")).size(), 4) << "first, middle, last and alone";
    EXPECT_EQ(forms("ه[color=#f00]ه[/color]ه"), forms("ههه"));
}

TEST_F(Text, RunsBothWays) {
    EXPECT_THAT(order("aאב12c"), ElementsAre(0, 3, 4, 2, 1, 5));
    EXPECT_THAT(order("אב 12 cd!"), ElementsAre(8, 6, 7, 3, 4, 1, 0));
    EXPECT_THAT(order("אב!\nab!"), ElementsAre(2, 1, 0, 4, 5, 6)) << "each paragraph has its own direction";
    EXPECT_EQ(pieces(shape("א(")).front().first_curve, pieces(shape(")")).front().first_curve);
}

TEST_F(Text, WrapsBetweenWordsIfItCan) {
    EXPECT_THAT(lines("one two  three", 45), ElementsAre("one two  ", "three"));
    EXPECT_THAT(lines("well-known", 40), ElementsAre("well-", "known"));
    EXPECT_THAT(lines("a 10\u00A0km", 35), ElementsAre("a ", "10\u00A0km"));
    EXPECT_THAT(lines("mmmmm", 21), ElementsAre("mm", "mm", "m"));
    EXPECT_THAT(lines("ab", 0.01f), ElementsAre("a", "b"));
    EXPECT_THAT(lines("a\r\n\nb\n", 0), ElementsAre("a", "", "b", ""));
    EXPECT_THAT(lines("אבג דהו", 25), ElementsAre("אבג ", "דהו"));
    EXPECT_THAT(lines("just its width", shape("just its width").size().x), ElementsAre("just its width"));
    EXPECT_FLOAT_EQ(shape("one two  three", 45).size().x, shape("one two").size().x);
}

TEST_F(Text, MarkupColoursAndNests) {
    ShapedText text = shape("a[color=#f00]b[color=#0000ff80]c[/color]d[/color]e");
    text.style.color = {0, 1, 0, 1};
    std::vector<Pixel> colors;
    for (const draw::Piece& piece : pieces(text)) colors.push_back(piece.color);
    constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255};
    EXPECT_THAT(colors, ElementsAre(green, red, Pixel{0, 0, 255, 128}, red, green));
    EXPECT_EQ(draw::without_markup("[[color=#f00] [/color] [color=#xyz] [color=#"),
              "[color=#f00] [/color] [color=#xyz] [color=#");
    EXPECT_EQ(typesetter.shape("[[", {}).layout->glyphs.size(), 2);
}

TEST_F(Text, VisibleCharactersCountGraphemesAndMoveNothing) {
    const ShapedText text = shape("x\u0301 yz");
    EXPECT_THAT((std::array{pieces(text, 0).size(), pieces(text, 1).size(), pieces(text, 3).size()}),
                ElementsAre(0, 2, 3));
    EXPECT_EQ(pieces(text, 3).back().corners, pieces(text)[2].corners);
    EXPECT_THAT(draw::grapheme_boundaries("e\u0301🇫🇷👍🏽\r\n\xFF\u0301"), ElementsAre(0, 3, 11, 19, 21, 22, 24));
}

TEST_F(Text, CaretsAndPointsAgree) {
    for (const std::string_view string : {"", "one two three\n\nfour", "שלום עולם טוב", "x\u0301 fin"}) {
        const ShapedText text = shape(string, 45);
        for (const std::size_t offset : draw::grapheme_boundaries(string))
            EXPECT_EQ(text.offset_at(text.caret_place(offset, box).centre(), box), offset) << string;
        EXPECT_EQ(text.offset_at({-99, 99}, box) == 0, !string.starts_with("ש"));
    }
    EXPECT_EQ(shape("one two three", 45).offset_at({99, -5}, box), 7) << "it stays on the line that was clicked";
    EXPECT_EQ(shape("abc אבג def").selection_places(2, 6, box).size(), 2);
    const std::vector<Rect> places = shape("AAA\nAA", 0, squares).selection_places(5, 1, box);
    ASSERT_EQ(places.size(), 2);
    EXPECT_THAT((Vec3{places[0].low.x, places[0].high.x, places[1].high.x}), IsAt(10, 30, 10));
}

TEST_F(Text, FallsBackAndWarnsOnce) {
    EXPECT_EQ(pieces(shape("Ab", 0, squares))[1].first_curve, pieces(shape("b"))[0].first_curve);
    EXPECT_THAT(warnings(), IsEmpty());
    const float usual = shape("mi").size().x;
    for (const Font& font : {Font{.family = "No Such Family"}, Font{square_font().substr(0, 40)}}) {
        const Handle<Font> handle(font);
        EXPECT_EQ(shape("mi", 0, handle).size().x, usual);
        EXPECT_EQ(pieces(shape("im", 0, handle)).size(), 2);
    }
    EXPECT_EQ(pieces(shape("\U0010FFFD\U0010FFFD")).size(), 2);
    EXPECT_EQ(pieces(shape("a\U0010FFFC\U0010FFFB")).size(), 3);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("not installed"), HasSubstr("damaged"), HasSubstr("U+10FFFD")));
}

TEST_F(Text, DefaultFontsComeInOrderBeforeTheBuiltInOne) {
    const auto glyph = [&](std::string_view text, const Handle<Font>& font = {}) {
        return pieces(shape(text, 0, font))[0].first_curve;
    };
    const Handle<Font> kanji(Font{square_font(u'日')}), other_squares(Font{square_font() + ' '});
    const auto built_in_a = glyph("A"), built_in_b = glyph("b");
    typesetter.set_default_fonts({squares, other_squares, kanji});
    EXPECT_EQ(glyph("A"), glyph("A", squares));
    EXPECT_EQ(glyph("A", kanji), glyph("A", squares));
    EXPECT_NE(glyph("A", other_squares), glyph("A", squares));
    EXPECT_EQ(glyph("日"), glyph("日", kanji));
    EXPECT_EQ(glyph("b"), built_in_b);
    typesetter.set_default_fonts({{}, squares, kanji});
    EXPECT_EQ(glyph("A"), built_in_a);
    EXPECT_EQ(glyph("日"), glyph("日", kanji));
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Text, AFontThatIsLoadedAgainTakesNoMoreRoom) {
    shape("A", 0, Handle<Font>(Font{square_font()}));
    const std::size_t curves = canvas.glyphs.size();
    Handle<Font> again(Font{square_font()});
    const std::weak_ptr<const Font> bytes = again.shared();
    EXPECT_NEAR(shape("AA", 0, std::exchange(again, {})).size().x, 20, 1e-3);
    EXPECT_TRUE(bytes.expired());
    EXPECT_EQ(canvas.glyphs.size(), curves);
}

TEST_F(Text, FindsInstalledFonts) {
    const Handle<Font> font(Font{.family = "monospace"});
    EXPECT_EQ(shape("iii", 0, font).size().x, shape("mmm", 0, font).size().x);
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Text, IsShapedOnceWhileItIsHeld) {
    const ShapedText plain = shape("held"), wrapped = shape("held and wrapped", 40);
    std::weak_ptr<const draw::TextLayout> dropped = shape("dropped").layout;
    for (int number = 0; number < 2000; ++number) shape(std::to_string(number));
    const std::size_t count = typesetter.shaped_count(), curves = canvas.glyphs.size();
    EXPECT_EQ(typesetter.shape("held", {.size = 99, .wrap_width = 900, .reads_markup = true}).layout, plain.layout);
    EXPECT_EQ(shape("held and wrapped", 40).layout, wrapped.layout);
    EXPECT_EQ(typesetter.shaped_count(), count);
    EXPECT_TRUE(dropped.expired());
    shape("handle 12");
    EXPECT_EQ(canvas.glyphs.size(), curves);
}

TEST_F(Text, CurvesNeverTurnBackAndOutlinesClose) {
    for (const draw::Piece& piece : pieces(shape("Sg&@ßЖعש☺"))) {
        float rise = 0;
        for (const draw::Bezier& curve : std::span(canvas.glyphs).subspan(piece.first_curve, piece.curve_count)) {
            const Vec2 turn = (curve.control - curve.from) * (curve.to - curve.control);
            EXPECT_TRUE(turn.x >= 0 && turn.y >= 0);
            rise += curve.to.y - curve.from.y;
        }
        EXPECT_NEAR(rise, 0, 1e-5);
    }
}

TEST_F(Text, SurvivesAnyBytesAndSizes) {
    constexpr std::array parts{"a", " ",      "\n",     "\t",     "\xFF",   "\xE2\x80", "ع",  "ש", "1",
                               "(", "\u0301", "\u200D", "\u202E", "\u2067", "\u2069",   "fi", "-"};
    constexpr std::array sizes{10.0f, 0.0f, -1.0f, 1e30f, std::numeric_limits<float>::quiet_NaN()};
    std::minstd_rand random;
    for (int round = 0; round < 500; ++round) {
        std::string string;
        for (auto left = random() % 20; left > 0; --left) string += parts[random() % parts.size()];
        const float size = sizes[random() % sizes.size()];
        const ShapedText text = typesetter.shape(string, {.size = size, .wrap_width = sizes[random() % sizes.size()]});
        EXPECT_TRUE(size > 0 || pieces(text).empty());
        EXPECT_EQ(text.lines().back().end, string.size());
        const std::size_t offset = random() % 50;
        EXPECT_THAT(draw::grapheme_boundaries(string),
                    Contains(text.offset_at(text.caret_place(offset, box).centre(), box)));
        EXPECT_LE(text.selection_places(0, offset, box).size(), string.size());
    }
    EXPECT_EQ(pieces(shape("\xFF"))[0].first_curve, pieces(shape("\uFFFD"))[0].first_curve);
}

}  // namespace
}  // namespace osier::testing
