#pragma once

#include <memory>

#include "osier/assets/image.hpp"

namespace osier {

/// A camera that is capturing, until this goes.
class WebcamFeed {
public:
    virtual ~WebcamFeed() = default;
    /// Writes the newest frame, if there is one since the last call, and returns whether there was. It doesn't wait.
    virtual Result<bool> read(Image& frame) = 0;
};

/// Where a world's Webcam nodes get their frames. Put one in its Shell.
class WebcamSource {
public:
    virtual ~WebcamSource() = default;
    /// The names of those that are connected.
    [[nodiscard]] virtual std::vector<std::string> devices() = 0;
    /// `device` is an index into those. The size and rate are wishes.
    [[nodiscard]] virtual Result<std::unique_ptr<WebcamFeed>> open(std::size_t device, Size size, int fps) = 0;
};

}  // namespace osier
