#pragma once

#include "osier/actions/actions.hpp"
#include "osier/audio/playback.hpp"
#include "osier/scene/audio_settings.hpp"

// Sounds keep the game's time whether or not anything mixes them, so what a game sees of them is repeatable:
//
//     audio::Voice music = audio::play(world, {.source = theme, .loop = true}).value();
//     play(world, audio::fade_in(music, 2));
namespace osier::audio {

enum class VoiceId : std::uint64_t {};

/// A sound that has been started. Copies name the same one. Once it has ended, setters fail and the rest do nothing.
class Voice {
public:
    Voice(World& world, VoiceId id) : world_(&world), id_(id) {}

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] VoiceId id() const { return id_; }
    /// Null once it has ended.
    [[nodiscard]] const Playback* playback() const;

    void pause() const;
    void resume() const;
    void stop() const;
    Result<void> set_volume(float volume) const;
    Result<void> set_pitch(float pitch) const;
    Result<void> set_loop(bool loop) const;
    Result<void> seek(double seconds) const;
    /// For one that was started at a place. A 2D one takes x and y.
    Result<void> set_position(Vec3 position) const;
    /// Only if it plays to its end. It replaces the callback given before.
    void on_finished(Callback callback) const;

private:
    World* world_;
    VoiceId id_;
};

/// It keeps the time of its owner's node, and ends with its owner.
Result<Voice> play(World& world, const Playback& playback, Owner owner = {});
/// At a point of the 3D or the 2D world. While the only camera is a 2D one, that hears both.
Result<Voice> play_at(World& world, const Playback& playback, Vec3 position, Owner owner = {});
Result<Voice> play_at(World& world, const Playback& playback, Vec2 position, Owner owner = {});

/// Seconds on the scene's clock, up to the sound that this frame makes.
[[nodiscard]] double time(const World& world);
/// Starts a voice that has just been made when `time` reaches `seconds`. Voices that are started so keep their
/// distances to the sample on a real device too, whichever frames asked for them.
void start_at(const Voice& voice, double seconds);

/// Keeps `voice` playing what a node plays, starting it, seeking and stopping it as needed. Call it before the node's
/// own time advances. The sound comes from where the node is, if `has_place`.
void follow(World& world, VoiceId& voice, NodeId node, const Playback& playback, bool has_place);

// These are cancelled if a voice ends.
/// From silence, which is at once.
[[nodiscard]] Action fade_in(const Voice& voice, const Timing& timing, float volume = 1);
/// To silence. The voice goes on.
[[nodiscard]] Action fade_out(const Voice& voice, const Timing& timing);
[[nodiscard]] Action crossfade(const Voice& old_voice, const Voice& new_voice, const Timing& timing);

/// Scales every voice that names it. `master` scales them all.
struct Bus {
    float volume = 1;
    bool muted = false;
};
/// Made if need be.
[[nodiscard]] Bus& bus(World& world, std::string_view name);

[[nodiscard]] const AudioSettings& settings(const World& world);
void configure(World& world, const AudioSettings& settings);

/// The node types and the API.
void register_nodes(Registry& registry);
/// The systems that advance voices and hand them to a mixer. They come after all that may start one or move a camera.
void register_playing(Registry& registry);

}  // namespace osier::audio
