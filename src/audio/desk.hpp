#pragma once

#include <atomic>
#include <mutex>

#include "audio/loopback.hpp"
#include "osier/audio/mixer.hpp"

namespace osier::audio {

/// A channel on the desk, shared by the world's thread and the mixer's.
struct Strip {
    Channel channel;              ///< The mixer's, once the strip has been handed over.
    double delay = 0;             ///< Real seconds from the start of the frame that hands it over.
    bool keeps_schedule = false;  ///< That counts from where the frame lies in the world's time, even if it is late.
    Mix wanted;                   ///< Under the desk's lock.
    /// Likewise. The frame of the output at which one that plays out is released.
    std::int64_t deadline = std::numeric_limits<std::int64_t>::max();
    std::atomic<bool> is_over = false;  ///< The desk has let it go.
};

/// What a frame tells the desk.
struct Cues {
    std::vector<std::shared_ptr<Strip>> added;
    std::vector<std::pair<std::shared_ptr<Strip>, Mix>> changed;
};

/// The mixer. The world's thread holds its lock only to leave cues, and the mixer's only to take them, so neither
/// waits for the other's work.
class Desk final : public Mixer {
public:
    explicit Desk(std::unique_ptr<Loopback> loopback) : loopback_(std::move(loopback)) {}
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;
    ~Desk() override;

    /// Empties `cues`, which are for a frame of `dt` real seconds.
    void cue(Cues& cues, double dt, bool hrtf);

    void render(std::span<float> samples) override;
    [[nodiscard]] std::size_t frames_due() const override;

private:
    struct Playing {
        std::shared_ptr<Strip> strip;
        std::optional<std::int64_t> start;  ///< A frame of the output.
        Mix mix;
        std::int64_t deadline = 0;
        std::optional<Loopback::Source> source;
    };

    [[nodiscard]] std::int64_t frame_at(double world_time) const;
    void keep_in_step(double dt);
    void take_cues(std::size_t frames);
    void change_hrtf();
    /// Fades out while a change of HRTF waits, and else back in.
    void dip(std::span<float> block);
    /// Returns whether it has ended.
    bool update(Playing& playing, std::int64_t frames);

    mutable std::mutex mutex_;
    std::vector<Playing> arriving_;
    bool wants_hrtf_ = false;
    double world_time_ = 0;   ///< Real seconds, to the end of the last frame that was cued.
    std::int64_t lead_ = 0;   ///< Frames of the output before the world's time 0.
    std::int64_t taken_ = 0;  ///< Frames of the output that are rendered, or are being.
    int frames_astray_ = 0;

    // The mixer's own.
    std::unique_ptr<Loopback> loopback_;
    std::vector<Playing> playing_;
    std::int64_t rendered_ = 0;
    bool hrtf_ = false, next_hrtf_ = false;
    int dipped_ = 0;         ///< Frames into the fade.
    bool is_silent_ = true;  ///< The last block was.
};

}  // namespace osier::audio
