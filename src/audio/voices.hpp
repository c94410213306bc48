#pragma once

#include "audio/desk.hpp"
#include "audio/propagation.hpp"
#include "osier/audio/audio.hpp"

namespace osier::audio {

inline constexpr std::size_t most_live_voices = 65'536;

struct VoiceState {
    Playback playback;
    Owner owner;
    const Bus* bus = nullptr;
    std::optional<Emission> place;  ///< With a node, it follows that.
    Callback on_finished;
    bool keeps_schedule = false;
    bool has_jumped = false;  ///< Its strip, if it has one, plays the wrong part.

    /// As this frame's sound begins.
    struct Moment {
        double time = 0, delay = 0;
        double rate = 0;  ///< Of its clock; 0 while it is paused.
    } from;

    // What is heard of it.
    Route route;
    Mix mix;
    std::shared_ptr<Strip> strip;
    double strip_rate = 0;  ///< When the strip's delay was worked out.
};

/// Every voice of a world, on the game's clocks.
class Voices final : public StatelessSystem {
public:
    explicit Voices(World& world);
    ~Voices() override;

    Result<VoiceId> start(const Playback& playback, Owner owner, const std::optional<Emission>& place);
    /// Null once it has ended.
    [[nodiscard]] VoiceState* find(VoiceId id);
    void stop(VoiceId id);
    void release(Owner owner) override;

    /// Moves them on by a frame, in real seconds.
    void advance(double dt);
    /// Tells the desk what the frame sounds like.
    void broadcast();
    void connect(const std::shared_ptr<Desk>& desk);

    [[nodiscard]] Bus& bus(std::string_view name);

    AudioSettings settings;
    double scene_time = 0;

private:
    void listen_to(VoiceState& voice, double dt);
    void give_strip(VoiceState& voice);
    void take_strip(VoiceState& voice);

    World& world_;
    std::map<VoiceId, VoiceState> voices_;
    std::vector<VoiceState> ended_;  ///< In this frame, whose sound they are still part of.
    std::uint64_t started_ = 0;
    std::map<std::string, Bus, std::less<>> buses_;
    const Bus& master_;

    std::weak_ptr<Desk> desk_;
    Cues cues_;
    std::vector<VoiceState*> audible_;
    std::optional<double> unheard_;  ///< The length of a frame that has advanced but is not broadcast.
};

}  // namespace osier::audio
