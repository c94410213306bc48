#include "assets/side/retarget.hpp"
#include "osier/assets/codec.hpp"
#include "osier/text/parser.hpp"

namespace osier {
namespace {

using text::Token;
using Name = Retarget::Said<std::string>;
using Translation = Retarget::Translation;

constexpr std::array keys{"source",      "target",    "keep_unmapped", "keep_source",
                          "translation", "root_bone", "source_rest",   "target_rest"};
constexpr auto flags = std::to_array<Word<bool>>(
    {{"true", true}, {"false", false}, {"yes", true}, {"no", false}, {"1", true}, {"0", false}});
constexpr auto translations = std::to_array<Word<Translation>>({{"all", Translation::all},
                                                                {"root_only", Translation::root_only},
                                                                {"none", Translation::none},
                                                                {"keep", Translation::all},
                                                                {"root", Translation::root_only},
                                                                {"drop", Translation::none}});

class RetargetParser {
public:
    RetargetParser(const Source& source, Diagnostics& diagnostics)
        : parser_(source, diagnostics, text::Dialect::clip), diagnostics_(diagnostics), retarget_{{source.file}} {}

    Retarget run() {
        while (!parser_.at_end()) parser_.recovering([&] { return line(); });
        const bool needs_root = retarget_.translation == Translation::root_only;
        if (needs_root && !retarget_.root_bone)
            parser_.error(translation_position_, "'root_only' needs a line such as 'root_bone = pelvis'");
        if (!needs_root && retarget_.root_bone && !parser_.failed())
            diagnostics_.warn(retarget_.root_bone->position,
                              "'root_bone' does nothing unless 'translation = root_only'");
        retarget_.has_errors = parser_.failed();
        return std::move(retarget_);
    }

private:
    [[nodiscard]] bool at_line_end() const {
        return parser_.at_end() || (parser_.peek().starts_line && parser_.peek().position.offset != line_start_.offset);
    }

    /// Unlike the parser's own error, this stays on the line that lacks something.
    bool lacks(std::string_view wanted) {
        return at_line_end() ? parser_.error(line_start_, formatted("expected {} before the end of this line", wanted))
                             : parser_.unexpected(wanted);
    }

    bool accept(std::string_view mark) {
        if (at_line_end() || parser_.peek().text != mark) return false;
        parser_.take();
        return true;
    }

    /// Takes a word that a name follows, as `bone` is in `bone Arm` but not in `bone.L`.
    bool accept_prefix(std::string_view word) {
        const Token next = parser_.peek_ahead(1);
        const bool is_apart = next.position.offset > line_start_.offset + word.size();
        return !next.is('=') && (is_apart || next.kind == Token::Kind::string) && accept(word);
    }

    /// A string, or whatever is written up to `=` or the line's end, such as `rig:Left Arm.001`.
    std::optional<Name> name(std::string_view what) {
        if (at_line_end() || parser_.at('=') || (parser_.at(Token::Kind::invalid) && parser_.peek().text[0] == '"')) {
            lacks(what);
            return std::nullopt;
        }
        const Token first = parser_.take();
        if (first.kind == Token::Kind::string) return Name{first.content(), first.position};
        Token last = first;
        while (!at_line_end() && !parser_.at('=')) last = parser_.take();
        return Name{{first.text.begin(), last.text.end()}, first.position};
    }

    bool line() {
        line_start_ = parser_.peek().position;
        return statement() && (at_line_end() || parser_.unexpected("the end of the line"));
    }

    bool statement() {
        if (accept_prefix("source_rest")) return rest(retarget_.source_rests);
        if (accept_prefix("target_rest")) return rest(retarget_.target_rests);
        const bool is_bone = accept_prefix("bone");
        const auto left = name("a key or a bone's name");
        if (!left) return false;
        if (!accept("=")) return lacks(is_bone ? "'=>'" : "'=' or '=>'");
        if (accept(">")) return rename(*left);
        return is_bone ? parser_.error(left->position, "a bone is renamed with '=>', not '='") : setting(*left);
    }

    bool rename(const Name& from) {
        const auto to = name("the bone's new name");
        if (!to) return false;
        if (retarget_.renames.contains(from.value))
            return parser_.error(from.position, formatted("'{}' is already renamed above", from.value));
        if (const auto [earlier, is_new] = sources_.try_emplace(to->value, from.value); !is_new)
            return parser_.error(to->position,
                                 formatted("'{}' already takes the keys of '{}'", to->value, earlier->second));
        retarget_.renames[from.value] = {to->value, from.position};
        return true;
    }

    template <class T>
    bool tuple(T& output, std::string_view shape) {
        if (at_line_end() || !parser_.at('(')) return lacks(shape);
        const auto value = parser_.value();
        if (!value) return false;
        if (!value->as<T>()) return parser_.error(value->position, formatted("expected {}", shape));
        output = *value->as<T>();
        return true;
    }

    bool rest(Retarget::ByBone<Transform3D>& rests) {
        const auto bone = name("a bone's name");
        Transform3D transform;
        Vec4 rotation;
        if (!bone || !(accept("=") || lacks("'='")) || !tuple(transform.position, "a position, (x, y, z)") ||
            !(accept("|") || lacks("'|' and a rotation")) || !tuple(rotation, "a rotation, (x, y, z, w)") ||
            (accept("|") && !tuple(transform.scale, "a scale, (x, y, z)")))
            return false;
        transform.rotation = unit_quat(rotation);
        return rests.try_emplace(bone->value, transform, bone->position).second ||
               parser_.error(bone->position, formatted("'{}' already has this rest above", bone->value));
    }

    template <class T>
    bool word(const Name& key, std::span<const Word<T>> words, std::string_view choices, T& output) {
        const auto value = name(choices);
        if (!value) return false;
        const auto found =
            std::ranges::find_if(words, [&](const Word<T>& known) { return same_word(known.text, value->value); });
        if (found == words.end())
            return parser_.error(value->position,
                                 formatted("'{}' takes {}, not '{}'{}", key.value, choices, value->value,
                                           did_you_mean(value->value, words, &Word<T>::text)));
        output = found->value;
        return true;
    }

    bool setting(const Name& key) {
        const auto is = [&](std::string_view usual, std::string_view other) {
            return key.value == usual || key.value == other;
        };
        if (is("source", "source_object")) return (retarget_.source = name("an object's name")).has_value();
        if (is("target", "target_object")) return (retarget_.target = name("an object's name")).has_value();
        if (is("root_bone", "root")) return (retarget_.root_bone = name("a bone's name")).has_value();
        if (key.value == "keep_unmapped") return word<bool>(key, flags, "true or false", retarget_.keep_unmapped);
        if (key.value == "keep_source")
            return word<bool>(key, flags, "true or false", retarget_.keep_source.emplace(true, key.position).value);
        if (is("translation", "translation_policy")) {
            translation_position_ = key.position;
            return word<Translation>(key, translations, "all, root_only or none", retarget_.translation);
        }
        if (is("source_rest", "target_rest"))
            return parser_.error(key.position, formatted("'{}' takes a bone's name before its '='", key.value));
        const std::string_view first_word = std::string_view(key.value).substr(0, key.value.find(' '));
        const std::string hint = did_you_mean(first_word, keys);
        return parser_.error(key.position, formatted("there is no key '{}'{}", first_word,
                                                     hint.empty() ? "; a bone is renamed with '=>'" : hint));
    }

    text::Parser parser_;
    Diagnostics& diagnostics_;
    Retarget retarget_;
    Position line_start_, translation_position_;
    std::map<std::string, std::string> sources_;  ///< By the name that they are given.
};

}  // namespace

Retarget parse_retarget(const Source& source, Diagnostics& diagnostics) {
    return RetargetParser(source, diagnostics).run();
}

}  // namespace osier
