#pragma once

#include <optional>

#include "osier/core/value.hpp"
#include "osier/text/lexer.hpp"

namespace osier::text {

/// The token cursor and the value grammar that every format shares. What it returns keeps its position.
/// A call that fails has reported why, and leaves the cursor at the offending token.
class Parser {
public:
    Parser(const Source& source, Diagnostics& diagnostics, Dialect dialect = Dialect::scene);

    [[nodiscard]] const Token& peek() const { return token_; }
    /// The token `count` after the current one.
    [[nodiscard]] Token peek_ahead(int count) const;
    [[nodiscard]] bool at(Token::Kind kind) const { return token_.kind == kind; }
    [[nodiscard]] bool at(char mark) const { return token_.is(mark); }
    [[nodiscard]] bool at_end() const { return at(Token::Kind::end); }

    Token take();
    /// The same, with no result.
    void skip();
    bool accept(char mark) {
        if (!at(mark)) return false;
        skip();
        return true;
    }
    bool expect(char mark) { return accept(mark) || missing(mark); }
    /// `what` completes "expected …".
    std::optional<Token> expect_word(std::string_view what);
    /// Moves to the first token of the next line, to go on after an error.
    void skip_line();
    /// Runs `step`. If that returns false, goes on at the next line that it didn't start on, so a loop always ends.
    void recovering(const auto& step) {
        const std::uint32_t start = token_.position.offset;
        if (!step() && (token_.position.offset == start || !token_.starts_line)) skip_line();
    }

    std::optional<Value> value() { return value_at(0); }
    /// `{ "@" } word { "/" ( word | string ) }`: a node's key, and a path into the instance that it holds.
    std::optional<std::string> key();
    /// A string, a number, or whatever is written before the next `]` or the line's end, such as `rig:Arm.L`.
    std::optional<Value> name(std::string_view what);
    /// A whole file that is one object, whose braces are optional.
    std::optional<Value> object_file();

    /// Both return false.
    bool error(Position where, std::string message);
    bool unexpected(std::string_view wanted);

    [[nodiscard]] bool failed() const { return failed_; }
    /// How many `$variables` the values so far have held.
    [[nodiscard]] std::size_t variables_seen() const { return variables_seen_; }

private:
    bool missing(char mark);
    std::optional<Value> value_at(std::size_t depth);
    std::optional<Value> unplaced_value(std::size_t depth);
    std::optional<Value> tuple();
    std::optional<Value> list(std::size_t depth);
    std::optional<Value> entries(std::size_t depth, bool braced);
    std::optional<Value> mask(bool inverted);
    std::optional<Value> reference();
    std::optional<Value> localised_text();

    Lexer lexer_;
    Token token_;
    Diagnostics& diagnostics_;
    std::size_t variables_seen_ = 0;
    bool failed_ = false;
};

}  // namespace osier::text
