#pragma once

#include <memory>

#include "osier/assets/image.hpp"
#include "osier/assets/sound.hpp"

namespace osier {

class Assets;
class OpenFile;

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
    std::shared_ptr<const OpenFile> file;
    Size size;
    double duration = 0;
    /// Null if there is no sound track. Its frame 0 goes with the picture's time 0, and it may end before or after it.
    std::shared_ptr<const Sound> sound;

    /// It keeps `file` alive.
    [[nodiscard]] Result<std::unique_ptr<VideoDecoder>> open() const;
};

[[nodiscard]] Result<std::shared_ptr<const Video>> load_video(Assets& assets, const std::string& path);

}  // namespace osier
