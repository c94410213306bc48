#pragma once

#include <string>
#include <string_view>

#include "osier/core/diagnostics.hpp"

namespace osier::text {

enum class Dialect : std::uint8_t {
    scene,  ///< Scenes, materials and other files of values.
    clip,   ///< Adds `.`, `?`, `-` and single-quoted strings.
    loose,  ///< As scenes, but a list needs no commas.
};

struct Token {
    enum class Kind : std::uint8_t { end, word, number, string, punctuation, comment, invalid };

    Kind kind = Kind::end;
    bool starts_line = false;
    std::string_view text;  ///< As written, quotes included.
    Position position;
    double number = 0;

    [[nodiscard]] bool is(char mark) const { return kind == Kind::punctuation && text[0] == mark; }
    /// A string without its quotes and escapes; anything else as written.
    [[nodiscard]] std::string content() const;
    /// For messages: "'}'", "the end of the file".
    [[nodiscard]] std::string described() const;
    /// What is wrong with an invalid token.
    [[nodiscard]] std::string problem() const;
};

/// Cuts any Perro-style file into tokens, comments included. Copy it to look ahead.
class Lexer {
public:
    explicit Lexer(const Source& source, Dialect dialect = Dialect::scene)
        : text_(source.text), file_(source.file), dialect_(dialect) {}

    Token next() {
        Token token;
        read(token);
        return token;
    }
    /// As `next`, but in place: copying a token that has only just been written stalls the processor.
    void read(Token& token);
    [[nodiscard]] Dialect dialect() const { return dialect_; }

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    Token::Kind scan(double& number);
    Token::Kind scan_number(double& number);
    bool scan_short_decimal(double& number);
    Token::Kind scan_string();
    void scan_word();
    /// Passes the characters of these classes.
    void skip(int flags);

    std::string_view text_;
    std::uint32_t file_;
    Dialect dialect_;
    std::size_t at_ = 0;
};

}  // namespace osier::text
