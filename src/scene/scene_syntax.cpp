#include "scene/scene_syntax.hpp"

#include "osier/core/limits.hpp"

namespace osier {
namespace {

using text::Token;
using TokenKind = Token::Kind;

/// `[Name]`, `[/Name]` or `[Name/]`.
struct Tag {
    enum class Form : std::uint8_t { opening, closing, empty, malformed };
    Form form = Form::malformed;
    std::string name;
    std::string_view word;  ///< The name's first word, in the source.
    Position position;
};

class SyntaxReader {
public:
    SyntaxReader(text::Parser& parser, Variables& variables, Diagnostics& diagnostics)
        : parser_(parser), variables_(variables), diagnostics_(diagnostics) {}

    SceneSyntax run(std::size_t bytes) {
        // A guess that saves moving them as they grow.
        constexpr std::size_t most_guessed = std::size_t{1} << 23;
        syntax_.nodes.reserve(std::min(bytes, most_guessed) / 128);
        syntax_.assignments.reserve(std::min(bytes, most_guessed) / 32);
        while (pending_ || !parser_.at_end()) {
            if (at_tag())
                node();
            else if (parser_.at('$'))
                variable();
            else
                stray_line();
        }
        return std::move(syntax_);
    }

private:
    [[nodiscard]] bool at_tag() const { return pending_ || parser_.at('['); }

    /// After an error, resumes at the next line or closing tag.
    void recover() {
        damaged_ = true;
        while (!parser_.at_end() && !parser_.peek().starts_line && !(parser_.at('[') && parser_.peek_ahead(1).is('/')))
            parser_.take();
    }

    void fault(Position where, std::string message) {
        damaged_ = true;
        parser_.error(where, std::move(message));
    }

    Tag tag() {
        if (pending_) {
            Tag held = std::move(*pending_);
            pending_.reset();
            return held;
        }
        parser_.skip();
        const bool closing = parser_.accept('/');
        Tag tag{.word = parser_.peek().text, .position = parser_.peek().position};
        auto name = parser_.key();
        const bool empty = name && !closing && parser_.accept('/');
        if (!name || !parser_.expect(']')) {
            recover();
            return tag;
        }
        tag.form = closing ? Tag::Form::closing : empty ? Tag::Form::empty : Tag::Form::opening;
        tag.name = std::move(*name);
        return tag;
    }

    void stray_line() {
        if (parser_.at('@') || parser_.at(TokenKind::invalid))
            parser_.unexpected("a [Node] or a $variable");
        else if (!parser_.failed())
            diagnostics_.warn(parser_.peek().position,
                              formatted("{} is outside any node, and is ignored", parser_.peek().described()));
        do {
            if (parser_.at(TokenKind::invalid)) parser_.unexpected("");
            parser_.take();
        } while (!parser_.at_end() && !parser_.peek().starts_line && !parser_.at('[') && !parser_.at('$'));
    }

    void variable() {
        parser_.take();
        const auto name = parser_.expect_word("a variable's name");
        const auto value = name && parser_.expect('=') ? parser_.value() : std::nullopt;
        if (name) variables_.define(name->content(), value.value_or(Value{}), parser_.peek().position);
        if (!value) recover();
    }

    void assignment(std::string_view nested_type) {
        if (!parser_.at(TokenKind::word)) {
            if (parser_.at(TokenKind::invalid)) fault(parser_.peek().position, parser_.peek().problem());
            parser_.take();
            return;
        }
        const std::string_view name = parser_.peek().text;
        const Position where = parser_.peek().position;
        parser_.skip();
        const std::size_t variables_before = parser_.variables_seen();
        // What follows one error is often the rest of a broken value.
        auto value = (damaged_ ? parser_.accept('=') : parser_.expect('=')) ? parser_.value() : std::nullopt;
        if (value)
            syntax_.assignments.emplace_back(name, where, std::move(*value),
                                             parser_.variables_seen() != variables_before, nested_type);
        else
            recover();
    }

    /// Reads up to the closing tag, and puts the assignments of a nested block before its own.
    void block(const Tag& opening, std::string_view key, std::size_t depth) {
        auto& list = syntax_.assignments;
        const auto first = std::ssize(list);
        std::ptrdiff_t nested = 0;
        while (!parser_.at_end() || pending_) {
            if (!at_tag()) {
                assignment(depth == 0 ? "" : opening.word);
                continue;
            }
            Tag inner = tag();
            if (inner.form == Tag::Form::malformed) continue;
            if (inner.form == Tag::Form::closing) {
                if (inner.name == opening.name) return;
                fault(inner.position, formatted("expected [/{}], found [/{}]", opening.name, inner.name));
                if (inner.name == key) pending_ = std::move(inner);
                return;
            }
            if (nested > 0)
                diagnostics_.warn(inner.position,
                                  "only the last nested block counts, so the one before this is ignored");
            list.erase(list.begin() + first, list.begin() + first + nested);
            const auto own_end = std::ssize(list);
            if (depth >= limits::value_depth)
                fault(opening.position, formatted("blocks may nest at most {} deep", limits::value_depth));
            else if (inner.form == Tag::Form::opening)
                block(inner, key, depth + 1);
            nested = std::ssize(list) - own_end;
            std::rotate(list.begin() + first, list.begin() + own_end, list.end());
        }
        fault(opening.position, formatted("[{}] is never closed", opening.name));
    }

    void node() {
        Tag opening = tag();
        if (opening.form == Tag::Form::malformed) return;
        if (opening.form != Tag::Form::opening) {
            if (!damaged_) fault(opening.position, formatted("expected a node such as [{0}] … [/{0}]", opening.name));
            return;
        }
        damaged_ = false;
        NodeSyntax node{std::move(opening.name), opening.position};
        node.first = syntax_.assignments.size();
        while (!parser_.at_end() && !parser_.at('[')) {
            if (!parser_.at(TokenKind::word) && !parser_.at(',') && !damaged_)
                damaged_ = !parser_.unexpected("a header such as parent = …, or a [Type]");
            assignment("");
        }
        node.first_field = syntax_.assignments.size();
        rest_of_node(node);
        node.end = syntax_.assignments.size();
        node.is_damaged = damaged_;
        syntax_.nodes.push_back(std::move(node));
    }

    void rest_of_node(NodeSyntax& node) {
        while (pending_ || !parser_.at_end()) {
            if (!at_tag()) {
                if (!damaged_) damaged_ = !parser_.unexpected(formatted("[/{}]", node.key));
                parser_.take();
                continue;
            }
            Tag next = tag();
            if (next.form == Tag::Form::malformed) continue;
            if (next.form == Tag::Form::closing) {
                if (next.name != node.key && !damaged_)
                    fault(next.position, formatted("expected [/{}], found [/{}]", node.key, next.name));
                return;
            }
            if (!node.type.empty()) {
                pending_ = std::move(next);
                break;
            }
            node.type = next.word;
            node.type_position = next.position;
            if (next.form == Tag::Form::opening) block(next, node.key, 0);
        }
        if (!damaged_) fault(node.position, formatted("[{0}] is never closed: expected [/{0}]", node.key));
    }

    text::Parser& parser_;
    Variables& variables_;
    Diagnostics& diagnostics_;
    SceneSyntax syntax_;
    std::optional<Tag> pending_;  ///< Read, but not yet used.
    bool damaged_ = false;        ///< Since the current node began.
};

}  // namespace

SceneSyntax read_scene_syntax(const Source& source, text::Parser& parser, Variables& variables,
                              Diagnostics& diagnostics) {
    return SyntaxReader(parser, variables, diagnostics).run(source.text.size());
}

}  // namespace osier
