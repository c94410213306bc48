#pragma once

#include "osier/draw/text.hpp"

// What Unicode says of a string, before any font is asked.
namespace osier::draw {

/// A string as code points, with U+FFFD for each byte that is not UTF-8.
struct Characters {
    /// Where a grapheme starts.
    struct Start {
        std::uint32_t offset = 0, code_point = 0;
    };

    explicit Characters(std::string_view text);

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(starts.size() - 1); }
    [[nodiscard]] char32_t first_of(std::uint32_t grapheme) const { return code_points[starts[grapheme].code_point]; }
    [[nodiscard]] std::u32string_view between(std::uint32_t first, std::uint32_t end) const {
        return std::u32string_view(code_points)
            .substr(starts[first].code_point, starts[end].code_point - starts[first].code_point);
    }

    std::u32string code_points;
    std::vector<Start> starts;  ///< And then the end.
};

/// It needs no glyph: a joiner, say.
[[nodiscard]] bool is_ignorable(char32_t code_point);
[[nodiscard]] bool is_line_break(char32_t code_point);
/// One at which a line may be wrapped.
[[nodiscard]] bool is_space(char32_t code_point);
[[nodiscard]] bool may_wrap_between(char32_t before, char32_t after);

}  // namespace osier::draw
