#include "osier/text/lexer.hpp"

#include <cmath>
#include <limits>

#include "osier/core/strings.hpp"

namespace osier::text {
namespace {

using Kind = Token::Kind;

enum Class : std::uint8_t { digit = 1, word = 2, space = 4, mark = 8, clip_mark = 16, in_number = 32 };

constexpr auto classes = [] {
    std::array<std::uint8_t, 256> table{};
    const auto add = [&](std::string_view characters, int flags) {
        for (const char c : characters) table[static_cast<unsigned char>(c)] |= flags;
    };
    add("0123456789", digit | word | in_number);
    add("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", word);
    add(" \t\n\v\f\r", space);
    add("[]=,()/@{}$%:", mark);
    add(".?-", clip_mark);
    add(".eE+-", in_number);
    return table;
}();

bool is(char c, int flags) { return (classes[static_cast<unsigned char>(c)] & flags) != 0; }
bool is_digit(char c) { return is(c, digit); }
bool is_ascii(char c) { return static_cast<signed char>(c) >= 0; }

}  // namespace

std::string Token::content() const {
    if (kind != Kind::string) return std::string(text);
    const std::string_view inner = text.substr(1, text.size() - 2);
    if (!inner.contains('\\')) return std::string(inner);
    std::string result;
    for (std::size_t i = 0; i < inner.size(); ++i)
        if (inner[i] != '\\' || i + 1 == inner.size() || inner[i + 1] != text[0]) result += inner[i];
    return result;
}

std::string Token::described() const {
    if (kind == Kind::end) return "the end of the file";
    return kind == Kind::string ? "a string" : formatted("'{:.60}'", text);
}

std::string Token::problem() const {
    if (text[0] == '"') return "this string is never closed";
    if (is_digit(text[0]) || (text[0] == '-' && text.size() > 1))
        return formatted("expected a finite number, found {}", described());
    const auto code_point = static_cast<unsigned>(first_code_point(text).value);
    if (code_point <= ' ' || code_point > '~') return formatted("unexpected character U+{:04X}", code_point);
    return formatted("unexpected character '{}'{}", text, text == "." ? "; a number starts with a digit" : "");
}

void Lexer::skip(int flags) {
    std::size_t at = at_;
    while (at < text_.size() && is(text_[at], flags)) ++at;
    at_ = at;
}

void Lexer::read(Token& token) {
    std::size_t start = at_;
    bool starts_line = start == 0;
    for (; start < text_.size(); ++start) {
        const char c = text_[start];
        starts_line |= c == '\n';
        if (is(c, space)) continue;
        // Text that was pasted from a web page has no-break spaces.
        if (c != '\xC2' || !text_.substr(start).starts_with("\xC2\xA0")) break;
        ++start;
    }
    at_ = start;
    token.starts_line = starts_line;
    token.position = {file_, static_cast<std::uint32_t>(start)};
    token.number = 0;
    token.kind = scan(token.number);
    token.text = {text_.data() + start, at_ - start};
}

[[gnu::always_inline]] inline Kind Lexer::scan(double& number) {
    if (at_ == text_.size()) return Kind::end;
    const char c = peek();
    if (is(c, mark) && (c != '/' || peek(1) != '/')) {
        ++at_;
        return Kind::punctuation;
    }
    const bool in_clip = dialect_ == Dialect::clip;
    if (is_digit(c) || (c == '-' && (is_digit(peek(1)) || peek(1) == '.'))) return scan_number(number);
    if (c == '"' || (c == '\'' && in_clip)) return scan_string();
    if (c == '#' || (c == '/' && peek(1) == '/')) {
        at_ = std::min(text_.find('\n', at_), text_.size());
        return Kind::comment;
    }
    const std::size_t start = at_;
    scan_word();
    if (at_ != start) return Kind::word;

    at_ += is_ascii(c) ? 1 : std::max<std::size_t>(1, first_code_point(text_.substr(at_)).bytes);
    return in_clip && is(c, clip_mark) ? Kind::punctuation : Kind::invalid;
}

void Lexer::scan_word() {
    while (true) {
        skip(word);
        if (is_ascii(peek())) return;
        const CodePoint code_point = first_code_point(text_.substr(at_));
        if (!is_word_character(code_point.value)) return;
        at_ += code_point.bytes;
    }
}

/// Most numbers have few digits and no exponent. Those are a quotient of two exact doubles, which rounds correctly.
bool Lexer::scan_short_decimal(double& number) {
    static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool is_negative = text_[at_] == '-';
    std::size_t at = at_ + (is_negative ? 1 : 0);
    std::uint64_t whole = 0;
    const auto take_digits = [&] {
        const std::size_t first = at;
        for (; at < text_.size() && is_digit(text_[at]); ++at)
            whole = whole * 10 + static_cast<unsigned>(text_[at] - '0');
        return at - first;
    };
    const std::size_t before = take_digits();
    const bool has_point = at < text_.size() && text_[at] == '.';
    at += has_point ? 1 : 0;
    const std::size_t after = has_point ? take_digits() : 0;
    const bool goes_on = at < text_.size() && (is(text_[at], word | in_number) || !is_ascii(text_[at]));
    if (goes_on || before == 0 || before + after >= powers.size()) return false;
    number = std::copysign(static_cast<double>(whole) / powers[after], is_negative ? -1 : 1);
    at_ = at;
    return true;
}

Kind Lexer::scan_number(double& number) {
    if (scan_short_decimal(number)) return Kind::number;
    const std::size_t start = at_;
    skip(in_number);
    scan_word();  // So that 0x10 and 2f are each one bad number.
    number = parse_number<double>(text_.substr(start, at_ - start)).value_or(std::numeric_limits<double>::infinity());
    return std::abs(number) <= std::numeric_limits<float>::max() ? Kind::number : Kind::invalid;
}

Kind Lexer::scan_string() {
    const char quote = peek();
    for (std::size_t end = text_.find(quote, at_ + 1); end != std::string_view::npos;
         end = text_.find(quote, end + 1)) {
        if (text_[end - 1] == '\\') continue;
        at_ = end + 1;
        return Kind::string;
    }
    at_ = std::min(text_.find('\n', at_), text_.size());
    return Kind::invalid;
}

}  // namespace osier::text
