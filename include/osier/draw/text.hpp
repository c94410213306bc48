#pragma once

#include "osier/assets/font.hpp"
#include "osier/draw/canvas.hpp"

// Text as pieces of canvas items. An offset counts bytes of the string that was shaped. y is up.
namespace osier::draw {

/// `start` is the left, whichever way the text runs.
enum class HAlign : std::uint8_t { start, center, end };
/// `start` is the top.
enum class VAlign : std::uint8_t { start, center, end };

constexpr auto words_of(HAlign) {
    using enum HAlign;
    return std::to_array<Word<HAlign>>(
        {{"start", start}, {"center", center}, {"end", end}, {"left", start}, {"right", end}});
}
constexpr auto words_of(VAlign) {
    using enum VAlign;
    return std::to_array<Word<VAlign>>(
        {{"start", start}, {"center", center}, {"end", end}, {"top", start}, {"bottom", end}});
}

struct TextStyle {
    Handle<Font> font;
    float size = 20;  ///< Units for an em.
    Color color;
    HAlign h_align = HAlign::center;
    VAlign v_align = VAlign::center;
    float wrap_width = 0;  ///< Above 0, longer lines are broken.
    /// `[color=#f80]…[/color]` colours what is between, and `[[` is a bracket. Offsets then leave out the tags.
    bool reads_markup = false;
};

/// Lines of glyphs, in ems. It depends on no colour or alignment, and on no size unless it wraps.
struct TextLayout {
    /// What a reader takes for one character.
    struct Grapheme {
        std::uint32_t offset = 0;
        float left = 0, right = 0;  ///< From the left of its line.
        bool is_right_to_left = false;
        std::optional<Color> color;  ///< From markup.
    };
    struct Glyph {
        Vec2 pen;  ///< From the left end of its line's baseline.
        Rect bounds;
        std::uint32_t first_curve = 0, curve_count = 0;
        std::uint32_t grapheme = 0, line = 0;
    };
    struct Line {
        std::uint32_t begin = 0, end = 0;  ///< Offsets, without its line break.
        std::uint32_t first_grapheme = 0, end_grapheme = 0;
        float width = 0;  ///< Without the spaces at which it was wrapped.
    };

    std::vector<Grapheme> graphemes;  ///< In the order of the string, line breaks included.
    std::vector<Glyph> glyphs;
    std::vector<Line> lines;  ///< At least one.
    float width = 0, line_height = 0, ascent = 0;
    bool is_wrapped = false;   ///< Some line was too long.
    bool splits_word = false;  ///< So was a single word.
};

/// A string in a style. Copies are cheap. Each `place` is the box that it is aligned in, and may overflow.
struct ShapedText {
    static constexpr int all = -1;

    /// Of the widest line, and of all the lines. An empty string has one.
    [[nodiscard]] Vec2 size() const;
    [[nodiscard]] float line_height() const { return layout->line_height * style.size; }
    [[nodiscard]] std::span<const TextLayout::Line> lines() const { return layout->lines; }

    /// `visible_characters` counts graphemes from the start of the string. Hiding some moves none of the others.
    void add_pieces(std::vector<Piece>& pieces, const Rect& place, int visible_characters = all) const;

    /// Where a line was wrapped, the offset belongs to the lower one.
    [[nodiscard]] std::size_t line_of(std::size_t offset) const;
    [[nodiscard]] Rect line_place(std::size_t line, const Rect& place) const;
    /// As high as its line, and with no width.
    [[nodiscard]] Rect caret_place(std::size_t offset, const Rect& place) const;
    /// Of the caret that is nearest.
    [[nodiscard]] std::size_t offset_at(Vec2 point, const Rect& place) const;
    /// Text that runs both ways may need several in a line.
    [[nodiscard]] std::vector<Rect> selection_places(std::size_t begin, std::size_t end, const Rect& place) const;

    std::shared_ptr<const TextLayout> layout;  ///< Null only if no Typesetter made this; then call nothing.
    TextStyle style;                           ///< Its colour and alignment may be changed.
};

/// The offset of each grapheme, and then the string's size. A byte that is not UTF-8 is a grapheme of its own.
[[nodiscard]] std::vector<std::size_t> grapheme_boundaries(std::string_view text);
/// What is shown of a string whose markup is read.
[[nodiscard]] std::string without_markup(std::string_view text);

/// Shapes text for one canvas. It opens no font until it must.
class Typesetter {
public:
    /// Both must outlive it. Missing fonts and glyphs are warned of in `diagnostics`.
    Typesetter(Canvas& canvas, Diagnostics& diagnostics);
    Typesetter(const Typesetter&) = delete;
    Typesetter& operator=(const Typesetter&) = delete;
    ~Typesetter();

    /// The first is for a style with no font, and all of them for what a font lacks. An empty handle is the font that
    /// is built in, which otherwise comes last.
    void set_default_fonts(std::vector<Handle<Font>> fonts);

    /// Only a look-up while an earlier result for the same text, font and wrapping is still held, or is recent.
    /// `origin` is where warnings point.
    [[nodiscard]] ShapedText shape(std::string_view text, const TextStyle& style, Position origin = {});
    /// How many calls were no look-up.
    [[nodiscard]] std::size_t shaped_count() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace osier::draw
