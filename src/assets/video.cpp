#include "osier/assets/video.hpp"

#include "assets/ffmpeg_plugin.hpp"
#include "osier/assets/assets.hpp"

namespace osier {

Result<std::unique_ptr<VideoDecoder>> Video::open() const { return ffmpeg::video_decoder(file); }

Result<std::shared_ptr<const Video>> load_video(Assets& assets, const std::string& path) {
    const auto file = assets.files().open(path);
    if (!file) return fail(file);
    const SourceLocation where{assets.files().shown_path(path)};
    const auto decoder = ffmpeg::video_decoder(*file);
    if (!decoder) return fail(decoder.error().code, decoder.error().message, where);

    const auto sound = ffmpeg::sound_source(*file, ffmpeg::SoundStart::first_picture).and_then(sound_from);
    if (!sound && sound.error().code != ErrorCode::not_found)
        assets.diagnostics().report(
            Severity::warning, Error{sound.error().code, "the video is silent, since " + sound.error().message, where});
    return std::make_shared<const Video>(*file, (*decoder)->size, (*decoder)->duration, sound.value_or(nullptr));
}

}  // namespace osier
