#pragma once

#include "audio/channel.hpp"

namespace osier::audio {

/// An OpenAL Soft device that renders into our buffer: it resamples, pans, adds effects and limits.
/// It sets no current context, so it disturbs neither another of its kind nor a host's own use of OpenAL.
class Loopback {
public:
    /// A channel while it plays.
    struct Source {
        unsigned id = 0, buffer = 0;
        std::optional<Mix> applied;
    };

    static Result<std::unique_ptr<Loopback>> open();
    virtual ~Loopback() = default;

    virtual void set_hrtf(bool hrtf) = 0;
    /// Plays `channel`, which must stay where it is until `remove`, from so many frames into the next render.
    virtual std::optional<Source> add(Channel& channel, const Mix& mix, std::size_t after_frames) = 0;
    virtual void apply(Source& source, const Channel& channel, const Mix& mix) = 0;
    /// Whether the last of an ended channel has been rendered.
    [[nodiscard]] virtual bool has_stopped(const Source& source) const = 0;
    virtual void remove(const Source& source) = 0;
    virtual void render(std::span<float> samples) = 0;
};

}  // namespace osier::audio
