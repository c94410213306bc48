#include "osier/assets/video.hpp"

#include <cstring>

#include "osier/core/limits.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

namespace osier {
namespace {

/// Containers that hold their own data. A playlist could name files outside the game, or an address.
constexpr const char* containers = "mov,matroska,webm,ogg,avi,ivf,gif,mpeg,mpegts,yuv4mpegpipe";
/// Seconds ahead, beyond which seeking is thought quicker than decoding.
constexpr double longest_skip = 2;

template <class T, void (*release)(T**)>
using Owned = std::unique_ptr<T, decltype([](T* object) { release(&object); })>;
using Frame = Owned<AVFrame, av_frame_free>;

void free_reader(AVIOContext** reader) {
    av_freep(static_cast<void*>(&(*reader)->buffer));
    avio_context_free(reader);
}

std::unexpected<Error> refuse(int status) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(status, text.data(), text.size());
    return fail(ErrorCode::bad_file, std::string("this is no video that can be played: ") + text.data());
}

class Decoder final : public VideoDecoder {
public:
    explicit Decoder(std::string_view bytes) : bytes_(bytes) {}

    Result<void> open() {
        constexpr int buffer_bytes = 65'536;
        reader_.reset(avio_alloc_context(static_cast<unsigned char*>(av_malloc(buffer_bytes)), buffer_bytes, 0, this,
                                         read_bytes, nullptr, seek_bytes));
        AVFormatContext* file = avformat_alloc_context();
        file->pb = reader_.get();
        file->format_whitelist = av_strdup(containers);
        file->protocol_whitelist = av_strdup("none");
        if (const int status = avformat_open_input(&file, "", nullptr, nullptr); status < 0) return refuse(status);
        file_.reset(file);
        if (const int status = avformat_find_stream_info(file, nullptr); status < 0) return refuse(status);
        const AVCodec* kind = nullptr;
        const int index = av_find_best_stream(file, AVMEDIA_TYPE_VIDEO, -1, -1, &kind, 0);
        if (index < 0) return refuse(index);
        stream_ = file->streams[index];

        size = {static_cast<std::uint32_t>(stream_->codecpar->width),
                static_cast<std::uint32_t>(stream_->codecpar->height)};
        if (std::min(size.width, size.height) == 0 || std::max(size.width, size.height) > limits::texture_side)
            return fail(ErrorCode::over_limit, "a video's sides must be from 1 to 16,384 pixels");
        codec_.reset(avcodec_alloc_context3(kind));
        avcodec_parameters_to_context(codec_.get(), stream_->codecpar);
        codec_->thread_count = 0;
        if (const int status = avcodec_open2(codec_.get(), kind, nullptr); status < 0) return refuse(status);
        measure();
        return duration > 0 ? Result<void>() : refuse(AVERROR_EOF);
    }

    bool show(double seconds, Image& frame) override {
        const bool goes_back = seconds < std::exchange(asked_, seconds) && seconds < shown_at_;
        if (!std::exchange(has_started_, true) || goes_back || (has_next_ && seconds > time_of(*next_) + longest_skip))
            seek(seconds);
        bool is_new = false;
        while (has_next_ && (shown_at_ < 0 || time_of(*next_) <= seconds + 1e-6)) {
            shown_.swap(next_);
            shown_at_ = time_of(*shown_);
            has_next_ = decode();
            is_new = true;
        }
        return is_new && convert(*shown_, frame);
    }

private:
    static int read_bytes(void* opaque, std::uint8_t* buffer, int wanted) {
        auto& self = *static_cast<Decoder*>(opaque);
        const std::size_t count =
            self.bytes_.copy(reinterpret_cast<char*>(buffer), static_cast<std::size_t>(wanted), self.offset_);
        self.offset_ += count;
        return count > 0 ? static_cast<int>(count) : AVERROR_EOF;
    }

    static std::int64_t seek_bytes(void* opaque, std::int64_t offset, int whence) {
        auto& self = *static_cast<Decoder*>(opaque);
        if ((whence & AVSEEK_SIZE) != 0) return std::ssize(self.bytes_);
        if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0 || offset > std::ssize(self.bytes_))
            return AVERROR(EINVAL);
        self.offset_ = static_cast<std::size_t>(offset);
        return offset;
    }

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
        if (!(duration > 0)) duration = static_cast<double>(file_->duration) / AV_TIME_BASE;
        if (duration > 0) return;
        for (; av_read_frame(file_.get(), packet_.get()) >= 0; av_packet_unref(packet_.get()))
            if (packet_->stream_index == stream_->index)
                duration = std::max(duration, seconds_of(packet_->pts) +
                                                  static_cast<double>(packet_->duration) * av_q2d(stream_->time_base));
    }

    void seek(double seconds) {
        const double stamp = std::clamp(start() + seconds / av_q2d(stream_->time_base), -1e18, 1e18);
        av_seek_frame(file_.get(), stream_->index, static_cast<std::int64_t>(stamp), AVSEEK_FLAG_BACKWARD);
        avcodec_flush_buffers(codec_.get());
        shown_at_ = -1;
        has_next_ = decode();
    }

    /// Into `next_`. False at the end. A damaged packet is passed over.
    bool decode() {
        for (bool is_drained = false; avcodec_receive_frame(codec_.get(), next_.get()) < 0;) {
            if (is_drained) return false;
            is_drained = av_read_frame(file_.get(), packet_.get()) < 0;
            if (is_drained || packet_->stream_index == stream_->index)
                avcodec_send_packet(codec_.get(), is_drained ? nullptr : packet_.get());
            av_packet_unref(packet_.get());
        }
        return true;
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

    std::string_view bytes_;
    std::size_t offset_ = 0;
    Owned<AVIOContext, free_reader> reader_;
    Owned<AVFormatContext, avformat_close_input> file_;
    Owned<AVCodecContext, avcodec_free_context> codec_;
    Owned<SwsContext, sws_free_context> scaler_;
    Owned<AVPacket, av_packet_free> packet_{av_packet_alloc()};
    const AVStream* stream_ = nullptr;
    Frame shown_{av_frame_alloc()}, next_{av_frame_alloc()}, colored_{av_frame_alloc()};
    bool has_started_ = false, has_next_ = false;
    double asked_ = 0, shown_at_ = -1;  ///< The second is below 0 after a seek.
};

}  // namespace
}  // namespace osier

void osier_open_video(std::string_view bytes, osier::Result<std::unique_ptr<osier::VideoDecoder>>& opened) {
    av_log_set_level(AV_LOG_QUIET);
    auto decoder = std::make_unique<osier::Decoder>(bytes);
    if (const osier::Result<void> ready = decoder->open(); ready)
        opened = std::move(decoder);
    else
        opened = osier::fail(ready);
}
