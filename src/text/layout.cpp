#include "osier/text/layout.hpp"

#include "osier/core/trimmed.hpp"
#include "osier/text/lexer.hpp"

namespace osier::text {
namespace {

struct Format {
    std::string_view extension;
    Dialect dialect = Dialect::scene;
    bool is_lines = false;       ///< Of `key = text`, whose text has a grammar of its own.
    bool indents_blocks = true;  ///< Else what is in a top-level block starts at the margin, but for inner blocks.
};

constexpr auto formats = std::to_array<Format>({{".scn", Dialect::scene, false, false},
                                                {".panim", Dialect::clip, false, false},
                                                {".panimtree", Dialect::loose, false, false},
                                                {".pmarkers", Dialect::clip},
                                                {".pmat"},
                                                {".pskel"},
                                                {".pskel2d"},
                                                {".pskel3d"},
                                                {".ptileset", Dialect::loose},
                                                {".uistyle"},
                                                {".ppart", Dialect::scene, true},
                                                {".pretarget", Dialect::clip, true}});

std::string lines_laid_out(std::string_view text) {
    std::string result;
    bool follows_blank = false;
    for (const auto whole : std::views::split(text, '\n')) {
        const std::string_view line = trimmed(std::string_view(whole));
        if (std::exchange(follows_blank, line.empty()) && !line.empty() && !result.empty()) result += '\n';
        if (line.empty()) continue;
        const std::size_t mark = line.find_first_of("=#/\"'");
        if (mark == std::string_view::npos || mark == 0 || line[mark] != '=') {
            result.append(line) += '\n';
            continue;
        }
        const std::string_view sign = line.substr(mark).starts_with("=>") ? "=>" : "=";
        const std::string_view value = trimmed(line.substr(mark + sign.size()));
        result.append(trimmed(line.substr(0, mark))).append(" ").append(sign);
        result.append(value.empty() ? "" : " ").append(value) += '\n';
    }
    return result;
}

class Typist {
public:
    Typist(const Source& source, const Format& format) : format_(format) {
        Lexer lexer(source, format.dialect);
        for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next()) tokens_.push_back(token);
    }

    std::string run() {
        while (at_ < tokens_.size()) {
            if (starts_tag())
                write_tag();
            else if (starts_bare_name())
                write_name();
            else
                write_token();
        }
        return result_.empty() ? "" : std::move(result_) + '\n';
    }

private:
    /// A block or a bracket that is open.
    struct Opening {
        int margin;  ///< Of the line that opened it.
        bool is_block;
    };

    [[nodiscard]] const Token& token(std::size_t ahead = 0) const {
        static constexpr Token none;
        return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : none;
    }
    [[nodiscard]] std::string_view gap() const {
        return at_ == 0 ? "" : std::string_view(tokens_[at_ - 1].text.end(), token().text.begin());
    }
    [[nodiscard]] bool is_in_value() const { return !open_.empty() && !open_.back().is_block; }

    /// As `[` does that is no list. In a clip it may also pick a part, as in `bone[Left Arm]`, whose name is kept too.
    [[nodiscard]] bool starts_tag() const {
        if (!token().is('[') || last_.is('=') || last_.is(':')) return false;
        return !is_in_value() ||
               (format_.dialect == Dialect::clip && (last_.kind == Token::Kind::word || last_.is(']')));
    }

    /// In a clip, a name needs no quotes, and its spaces count.
    [[nodiscard]] bool starts_bare_name() const {
        return format_.dialect == Dialect::clip && !is_in_value() && last_.text == "name" && token().is('=') &&
               token(1).kind != Token::Kind::string && token(1).kind != Token::Kind::comment;
    }

    void write_name() {
        write_token();
        std::size_t count = 1;
        while (token(count).kind != Token::Kind::end && !token(count).starts_line &&
               token(count).kind != Token::Kind::comment)
            ++count;
        if (at_ == tokens_.size()) return;
        separate(margin_inside(false));
        copy(count);
    }

    [[nodiscard]] int margin_inside(bool is_tag) const {
        if (open_.empty()) return 0;
        const bool is_flush = open_.size() == 1 && open_[0].is_block && !is_tag && !format_.indents_blocks;
        return open_.back().margin + (is_flush ? 0 : 1);
    }

    [[nodiscard]] bool wants_space() const {
        const Token& next = token();
        if (next.is(',') || next.is(')') || next.is(']') || last_.is('(') || last_.is('[')) return false;
        if (last_.is('{') && next.is('}')) return false;
        const bool is_spaced = next.is('=') || last_.is('=') || last_.is(',') || last_.is('{') || next.is('}') ||
                               next.is('{') || (!is_in_value() && (last_.is(']') || next.is('[')));
        return is_spaced || !gap().empty();
    }

    void separate(int margin) {
        if (!token().starts_line) {
            result_ += token().kind == Token::Kind::comment ? "  " : wants_space() ? " " : "";
            return;
        }
        if (at_ > 0) result_ += std::ranges::count(gap(), '\n') > 1 ? "\n\n" : "\n";
        result_.append(4 * static_cast<std::size_t>(margin_ = std::min(margin, most_margin)), ' ');
    }

    /// With the spaces between them as they are.
    void copy(std::size_t count) {
        const std::string_view written(token().text.begin(), token(count - 1).text.end());
        const bool is_comment = token(count - 1).kind == Token::Kind::comment;
        result_ += is_comment ? trimmed(written) : written;
        if (!is_comment) last_ = token(count - 1);
        at_ += count;
    }

    void write_tag() {
        std::size_t last = 1;
        while (at_ + last + 1 < tokens_.size() && !token(last).is(']')) ++last;
        const bool is_block = !is_in_value(), closes = is_block && token(1).is('/') && !open_.empty();
        separate(closes ? open_.back().margin : margin_inside(true));
        if (closes)
            open_.pop_back();
        else if (is_block && !token(last - 1).is('/') && !token(1).is('/'))
            open_.push_back({margin_, true});

        const auto inner = std::span(tokens_).subspan(at_ + 1, std::min(last, tokens_.size() - at_ - 1));
        if (last < 2 || !token(last).is(']') || std::ranges::any_of(inner, &Token::starts_line))
            return copy(inner.size() + 1);
        copy(1);
        copy(last - 1);
        copy(1);
    }

    void write_token() {
        const bool closes = (token().is(']') || token().is('}') || token().is(')')) && is_in_value();
        // A comment goes with what it comes before.
        std::size_t next = 0;
        while (token().starts_line && token(next).kind == Token::Kind::comment && next < 64) ++next;
        separate(closes ? open_.back().margin
                        : margin_inside(next > 0 && token(next).is('[') && !token(next + 1).is('/')));
        if (closes) open_.pop_back();
        if (token().is('[') || token().is('{') || token().is('(')) open_.push_back({margin_, false});
        copy(1);
    }

    static constexpr int most_margin = 32;

    const Format& format_;
    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    Token last_;  ///< That is no comment.
    std::vector<Opening> open_;
    int margin_ = 0;
    std::string result_;
};

}  // namespace

bool has_layout(std::string_view extension) { return std::ranges::contains(formats, extension, &Format::extension); }

std::string laid_out(const Source& source, std::string_view extension) {
    const auto* const format = std::ranges::find(formats, extension, &Format::extension);
    if (format == formats.end()) return std::string(source.text);
    return format->is_lines ? lines_laid_out(source.text) : Typist(source, *format).run();
}

}  // namespace osier::text
