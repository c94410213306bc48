#include "draw/text/layout.hpp"

#include <fribidi.h>

#include "draw/text/characters.hpp"

namespace osier::draw {
namespace {

using Index = std::uint32_t;  ///< Of a grapheme.

constexpr float spaces_in_tab = 4;

/// Neighbours that agree in all of these are shaped together.
struct Traits {
    Face* face = nullptr;
    hb_script_t script = HB_SCRIPT_COMMON;
    FriBidiLevel level = 0;  ///< Odd runs from right to left.
    std::optional<Color> color;
    bool operator==(const Traits&) const = default;
};

struct Run {
    Index first = 0, end = 0;
    FriBidiLevel level = 0;
};

/// From the order of reading to that from left to right: rule L2 of Unicode's bidirectional algorithm.
void reorder(std::vector<Run>& runs) {
    if (runs.empty()) return;
    for (auto level = std::ranges::max(runs, {}, &Run::level).level; level > 0; --level) {
        const auto is_within = [&](const Run& run) { return run.level >= level; };
        for (auto first = runs.begin(); first != runs.end();) {
            first = std::find_if(first, runs.end(), is_within);
            const auto end = std::find_if_not(first, runs.end(), is_within);
            std::reverse(std::exchange(first, end), end);
        }
    }
}

class Composer {
public:
    Composer(const MarkedText& text, Face& face, FontLibrary& fonts, Position origin)
        : characters_(text.text), traits_(characters_.count()), advances_(characters_.count()) {
        layout_.ascent = face.ascent;
        layout_.line_height = face.line_height;
        auto span = text.spans.begin();
        std::optional<Color> color;
        for (Index i = 0; i < characters_.count(); ++i) {
            for (; span != text.spans.end() && span->offset <= characters_.starts[i].offset; ++span)
                color = span->color;
            layout_.graphemes.push_back({.offset = characters_.starts[i].offset, .color = color});
            const bool is_blank = characters_.first_of(i) == '\t' || is_line_break(characters_.first_of(i));
            traits_[i].face = is_blank ? &face : &fonts.face_for(characters_.between(i, i + 1), face, origin);
            traits_[i].color = color;
        }
    }

    TextLayout compose(float wrap_width) && {
        for (Index first = 0, end = 0; first <= characters_.count(); first = ++end) {
            while (end < characters_.count() && !is_line_break(characters_.first_of(end))) ++end;
            add_paragraph(first, end, wrap_width);
            if (end < characters_.count()) hang(end, end + 1);
        }
        layout_.width = std::ranges::max(layout_.lines, {}, &TextLayout::Line::width).width;
        return std::move(layout_);
    }

private:
    void add_paragraph(Index first, Index end, float wrap_width) {
        find_directions(first, end);
        find_scripts(first, end);
        const std::size_t glyphs_before = layout_.glyphs.size();
        add_line(first, end, end);
        if (layout_.lines.back().width <= wrap_width) return;
        // That was only to measure it. Kerning and ligatures must not reach across the end of a line.
        layout_.is_wrapped = true;
        layout_.lines.pop_back();
        layout_.glyphs.resize(glyphs_before);
        while (first < end) {
            const Index next = wrap_point(first, end, wrap_width);
            Index shown = next;
            while (next < end && shown > first && is_space(characters_.first_of(shown - 1))) --shown;
            add_line(std::exchange(first, next), shown, next);
        }
    }

    void find_directions(Index first, Index end) {
        const std::u32string_view text = characters_.between(first, end);
        paragraph_.assign(text.begin(), text.end());
        paragraph_start_ = characters_.starts[first].code_point;
        is_right_to_left_ = false;
        if (text.empty()) return;
        const auto count = static_cast<FriBidiStrIndex>(text.size());
        std::vector<FriBidiCharType> types(text.size());
        std::vector<FriBidiBracketType> brackets(text.size());
        std::vector<FriBidiLevel> levels(text.size());
        FriBidiParType direction = FRIBIDI_PAR_ON;
        fribidi_get_bidi_types(paragraph_.data(), count, types.data());
        fribidi_get_bracket_types(paragraph_.data(), count, types.data(), brackets.data());
        std::ranges::replace(paragraph_, FriBidiChar{'\t'}, FriBidiChar{' '});
        if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, levels.data()) == 0)
            return;
        is_right_to_left_ = direction == FRIBIDI_PAR_RTL;
        for (Index i = first; i < end; ++i) traits_[i].level = levels[in_paragraph(i)];
    }

    /// Spaces, digits and punctuation go with the letters before them, or at the start with those after.
    void find_scripts(Index first, Index end) {
        hb_script_t current = HB_SCRIPT_COMMON;
        for (Index i = first; i < end; ++i) {
            const hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), characters_.first_of(i));
            if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
                for (Index before = first; current == HB_SCRIPT_COMMON && before < i; ++before)
                    traits_[before].script = own;
                current = own;
            }
            traits_[i].script = current;
        }
    }

    /// Where the line after the one at `first` starts. Spaces never start one.
    Index wrap_point(Index first, Index end, float wrap_width) {
        Index chance = first;
        float width = advances_[first];
        for (Index i = first + 1; i < end; ++i) {
            if (may_wrap_between(characters_.first_of(i - 1), characters_.first_of(i))) chance = i;
            width += advances_[i];
            if (width <= wrap_width || is_space(characters_.first_of(i))) continue;
            layout_.splits_word |= chance == first;
            return chance == first ? i : chance;
        }
        return end;
    }

    /// The graphemes from `shown` take no room.
    void add_line(Index first, Index shown, Index end) {
        std::vector<Run> runs;
        for (Index i = first; i < shown; ++i) {
            if (i == first || traits_[i] != traits_[i - 1]) runs.push_back({i, i, traits_[i].level});
            ++runs.back().end;
        }
        reorder(runs);
        layout_.lines.push_back({characters_.starts[first].offset, characters_.starts[end].offset, first, end});
        for (const Run& run : runs) add_run(run);
        hang(shown, end);
    }

    /// Puts graphemes at the end of the last line.
    void hang(Index first, Index end) {
        for (Index i = first; i < end; ++i) {
            TextLayout::Grapheme& grapheme = layout_.graphemes[i];
            grapheme.left = grapheme.right = is_right_to_left_ ? 0 : layout_.lines.back().width;
            grapheme.is_right_to_left = is_right_to_left_;
        }
    }

    void shape(const Run& run) {
        hb_buffer_clear_contents(buffer_.get());
        hb_buffer_add_codepoints(buffer_.get(), paragraph_.data(), static_cast<int>(paragraph_.size()),
                                 in_paragraph(run.first),
                                 static_cast<int>(in_paragraph(run.end) - in_paragraph(run.first)));
        // No language is given, since HarfBuzz's guess would be the machine's.
        hb_buffer_set_direction(buffer_.get(), run.level % 2 != 0 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer_.get(), traits_[run.first].script);
        hb_shape(traits_[run.first].face->shaper(), buffer_.get(), nullptr, 0);
    }

    void add_run(const Run& run) {
        shape(run);
        Face& face = *traits_[run.first].face;
        unsigned count = 0;
        const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer_.get(), nullptr);
        const auto line = static_cast<std::uint32_t>(layout_.lines.size() - 1);
        float& pen = layout_.lines.back().width;
        const float left = pen;
        std::vector<bool> has_glyph(run.end - run.first);
        std::fill(advances_.begin() + run.first, advances_.begin() + run.end, 0.0f);
        for (unsigned i = 0; i < count; ++i) {
            const Index grapheme = grapheme_at(glyphs[i].cluster);
            if (const Face::Outline outline = face.outline(glyphs[i].codepoint); outline.curve_count > 0)
                layout_.glyphs.push_back({{pen + face.ems(places[i].x_offset), face.ems(places[i].y_offset)},
                                          outline.bounds,
                                          outline.first_curve,
                                          outline.curve_count,
                                          grapheme,
                                          line});
            const float advance =
                face.ems(places[i].x_advance) * (characters_.first_of(grapheme) == '\t' ? spaces_in_tab : 1);
            has_glyph[grapheme - run.first] = true;
            advances_[grapheme] += advance;
            pen += advance;
        }
        // The letters of a ligature share its width.
        for (Index first = run.first, end = first + 1; first < run.end; first = end++) {
            while (end < run.end && !has_glyph[end - run.first]) ++end;
            const float share = advances_[first] / static_cast<float>(end - first);
            std::fill(advances_.begin() + first, advances_.begin() + end, share);
        }
        place_graphemes(run, left);
    }

    void place_graphemes(const Run& run, float left) {
        const bool is_reversed = run.level % 2 != 0;
        for (Index step = 0; step < run.end - run.first; ++step) {
            const Index i = is_reversed ? run.end - 1 - step : run.first + step;
            TextLayout::Grapheme& grapheme = layout_.graphemes[i];
            grapheme.left = left;
            grapheme.right = left += advances_[i];
            grapheme.is_right_to_left = is_reversed;
        }
    }

    [[nodiscard]] std::uint32_t in_paragraph(Index grapheme) const {
        return characters_.starts[grapheme].code_point - paragraph_start_;
    }
    [[nodiscard]] Index grapheme_at(std::uint32_t cluster) const {
        const auto after = std::ranges::upper_bound(characters_.starts, paragraph_start_ + cluster, {},
                                                    &Characters::Start::code_point);
        return static_cast<Index>(after - characters_.starts.begin() - 1);
    }

    Characters characters_;
    std::vector<Traits> traits_;
    std::vector<float> advances_;
    TextLayout layout_;
    Owned<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
    // The paragraph under way
    std::vector<FriBidiChar> paragraph_;
    std::uint32_t paragraph_start_ = 0;  ///< Among all the code points.
    bool is_right_to_left_ = false;
};

}  // namespace

TextLayout lay_out(const MarkedText& text, Face& face, float wrap_width, FontLibrary& fonts, Position origin) {
    return Composer(text, face, fonts, origin).compose(wrap_width);
}

}  // namespace osier::draw
