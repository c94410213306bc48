#include "osier/audio/audio.hpp"

#include <malloc.h>
#include <sndfile.h>

#include "harness.hpp"
#include "osier/audio/mixer.hpp"
#include "osier/audio/nodes.hpp"
#include "osier/engine/engine.hpp"
#include "support/scratch_folder.hpp"

namespace osier::bench {
namespace {

constexpr int file_rate = 44'100, frames_a_second = 60;

std::vector<float> second_of_tone(int channels) {
    std::vector<float> samples;
    for (int frame = 0; frame < file_rate; ++frame)
        samples.insert(samples.end(), channels, 0.2f * std::sin(2 * pi * 440 * static_cast<float>(frame) / file_rate));
    return samples;
}

/// Plays and mixes a second, and returns the share of that which it took, in percent.
double play_second(Engine& engine, audio::Mixer& mixer, const std::function<void()>& before_frame = [] {}) {
    std::array<float, std::size_t{2} * audio::mix_rate / frames_a_second> samples{};
    const double seconds = seconds_of([&] {
        for (int frame = 0; frame < frames_a_second; ++frame) {
            before_frame();
            engine.step(1.0 / frames_a_second);
            mixer.render(samples);
        }
    });
    require(std::ranges::max(samples) > 0.01f, "the sound is heard");
    return seconds * 100;
}

/// A room with pillars and a reverberant half.
std::string hall_scene() {
    std::string scene =
        R"([Cave] [AudioEffectZone3D] reverb = 0.6 echo = 0.3 position = (15, 0, 0) [/AudioEffectZone3D] [/Cave]
[CaveShape] parent = @Cave [CollisionShape3D] shape = { type = cube, size = (28, 9, 60) } [/CollisionShape3D] [/CaveShape]
)";
    for (int i = 0; i < 24; ++i) {
        const bool is_wall = i < 4;
        const float angle = static_cast<float>(i) * (is_wall ? pi / 2 : 2.4f),
                    reach = is_wall ? 30 : 3 + static_cast<float>(i) / 2;
        scene += formatted(
            R"([B{0}] [StaticBody3D] position = ({1:.2f}, 0, {2:.2f}) rotation_deg = (0, {3}, 0) [/StaticBody3D] [/B{0}]
[S{0}] parent = @B{0} [CollisionShape3D] shape = {{ type = cube, size = (1, 9, {4}) }} [/CollisionShape3D] [/S{0}]
)",
            i, reach * std::cos(angle), reach * std::sin(angle), i * 90, is_wall ? 60 : 2);
    }
    return scene;
}

Row moving_voices(std::string name, const std::string& scene, bool hrtf) {
    Files files;
    files.mount("res", memory_mount({{"main.scn", scene + "[Eye] [Camera3D] active = true [/Camera3D] [/Eye]"}}));
    Engine engine(std::move(files), {.threads = 1}, {.audio = {.hrtf = hrtf}});
    World& world = engine.world();
    engine.load("res://main.scn").value();
    const auto mixer = audio::open_mixer(world).value();
    const Handle<Sound> sound(make_sound(second_of_tone(1), file_rate).value(), Value{});
    const NodeId swarm = world.create<Node3D>().value();
    for (int i = 0; i < 256; ++i) {
        const auto place = static_cast<float>(i);
        AudioPlayer3D player;
        player.source = sound;
        player.pitch = 0.8f + place / 640;
        player.loop = true;
        const NodeId voice = world.create(swarm, {}, player).value();
        world.edit<Node3D>(voice)->position = Vec3{std::cos(place), 0, std::sin(place)} * (2 + place / 12);
    }
    const auto turn = [&] {
        world.edit<Node3D>(swarm)->rotation = axis_angle({0, 1, 0}, static_cast<float>(world.time()));
    };
    return compare(std::move(name), "% of time", {{"osier", [&] { return play_second(engine, *mixer, turn); }}}, 3);
}

/// With what C libraries take.
double heap_megabytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

Row long_track() {
    const testing::ScratchFolder folder;
    SF_INFO format{.samplerate = file_rate, .channels = 2, .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    SNDFILE* const file = sf_open(std::string(folder / "track.ogg").c_str(), SFM_WRITE, &format);
    require(file != nullptr, "the track is written");
    const std::vector<float> second = second_of_tone(2);
    for (int written = 0; written < 600; ++written) sf_writef_float(file, second.data(), file_rate);
    sf_close(file);

    const auto engine = Engine::open(ProjectPlace::of(folder / ".").value(), {.threads = 1}).value();
    const auto mixer = audio::open_mixer(engine->world()).value();
    const double before = heap_megabytes();
    audio::play(engine->world(), {engine->assets().load<Sound>("track.ogg").value()}).value();
    double most = 0;
    for (int played = 0; played < 599; ++played) {
        play_second(*engine, *mixer);
        most = std::max(most, heap_megabytes() - before);
    }
    return single("audio.track", "MB", most);
}

}  // namespace

Rows audio_mixing() {
    return {moving_voices("audio", "", false), moving_voices("audio.hall", hall_scene(), false),
            moving_voices("audio.hrtf", "", true), long_track()};
}

}  // namespace osier::bench
