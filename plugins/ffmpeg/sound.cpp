#include <cmath>
#include <cstring>
#include <optional>

#include "assets/ffmpeg_plugin.hpp"
#include "track.hpp"

namespace osier::ffmpeg {
namespace {

/// Seconds decoded before the place of a seek, for the codec to settle.
constexpr double settling_time = 0.25;
/// Seconds by which a time stamp may stray before samples are dropped, or silence is put in, to follow it.
constexpr double most_drift = 0.1;

/// What one pass over the file finds, so that a reader can seek without another.
struct SoundLayout {
    struct Landmark {
        std::int64_t byte, stamp;
    };

    int rate = 0, channels = 0;
    std::int64_t frames = 0;
    double origin = 0;                ///< The time of frame 0, in seconds.
    double first_stamp = 0;           ///< Of the first packet, which may only prime the codec.
    std::vector<Landmark> landmarks;  ///< About one a second, for a container that has no index.
};

Speaker speaker_of(AVChannel channel) {
    switch (channel) {
        case AV_CHAN_FRONT_LEFT:
        case AV_CHAN_FRONT_LEFT_OF_CENTER: return speakers::left;
        case AV_CHAN_FRONT_RIGHT:
        case AV_CHAN_FRONT_RIGHT_OF_CENTER: return speakers::right;
        case AV_CHAN_BACK_LEFT:
        case AV_CHAN_SIDE_LEFT:
        case AV_CHAN_TOP_FRONT_LEFT:
        case AV_CHAN_TOP_BACK_LEFT: return speakers::left_surround;
        case AV_CHAN_BACK_RIGHT:
        case AV_CHAN_SIDE_RIGHT:
        case AV_CHAN_TOP_FRONT_RIGHT:
        case AV_CHAN_TOP_BACK_RIGHT: return speakers::right_surround;
        case AV_CHAN_FRONT_CENTER: return speakers::center;
        case AV_CHAN_LOW_FREQUENCY:
        case AV_CHAN_LOW_FREQUENCY_2: return speakers::low_frequency;
        default: return speakers::back;
    }
}

std::vector<Speaker> speakers_of(const AVChannelLayout& layout) {
    const auto channels = static_cast<unsigned>(layout.nb_channels);
    if (layout.order == AV_CHANNEL_ORDER_UNSPEC) return speakers::in_wav_order(channels);
    std::vector<Speaker> all(channels);
    for (unsigned index = 0; index < channels; ++index)
        all[index] = speaker_of(av_channel_layout_channel_from_index(&layout, index));
    return all;
}

/// Fills `samples` from a block's frame `first` on.
template <class Stored>
void interleave_as(const AVFrame& block, std::size_t first, std::span<float> samples, float scale, float zero = 0) {
    const auto channels = static_cast<std::size_t>(block.ch_layout.nb_channels);
    const bool is_planar = av_sample_fmt_is_planar(static_cast<AVSampleFormat>(block.format)) != 0;
    const std::size_t stride = is_planar ? 1 : channels;
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const auto* stored = reinterpret_cast<const Stored*>(block.extended_data[is_planar ? channel : 0]);
        std::size_t from = first * stride + (is_planar ? 0 : channel);
        for (std::size_t to = channel; to < samples.size(); to += channels, from += stride)
            samples[to] = (static_cast<float>(stored[from]) - zero) * scale;
    }
}

void interleave(const AVFrame& block, std::size_t first, std::span<float> samples) {
    switch (av_get_packed_sample_fmt(static_cast<AVSampleFormat>(block.format))) {
        case AV_SAMPLE_FMT_U8: return interleave_as<std::uint8_t>(block, first, samples, 0x1p-7f, 128);
        case AV_SAMPLE_FMT_S16: return interleave_as<std::int16_t>(block, first, samples, 0x1p-15f);
        case AV_SAMPLE_FMT_S32: return interleave_as<std::int32_t>(block, first, samples, 0x1p-31f);
        case AV_SAMPLE_FMT_S64: return interleave_as<std::int64_t>(block, first, samples, 0x1p-63f);
        case AV_SAMPLE_FMT_FLT: return interleave_as<float>(block, first, samples, 1);
        case AV_SAMPLE_FMT_DBL: return interleave_as<double>(block, first, samples, 1);
        default: std::ranges::fill(samples, 0.0f);
    }
}

double seconds_at(const AVStream& stream, std::int64_t stamp) {
    return static_cast<double>(stamp) * av_q2d(stream.time_base);
}

std::int64_t frame_at(const SoundLayout& layout, double seconds) {
    return std::llround(std::clamp((seconds - layout.origin) * layout.rate, -1e15, 1e15));
}

/// Lays decoded blocks end to end from the time stamp of the first, with silence where the track has nothing.
class TrackReader final : public SoundReader {
public:
    TrackReader(std::shared_ptr<const OpenFile> file, std::shared_ptr<const SoundLayout> layout)
        : track_(std::move(file), AVMEDIA_TYPE_AUDIO), layout_(std::move(layout)) {}

    Result<void> open() {
        if (Result<void> found = track_.find(); !found) return found;
        for (const SoundLayout::Landmark& mark : layout_->landmarks)
            av_add_index_entry(&track_.stream(), mark.byte, mark.stamp, 0, 0, AVINDEX_KEYFRAME);
        return track_.start_codec();
    }

    std::size_t read(std::span<float> samples) override {
        const auto channels = static_cast<std::size_t>(layout_->channels);
        const std::int64_t first = next_, last = first + static_cast<std::int64_t>(samples.size() / channels);
        while (next_ < last) {
            const bool has_block = reach_block();
            // Blocks laid end to end may fall a little short of the length that the time stamps gave.
            if (!has_block && (next_ >= layout_->frames || !is_near(next_, layout_->frames))) break;
            const std::int64_t resumes = has_block ? block_start_ : layout_->frames;
            const bool is_gap = next_ < resumes;
            const std::int64_t stop = std::min(last, is_gap ? resumes : block_end_);
            const std::span<float> part = samples.subspan(static_cast<std::size_t>(next_ - first) * channels,
                                                          static_cast<std::size_t>(stop - next_) * channels);
            if (is_gap)
                std::ranges::fill(part, 0.0f);
            else
                interleave(*block_, static_cast<std::size_t>(next_ - block_start_), part);
            next_ = stop;
        }
        return static_cast<std::size_t>(next_ - first);
    }

    void seek(std::uint64_t frame) override {
        next_ = static_cast<std::int64_t>(frame);
        const double seconds = layout_->origin + static_cast<double>(frame) / layout_->rate - settling_time;
        track_.seek(std::max(seconds / av_q2d(track_.stream().time_base), layout_->first_stamp));
        has_block_ = false;
    }

    /// Decodes all that is left, and returns the frame after the last.
    std::int64_t find_end() {
        std::int64_t end = 0;
        while (next_block()) end = block_end_;
        return end;
    }

private:
    [[nodiscard]] bool is_near(std::int64_t frame, std::int64_t other) const {
        return static_cast<double>(std::abs(frame - other)) <= most_drift * layout_->rate;
    }

    /// Decodes up to the first block that ends after `next_`. False if there is none.
    bool reach_block() {
        while (!has_block_ || next_ >= block_end_)
            if (!next_block()) return false;
        return true;
    }

    bool next_block() {
        const bool had_block = std::exchange(has_block_, false);
        do {
            if (!track_.decode(*block_)) return false;
        } while (block_->sample_rate != layout_->rate || block_->ch_layout.nb_channels != layout_->channels);

        std::int64_t start = had_block ? block_end_ : next_;
        if (block_->pts != AV_NOPTS_VALUE) {
            const std::int64_t stamped = frame_at(*layout_, seconds_at(track_.stream(), block_->pts));
            if (!had_block || !is_near(stamped, start)) start = stamped;
        }
        has_block_ = true;
        block_start_ = start;
        block_end_ = start + block_->nb_samples;
        return true;
    }

    Track track_;
    std::shared_ptr<const SoundLayout> layout_;
    Frame block_{av_frame_alloc()};
    bool has_block_ = false;
    std::int64_t block_start_ = 0, block_end_ = 0, next_ = 0;  ///< Frames of the sound.
};

std::optional<double> time_of_first_picture(AVFormatContext& container) {
    const int index = av_find_best_stream(&container, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
    if (index < 0) return std::nullopt;
    const AVStream& picture = *container.streams[index];
    return picture.start_time == AV_NOPTS_VALUE ? 0 : seconds_at(picture, picture.start_time);
}

/// Where the track's packets end, in seconds.
struct PacketsEnd {
    double seconds = 0;
    bool is_exact = false;  ///< The last packet says how long it is, which may leave out the encoder's padding.
};

/// Reads every packet, and decodes none.
Result<PacketsEnd> scan_packets(const std::shared_ptr<const OpenFile>& file, SoundLayout& layout) {
    Track track(file, AVMEDIA_TYPE_AUDIO);
    if (const Result<void> found = track.find(); !found) return fail(found);
    const AVStream& stream = track.stream();
    const bool needs_landmarks = std::strcmp(track.container().iformat->name, "aac") == 0;
    std::optional<PacketsEnd> end;
    while (const AVPacket* packet = track.next_packet()) {
        if (packet->pts == AV_NOPTS_VALUE) continue;
        if (!end) layout.first_stamp = static_cast<double>(packet->pts);
        const double seconds = seconds_at(stream, packet->pts);
        if (needs_landmarks && packet->pos >= 0 && seconds >= static_cast<double>(layout.landmarks.size()))
            layout.landmarks.push_back({packet->pos, packet->pts});
        const bool counts_frames = av_q2d(stream.time_base) * layout.rate <= 1.001;
        end = {seconds + seconds_at(stream, packet->duration), packet->duration > 0 && counts_frames};
    }
    if (!end) return track.refuse(AVERROR_EOF);
    return *end;
}

Result<SoundSource> describe(const std::shared_ptr<const OpenFile>& file, SoundStart start) {
    Track track(file, AVMEDIA_TYPE_AUDIO);
    if (const Result<void> ready = track.find().and_then([&] { return track.start_codec(); }); !ready)
        return fail(ready);
    // Only a decoded block tells the format: HE-AAC has twice the rate that its header gives.
    const Frame block(av_frame_alloc());
    if (!track.decode(*block) || block->sample_rate < 1 || block->ch_layout.nb_channels < 1)
        return track.refuse(AVERROR_EOF);

    const auto layout = std::make_shared<SoundLayout>(block->sample_rate, block->ch_layout.nb_channels);
    if (block->pts != AV_NOPTS_VALUE) layout->origin = seconds_at(track.stream(), block->pts);
    if (start == SoundStart::first_picture)
        layout->origin = time_of_first_picture(track.container()).value_or(layout->origin);
    const Result<PacketsEnd> end = scan_packets(file, *layout);
    if (!end) return fail(end);

    TrackReader tail(file, layout);
    if (const Result<void> ready = tail.open(); !ready) return fail(ready);
    const std::int64_t stated_end = std::max<std::int64_t>(frame_at(*layout, end->seconds), 0);
    tail.seek(static_cast<std::uint64_t>(stated_end));
    layout->frames = std::clamp<std::int64_t>(tail.find_end(), 0, end->is_exact ? stated_end : INT64_MAX);

    return SoundSource{.rate = layout->rate,
                       .channels = static_cast<std::size_t>(layout->channels),
                       .frames = static_cast<std::uint64_t>(layout->frames),
                       .speakers = speakers_of(block->ch_layout),
                       .open = [file, layout]() -> Result<std::unique_ptr<SoundReader>> {
                           auto reader = std::make_unique<TrackReader>(file, layout);
                           if (const Result<void> ready = reader->open(); !ready) return fail(ready);
                           return reader;
                       }};
}

}  // namespace
}  // namespace osier::ffmpeg

void osier_ffmpeg_sound(const std::shared_ptr<const osier::OpenFile>& file, osier::ffmpeg::SoundStart start,
                        osier::Result<osier::SoundSource>& opened) {
    opened = osier::ffmpeg::describe(file, start);
}
