#include "osier/scene/accessor.hpp"
#include "osier/scene/input.hpp"
#include "osier/scene/saves.hpp"

namespace osier {
namespace {

constexpr std::string_view bindings_file = "user://input.json";

using Names = std::array<std::string, std::to_underlying(Control::end)>;

Names make_names() {
    Names names;
    const auto add = [&](std::size_t first, std::string_view prefix, std::string_view words) {
        for (const auto word : std::views::split(words, ' '))
            names[first++] = formatted("{}{}", prefix, std::string_view(word));
    };
    add(4, "Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z");
    add(30, "Digit", "1 2 3 4 5 6 7 8 9 0");
    add(40, "",
        "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash IntlHash Semicolon Quote");
    add(53, "", "Backquote Comma Period Slash CapsLock");
    add(58, "F", "1 2 3 4 5 6 7 8 9 10 11 12");
    add(70, "", "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown");
    add(79, "", "ArrowRight ArrowLeft ArrowDown ArrowUp NumLock");
    add(84, "Numpad", "Divide Multiply Subtract Add Enter 1 2 3 4 5 6 7 8 9 0 Decimal");
    add(100, "", "IntlBackslash ContextMenu Power NumpadEqual");
    add(104, "F", "13 14 15 16 17 18 19 20 21 22 23 24");
    add(135, "", "IntlRo KanaMode IntlYen Convert NonConvert");
    add(224, "", "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight");
    add(std::to_underlying(Control::first_mouse_button), "Mouse", "Left Middle Right Back Forward");
    add(std::to_underlying(Control::first_pad_button), "Pad",
        "South East West North Back Guide Start LeftStick RightStick LeftShoulder RightShoulder Up Down Left Right");
    add(std::to_underlying(Control::first_pad_axis), "Pad", "LeftX LeftY RightX RightY LeftTrigger RightTrigger");
    return names;
}

const Names& control_names() {
    static const Names names = make_names();
    return names;
}

}  // namespace

std::string_view name_of(Control control) {
    return control < Control::end ? control_names()[std::to_underlying(control)] : std::string_view();
}

Result<Control> control_named(std::string_view name) {
    const Names& names = control_names();
    const auto found = std::ranges::find(names, name);
    if (found != names.end() && !name.empty()) return static_cast<Control>(found - names.begin());
    const std::string hint = did_you_mean(name.size() == 1 ? formatted("Key{}", name) : std::string(name), names);
    return fail(ErrorCode::not_found, formatted("there is no key or button '{:.60}'{}", name, hint));
}

template <>
struct Codec<InputSource> {
    static std::string name() { return "control"; }

    static bool decode(const Value& value, Decoder& decoder, InputSource& output) {
        if (!value.text()) return decoder.reject(value, R"(names such as "KeyW" or "PadLeftX+")");
        std::string_view text = *value.text();
        const auto half = static_cast<std::int8_t>(text.ends_with('+') ? 1 : text.ends_with('-') ? -1 : 0);
        if (half != 0) text.remove_suffix(1);
        const Result<Control> control = control_named(text);
        if (!control) return decoder.complain(value.position, control.error().message), false;
        if (half != 0 && *control < Control::first_pad_axis) return decoder.reject(value, "+ or - only after an axis");
        output = {*control, half};
        return true;
    }

    static Value encode(const InputSource& input) {
        return formatted("{}{}", name_of(input.control), input.half > 0 ? "+" : input.half < 0 ? "-" : "");
    }
};

bool Codec<InputAction>::decode(const Value& value, Decoder& decoder, InputAction& output) {
    const auto read_sources = [&](const Value* sources, std::vector<InputSource>& read) {
        if (sources) osier::decode(sources->text() ? Value(List{*sources}) : *sources, decoder, read);
    };
    if (!value.as<Map>()) return read_sources(&value, output.positive), true;
    Record record(value, decoder, "an action");
    read_sources(record.find({"positive"}), output.positive);
    read_sources(record.find({"negative"}), output.negative);
    if (record.read({"dead_zone"}, output.dead_zone) && !(output.dead_zone >= 0 && output.dead_zone < 1))
        return output.dead_zone = 0, decoder.reject(*record.find({"dead_zone"}), "a number from 0 to below 1");
    return true;
}

Value Codec<InputAction>::encode(const InputAction& input) {
    return Map{{"positive", osier::encode(input.positive)},
               {"negative", osier::encode(input.negative)},
               {"dead_zone", osier::encode(input.dead_zone)}};
}

std::vector<InputAction> decode_input_actions(const Value& actions, Decoder& decoder) {
    std::vector<InputAction> decoded;
    const Map* entries = entries_of(actions);
    if (!entries) decoder.reject(actions, "a table of actions");
    for (const Entry& entry : entries ? std::span(*entries) : std::span<const Entry>()) {
        decoder.subject = entry.key;
        decode(entry.value, decoder, decoded.emplace_back(entry.key));
    }
    decoder.subject = {};
    return decoded;
}

Result<void> Input::save_bindings() const {
    Map changed;
    for (const InputAction& action : state_.actions) {
        const auto usual = std::ranges::find(defaults_, action.name, &InputAction::name);
        if (usual == defaults_.end() || encode(*usual) != encode(action))
            changed.emplace_back(action.name, encode(action));
    }
    return write_save(world_.assets().files(), bindings_file, changed);
}

Result<void> Input::load_bindings() {
    Files& files = world_.assets().files();
    if (files.stamp(bindings_file) == 0) return {};
    const Result<Value> saved = read_save(files, bindings_file);
    if (!saved) return fail(saved);
    StrictDecoder decoder(world_);
    const std::vector<InputAction> actions = decode_input_actions(*saved, decoder);
    if (!decoder.result)
        return fail(ErrorCode::bad_file, decoder.result.error().message, {files.shown_path(bindings_file)});
    for (const InputAction& action : actions) bind(action);
    return {};
}

}  // namespace osier
