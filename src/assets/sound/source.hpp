#pragma once

#include <functional>
#include <vector>

#include "assets/sound/speakers.hpp"
#include "osier/assets/sound.hpp"
#include "osier/core/files.hpp"

namespace osier {

/// A sound file as its codec gives it. Its readers write every channel, and samples that may not be finite.
struct SoundSource {
    std::int64_t rate = 0;
    std::size_t channels = 0;
    std::uint64_t frames = 0;       ///< What the file claims.
    std::vector<Speaker> speakers;  ///< One for each channel, or none if the file doesn't say where they stand.
    std::function<Result<std::unique_ptr<SoundReader>>()> open;
};

/// Checks what the source claims, and decodes it at once if it is short.
[[nodiscard]] Result<std::shared_ptr<const Sound>> sound_from(SoundSource source);

/// WAV, FLAC and Opus. `start` is the first byte after any tags.
[[nodiscard]] Result<SoundSource> sndfile_source(const std::shared_ptr<const OpenFile>& file, std::uint64_t start);
[[nodiscard]] Result<SoundSource> mp3_source(const std::shared_ptr<const OpenFile>& file, std::uint64_t start);
[[nodiscard]] Result<SoundSource> vorbis_source(const std::shared_ptr<const OpenFile>& file, std::uint64_t start);

[[nodiscard]] inline std::unexpected<Error> unplayable_sound(const std::string& why) {
    return fail(ErrorCode::bad_file, "this is no sound that can be played: " + why);
}
[[nodiscard]] inline std::unexpected<Error> changed_sound() {
    return unplayable_sound("it has changed since it was loaded");
}

}  // namespace osier
