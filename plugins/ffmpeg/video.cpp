#include <cstring>

#include "assets/ffmpeg_plugin.hpp"
#include "osier/core/limits.hpp"
#include "track.hpp"

extern "C" {
#include <libswscale/swscale.h>
}

namespace osier::ffmpeg {
namespace {

/// Seconds ahead, beyond which seeking is thought quicker than decoding.
constexpr double longest_skip = 2;

class PictureDecoder final : public VideoDecoder {
public:
    explicit PictureDecoder(std::shared_ptr<const OpenFile> file) : track_(std::move(file), AVMEDIA_TYPE_VIDEO) {}

    Result<void> open() {
        if (Result<void> found = track_.find(); !found) return found;
        stream_ = &track_.stream();
        size = {static_cast<std::uint32_t>(stream_->codecpar->width),
                static_cast<std::uint32_t>(stream_->codecpar->height)};
        if (std::min(size.width, size.height) == 0 || std::max(size.width, size.height) > limits::texture_side)
            return fail(ErrorCode::over_limit, "a video's sides must be from 1 to 16,384 pixels");
        if (Result<void> started = track_.start_codec(); !started) return started;
        measure();
        return duration > 0 ? Result<void>() : track_.refuse(AVERROR_EOF);
    }

    bool show(double seconds, Image& frame) override {
        const bool goes_back = seconds < std::exchange(asked_, seconds) && seconds < shown_at_;
        if (!std::exchange(has_started_, true) || goes_back || (has_next_ && seconds > time_of(*next_) + longest_skip))
            seek(seconds);
        bool is_new = false;
        while (has_next_ && (shown_at_ < 0 || time_of(*next_) <= seconds + 1e-6)) {
            shown_.swap(next_);
            shown_at_ = time_of(*shown_);
            has_next_ = track_.decode(*next_);
            is_new = true;
        }
        return is_new && convert(*shown_, frame);
    }

private:
    [[nodiscard]] double start() const {
        return stream_->start_time == AV_NOPTS_VALUE ? 0 : static_cast<double>(stream_->start_time);
    }
    [[nodiscard]] double seconds_of(std::int64_t stamp) const {
        return std::max((static_cast<double>(stamp) - start()) * av_q2d(stream_->time_base), 0.0);
    }
    [[nodiscard]] double time_of(const AVFrame& frame) const {
        if (frame.best_effort_timestamp != AV_NOPTS_VALUE) return seconds_of(frame.best_effort_timestamp);
        return std::max(shown_at_, 0.0) + 1 / std::max(av_q2d(stream_->r_frame_rate), 1.0);
    }

    /// A recording that was written as it was made may not say how long it is.
    void measure() {
        duration = static_cast<double>(stream_->duration) * av_q2d(stream_->time_base);
        if (!(duration > 0)) duration = static_cast<double>(track_.container().duration) / AV_TIME_BASE;
        if (duration > 0) return;
        while (const AVPacket* packet = track_.next_packet())
            duration = std::max(
                duration, seconds_of(packet->pts) + static_cast<double>(packet->duration) * av_q2d(stream_->time_base));
    }

    void seek(double seconds) {
        track_.seek(start() + seconds / av_q2d(stream_->time_base));
        shown_at_ = -1;
        has_next_ = track_.decode(*next_);
    }

    bool convert(const AVFrame& source, Image& frame) {
        const auto width = static_cast<int>(size.width), height = static_cast<int>(size.height);
        scaler_.reset(sws_getCachedContext(scaler_.release(), source.width, source.height,
                                           static_cast<AVPixelFormat>(source.format), width, height, AV_PIX_FMT_RGBA,
                                           SWS_BILINEAR, nullptr, nullptr, nullptr));
        if (!colored_->data[0]) {
            colored_->width = width;
            colored_->height = height;
            colored_->format = AV_PIX_FMT_RGBA;
            av_frame_get_buffer(colored_.get(), 0);
        }
        if (!scaler_ || !colored_->data[0]) return false;
        // A file that doesn't say follows the custom for its size.
        const int usual = source.height >= 720 ? SWS_CS_ITU709 : SWS_CS_ITU601;
        const int* matrix = sws_getCoefficients(source.colorspace == AVCOL_SPC_UNSPECIFIED ? usual : source.colorspace);
        constexpr int unchanged = 1 << 16;
        sws_setColorspaceDetails(scaler_.get(), matrix, source.color_range == AVCOL_RANGE_JPEG, matrix, 1, 0, unchanged,
                                 unchanged);
        if (sws_scale(scaler_.get(), source.data, source.linesize, 0, source.height, colored_->data,
                      colored_->linesize) < 0)
            return false;

        frame.size = size;
        frame.pixels.resize(std::size_t{size.width} * size.height);
        for (std::size_t row = 0; row < size.height; ++row)
            std::memcpy(&frame.pixels[row * size.width],
                        colored_->data[0] + row * static_cast<std::size_t>(colored_->linesize[0]),
                        size.width * sizeof(Pixel));
        for (Pixel& pixel : frame.pixels)
            for (std::size_t channel = 0; pixel[3] < 255 && channel < 3; ++channel)
                pixel[channel] = static_cast<std::uint8_t>(pixel[channel] * pixel[3] / 255);
        return true;
    }

    Track track_;
    Owned<SwsContext, sws_free_context> scaler_;
    const AVStream* stream_ = nullptr;
    Frame shown_{av_frame_alloc()}, next_{av_frame_alloc()}, colored_{av_frame_alloc()};
    bool has_started_ = false, has_next_ = false;
    double asked_ = 0, shown_at_ = -1;  ///< The second is below 0 after a seek.
};

}  // namespace
}  // namespace osier::ffmpeg

void osier_ffmpeg_video(const std::shared_ptr<const osier::OpenFile>& file,
                        osier::Result<std::unique_ptr<osier::VideoDecoder>>& opened) {
    auto decoder = std::make_unique<osier::ffmpeg::PictureDecoder>(file);
    if (const osier::Result<void> ready = decoder->open(); ready)
        opened = std::move(decoder);
    else
        opened = osier::fail(ready);
}
