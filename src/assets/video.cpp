#include "osier/assets/video.hpp"

#include "osier/assets/assets.hpp"
#include "osier/core/shared_library.hpp"

namespace osier {

Result<std::unique_ptr<VideoDecoder>> Video::open() const {
    static const Result<os::SharedLibrary> plugin = os::SharedLibrary::open_plugin("ffmpeg");
    void* const entry = plugin ? plugin->find("osier_open_video") : nullptr;
    if (!entry)
        return fail(ErrorCode::unsupported, formatted("videos need the ffmpeg plug-in, which cannot be opened: {}",
                                                      plugin ? "it is of another version" : plugin.error().message));
    Result<std::unique_ptr<VideoDecoder>> opened;
    reinterpret_cast<decltype(osier_open_video)*>(entry)(bytes, opened);
    return opened;
}

Result<std::shared_ptr<const Video>> load_video(Assets& assets, const std::string& path) {
    Result<std::string> bytes = assets.files().read(path);
    if (!bytes) return fail(bytes);
    auto video = std::make_shared<Video>(std::move(*bytes));
    const Result<std::unique_ptr<VideoDecoder>> decoder = video->open();
    if (!decoder) return fail(decoder.error().code, decoder.error().message, {assets.files().shown_path(path)});
    video->size = (*decoder)->size;
    video->duration = (*decoder)->duration;
    return video;
}

}  // namespace osier
