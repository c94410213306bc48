#include "osier/text/parser.hpp"

#include <utility>

#include "osier/core/limits.hpp"
#include "osier/core/strings.hpp"

namespace osier::text {
namespace {

using Kind = Token::Kind;

void read_past_comments(Lexer& lexer, Token& token) {
    do lexer.read(token);
    while (token.kind == Kind::comment);
}

}  // namespace

Parser::Parser(const Source& source, Diagnostics& diagnostics, Dialect dialect)
    : lexer_(source, dialect), diagnostics_(diagnostics) {
    skip();
}

Token Parser::peek_ahead(int count) const {
    Lexer lexer = lexer_;
    Token token = token_;
    for (int i = 0; i < count; ++i) read_past_comments(lexer, token);
    return token;
}

void Parser::skip() { read_past_comments(lexer_, token_); }

Token Parser::take() {
    const Token taken = token_;
    skip();
    return taken;
}

bool Parser::missing(char mark) { return unexpected(formatted("'{}'", mark)); }

std::optional<Token> Parser::expect_word(std::string_view what) {
    if (at(Kind::word)) return take();
    unexpected(what);
    return std::nullopt;
}

void Parser::skip_line() {
    do take();
    while (!at_end() && !token_.starts_line);
}

bool Parser::error(Position where, std::string message) {
    failed_ = true;
    diagnostics_.error(where, std::move(message));
    return false;
}

bool Parser::unexpected(std::string_view wanted) {
    if (at(Kind::invalid)) return error(token_.position, token_.problem());
    return error(token_.position, formatted("expected {}, found {}", wanted, token_.described()));
}

std::optional<std::string> Parser::key() {
    std::string key;
    while (accept('@')) key += '@';
    if (!at(Kind::word)) {
        unexpected("a node's key");
        return std::nullopt;
    }
    key += token_.text;
    skip();
    while (at('/') && (peek_ahead(1).kind == Kind::word || peek_ahead(1).kind == Kind::string)) {
        take();
        key += '/' + take().content();
    }
    return key;
}

std::optional<Value> Parser::name(std::string_view what) {
    if (at_end() || at(']')) {
        unexpected(what);
        return std::nullopt;
    }
    const Token first = take();
    Token last = first;
    while (first.kind != Kind::string && !at_end() && !at(']') && !token_.starts_line) last = take();
    if (first.text.data() != last.text.data())
        return Value(std::string_view(first.text.begin(), last.text.end())).at(first.position);
    return (first.kind == Kind::number ? Value(first.number) : Value(first.content())).at(first.position);
}

std::optional<Value> Parser::value_at(std::size_t depth) {
    const Position start = token_.position;
    if (depth >= limits::value_depth && (at('[') || at('{'))) {
        error(start, formatted("values may nest at most {} deep", limits::value_depth));
        return std::nullopt;
    }
    std::optional<Value> value = unplaced_value(depth);
    if (value) value->position = start;
    return value;
}

std::optional<Value> Parser::unplaced_value(std::size_t depth) {
    if (at(Kind::number)) return take().number;
    if (at(Kind::string)) return take().content();
    if (at(Kind::word)) {
        const std::string_view word = take().text;
        if (word == "true" || word == "false") return Value(word == "true");
        if ((word == "only" || word == "without") && accept('(')) return mask(word == "without");
        return Symbol{std::string(word)};
    }
    if (at('(')) return tuple();
    // `[/` opens a closing tag: the value before it is missing.
    if (at('[') && !peek_ahead(1).is('/')) return list(depth + 1);
    if (accept('{')) return entries(depth + 1, true);
    if (accept('@')) return reference();
    if (accept('%')) return localised_text();
    if (accept('$')) {
        ++variables_seen_;
        return expect_word("a variable's name").transform([](const Token& name) {
            return Value(Symbol{std::string(name.text), Symbol::Kind::variable});
        });
    }
    unexpected("a value");
    return std::nullopt;
}

std::optional<Value> Parser::tuple() {
    const Position start = token_.position;
    skip();
    std::array<float, 4> parts{};
    std::size_t count = 0;
    do {
        if (!at(Kind::number)) continue;
        parts[std::min<std::size_t>(count++, 3)] = static_cast<float>(token_.number);
        skip();
    } while (accept(','));
    if (!accept(')')) {
        unexpected(at(Kind::number) ? "','" : "a number or ')'");
        return std::nullopt;
    }
    if (count == 2) return Vec2{parts[0], parts[1]};
    if (count == 3) return Vec3{parts[0], parts[1], parts[2]};
    if (count == 4) return Vec4{parts[0], parts[1], parts[2], parts[3]};
    error(start,
          formatted("a tuple holds 2 to 4 numbers, not {}{}", count, count > 4 ? "; decimals take a point" : ""));
    return std::nullopt;
}

std::optional<Value> Parser::list(std::size_t depth) {
    take();
    List items;
    while (!accept(']')) {
        auto item = value_at(depth);
        if (!item || !(at(']') || accept(',') || lexer_.dialect() == Dialect::loose || unexpected("',' or ']'")))
            return std::nullopt;
        items.push_back(std::move(*item));
    }
    return items;
}

std::optional<Value> Parser::entries(std::size_t depth, bool braced) {
    Map map;
    while (braced ? !accept('}') : !at_end()) {
        if (!at(Kind::word) && !at(Kind::string) && !at(Kind::number)) {
            unexpected(braced ? "a key or '}'" : "a key");
            return std::nullopt;
        }
        const Token key = take();
        auto item = accept(':') || expect('=') ? value_at(depth) : std::nullopt;
        if (!item) return std::nullopt;
        map.emplace_back(key.content(), std::move(*item), key.position);
        accept(',');
    }
    return map;
}

std::optional<Value> Parser::object_file() {
    const Position start = token_.position;
    auto object = entries(1, accept('{'));
    if (!object || !(at_end() || unexpected("the end of the file"))) return std::nullopt;
    return std::move(*object).at(start);
}

std::optional<Value> Parser::mask(bool inverted) {
    const bool bracketed = accept('[');
    std::uint32_t bits = 0;
    while (at(Kind::number)) {
        const double layer = token_.number;
        if (layer < 1 || layer > 32 || layer != std::floor(layer)) {
            unexpected("a layer from 1 to 32");
            return std::nullopt;
        }
        bits |= BitMask::layer(static_cast<int>(take().number)).bits;
        if (!accept(',')) break;
    }
    if ((bracketed && !expect(']')) || !expect(')')) return std::nullopt;
    return inverted ? ~bits : bits;
}

std::optional<Value> Parser::reference() {
    auto target = key();
    if (!target) return std::nullopt;
    if (lexer_.dialect() == Dialect::clip && accept('.')) {
        const auto field = expect_word("a field's name");
        if (!field) return std::nullopt;
        *target += '.' + field->content();
    }
    return Symbol{std::move(*target), Symbol::Kind::reference};
}

std::optional<Value> Parser::localised_text() {
    if (token_.text != "loc") {
        unexpected("'loc'");
        return std::nullopt;
    }
    take();
    if (!expect(':') || !(at(Kind::word) || at(Kind::string) || unexpected("a translation's key"))) return std::nullopt;
    return "%loc:" + take().content();
}

}  // namespace osier::text
