#include "anim/timeline.hpp"

namespace osier {

double Timeline::wrapped_from_outside(double cursor) const {
    if (!std::isfinite(cursor) || period() <= 0) return 0;
    if (!loops()) return std::clamp(cursor, 0.0, clip_.end);
    if (cursor < 0 || cursor >= period()) cursor -= std::floor(cursor / period()) * period();
    return cursor >= 0 && cursor < period() - time_slack ? cursor : 0;
}

std::size_t Timeline::count_ends(double from, double to, std::size_t most) const {
    const double end = period();
    if (from == to || end <= 0 || !std::isfinite(to)) return 0;
    // Backward, it is the same in a mirror.
    if (to < from)
        std::tie(from, to) = from <= time_slack && loops() ? std::pair(0.0, -to) : std::pair(end - from, end - to);
    if (!loops()) return from < end - time_slack && to >= end - time_slack ? 1 : 0;
    return static_cast<std::size_t>(std::min(std::floor((to + time_slack) / end), static_cast<double>(most)));
}

void Timeline::find_events(double from, double to, std::size_t most, std::vector<Hit>& hits) const {
    if (playback_ == Playback::once) to = wrapped(to);
    if (clip_.events.empty() || period() <= 0 || from == to || !std::isfinite(to)) return;
    const double direction = to > from ? 1 : -1, travel = std::abs(to - from);
    const auto consider = [&](double place, std::size_t event) {
        const double distance = (place - from) * direction;
        if (distance > time_slack && distance <= travel + time_slack) hits.push_back({distance, event});
    };

    const auto first = std::ssize(hits);
    const bool once = playback_ == Playback::once, turns = playback_ == Playback::boomerang;
    // The cycle before the first counts too, since an event at its very end is also at this one's start.
    const auto last_cycle =
        once ? 0 : static_cast<std::int64_t>(std::min(travel / period() + 2, static_cast<double>(most)));
    for (std::int64_t cycle = once ? 0 : -1; cycle <= last_cycle && hits.size() <= most; ++cycle) {
        const double start = static_cast<double>(cycle) * direction * period();
        for (std::size_t event = 0; event < clip_.events.size() && clip_.events[event].time <= clip_.end + time_slack;
             ++event) {
            const double time = clip_.events[event].time;
            consider(start + time, event);
            if (turns && time > time_slack && time < clip_.end - time_slack) consider(start + period() - time, event);
        }
    }
    // Where one cycle ends as the next begins, its events come first.
    std::ranges::sort(hits.begin() + first, hits.end(), [&](const Hit& a, const Hit& b) {
        const auto rank = [&](const Hit& hit) {
            return std::tuple(std::round(hit.distance / time_slack), -direction * clip_.events[hit.event].time,
                              hit.event);
        };
        return rank(a) < rank(b);
    });
}

void Timeline::find_events_at(double cursor, std::vector<Hit>& hits) const {
    const double frame = std::floor((clip_time(cursor) + time_slack) * clip_.fps);
    for (std::size_t event = 0; event < clip_.events.size(); ++event)
        if (std::round(clip_.events[event].time * clip_.fps) == frame) hits.push_back({0, event});
}

}  // namespace osier
