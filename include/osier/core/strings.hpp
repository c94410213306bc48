#pragma once

#include <charconv>
#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace osier {

namespace detail {
std::string format_erased(std::string_view pattern, std::format_args arguments);
}

/// std::format, compiled once instead of in every file.
template <class... Arguments>
[[nodiscard]] std::string formatted(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
    return detail::format_erased(pattern.get(), std::make_format_args(arguments...));
}

[[nodiscard]] std::string lower_ascii(std::string_view text);
[[nodiscard]] bool equal_ignoring_case(std::string_view a, std::string_view b);
/// With commas: 4,000,000.
[[nodiscard]] std::string with_thousands(std::size_t number);

/// Nothing unless all of `text` is a number. It ignores the locale, which belongs to the host program.
template <class Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
    Number number{};
    const auto [stop, status] = std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
    return status == std::errc{} && stop == std::to_address(text.end()) ? std::optional(number) : std::nullopt;
}

struct CodePoint {
    char32_t value = 0;
    std::size_t bytes = 0;  ///< 0 if the text is empty or does not start with valid UTF-8.
};
[[nodiscard]] CodePoint first_code_point(std::string_view text);
[[nodiscard]] bool is_utf8(std::string_view text);
/// Letters, digits and combining marks of any script.
[[nodiscard]] bool is_word_character(char32_t code_point);

/// Finds the likeliest meaning of a word that names nothing.
class Suggestion {
public:
    explicit Suggestion(std::string_view typed);
    Suggestion& consider(std::string_view candidate);
    /// "; did you mean 'x'?", or nothing if no candidate came close.
    [[nodiscard]] std::string text() const;

private:
    std::string typed_;
    std::string best_;
    std::size_t distance_;
};

template <class Range, class Projection = std::identity>
[[nodiscard]] std::string did_you_mean(std::string_view typed, Range&& candidates, Projection name = {}) {
    Suggestion suggestion(typed);
    for (const auto& candidate : candidates) suggestion.consider(std::invoke(name, candidate));
    return suggestion.text();
}

/// Each hint searches every name, so a file with thousands of mistakes gets hints for only the first.
class HintBudget {
public:
    [[nodiscard]] bool spend() { return ++spent_ <= 100; }

private:
    std::size_t spent_ = 0;
};

struct StringHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

/// Searchable by string_view. Its order is arbitrary, so results must never depend on walking it.
template <class T>
using StringMap = std::unordered_map<std::string, T, StringHash, std::equal_to<>>;

}  // namespace osier
