#include "osier/platform/speaker.hpp"

#include <SDL3/SDL.h>

namespace osier {
namespace {

class DefaultSpeaker final : public Speaker {
public:
    DefaultSpeaker(std::uint32_t rate, Fill fill) : fill_(std::move(fill)) {
        // About 11 ms, half of what SDL would choose.
        SDL_SetHintWithPriority(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "512", SDL_HINT_DEFAULT);
        has_driver_ = SDL_InitSubSystem(SDL_INIT_AUDIO);
        const SDL_AudioSpec format{SDL_AUDIO_F32, 2, static_cast<int>(rate)};
        if (has_driver_) stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, this);
    }
    DefaultSpeaker(const DefaultSpeaker&) = delete;
    DefaultSpeaker& operator=(const DefaultSpeaker&) = delete;
    ~DefaultSpeaker() override {
        SDL_DestroyAudioStream(stream_);
        if (has_driver_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }

    bool start() { return stream_ && SDL_ResumeAudioStreamDevice(stream_); }

private:
    static void feed(void* speaker, SDL_AudioStream* stream, int bytes, int) {
        auto& self = *static_cast<DefaultSpeaker*>(speaker);
        constexpr std::size_t frame_bytes = 2 * sizeof(float);
        self.samples_.resize((static_cast<std::size_t>(bytes) + frame_bytes - 1) / frame_bytes * 2);
        self.fill_(self.samples_);
        SDL_PutAudioStreamData(stream, self.samples_.data(), static_cast<int>(self.samples_.size() * sizeof(float)));
    }

    Fill fill_;
    std::vector<float> samples_;
    bool has_driver_ = false;
    SDL_AudioStream* stream_ = nullptr;
};

}  // namespace

Result<std::unique_ptr<Speaker>> Speaker::open(std::uint32_t rate, Fill fill) {
    auto speaker = std::make_unique<DefaultSpeaker>(rate, std::move(fill));
    if (speaker->start()) return speaker;
    return fail(ErrorCode::system, std::string("there is no sound device: ") + SDL_GetError());
}

}  // namespace osier
