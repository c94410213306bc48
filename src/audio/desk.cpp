#include "audio/desk.hpp"

namespace osier::audio {
namespace {

/// Further apart than this for so many frames, the device and the world have lost time, and are put level again.
constexpr double drift_seconds = 0.05;
constexpr int drift_frames = 8;
/// With more than this many waiting, nothing is rendering.
constexpr std::size_t most_arriving = 4096;
/// Seconds by which a strip may outlast its voice. Nothing else could stop one that has gone round a loop once more.
constexpr double longest_play_out = 0.5;
/// A fade is counted in a sound's own frames, so one that has all but stopped would never get to the end of it.
constexpr float slowest_release = 0.05f;
/// A change of HRTF restarts the loopback, which clicks. The output fades out before, and in after, over these frames.
constexpr int dip_frames = 512;
constexpr float inaudible = 1e-4f;

std::int64_t frames_in(double seconds) { return std::llround(std::min(seconds, 1e12) * mix_rate); }

}  // namespace

Desk::~Desk() {
    for (const Playing& playing : playing_)
        if (playing.source) loopback_->remove(*playing.source);
}

std::int64_t Desk::frame_at(double world_time) const { return lead_ + frames_in(world_time); }

void Desk::keep_in_step(double dt) {
    const bool is_level =
        taken_ >= frame_at(world_time_ - drift_seconds) && taken_ <= frame_at(world_time_ + dt + drift_seconds);
    frames_astray_ = is_level ? 0 : frames_astray_ + 1;
    if (frames_astray_ >= drift_frames || world_time_ == 0) lead_ = taken_ - frames_in(world_time_);
}

void Desk::cue(Cues& cues, double dt, bool hrtf) {
    {
        const std::scoped_lock lock(mutex_);
        keep_in_step(dt);
        for (const auto& [strip, mix] : cues.changed) {
            strip->wanted = mix;
            if (mix.state == Mix::State::playing_out) strip->deadline = taken_ + frames_in(dt + longest_play_out);
        }
        if (arriving_.size() > most_arriving)
            std::erase_if(arriving_, [](const Playing& late) { return late.strip->wanted.state != Mix::State::held; });
        for (const std::shared_ptr<Strip>& strip : cues.added)
            arriving_.emplace_back(
                strip, strip->keeps_schedule ? std::optional(frame_at(world_time_ + strip->delay)) : std::nullopt);
        world_time_ += dt;
        wants_hrtf_ = hrtf;
    }
    cues.added.clear();
    cues.changed.clear();
}

std::size_t Desk::frames_due() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<std::size_t>(std::max<std::int64_t>(frame_at(world_time_) - taken_, 0));
}

void Desk::take_cues(std::size_t frames) {
    const std::scoped_lock lock(mutex_);
    for (Playing& arrived : arriving_) {
        if (!arrived.start) arrived.start = rendered_ + frames_in(arrived.strip->delay);
        playing_.push_back(std::move(arrived));
    }
    arriving_.clear();
    for (Playing& playing : playing_) {
        playing.mix = playing.strip->wanted;
        playing.deadline = playing.strip->deadline;
    }
    taken_ = rendered_ + static_cast<std::int64_t>(frames);
    next_hrtf_ = wants_hrtf_;
}

void Desk::change_hrtf() {
    hrtf_ = next_hrtf_;
    loopback_->set_hrtf(hrtf_);
    for (Playing& playing : playing_)
        if (playing.source) playing.source->applied.reset();
}

void Desk::dip(std::span<float> block) {
    const int step = hrtf_ != next_hrtf_ ? 1 : -1;
    for (std::size_t at = 0; at < block.size() && (step > 0 || dipped_ > 0); at += 2) {
        dipped_ += step;
        const float level = 1 - static_cast<float>(dipped_) / dip_frames;
        for (float& sample : block.subspan(at, 2)) sample *= level * level * level;
    }
}

bool Desk::update(Playing& playing, std::int64_t frames) {
    Channel& channel = playing.strip->channel;
    if (rendered_ >= playing.deadline) playing.mix.state = Mix::State::released;
    if (playing.mix.state == Mix::State::released) playing.mix.speed = std::max(playing.mix.speed, slowest_release);
    if (!playing.source) {
        const std::int64_t wait = std::max<std::int64_t>(playing.start.value_or(0) - rendered_, 0);
        if (playing.mix.state == Mix::State::released) return true;
        if (wait >= frames) return false;
        channel.aim(playing.mix);
        playing.source = loopback_->add(channel, playing.mix, static_cast<std::size_t>(wait));
        return !playing.source;
    }
    if (channel.has_ended() && loopback_->has_stopped(*playing.source)) return loopback_->remove(*playing.source), true;
    channel.aim(playing.mix);
    loopback_->apply(*playing.source, channel, playing.mix);
    return false;
}

void Desk::render(std::span<float> samples) {
    constexpr std::size_t most_samples = std::size_t{2} * 1024;
    samples = samples.first(samples.size() & ~std::size_t{1});
    take_cues(samples.size() / 2);
    while (!samples.empty()) {
        if (hrtf_ != next_hrtf_ && (is_silent_ || dipped_ == dip_frames)) change_hrtf();
        const std::size_t room =
            hrtf_ != next_hrtf_ ? 2 * static_cast<std::size_t>(dip_frames - dipped_) : most_samples;
        const std::span<float> block = samples.first(std::min(samples.size(), room));
        const auto frames = static_cast<std::int64_t>(block.size() / 2);
        std::erase_if(playing_,
                      [&](Playing& playing) { return update(playing, frames) && (playing.strip->is_over = true); });
        loopback_->render(block);
        // The limiter looks ahead, but a sudden peak can still get past it by a little.
        for (float& sample : block) sample = std::isnan(sample) ? 0 : std::clamp(sample, -1.0f, 1.0f);
        is_silent_ = std::ranges::all_of(block, [](float sample) { return std::abs(sample) < inaudible; });
        dip(block);
        rendered_ += frames;
        samples = samples.subspan(block.size());
    }
}

}  // namespace osier::audio
