#include "draw/text/characters.hpp"

#include <utf8proc.h>

namespace osier::draw {
namespace {

const utf8proc_property_t& property_of(char32_t code_point) {
    return *utf8proc_get_property(static_cast<utf8proc_int32_t>(code_point));
}

bool is_among(char32_t code_point, std::u32string_view set) { return set.contains(code_point); }

}  // namespace

Characters::Characters(std::string_view text) {
    utf8proc_int32_t state = 0;
    bool follows_valid = false;
    for (std::size_t offset = 0; offset < text.size();) {
        const CodePoint next = first_code_point(text.substr(offset));
        const bool is_valid = next.bytes > 0;
        if (!follows_valid) state = 0;
        if (!follows_valid || !is_valid ||
            utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(code_points.back()),
                                             static_cast<utf8proc_int32_t>(next.value), &state))
            starts.push_back({static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(code_points.size())});
        code_points += is_valid ? next.value : U'\uFFFD';
        offset += is_valid ? next.bytes : 1;
        follows_valid = is_valid;
    }
    starts.push_back({static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(code_points.size())});
}

std::vector<std::size_t> grapheme_boundaries(std::string_view text) {
    std::vector<std::size_t> offsets;
    for (const Characters::Start& start : Characters(text).starts) offsets.push_back(start.offset);
    return offsets;
}

bool is_ignorable(char32_t code_point) { return property_of(code_point).ignorable != 0; }

bool is_line_break(char32_t code_point) { return is_among(code_point, U"\n\r\v\f\x85\u2028\u2029"); }

bool is_space(char32_t code_point) {
    if (is_among(code_point, U"\u00A0\u2007\u202F")) return false;
    return is_among(code_point, U"\t\u200B") || property_of(code_point).category == UTF8PROC_CATEGORY_ZS;
}

bool may_wrap_between(char32_t before, char32_t after) {
    constexpr std::u32string_view glue = U"\u00A0\u2007\u202F\u2011\u2060",
                                  never_first = U"!,.:;?…、。，．：；！？・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ";
    if (is_space(after)) return false;
    if (is_space(before)) return true;
    const utf8proc_property_t &one = property_of(before), &other = property_of(after);
    if (is_among(before, glue) || is_among(after, glue) || is_among(after, never_first) ||
        one.category == UTF8PROC_CATEGORY_PS || one.category == UTF8PROC_CATEGORY_PI ||
        other.category == UTF8PROC_CATEGORY_PE || other.category == UTF8PROC_CATEGORY_PF)
        return false;
    // Before a digit, a dash may be a sign.
    if (one.category == UTF8PROC_CATEGORY_PD)
        return other.category != UTF8PROC_CATEGORY_PD && other.category != UTF8PROC_CATEGORY_ND;
    // Chinese and Japanese have no spaces.
    return one.charwidth == 2 || other.charwidth == 2;
}

}  // namespace osier::draw
