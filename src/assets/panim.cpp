
#include <map>

#include "osier/assets/clip.hpp"
#include "osier/assets/codec.hpp"
#include "osier/text/parser.hpp"
#include "osier/text/printer.hpp"

namespace osier {
namespace {

using text::Token;
using TokenKind = Token::Kind;

constexpr auto interpolations = std::to_array<Word<Segment>>({{"step", Segment::step},
                                                              {"linear", Segment::linear},
                                                              {"interpolate", Segment::linear},
                                                              {"lerp", Segment::linear},
                                                              {"slerp", Segment::linear}});
constexpr auto easings = std::to_array<Word<Segment>>({{"linear", Segment::linear},
                                                       {"ease_in", Segment::ease_in},
                                                       {"in", Segment::ease_in},
                                                       {"ease_out", Segment::ease_out},
                                                       {"out", Segment::ease_out},
                                                       {"ease_in_out", Segment::ease_in_out},
                                                       {"in_out", Segment::ease_in_out}});
constexpr std::array<std::string_view, 3> event_words{"emit_signal", "set_var", "call_method"};
constexpr std::array<std::string_view, 4> control_words{"interp", "interpolation", "ease", "easing"};
constexpr std::array<std::string_view, 4> bone_fields{"position", "rotation", "rotation_deg", "scale"};

/// A track's settings, as they stand at some line.
struct KeyShape {
    Segment interpolation = Segment::linear, ease = Segment::linear;
};

/// A line of an object block. Lines take effect in frame order, so they are gathered first.
struct Line {
    std::uint32_t frame = 0;
    std::size_t track = 0;
    Value value;  ///< A key, unless `control` is set.
    Segment KeyShape::* control = nullptr;
    Segment setting = Segment::linear;
    bool open = false;
};

Value rotation_from_degrees(const Value& degrees) {
    if (const auto* angle = degrees.as<double>()) return Value(*angle * std::numbers::pi / 180).at(degrees.position);
    if (const auto* angles = degrees.as<Vec3>()) return Value(from_euler_degrees(*angles)).at(degrees.position);
    return Value("an angle in degrees").at(degrees.position);
}

class ClipParser {
public:
    ClipParser(const Source& source, Diagnostics& diagnostics)
        : parser_(source, diagnostics, text::Dialect::clip), diagnostics_(diagnostics), file_(source.file) {}

    std::optional<Clip> run() {
        if (parser_.at_end()) parser_.error({file_}, "the file is empty");
        while (!parser_.at_end()) parser_.recovering([&] { return parser_.at('@') ? variable() : section(); });
        if (parser_.failed()) return std::nullopt;
        finish();
        return std::move(clip_);
    }

private:
    bool variable() {
        parser_.take();
        const auto name = parser_.expect_word("a variable's name");
        auto value = name && parser_.expect('=') ? whole_value() : std::nullopt;
        if (name && value) variables_[name->content()] = std::move(*value);
        return value.has_value();
    }

    std::optional<Value> whole_value() {
        auto value = parser_.value();
        const Symbol* symbol = value ? value->as<Symbol>() : nullptr;
        if (!value || !symbol || symbol->kind == Symbol::Kind::word) return value;
        const auto found = variables_.find(symbol->text);
        if (found != variables_.end() && symbol->kind == Symbol::Kind::reference) return found->second;
        parser_.error(value->position, symbol->kind == Symbol::Kind::variable
                                           ? "a clip's variables start with '@', not '$'"
                                           : formatted("there is no variable '@{}' above this line{}", symbol->text,
                                                       did_you_mean(symbol->text, std::views::keys(variables_))));
        return std::nullopt;
    }

    bool section() {
        if (!parser_.accept('[')) return parser_.unexpected("a section such as [Frame0]");
        const auto name = parser_.expect_word("a section's name");
        if (!name) return false;
        if (equal_ignoring_case(name->text, "Animation")) return body(*name, "Animation", [&] { return setting(); });
        if (equal_ignoring_case(name->text, "Objects")) {
            declared_.clear();
            return body(*name, "Objects", [&] { return object_declaration(); });
        }
        const auto number =
            name->text.starts_with("Frame") ? parse_number<std::uint32_t>(name->text.substr(5)) : std::nullopt;
        frame_ = number.value_or(0);
        if (!number)
            parser_.error(name->position,
                          formatted("expected [Animation], [Objects] or [FrameN], found [{}]", name->text));
        last_frame_ = std::max(last_frame_, frame_);
        open_frame_ = parser_.accept('?');
        return body(*name, "Frame", [&] { return parser_.at('@') ? object_block() : event(std::nullopt); });
    }

    bool body(const Token& name, std::string_view closer, const auto& item) {
        if (!parser_.expect(']')) return false;
        while (!parser_.at_end() && !parser_.at('[')) parser_.recovering(item);
        if (!parser_.peek_ahead(1).is('/'))
            return parser_.error(name.position, formatted("[{}] is never closed", name.text));
        parser_.take();
        parser_.take();
        if (!equal_ignoring_case(parser_.peek().text.substr(0, closer.size()), closer))
            return parser_.unexpected(formatted("'{}'", name.text));
        parser_.take();
        parser_.accept('?');
        return parser_.expect(']');
    }

    bool setting() {
        static constexpr std::array keys{"name", "fps", "length", "default_interp", "default_ease"};
        const auto key = parser_.expect_word("a key");
        if (!key || !parser_.expect('=')) return false;
        if (key->text == "default_interp" || key->text == "default_interpolation")
            return word_of(interpolations, default_.interpolation);
        if (key->text == "default_ease" || key->text == "default_easing") return word_of(easings, default_.ease);
        if (key->text == "name") {
            const auto name = parser_.at('@') ? whole_value() : parser_.name("a name");
            if (name) clip_.name = name->text() ? *name->text() : text::print(*name);
            return name.has_value();
        }
        if (key->text != "fps" && key->text != "length") {
            diagnostics_.warn(key->position,
                              formatted("[Animation] has no key '{}'{}", key->text, did_you_mean(key->text, keys)));
            if (!parser_.peek().starts_line) parser_.skip_line();
            return true;
        }
        const auto value = whole_value();
        if (!value) return false;
        if (!value->as<double>() || *value->as<double>() < 1e-6)
            return parser_.error(value->position, formatted("'{}' takes a number above 0", key->text));
        (key->text == "fps" ? clip_.fps : length_) = *value->as<double>();
        return true;
    }

    /// Unquoted, a word may have gaps: `ease-in out`.
    bool word_of(std::span<const Word<Segment>> words, Segment& output) {
        const auto value = whole_value();
        if (!value) return false;
        std::string word = value->text() ? *value->text() : text::print(*value);
        const auto starts_assignment = [&] {
            return parser_.peek_ahead(1).is('=') || parser_.peek_ahead(1).is('.') ||
                   std::ranges::contains(std::to_array<std::string_view>({"bone", "bones", "param", "part"}),
                                         parser_.peek().text);
        };
        while (!parser_.peek().starts_line &&
               (parser_.at('-') || (parser_.at(TokenKind::word) && !starts_assignment())))
            word += parser_.take().text;
        const auto found =
            std::ranges::find_if(words, [&](const Word<Segment>& known) { return same_word(known.text, word); });
        if (found == words.end())
            return parser_.error(value->position, formatted("'{}' is no {}{}", word,
                                                            words.data() == easings.data() ? "easing" : "interpolation",
                                                            did_you_mean(word, words, &Word<Segment>::text)));
        output = found->value;
        return true;
    }

    bool object_declaration() {
        parser_.accept('@');
        const auto name = parser_.expect_word("an object's name");
        const auto type = name && parser_.expect('=') ? parser_.value() : std::nullopt;
        if (!name || !type) return false;
        if (!type->text()) return parser_.error(type->position, "expected a node type");
        const std::size_t index = declared_.try_emplace(name->content(), clip_.objects.size()).first->second;
        clip_.objects.resize(std::max(clip_.objects.size(), index + 1));
        clip_.objects[index] = {name->content(), *type->text(), type->position};
        return true;
    }

    std::optional<std::size_t> object_named(std::string_view name, Position where) {
        if (const auto found = declared_.find(name); found != declared_.end()) return found->second;
        parser_.error(where, formatted("'{}' is not among the [Objects] above{}", name,
                                       did_you_mean(name, std::views::keys(declared_))));
        return std::nullopt;
    }

    bool object_block() {
        parser_.take();
        const auto name = parser_.expect_word("an object's name");
        if (!name || !parser_.expect('{')) return false;
        const std::size_t object = object_named(name->text, name->position).value_or(0);
        while (!parser_.accept('}')) {
            if (parser_.at_end() || parser_.at('[') || parser_.at('@'))
                return parser_.error(name->position, "this block's '{' is never closed");
            const std::uint32_t start = parser_.peek().position.offset;
            if (std::ranges::contains(event_words, parser_.peek().text) ? event(object) : assignment(object)) {
                parser_.accept(',');
                continue;
            }
            if (parser_.peek().position.offset == start) parser_.take();
            while (!parser_.at_end() && !parser_.peek().starts_line &&
                   !(parser_.at('}') && parser_.peek_ahead(1).starts_line))
                parser_.take();
        }
        return true;
    }

    bool assignment(std::size_t object) {
        auto field = parser_.expect_word("a field");
        Value bone;
        if (field && (field->text == "bone" || field->text == "bones") && parser_.accept('[')) {
            bone = parser_.name("a bone's name or index").value_or(Value{});
            if (bone.is_null()) return false;
            field = parser_.expect(']') && parser_.expect('.') ? parser_.expect_word("a bone's field") : std::nullopt;
            if (field && !std::ranges::contains(bone_fields, field->text))
                return parser_.error(field->position, formatted("a bone has no field '{}'{}", field->text,
                                                                did_you_mean(field->text, bone_fields)));
        }
        if (!field) return false;

        const std::optional<std::string> path = bone.is_null() ? with_parts(field->text) : std::string(field->text);
        if (!path) return false;
        Line line{frame_, track_for(object, bone, *path, field->position)};
        if (parser_.accept('.')) {
            const bool is_ease = parser_.peek().text.starts_with("eas");
            if (!std::ranges::contains(control_words, parser_.peek().text))
                return parser_.unexpected("'interp' or 'ease'");
            parser_.take();
            line.control = is_ease ? &KeyShape::ease : &KeyShape::interpolation;
            if (!parser_.expect('=') ||
                !(is_ease ? word_of(easings, line.setting) : word_of(interpolations, line.setting)))
                return false;
        } else {
            const auto value = parser_.expect('=') ? whole_value() : std::nullopt;
            if (!value) return false;
            line.value = field->text == "rotation_deg" ? rotation_from_degrees(*value) : *value;
            line.open = open_frame_;
        }
        lines_.push_back(std::move(line));
        return true;
    }

    /// A list's name may go on to an item and its members: `instances[2].blend_shape_weights`.
    std::optional<std::string> with_parts(std::string_view field) {
        std::string path(field);
        for (;;) {
            if (const Token next = parser_.peek_ahead(1); parser_.at('[') && next.kind == TokenKind::number) {
                parser_.take();
                path += formatted("[{}]", parser_.take().text);
                if (!parser_.expect(']')) return std::nullopt;
            } else if (parser_.accept('[')) {
                const std::optional<Value> name = parser_.name("a name or an index");
                if (!name || !parser_.expect(']')) return std::nullopt;
                path += formatted("[\"{}\"]", name->text() ? *name->text() : "");
            } else if (path != field && parser_.at('.') && !std::ranges::contains(control_words, next.text)) {
                parser_.take();
                const auto member = parser_.expect_word("a member's name");
                if (!member) return std::nullopt;
                path += '.' + member->content();
            } else {
                return path;
            }
        }
    }

    std::size_t track_for(std::size_t object, const Value& bone, const std::string& field, Position where) {
        const std::string name = field == "rotation_deg" ? "rotation" : field;
        const auto [found, is_new] = tracks_.try_emplace({object, text::print(bone), name}, clip_.tracks.size());
        if (is_new) clip_.tracks.push_back({object, bone, name, where});
        return found->second;
    }

    bool event(std::optional<std::size_t> object) {
        const auto* word = std::ranges::find(event_words, parser_.peek().text);
        if (word == event_words.end() || (!object && word != event_words.begin()))
            return parser_.unexpected("'@Object {' or emit_signal");
        parser_.take();
        const auto details = parser_.expect('=') ? parser_.value() : std::nullopt;
        if (!details) return false;
        const auto kind = static_cast<ClipEvent::Kind>(word - event_words.begin());
        const bool sets = kind == ClipEvent::Kind::set_var;
        const Value *name = details->find("name"), *payload = details->find(sets ? "value" : "params");
        if (!name || !name->text() || (sets ? !payload : payload && !payload->as<List>()))
            return parser_.error(details->position, formatted("{} takes {{ name = \"…\", {} }}", *word,
                                                              sets ? "value = …" : "params = […]"));

        List arguments = !payload ? List{} : sets ? List{*payload} : *payload->as<List>();
        for (Value& argument : arguments) argument = event_argument(argument);
        clip_.events.push_back(
            {kind, static_cast<double>(frame_), object.value_or(0), *name->text(), std::move(arguments)});
        return true;
    }

    Value event_argument(const Value& value) {
        if (const auto* four = value.as<Vec4>()) return unit_quat(*four);
        if (const auto* symbol = value.as<Symbol>()) {
            if (symbol->kind != Symbol::Kind::reference) return symbol->text;
            object_named(std::string_view(symbol->text).substr(0, symbol->text.find('.')), value.position);
        }
        const Value *position = value.find("position"), *scale = value.find("scale");
        const Value *turn = value.find("rotation"), *degrees = value.find("rotation_deg");
        if (!position || !scale || !(turn || degrees)) return value;
        Value rotation = degrees ? rotation_from_degrees(*degrees) : event_argument(*turn);
        if (const auto* radians = rotation.as<Vec3>()) rotation = from_euler(*radians);
        return Map{{"position", *position}, {"rotation", rotation}, {"scale", *scale}};
    }

    void finish() {
        std::vector<KeyShape> shapes(clip_.tracks.size(), default_);
        std::ranges::stable_sort(lines_, {}, &Line::frame);
        for (Line& line : lines_) {
            KeyShape& shape = shapes[line.track];
            if (line.control) {
                shape.*line.control = line.setting;
                continue;
            }
            Track& track = clip_.tracks[line.track];
            const double time = line.frame / clip_.fps;
            if (track.times.empty() || track.times.back() != time) {
                track.times.push_back(time);
                track.values.emplace_back();
                track.segments.emplace_back();
                track.open.emplace_back();
            }
            track.values.back() = std::move(line.value);
            track.segments.back() = shape.interpolation == Segment::step ? Segment::step : shape.ease;
            track.open.back() = line.open;
        }
        std::erase_if(clip_.tracks, [](const Track& track) { return track.times.empty(); });

        std::ranges::stable_sort(clip_.events, {}, &ClipEvent::time);
        for (ClipEvent& event : clip_.events) event.time /= clip_.fps;
        clip_.end = (length_ > 0 ? length_ : last_frame_) / clip_.fps;
        clip_.cycle = length_ > 0 || last_frame_ == 0 ? clip_.end : (last_frame_ + 1.0) / clip_.fps;
    }

    text::Parser parser_;
    Diagnostics& diagnostics_;
    std::uint32_t file_;
    Clip clip_{.name = "Animation"};
    KeyShape default_;
    double length_ = 0;
    std::uint32_t frame_ = 0, last_frame_ = 0;
    bool open_frame_ = false;
    std::map<std::string, Value, std::less<>> variables_;
    std::map<std::string, std::size_t, std::less<>> declared_;
    std::map<std::tuple<std::size_t, std::string, std::string>, std::size_t> tracks_;
    std::vector<Line> lines_;
};

}  // namespace

std::optional<Clip> parse_clip(const Source& source, Diagnostics& diagnostics) {
    return ClipParser(source, diagnostics).run();
}

}  // namespace osier
