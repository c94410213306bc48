#include "osier/engine/recording.hpp"

#include "osier/assets/json.hpp"
#include "osier/core/json_writer.hpp"
#include "osier/scene/api_types.hpp"

namespace osier {
namespace {

using Kind = InputEvent::Kind;

constexpr std::int64_t recording_version = 1;
constexpr std::array<std::string_view, 5> mouse_buttons{"left", "middle", "right", "back", "forward"};
/// The events that are a key and two numbers.
constexpr std::array<std::pair<Kind, std::string_view>, 4> vector_keys{
    {{Kind::mouse, "mouse"}, {Kind::motion, "motion"}, {Kind::wheel, "wheel"}, {Kind::resize, "size"}}};

void write_control(JsonWriter& json, const InputEvent& event) {
    if (event.control < Control::first_mouse_button)
        json.key("key").string(name_of(event.control));
    else if (event.control < Control::first_pad_button)
        json.key("button").string(
            mouse_buttons[std::to_underlying(event.control) - std::to_underlying(Control::first_mouse_button)]);
    else
        json.key("pad").integer(event.pad + 1u).key("key").string(name_of(event.control));

    if (event.kind == Kind::repeat)
        json.key("repeat").boolean(true);
    else if (event.control >= Control::first_pad_axis)
        json.key("value").number(event.value);
    else
        json.key("down").boolean(event.value != 0);
}

void write_event(JsonWriter& json, const InputEvent& event) {
    for (const auto& [kind, key] : vector_keys)
        if (event.kind == kind) json.key(key).numbers(std::array{event.vector.x, event.vector.y});
    if (event.kind == Kind::control || event.kind == Kind::repeat) write_control(json, event);
    if (event.kind == Kind::text) json.key("text").string(event.text);
    if (event.kind == Kind::compose) json.key("compose").string(event.text);
    if (event.kind == Kind::pad) json.key("pad").integer(event.pad + 1u).key("connected").boolean(event.value != 0);
    if (event.kind == Kind::focus) json.key("focus").boolean(event.value != 0);
    if (event.kind == Kind::close) json.key("close").boolean(true);
    if (event.kind == Kind::load) json.key("load").string(event.text).key("progress").number(event.value);
}

class Reader final : public Decoder {
public:
    Reader(Assets& no_assets, Diagnostics& diagnostics) : Decoder(no_assets), diagnostics_(diagnostics) {}

    void complain(Position, std::string message) override {
        failed = true;
        diagnostics_.error(line_, std::move(message));
    }

    void read_line(std::string_view text, Position where) {
        line_ = where;
        const Result<Value> value = parse_json(text);
        if (!value) {
            for (std::uint32_t column = 1; column < value.error().where.column; ++column)
                line_.offset +=
                    static_cast<std::uint32_t>(first_code_point(text.substr(line_.offset - where.offset)).bytes);
            return complain({}, value.error().message);
        }
        Record record(*value, *this, "a line of input");
        if (std::int64_t version = 0; record.read({"osier_recording"}, version))
            read_start(record, version);
        else if (record)
            read_frame(record);
    }

    Recording recording;
    bool failed = false;

private:
    /// Complains if it is outside the range.
    std::optional<std::int64_t> read_within(Record& record, std::string_view key, std::int64_t low, std::int64_t high) {
        std::int64_t number = 0;
        if (!record.read({key}, number)) return std::nullopt;
        if (number >= low && number <= high) return number;
        return reject(number, formatted("a number from {} to {}", low, high)), std::nullopt;
    }

    bool check_size(Vec2 size) {
        const auto fits = [](float side) { return side >= 1 && side <= limits::texture_side; };
        return (fits(size.x) && fits(size.y)) ||
               reject(size, formatted("two numbers from 1 to {}", limits::texture_side));
    }

    void read_start(Record& record, std::int64_t version) {
        if (version != recording_version)
            complain({}, formatted("the recording is of version {}, and this Osier reads version {}", version,
                                   recording_version));
        Recording::Start& start = recording.start.emplace(
            static_cast<std::uint64_t>(read_within(record, "seed", 0, std::int64_t{1} << 53).value_or(0)));
        if (Vec2 size; record.read({"size"}, size) && check_size(size))
            start.size = {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
        record.read({"loads"}, start.has_loads);
    }

    Control read_control(Record& record) {
        std::string name;
        if (record.read({"button"}, name)) {
            const auto button = std::ranges::find(mouse_buttons, name);
            if (button == mouse_buttons.end())
                return reject(name, "left, middle, right, back or forward"), Control::none;
            return Control::first_mouse_button + static_cast<int>(button - mouse_buttons.begin());
        }
        if (!record.read({"key"}, name)) return Control::none;
        const Result<Control> control = control_named(name);
        if (!control) complain({}, control.error().message);
        return control.value_or(Control::none);
    }

    void read_frame(Record& record) {
        if (!record.find({"frame"})) complain({}, "a line of input needs a 'frame'");
        Recording::Frame& frame =
            recording
                .frames[static_cast<std::uint64_t>(read_within(record, "frame", 1, std::int64_t{1} << 53).value_or(1))];
        std::vector<InputEvent>& events = frame.events;
        if (NonNegative dt; record.read({"dt"}, dt)) frame.dt = dt.value;
        for (const auto& [kind, key] : vector_keys)
            if (Vec2 vector; record.read({key}, vector) && (kind != Kind::resize || check_size(vector)))
                events.push_back({.kind = kind, .vector = vector});

        InputEvent event{
            .control = read_control(record),
            .pad = static_cast<std::uint8_t>(read_within(record, "pad", 1, Input::most_pads).value_or(1) - 1)};
        bool flag = false, repeats = false;
        const bool has_state = record.read({"down"}, flag) || record.read({"value"}, event.value);
        if (record.read({"repeat"}, repeats) && repeats) event.kind = Kind::repeat;
        if (flag) event.value = 1;
        if (event.control != Control::none && !has_state && !repeats)
            complain({}, "a key or button needs 'down', or an axis 'value'");
        if ((has_state || repeats) && !record.find({"key", "button"}))
            complain({}, "this line needs a 'key' or a 'button'");
        if (event.control != Control::none) events.push_back(event);

        if (record.read({"connected"}, flag))
            events.push_back({.kind = Kind::pad, .pad = event.pad, .value = flag ? 1.0f : 0.0f});
        if (record.read({"focus"}, flag)) events.push_back({.kind = Kind::focus, .value = flag ? 1.0f : 0.0f});
        if (record.read({"close"}, flag) && flag) events.push_back({.kind = Kind::close});
        if (std::string text; record.read({"text"}, text)) events.push_back({.kind = Kind::text, .text = text});
        if (std::string text; record.read({"compose"}, text)) events.push_back({.kind = Kind::compose, .text = text});
        if (InputEvent load{.kind = Kind::load, .value = 1}; record.read({"load"}, load.text)) {
            record.read({"progress"}, load.value);
            events.push_back(load);
        }
    }

    Diagnostics& diagnostics_;
    Position line_;
};

}  // namespace

std::string Recording::text() const {
    std::string lines;
    const auto add_line = [&](const auto& fill) {
        JsonWriter json;
        fill(json.begin_object());
        lines += json.end_object().finish();
    };
    if (start) {
        add_line([&](JsonWriter& json) {
            json.key("osier_recording").integer(recording_version).key("seed").integer(start->seed);
            json.key("size")
                .begin_array()
                .integer(start->size.width)
                .integer(start->size.height)
                .end_array()
                .key("loads")
                .boolean(start->has_loads);
        });
    }
    for (const auto& [number, frame] : frames) {
        if (const std::optional<double> dt = frame.dt)
            add_line([&](JsonWriter& json) { json.key("frame").integer(number).key("dt").exact(*dt); });
        for (const InputEvent& event : frame.events) {
            if ((event.kind == Kind::control || event.kind == Kind::repeat) && name_of(event.control).empty()) continue;
            add_line([&](JsonWriter& json) { write_event(json.key("frame").integer(number), event); });
        }
    }
    return lines;
}

std::optional<Recording> parse_recording(const Source& source, Diagnostics& diagnostics) {
    Assets no_assets;
    Reader reader(no_assets, diagnostics);
    for (const auto part : std::views::split(source.text, '\n'))
        if (const std::string_view line(part); line.find_first_not_of(" \t") != std::string_view::npos)
            reader.read_line(line, {source.file, static_cast<std::uint32_t>(line.data() - source.text.data())});
    return reader.failed ? std::nullopt : std::optional(std::move(reader.recording));
}

}  // namespace osier
