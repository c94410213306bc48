#pragma once

#include <memory>

#include "osier/assets/image.hpp"

namespace osier {

class Assets;

/// Turns one video file into frames. The ffmpeg plug-in has the only one.
class VideoDecoder {
public:
    virtual ~VideoDecoder() = default;
    /// Writes the frame of that time, with premultiplied alpha, unless it is the one written last. Returns whether it
    /// wrote. Where the file is damaged, the frame before stays.
    virtual bool show(double seconds, Image& frame) = 0;

    Size size;
    double duration = 0;  ///< Seconds.
};

/// A video file, still compressed.
struct Video {
    std::string bytes;
    Size size;
    double duration = 0;

    /// It borrows `bytes`.
    [[nodiscard]] Result<std::unique_ptr<VideoDecoder>> open() const;
};

[[nodiscard]] Result<std::shared_ptr<const Video>> load_video(Assets& assets, const std::string& path);

}  // namespace osier

/// The plug-in's entry.
extern "C" void osier_open_video(std::string_view bytes, osier::Result<std::unique_ptr<osier::VideoDecoder>>& opened);
