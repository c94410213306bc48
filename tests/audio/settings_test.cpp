#include "osier/scene/project.hpp"
#include "support/matchers.hpp"

namespace osier::testing {
namespace {

/// `tables` starts on line 4.
std::optional<AudioSettings> audio_settings_of(std::string_view tables, Diagnostics& diagnostics) {
    const std::string text = formatted("[project]\nname = 'T'\nmain_scene = 'm.scn'\n{}", tables);
    return parse_project(diagnostics.add_source("p", text).value(), diagnostics).transform([](const auto& all) {
        return all.audio;
    });
}

auto numbers_of(const AudioSettings::Rays& rays) {
    return std::tuple(rays.per_tick, rays.max_bounces, rays.max_distance);
}

TEST(AudioSettings, ReadsEveryKey) {
    Diagnostics diagnostics;
    const AudioSettings read =
        audio_settings_of(
            "[audio]\nhrtf = true\nmax_voices = 7\nlistener_max_distance = 80.5\npropagation_tick_hz = 5\n"
            "energy_cutoff = 0.25\ndebug_rays = true\nmax_bounces = 2\nmax_ray_distance = 30\nrays_per_tick = 9",
            diagnostics)
            .value_or({});
    EXPECT_EQ(std::tuple(read.hrtf, read.max_voices, read.listener_max_distance, read.propagation_tick_hz,
                         read.energy_cutoff, read.debug_rays),
              std::tuple(true, 7u, 80.5f, 5.0f, 0.25f, true));
    EXPECT_EQ(numbers_of(read.rays_2d), std::tuple(9u, 2u, 30.0f));
    EXPECT_EQ(numbers_of(read.rays_3d), std::tuple(9u, 2u, 30.0f));
    EXPECT_THAT(diagnostics.all(), IsEmpty());
}

TEST(AudioSettings, ASuffixBeatsThePlainKeyWhichBeatsTheOlderTables) {
    Diagnostics diagnostics;
    const AudioSettings read =
        audio_settings_of(
            "[audio]\nmax_bounces_3d = 1\nmax_bounces = 2\nrays_per_tick_2d = 3\nmax_ray_distance_3d = 4\n"
            "[audio.propagation_2d]\nmax_bounces = 9\nmax_ray_distance = 5\n"
            "[audio.propagation_3d]\nrays_per_tick = 6",
            diagnostics)
            .value_or({});
    EXPECT_EQ(numbers_of(read.rays_2d), std::tuple(3u, 2u, 5.0f));
    EXPECT_EQ(numbers_of(read.rays_3d), std::tuple(6u, 1u, 4.0f));
    EXPECT_THAT(diagnostics.all(), IsEmpty());
}

TEST(AudioSettings, ProblemsArePlaced) {
    const auto problem_of = [](std::string_view tables) {
        Diagnostics diagnostics;
        const bool is_read = audio_settings_of(tables, diagnostics).has_value();
        const std::string text = diagnostics.all().empty() ? "" : diagnostics.all().front().text();
        EXPECT_EQ(is_read, text.contains("warning")) << text;
        return text;
    };
    EXPECT_THAT(problem_of("[audio]\nmax_voices = 0"), AllOf(HasSubstr("p:5:14: error"), HasSubstr("1 to 65,536")));
    EXPECT_THAT(problem_of("[audio]\nmax_voices = 65537"), HasSubstr("p:5:14: error"));
    EXPECT_THAT(problem_of("[audio]\npropagation_tick_hz = 0"), HasSubstr("p:5:23: error"));
    EXPECT_THAT(problem_of("[audio]\nhrtf = 'on'"), HasSubstr("p:5:8: error"));
    EXPECT_THAT(problem_of("[audio.propagation_2d]\nmax_bounces = 33"), HasSubstr("p:5:15: error"));
    EXPECT_THAT(problem_of("[audio.propagation_3d]\nmax_bonces = 3"),
                AllOf(HasSubstr("p:5:1: warning: [audio.propagation_3d] max_bonces"), HasSubstr("'max_bounces'")));
}

}  // namespace
}  // namespace osier::testing
