#include "audio/module.hpp"

#include "audio/voices.hpp"

namespace osier::audio {
namespace {

class Sounding final : public StatelessSystem {
public:
    explicit Sounding(World& world) : voices_(world.system<Voices>()) { add_dial_finder(world, find_voice_dial); }

    void run(Phase phase, double dt) override {
        if (phase == Phase::finish) voices_.advance(dt);
        if (phase == Phase::draw) voices_.broadcast();
    }

private:
    Voices& voices_;
};

}  // namespace

const AudioSettings& settings(const World& world) { return world.system<Voices>().settings; }

void configure(World& world, const AudioSettings& settings) {
    world.system<Voices>().settings = settings;
    configure_propagation(world, settings);
}

void register_nodes(Registry& registry) {
    registry.add_system<Voices>();
    register_propagation(registry);
    add_player_types(registry);
    add_audio_api(registry.api());
    for (const char* extension : {".wav", ".mp3", ".flac", ".ogg", ".oga", ".opus", ".aac", ".m4a"})
        registry.add_asset_checker<Sound>(extension);
}

void register_playing(Registry& registry) {
    add_player_system(registry);
    registry.add_system<Sounding>();
}

}  // namespace osier::audio
