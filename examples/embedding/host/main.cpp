// A program that owns the loop. It hands the engine files and input, and takes pixels, sound and text from it.
#include <iostream>

#include <osier/audio/mixer.hpp>
#include <osier/engine/engine.hpp>
#include <osier/render/renderer.hpp>
#include <osier/scene/input.hpp>
#include <osier/scene/shell.hpp>

using namespace osier;

constexpr auto scene = R"(
[Lamp]
script = "lamp.lua"
    [UiPanel] size_ratio = (1, 1) style = { fill = "#000" } [/UiPanel]
[/Lamp]
)";

constexpr auto script = R"(
function Update()
  if Input.key("Space").pressed then
    Scene.self():set("style.fill", "#F00")
    Audio.play("beep.wav")
    print("The lamp is on")
  end
end
)";

/// A tenth of a second, as a WAV file.
static std::string beep() {
    constexpr std::uint32_t frames = audio::mix_rate / 10;
    std::vector<float> samples;
    for (std::uint32_t frame = 0; frame < frames; ++frame)
        samples.insert(samples.end(), 2, 0.5f * std::sin(0.1f * static_cast<float>(frame)));
    std::string file = audio::wav_header(frames);
    audio::append_pcm(file, samples);
    return file;
}

int main() {
    Files files;
    files.mount("res", memory_mount({{"main.scn", scene}, {"lamp.lua", script}, {"beep.wav", beep()}}));
    Engine engine(files, {.on_diagnostic = [](const Diagnostic& problem) { std::cerr << problem.text(); }});
    World& world = engine.world();

    std::string printed;
    Shell& shell = world.system<Shell>();
    shell.on_print = [&](std::string_view line) { printed = line; };
    shell.window.size = {64, 36};

    const auto mixer = audio::open_mixer(world).value();
    const auto renderer = Renderer::create().value();
    engine.load("main.scn").value();

    world.system<Input>().feed({.control = control_named("Space").value(), .value = 1});
    engine.step(1.0 / 60);

    const Image picture = renderer->capture(draw_list(world), shell.window.size).value();
    std::vector<float> samples(2 * mixer->frames_due());
    mixer->render(samples);

    const bool is_red = picture.at(32, 18) == Pixel{255, 0, 0, 255};
    const bool is_loud = std::ranges::any_of(samples, [](float sample) { return sample > 0.25f; });
    std::cout << printed << std::boolalpha << "; red: " << is_red << "; loud: " << is_loud << '\n';
    return printed == "The lamp is on" && is_red && is_loud ? 0 : 1;
}
