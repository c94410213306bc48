#include "anim/trees/graph_player.hpp"

// A group counts beats: whole numbers are its markers, and each clip is as far between two of its own as the group is.
namespace osier {
namespace {

double period_of(const AnimationSlot& slot) { return Timeline(*slot.animation, slot.playback).period(); }

/// A slot that plays backward passes the same markers, in the other order.
double way_of(const AnimationSlot& slot) { return slot.speed < 0 ? -1 : 1; }

/// The marker that begins the beat being crossed, and the one that will be met next.
std::pair<double, double> beat_ahead(double beat, double way) {
    const double lower = way >= 0 ? std::floor(beat) : std::ceil(beat) - 1;
    return {lower, way >= 0 ? lower + 1 : lower};
}

}  // namespace

bool GraphPlayer::is_synced(std::uint32_t slot) const {
    const AnimationSlot* own = playing(slot);
    if (!own || bound_.beats[slot].empty() || own->paused || own->speed == 0 || period_of(*own) <= 0) return false;
    return own->playback == Playback::loop ||
           (own->playback == Playback::boomerang && graph_.groups[graph_.nodes[slot].detail].markers.empty());
}

double GraphPlayer::time_at_beat(std::uint32_t slot, double beat) const {
    const std::vector<double>& beats = bound_.beats[slot];
    const auto count = static_cast<double>(beats.size());
    const double period = period_of(node_.animations[slot]);
    beat *= way_of(node_.animations[slot]);
    const double cycles = std::floor(beat / count), place = std::clamp(beat - cycles * count, 0.0, count);
    const std::size_t passed = std::min(static_cast<std::size_t>(place), beats.size() - 1);
    const double next = passed + 1 < beats.size() ? beats[passed + 1] : beats[0] + period;
    return cycles * period + std::lerp(beats[passed], next, place - static_cast<double>(passed));
}

double GraphPlayer::beat_at_time(std::uint32_t slot, double time) const {
    const std::vector<double>& beats = bound_.beats[slot];
    const AnimationSlot& own = node_.animations[slot];
    time = Timeline(*own.animation, own.playback).wrapped(time - beats[0]) + beats[0];
    const auto next = std::upper_bound(beats.begin() + 1, beats.end(), time);
    const double end = next == beats.end() ? beats[0] + period_of(own) : *next;
    return (static_cast<double>(next - beats.begin() - 1) + smooth::inverse_lerp(next[-1], end, time)) * way_of(own);
}

double GraphPlayer::beat_length(const AnimationGraph::SyncGroup& group, double beat) const {
    double seconds = 0, total = 0;
    for (const std::uint32_t slot : group.slots) {
        if (!is_synced(slot)) continue;
        // While none of them shows, they all count alike.
        const double weight = state_.frame.influence[slot] + 1e-40;
        seconds += weight * (time_at_beat(slot, beat + 1) - time_at_beat(slot, beat)) / node_.animations[slot].speed;
        total += weight;
    }
    return seconds / total;
}

double GraphPlayer::seconds_to_go(std::uint32_t slot, double distance) const {
    const std::uint32_t group = graph_.nodes[slot].detail;
    double beat = state_.beats[group], seconds = 0;
    for (std::size_t count = 0; distance > 0 && count <= bound_.beats[slot].size(); ++count) {
        const auto [lower, next] = beat_ahead(beat, node_.speed);
        const double span = std::abs(time_at_beat(slot, next) - time_at_beat(slot, beat));
        seconds +=
            (span > distance ? distance / span : 1) * std::abs(next - beat) * beat_length(graph_.groups[group], lower);
        distance -= span;
        beat = next;
    }
    return seconds;
}

void GraphPlayer::align_groups() {
    constexpr std::uint32_t none = AnimationGraph::none;
    for (const auto& [group, beat] : std::views::zip(graph_.groups, state_.beats)) {
        std::uint32_t first = none, sought = none, heaviest = none;
        bool heaviest_is_astray = false;
        for (const std::uint32_t slot : group.slots) {
            GraphState::Cursor& cursor = state_.cursors[slot];
            const auto way = static_cast<std::int8_t>(is_synced(slot) ? way_of(node_.animations[slot]) : 0);
            const bool is_astray = std::exchange(cursor.synced_way, way) != way;
            if (way == 0) continue;
            if (first == none) first = slot;
            if (sought == none && node_.animations[slot].time != cursor.shown) sought = slot;
            if (cursor.started && (heaviest == none || state_.frame.influence[slot] > state_.frame.influence[heaviest]))
                std::tie(heaviest, heaviest_is_astray) = std::pair(slot, is_astray);
        }
        // One that was given a time takes the others there. Else what shows most must not jump.
        const std::uint32_t anchor = sought != none       ? sought
                                     : !state_.has_begun  ? first
                                     : heaviest_is_astray ? heaviest
                                                          : none;
        if (anchor == none) continue;
        beat = beat_at_time(anchor, node_.animations[anchor].time);
        for (const std::uint32_t slot : group.slots)
            if (AnimationSlot* own = is_synced(slot) ? playing(slot) : nullptr)
                own->time = Timeline(*own->animation, own->playback).wrapped(time_at_beat(slot, beat));
    }
}

void GraphPlayer::move_group(std::uint32_t index, double dt) {
    const AnimationGraph::SyncGroup& group = graph_.groups[index];
    double& beat = state_.beats[index];
    std::uint64_t round = 1;  // Beats after which every clip is as it was.
    bool has_member = false;
    for (const std::uint32_t slot : group.slots) {
        if (!is_synced(slot)) continue;
        has_member = true;
        round = std::min(std::lcm(round, bound_.beats[slot].size()), std::uint64_t{1} << 30);
    }
    if (!has_member) return;

    const double start = beat, way = dt < 0 ? -1 : 1;
    constexpr int most_beats = 4096;
    double left = std::abs(dt);
    for (int count = 0; left > 0; ++count) {
        const auto [lower, next] = beat_ahead(beat, way);
        const double length = beat_length(group, lower), needed = std::abs(next - beat) * length;
        if (left < needed || count == most_beats) {
            beat += way * std::min(left / std::max(length, 1e-9), 1e12);
            break;
        }
        beat = next;
        left -= needed;
    }
    for (const std::uint32_t slot : group.slots) {
        if (!is_synced(slot)) continue;
        const AnimationSlot& own = node_.animations[slot];
        const double before = time_at_beat(slot, start), from = Timeline(*own.animation, own.playback).wrapped(before);
        move_slot(slot, from, from + (time_at_beat(slot, beat) - before));
    }
    beat = std::fmod(beat, static_cast<double>(round));
}

bool GraphPlayer::is_echo(std::uint32_t slot, const ClipEvent& event) const {
    if (graph_.nodes[slot].detail == AnimationGraph::none || !is_synced(slot)) return false;
    const AnimationGraph::SyncGroup& group = graph_.groups[graph_.nodes[slot].detail];
    const auto weight = [&](std::uint32_t member) { return is_synced(member) ? state_.frame.influence[member] : -1; };
    return std::ranges::any_of(group.markers, [&](const Value& marker) { return marker.is_word(event.name); }) &&
           *std::ranges::max_element(group.slots, {}, weight) != slot;
}

}  // namespace osier
