#include "osier/audio/playback.hpp"

#include "osier/core/strings.hpp"
#include "osier/scene/clock.hpp"

namespace osier::audio {

std::optional<Playback::Loop> Playback::loop_frames() const {
    if (!loop) return std::nullopt;
    const auto frame_at = [&](double seconds) {
        const double frame = std::round(seconds * source->rate);
        return frame > 0 ? static_cast<std::uint64_t>(std::min(frame, static_cast<double>(source->frames))) : 0;
    };
    const std::uint64_t start = frame_at(loop_start) % source->frames, end = frame_at(loop_end);
    return Loop{start, end > start ? end : source->frames};
}

bool Playback::advance(double dt) {
    if (!playing || !source || dt <= 0) return false;
    const double waited = std::min(delay, dt);
    delay -= waited;
    time += (dt - waited) * pitch;
    if (const std::optional<Loop> frames = loop_frames()) {
        const double start = static_cast<double>(frames->start) / source->rate;
        const double end = static_cast<double>(frames->end) / source->rate;
        if (time >= end) time = start + std::fmod(time - start, end - start);
        return false;
    }
    if (time + time_slack < source->duration()) return false;
    time = source->duration();
    playing = false;
    return true;
}

Result<void> Playback::check() const {
    if (!source) return fail(ErrorCode::bad_value, "there is no sound to play");
    using Named = std::pair<const char*, double>;
    for (const auto& [name, number] :
         {Named("volume", volume), Named("time", time), Named("delay", delay), Named("loop start", loop_start),
          Named("loop end", loop_end), Named("half distance", half_distance)})
        if (!(number >= 0 && std::isfinite(number)))
            return fail(ErrorCode::bad_value, formatted("the {} must be a finite number from 0", name));
    if (!(pitch > 0 && std::isfinite(pitch)))
        return fail(ErrorCode::bad_value, "the pitch must be a finite number above 0");
    if (loop_start >= (loop_end > 0 ? std::min(loop_end, source->duration()) : source->duration()))
        return fail(
            ErrorCode::bad_value,
            formatted("the loop must start before it ends, and within the sound's {:.3f} s", source->duration()));
    return {};
}

}  // namespace osier::audio
