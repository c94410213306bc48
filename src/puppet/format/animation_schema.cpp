#include "puppet/format/labels.hpp"
#include "puppet/format/schema.hpp"

namespace osier::puppet::format {
namespace {

constexpr auto lane_interpolation_words = std::to_array<Word<Interpolation>>({
    {"Nearest", Interpolation::nearest},
    {"Linear", Interpolation::linear},
    {"Stepped", Interpolation::stepped},
    {"Bezier", Interpolation::bezier},
    {"Cubic", Interpolation::cubic},
});
constexpr auto wave_words = std::to_array<Word<Automation::Wave>>({
    {"Sin", Automation::Wave::sin},
    {"Cos", Automation::Wave::cos},
    {"Tan", Automation::Wave::tan},
});
/// In the order of Automation::Kind.
constexpr std::array<std::string_view, 2> automation_types{"sine", "physics"};

void describe_keyframe(ObjectKeys& keys, Keyframe& keyframe) {
    keys.key("frame", keyframe.frame);
    keys.key("value", keyframe.value);
    keys.key("tension", keyframe.tension);
}

void describe_lane(ObjectKeys& keys, Lane& lane) {
    keys.word("interpolation", lane.interpolation, lane_interpolation_words);
    keys.id("uuid", lane.parameter, "guid");
    keys.key("target", lane.axis);
    keys.list("keyframes", lane.keyframes, describe_keyframe);
    keys.word("merge_mode", lane.merge, merge_words);
    if (keys.reading() && !std::ranges::is_sorted(lane.keyframes, {}, &Keyframe::frame)) {
        keys.warn("keyframes are out of order, and have been sorted");
        std::ranges::stable_sort(lane.keyframes, {}, &Keyframe::frame);
    }
}

void describe_animation(ObjectKeys& keys, Animation& animation) {
    if (keys.reading()) animation.name = keys.object()->key;
    keys.set_subject(label(animation));
    // No player uses these two, but Inochi2D's reader wants them.
    bool additive = false;
    float weight = 1;
    keys.key("timestep", animation.timestep);
    keys.unread("additive", &additive);
    keys.key("length", animation.length);
    keys.key("leadIn", animation.lead_in);
    keys.key("leadOut", animation.lead_out);
    keys.unread("animationWeight", &weight);
    keys.list("lanes", animation.lanes, describe_lane);
}

void describe_target(ObjectKeys& keys, Automation::Target& target) {
    keys.key("param", target.parameter);
    keys.key("axis", target.axis);
    keys.unread("range", &target.range);
}

void describe_kind(ObjectKeys& keys, Automation& automation) {
    using Kind = Automation::Kind;
    std::string type;
    if (!keys.reading())
        type = automation.kind == Kind::other ? automation.other_kind
                                              : automation_types[std::to_underlying(automation.kind)];
    keys.key("type", type);
    if (!keys.reading()) return;
    automation.kind = static_cast<Kind>(std::ranges::find(automation_types, type) - automation_types.begin());
    if (automation.kind != Kind::other) return;
    automation.other_kind = type;
    keys.warn(formatted("the automation type '{}' is unknown, and does nothing", type));
}

}  // namespace

void describe_animations(ObjectKeys& keys, std::vector<Animation>& animations) {
    constexpr auto by_name = ObjectKeys::Holder::object;
    if (keys.reading())
        return keys.read_each(
            "animations", [&](ObjectKeys& inner) { describe_animation(inner, inner.append_to(animations)); }, by_name);
    std::vector<Written> written = keys.write_each(std::span(animations), describe_animation);
    for (const auto& [entry, animation] : std::views::zip(written, animations)) entry.key = animation.name;
    keys.write_list("animations", written, by_name);
}

void describe_automation(ObjectKeys& keys, Automation& automation) {
    keys.key("name", automation.name);
    keys.set_subject(label(automation));
    describe_kind(keys, automation);
    keys.list("bindings", automation.targets, describe_target);
    if (automation.kind != Automation::Kind::sine) return;
    keys.key("speed", automation.speed);
    keys.word("sine_type", automation.wave, wave_words, ObjectKeys::Spelling::place);
}

}  // namespace osier::puppet::format
