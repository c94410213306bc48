#include "osier/platform/speaker.hpp"

#include <SDL3/SDL.h>

#include <future>

#include "support/matchers.hpp"

namespace osier::testing {
namespace {

TEST(Speaker, AsksForWholeFramesOnItsOwnThread) {
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    std::promise<std::pair<std::thread::id, std::size_t>> asked;
    std::once_flag once;
    const auto speaker = Speaker::open(48'000, [&](std::span<float> samples) {
        std::ranges::fill(samples, 0.0f);
        std::call_once(once, [&] { asked.set_value({std::this_thread::get_id(), samples.size()}); });
    });
    ASSERT_EQ(error_of(speaker), "");
    const auto [thread, samples] = asked.get_future().get();
    EXPECT_TRUE(thread != std::this_thread::get_id());
    EXPECT_GT(samples, 0);
    EXPECT_EQ(samples % 2, 0);
}

TEST(Speaker, FailsWithNoDriver) {
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "none such", SDL_HINT_OVERRIDE);
    EXPECT_THAT(error_of(Speaker::open(48'000, [](std::span<float>) {})), HasSubstr("no sound device"));
}

}  // namespace
}  // namespace osier::testing
