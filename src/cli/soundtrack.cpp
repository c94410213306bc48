#include "cli/soundtrack.hpp"

#include "osier/core/os.hpp"

namespace osier::cli {

Result<void> Soundtrack::open(World& world, bool wants_device, std::string path) {
    path_ = std::move(path);
    if (!wants_device && path_.empty()) return {};
    auto opened = audio::open_mixer(world);
    if (!opened) return path_.empty() ? Result<void>() : fail(opened);
    mixer_ = std::move(*opened);
    if (wants_device)
        speaker_ = Speaker::open(audio::mix_rate, [this](std::span<float> samples) { mix(samples); }).value_or(nullptr);
    if (!speaker_ && path_.empty()) mixer_.reset();
    return {};
}

void Soundtrack::mix(std::span<float> samples) {
    mixer_->render(samples);
    is_cut_short_ = pcm_.size() >= limits::binary_file_bytes;
    if (!path_.empty() && !is_cut_short_) audio::append_pcm(pcm_, samples);
}

void Soundtrack::end_frame() {
    if (!mixer_ || speaker_) return;
    while (!is_cut_short_ && mixer_->frames_due() > 0) {
        block_.resize(2 * std::min<std::size_t>(mixer_->frames_due(), audio::mix_rate));
        mix(block_);
    }
}

Result<void> Soundtrack::close() {
    speaker_.reset();
    if (path_.empty()) return {};
    pcm_.insert(0, audio::wav_header(static_cast<std::uint32_t>(pcm_.size() / 4)));
    return os::write_file(path_, pcm_).and_then([&]() -> Result<void> {
        if (!is_cut_short_) return {};
        return fail(ErrorCode::over_limit, "the sound stops at the limit of 2 GiB, about three hours", {path_});
    });
}

}  // namespace osier::cli
