#include "assets/side/markers.hpp"

#include "osier/core/limits.hpp"
#include "osier/core/strings.hpp"
#include "osier/text/parser.hpp"
#include "osier/text/printer.hpp"

namespace osier {
namespace {

constexpr double newest_version = 1;
constexpr std::array file_keys{"version", "fps"};
constexpr std::array clip_keys{"marker"};
constexpr std::array marker_keys{"name", "time", "frame"};

class MarkerParser {
public:
    MarkerParser(const Source& source, Diagnostics& diagnostics) : parser_(source, diagnostics, text::Dialect::clip) {}

    MarkerFile run() {
        while (!parser_.at_end() && !is_too_new_)
            parser_.recovering([&] { return parser_.at('[') ? section() : setting(); });
        file_.has_errors = parser_.failed();
        return std::move(file_);
    }

private:
    bool is_known(std::string_view key, Position where, std::string_view owner, std::span<const char* const> keys) {
        return std::ranges::contains(keys, key) ||
               parser_.error(where, formatted("{} has no key '{}'{}", owner, key, did_you_mean(key, keys)));
    }

    bool setting() {
        const auto key = parser_.expect_word("a key or [clip \"Name\"]");
        if (!key) return false;
        if (key->text == "marker") return parser_.error(key->position, "a marker belongs in a [clip \"Name\"] section");
        const auto value = is_known(key->text, key->position, "the file", file_keys) && parser_.expect('=')
                               ? parser_.value()
                               : std::nullopt;
        if (!value) return false;
        const double number = value->as<double>() ? *value->as<double>() : 0;
        if (key->text == "fps") {
            fps_ = std::max(number, 1e-6);
            return number >= 1e-6 || parser_.error(value->position, "'fps' takes a number above 0");
        }
        is_too_new_ = number > newest_version;
        if (is_too_new_)
            return parser_.error(value->position, formatted("this file is of version {}, and this Osier reads up to {}",
                                                            number, newest_version));
        return number == newest_version ||
               parser_.error(value->position, formatted("'version' takes {}", newest_version));
    }

    bool section() {
        const Position start = parser_.take().position;
        std::optional<Value> clip;
        if (expect_clip_word()) clip = parser_.name("the clip's name or index");
        if ((!clip || !parser_.expect(']')) && !parser_.peek().starts_line) parser_.skip_line();
        std::vector<MarkerFile::Marker> markers;
        while (!parser_.at_end() && !parser_.at('[')) parser_.recovering([&] { return marker(markers); });
        if (!clip) {
            if (parser_.peek_ahead(1).is('/')) parser_.skip_line();
            return true;
        }
        file_.sections.push_back({std::move(*clip), std::move(markers)});
        if (!parser_.peek_ahead(1).is('/')) return parser_.error(start, "this [clip] is never closed");
        return parser_.expect('[') && parser_.expect('/') && expect_clip_word() && parser_.expect(']');
    }

    bool expect_clip_word() {
        if (parser_.peek().text != "clip") return parser_.unexpected("'clip'");
        parser_.take();
        return true;
    }

    bool marker(std::vector<MarkerFile::Marker>& markers) {
        const auto key = parser_.expect_word("'marker' or [/clip]");
        const auto value = key && is_known(key->text, key->position, "a clip", clip_keys) && parser_.expect('=')
                               ? parser_.value()
                               : std::nullopt;
        if (!value) return false;
        bool is_sound = true;
        if (const Map* entries = value->as<Map>())
            for (const Entry& entry : *entries)
                is_sound &= is_known(entry.key, entry.position, "a marker", marker_keys);
        if (!is_sound) return false;

        const Value *name = value->find("name"), *time = value->find("time"), *frame = value->find("frame");
        if (!name || (time != nullptr) == (frame != nullptr))
            return parser_.error(value->position, "a marker takes { name = \"…\", time = … } or 'frame' for 'time'");
        const std::string* text = name->text();
        if (!text || text->empty() || text->size() > limits::event_name_bytes)
            is_sound = parser_.error(name->position,
                                     formatted("'name' takes text of 1 to {} bytes", limits::event_name_bytes));
        const Value& when = time ? *time : *frame;
        if (!when.as<double>() || *when.as<double>() < 0)
            return parser_.error(when.position, formatted("'{}' takes a number from 0", time ? "time" : "frame"));
        if (frame && fps_ == 0)
            return parser_.error(when.position, "'frame' needs a line such as 'fps = 30' above this section");
        if (is_sound) markers.push_back({*text, *when.as<double>() / (frame ? fps_ : 1), when.position});
        return is_sound;
    }

    text::Parser parser_;
    MarkerFile file_;
    double fps_ = 0;
    bool is_too_new_ = false;
};

/// Null after a warning.
Clip* clip_for(const Value& selector, std::span<Clip> clips, Diagnostics& diagnostics) {
    const std::string name = selector.text() ? *selector.text() : text::print(selector);
    const auto named = static_cast<std::size_t>(std::ranges::find(clips, name, &Clip::name) - clips.begin());
    const std::size_t index = selector.text() ? named : parse_number<std::size_t>(name).value_or(named);
    if (index < clips.size()) return &clips[index];
    diagnostics.warn(selector.position, formatted("the model has no clip '{}' among its {}{}", name, clips.size(),
                                                  did_you_mean(name, clips, &Clip::name)));
    return nullptr;
}

}  // namespace

MarkerFile parse_markers(const Source& source, Diagnostics& diagnostics) {
    return MarkerParser(source, diagnostics).run();
}

bool add_markers(const MarkerFile& file, std::span<Clip> clips, Diagnostics& diagnostics) {
    for (const auto& [selector, markers] : file.sections) {
        Clip* clip = clip_for(selector, clips, diagnostics);
        if (!clip) continue;
        for (const MarkerFile::Marker& marker : markers) {
            // A player tells which events are at its cursor by their frame, so they must be on one.
            const double time = std::min(std::round(marker.time * clip->fps) / clip->fps, clip->end);
            if (marker.time <= clip->end + 0.5 / clip->fps)
                clip->events.push_back({.time = time, .name = marker.name});
            else
                diagnostics.warn(marker.position, formatted("this marker is at {:g} s, but '{}' ends at {:g} s",
                                                            marker.time, clip->name, clip->end));
        }
        std::ranges::stable_sort(clip->events, {}, &ClipEvent::time);
    }
    return !file.has_errors;
}

}  // namespace osier
