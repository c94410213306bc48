#include "assets/ffmpeg_plugin.hpp"

#include "osier/core/shared_library.hpp"

namespace osier::ffmpeg {
namespace {

/// `users` is what needs the plug-in, for the message.
Result<void*> find_entry(const char* name, std::string_view users) {
    static const Result<os::SharedLibrary> plugin = os::SharedLibrary::open_plugin("ffmpeg");
    if (void* const entry = plugin ? plugin->find(name) : nullptr) return entry;
    return fail(ErrorCode::unsupported,
                formatted("{} need the ffmpeg plug-in, which cannot be opened: {}; install ffmpeg, and build Osier "
                          "with OSIER_FFMPEG_ROOT set to its prefix (`./dev test` does both)",
                          users, plugin ? "it is of another version" : plugin.error().message));
}

}  // namespace

Result<std::unique_ptr<VideoDecoder>> video_decoder(const std::shared_ptr<const OpenFile>& file) {
    const Result<void*> entry = find_entry("osier_ffmpeg_video", "videos");
    if (!entry) return fail(entry);
    Result<std::unique_ptr<VideoDecoder>> opened;
    reinterpret_cast<decltype(osier_ffmpeg_video)*>(*entry)(file, opened);
    return opened;
}

Result<SoundSource> sound_source(const std::shared_ptr<const OpenFile>& file, SoundStart start) {
    const Result<void*> entry = find_entry("osier_ffmpeg_sound", "AAC sounds");
    if (!entry) return fail(entry);
    Result<SoundSource> opened;
    reinterpret_cast<decltype(osier_ffmpeg_sound)*>(*entry)(file, start, opened);
    return opened;
}

}  // namespace osier::ffmpeg
