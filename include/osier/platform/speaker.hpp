#pragma once

#include <functional>
#include <memory>
#include <span>

#include "osier/core/result.hpp"

namespace osier {

/// The system's default sound device, whichever that is: if one goes away, the sound moves to the next. That needs a
/// Window's events to be polled.
class Speaker {
public:
    /// Writes interleaved left and right samples. It is called on the device's own thread, until the speaker goes.
    using Fill = std::function<void(std::span<float>)>;

    /// Fails if there is no device.
    static Result<std::unique_ptr<Speaker>> open(std::uint32_t rate, Fill fill);
    virtual ~Speaker() = default;
};

}  // namespace osier
