#include "anim/graph/syntax.hpp"

#include "osier/core/strings.hpp"
#include "osier/text/parser.hpp"

namespace osier::graph {
namespace {

using text::Token;

class Reader {
public:
    Reader(const Source& source, Diagnostics& diagnostics) : parser_(source, diagnostics, text::Dialect::loose) {}

    Syntax run() {
        while (!parser_.at_end()) {
            if (block()) continue;
            // Whatever is left of a broken block would only give more errors.
            while (!parser_.at_end() && !at_block()) parser_.take();
        }
        syntax_.has_errors = parser_.failed();
        return std::move(syntax_);
    }

private:
    [[nodiscard]] bool at_opening_tag() const {
        return parser_.at('[') && parser_.peek_ahead(1).kind == Token::Kind::word && parser_.peek_ahead(2).is(']');
    }
    [[nodiscard]] bool at_block() const {
        static constexpr std::array<std::string_view, 4> sections{"AnimationTree", "AnimationSlots", "Parameters",
                                                                  "Output"};
        return at_opening_tag() && (std::ranges::contains(sections, parser_.peek_ahead(1).text) ||
                                    (parser_.peek_ahead(3).is('[') && !parser_.peek_ahead(4).is('/')));
    }

    std::optional<Token> opening_tag(std::string_view what) {
        if (!parser_.accept('[')) return parser_.unexpected(what), std::nullopt;
        const auto name = parser_.expect_word("a name");
        return name && parser_.expect(']') ? name : std::nullopt;
    }

    bool closing_tag(const Token& opened) {
        if (!parser_.at('[') || !parser_.peek_ahead(1).is('/'))
            return parser_.error(opened.position, formatted("[{}] is never closed", opened.text));
        parser_.take();
        parser_.take();
        if (parser_.peek().text != opened.text) return parser_.unexpected(formatted("'{}'", opened.text));
        parser_.take();
        return parser_.expect(']');
    }

    /// Reads items up to the next tag.
    void items(const auto& item) {
        while (!parser_.at_end() && !parser_.at('[')) {
            parser_.recovering(item);
            parser_.accept(',');
        }
    }

    Value fields(Position where) {
        Map map;
        items([&] {
            const auto key = parser_.expect_word("a key");
            auto value = key && parser_.expect('=') ? parser_.value() : std::nullopt;
            if (key && value) map.emplace_back(key->content(), std::move(*value), key->position);
            return value.has_value();
        });
        return Value(std::move(map)).at(where);
    }

    bool slot() {
        if (!parser_.at(Token::Kind::word) && !parser_.at(Token::Kind::string))
            return parser_.unexpected("a slot's name");
        const Token name = parser_.take();
        syntax_.slots.push_back(Value(name.content()).at(name.position));
        return true;
    }

    bool block() {
        const auto key = opening_tag("a block such as [AnimationSlots]");
        if (!key) return false;
        if (key->text == "AnimationTree") {
            syntax_.header = fields(key->position);
        } else if (key->text == "AnimationSlots") {
            items([&] { return slot(); });
        } else if (key->text == "Output") {
            if (!syntax_.output.is_null()) parser_.error(key->position, "there is already an [Output]");
            syntax_.output = fields(key->position);
        } else if (key->text == "Parameters" && !at_opening_tag()) {
            const Value declared = fields(key->position);
            syntax_.parameters.append_range(*declared.as<Map>());
        } else {
            Block& made = syntax_.blocks.emplace_back(Value(key->text).at(key->position));
            const auto kind = opening_tag("a kind of node, such as [Blend]");
            if (!kind) return false;
            made.kind = Value(kind->text).at(kind->position);
            made.fields = fields(kind->position);
            if (!closing_tag(*kind)) return false;
        }
        return closing_tag(*key);
    }

    text::Parser parser_;
    Syntax syntax_;
};

}  // namespace

Syntax read_syntax(const Source& source, Diagnostics& diagnostics) { return Reader(source, diagnostics).run(); }

}  // namespace osier::graph
