#include "osier/core/strings.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace osier {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
    std::ranges::iota(old, 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
        older.swap(old);
        old.swap(row);
    }
    return old.back();
}

}  // namespace

std::string detail::format_erased(std::string_view pattern, std::format_args arguments) {
    return std::vformat(pattern, arguments);
}

std::string lower_ascii(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, lower, lower); }

std::string with_thousands(std::size_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

CodePoint first_code_point(std::string_view text) {
    utf8proc_int32_t value = 0;
    const auto bytes =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &value);
    if (bytes <= 0) return {};
    return {static_cast<char32_t>(value), static_cast<std::size_t>(bytes)};
}

bool is_word_character(char32_t code_point) {
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

Suggestion::Suggestion(std::string_view typed)
    : typed_(lower_ascii(typed)), distance_(std::min<std::size_t>(typed.size() / 3, 4) + 1) {}

Suggestion& Suggestion::consider(std::string_view candidate) {
    constexpr std::size_t longest = 200;
    const auto [shorter, longer] = std::minmax({candidate.size(), typed_.size()});
    if (longer - shorter >= distance_ || longer > longest) return *this;
    if (const std::size_t distance = edit_distance(typed_, lower_ascii(candidate)); distance < distance_) {
        distance_ = distance;
        best_ = candidate;
    }
    return *this;
}

std::string Suggestion::text() const { return best_.empty() ? "" : "; did you mean '" + best_ + "'?"; }

bool is_utf8(std::string_view text) {
    while (const std::size_t bytes = first_code_point(text).bytes) text.remove_prefix(bytes);
    return text.empty();
}

}  // namespace osier
