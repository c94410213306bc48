#pragma once

#include "assets/sound/source.hpp"
#include "osier/assets/video.hpp"

/// Calls into the ffmpeg plug-in, which is opened on first use.
namespace osier::ffmpeg {

/// What a sound's frame 0 is.
enum class SoundStart : std::uint8_t { first_sample, first_picture };

[[nodiscard]] Result<std::unique_ptr<VideoDecoder>> video_decoder(const std::shared_ptr<const OpenFile>& file);
/// Fails with `not_found` if the file has no sound track.
[[nodiscard]] Result<SoundSource> sound_source(const std::shared_ptr<const OpenFile>& file, SoundStart start);

}  // namespace osier::ffmpeg

// The plug-in's entries.
extern "C" {
void osier_ffmpeg_video(const std::shared_ptr<const osier::OpenFile>& file,
                        osier::Result<std::unique_ptr<osier::VideoDecoder>>& opened);
void osier_ffmpeg_sound(const std::shared_ptr<const osier::OpenFile>& file, osier::ffmpeg::SoundStart start,
                        osier::Result<osier::SoundSource>& opened);
}
