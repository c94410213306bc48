#include "cli/viewer/transport.hpp"

namespace osier::cli {
namespace {

constexpr double fade_seconds = 0.25;
/// Beyond this many clips, slots are used again.
constexpr std::size_t most_clip_slots = 128;

/// Mixes each slot in turn over the rest pose, by a parameter of its own. These are blend spaces because a Blend shares
/// a channel among only the inputs that key it, so what just one clip moves would jump and not fade.
std::optional<AnimationGraph> mixing_graph(std::size_t slot_count, Assets& assets) {
    std::string slots, parameters, mixes, below = "Rest";
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        slots += formatted("Clip{} ", slot);
        parameters += formatted("clip{} = 0 ", slot);
        mixes += formatted(R"([Mix{0}] [BlendSpace1D] inputs = [@{1}, @Clip{0}] positions = [0, 1] parameter = clip{0}
            [/BlendSpace1D] [/Mix{0}])",
                           slot, below);
        below = formatted("Mix{}", slot);
    }
    const std::string text = formatted(
        "[AnimationSlots] {}Rest [/AnimationSlots] [Parameters] {}[/Parameters] {} [Output] input = @{} [/Output]",
        slots, parameters, mixes, below);
    return parse_graph({.text = text}, assets);
}

/// The next or previous of `count` places in a ring.
std::size_t beside(std::size_t place, int way, std::size_t count) {
    return (place + (way > 0 ? 1 : count - 1)) % count;
}

}  // namespace

Result<void> Transport::attach(World& world, NodeId model_root, std::vector<Handle<Clip>> clips) {
    const auto same_as = [&](std::size_t old) -> std::optional<std::size_t> {
        if (old >= clips_.size()) return std::nullopt;
        const auto is_same = [&](const Handle<Clip>& clip) { return clip->name == clips_[old]->name; };
        if (old < clips.size() && is_same(clips[old])) return old;
        const auto found = std::ranges::find_if(clips, is_same);
        return found == clips.end() ? std::nullopt : std::optional<std::size_t>(found - clips.begin());
    };
    start_with(same_as(clip_).value_or(0), second_.and_then(same_as), rests_);
    clips_ = std::move(clips);
    slots_.clear();
    if (clips_.empty()) return {};

    std::optional<AnimationGraph> graph = mixing_graph(std::min(clips_.size(), most_clip_slots), world.assets());
    if (!graph) return fail(ErrorCode::reported, "the graph has errors");
    for (const AnimationGraph::Parameter& parameter : graph->parameters) slots_.push_back({parameter.name});
    const AnimationSlot held{.paused = true, .playback = Playback::once};
    return world
        .create<AnimationTree>(model_root, "Mixer", {Handle(std::move(*graph)), std::vector(slots_.size(), held)})
        .transform([&](NodeId tree) { tree_ = tree; });
}

void Transport::start_with(std::size_t clip, std::optional<std::size_t> second, bool rests) {
    clip_ = clip;
    second_ = second;
    rests_ = rests;
    faded_ = 1;
}

void Transport::begin_fade() {
    for (Slot& slot : slots_) slot.share_before_fade = slot.share;
    rest_before_fade_ = rest_share_;
    faded_ = 0;
}

void Transport::change_clip(int way) {
    if (clips_.empty()) return;
    begin_fade();
    clip_ = beside(clip_, way, clips_.size());
    phase_ = 0;
    rests_ = false;
}

void Transport::change_second(int way) {
    if (clips_.size() < 2) return;
    begin_fade();
    const std::size_t none = clips_.size();
    std::size_t next = beside(second_.value_or(none), way, none + 1);
    if (next == clip_) next = beside(next, way, none + 1);
    second_ = next == none ? std::nullopt : std::optional(next);
    rests_ = false;
}

void Transport::toggle_rest() {
    begin_fade();
    rests_ = !rests_;
}

void Transport::seek_phase(double phase) {
    phase_ = std::clamp(phase, 0.0, 1.0);
    if (rests_) toggle_rest();
}

void Transport::seek_time(double seconds) {
    if (clip() && clip()->end > 0) seek_phase(seconds / clip()->end);
}

void Transport::step_frame(int way) {
    if (!clip()) return;
    paused = true;
    constexpr double slack = 1e-3;  // Of a frame: key times are floats.
    const double last = clip()->end * clip()->fps, now = phase_ * last;
    if (way > 0)
        seek_time(now > last - slack ? 0 : (std::floor(now + slack) + 1) / clip()->fps);
    else
        seek_time(now < slack ? clip()->end : (std::ceil(now - slack) - 1) / clip()->fps);
}

void Transport::give_slot(std::size_t clip) {
    if (std::ranges::contains(slots_, clip, &Slot::clip)) return;
    Slot& spare = *std::ranges::min_element(
        slots_, {}, [&](const Slot& slot) { return std::tuple(is_chosen(slot), slot.share, slot.clip.has_value()); });
    spare.clip = clip;
    spare.share_before_fade = 0;
}

float Transport::wanted_share(const Slot& slot) const {
    if (rests_ || !slot.clip) return 0;
    const float second = second_ ? weight_ : 0;
    return (slot.clip == clip_ ? 1 - second : 0) + (slot.clip == second_ ? second : 0);
}

void Transport::advance(World& world, double dt) {
    if (clips_.empty()) return;
    const double played = paused || is_held ? 0 : dt * speed_;
    const double cycle = std::lerp(clip()->end, clips_[second_.value_or(clip_)]->end, double{weight_});
    if (played > 0 && cycle > 0 && !rests_) phase_ = std::fmod(phase_ + played / cycle, 1.0);
    faded_ = std::min(faded_ + dt / fade_seconds, 1.0);
    const auto eased = static_cast<float>(faded_ * faded_ * (3 - 2 * faded_));

    give_slot(clip_);
    if (second_) give_slot(*second_);
    const auto tree = world.edit<AnimationTree>(tree_);
    tree->parameters.clear();
    float mixed = rest_share_ = std::lerp(rest_before_fade_, rests_ ? 1.0f : 0.0f, eased);
    for (auto [slot, own] : std::views::zip(slots_, tree->animations)) {
        slot.share = std::lerp(slot.share_before_fade, wanted_share(slot), eased);
        mixed += slot.share;
        if (slot.share > 0) tree->parameters.push_back({slot.parameter, slot.share / mixed});
        if (!slot.clip) continue;
        own.animation = clips_[*slot.clip];
        if (is_chosen(slot))
            own.time = phase_ * own.animation->end;
        else if (slot.share > 0)
            own.time = std::min(own.time + played, own.animation->end);
    }
}

std::string Transport::name_of_clip(std::size_t index) const {
    return clips_[index]->name.empty() ? formatted("anim[{}]", index) : clips_[index]->name;
}

std::string Transport::status() const {
    if (rests()) return clips_.empty() ? "no clips" : "rest pose";
    // While it plays, finer digits would be a blur, and would retitle the window at every frame.
    const int digits = paused || is_held ? 3 : 1;
    std::string text = formatted("{} ({}/{})  {:.{}f} / {:.{}f} s", name_of_clip(clip_), clip_ + 1, clips_.size(),
                                 phase_ * clip()->end, digits, clip()->end, digits);
    if (second_) text += formatted("  + {} {:.0f}%", name_of_clip(*second_), weight_ * 100);
    if (speed_ != 1) text += formatted("  speed {:g}", speed_);
    return paused ? text + "  paused" : text;
}

}  // namespace osier::cli
