#include "track.hpp"

namespace osier::ffmpeg {
namespace {

/// Containers that hold their own data. A playlist could name files outside the game, or an address.
constexpr const char* containers = "mov,matroska,webm,ogg,avi,ivf,gif,mpeg,mpegts,yuv4mpegpipe,aac";

int read_bytes(void* cursor, std::uint8_t* buffer, int wanted) {
    const std::size_t count = static_cast<FileCursor*>(cursor)->read(buffer, static_cast<std::size_t>(wanted));
    return count > 0 ? static_cast<int>(count) : AVERROR_EOF;
}

std::int64_t seek_bytes(void* opaque, std::int64_t offset, int whence) {
    auto& cursor = *static_cast<FileCursor*>(opaque);
    if ((whence & AVSEEK_SIZE) != 0) return cursor.size();
    if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0 || offset > cursor.size()) return AVERROR(EINVAL);
    return cursor.seek(offset, SEEK_SET);
}

}  // namespace

void free_reader(AVIOContext** reader) {
    av_freep(static_cast<void*>(&(*reader)->buffer));
    avio_context_free(reader);
}

Result<void> Track::find() {
    constexpr int buffer_bytes = 65'536;
    av_log_set_level(AV_LOG_QUIET);
    reader_.reset(avio_alloc_context(static_cast<unsigned char*>(av_malloc(buffer_bytes)), buffer_bytes, 0, &cursor_,
                                     read_bytes, nullptr, seek_bytes));
    AVFormatContext* file = avformat_alloc_context();
    file->pb = reader_.get();
    file->format_whitelist = av_strdup(containers);
    file->protocol_whitelist = av_strdup("none");
    if (const int status = avformat_open_input(&file, "", nullptr, nullptr); status < 0) return refuse(status);
    container_.reset(file);
    if (const int status = avformat_find_stream_info(file, nullptr); status < 0) return refuse(status);
    const int index = av_find_best_stream(file, type_, -1, -1, &codec_kind_, 0);
    if (index < 0) return refuse(index);
    stream_ = file->streams[index];
    for (AVStream* other : std::span(file->streams, file->nb_streams))
        if (other != stream_) other->discard = AVDISCARD_ALL;
    return {};
}

Result<void> Track::start_codec() {
    codec_.reset(avcodec_alloc_context3(codec_kind_));
    avcodec_parameters_to_context(codec_.get(), stream_->codecpar);
    codec_->pkt_timebase = stream_->time_base;
    constexpr int one_for_each_processor = 0;
    codec_->thread_count = type_ == AVMEDIA_TYPE_VIDEO ? one_for_each_processor : 1;
    if (const int status = avcodec_open2(codec_.get(), codec_kind_, nullptr); status < 0) return refuse(status);
    return {};
}

const AVPacket* Track::next_packet() {
    do {
        av_packet_unref(packet_.get());
        if (av_read_frame(container_.get(), packet_.get()) < 0) return nullptr;
    } while (packet_->stream_index != stream_->index);
    return packet_.get();
}

bool Track::decode(AVFrame& frame) {
    for (bool is_drained = false; avcodec_receive_frame(codec_.get(), &frame) < 0;) {
        if (is_drained) return false;
        const AVPacket* packet = next_packet();
        is_drained = !packet;
        avcodec_send_packet(codec_.get(), packet);
    }
    return true;
}

void Track::seek(double stamp) {
    av_seek_frame(container_.get(), stream_->index, static_cast<std::int64_t>(std::clamp(stamp, -1e18, 1e18)),
                  AVSEEK_FLAG_BACKWARD);
    avcodec_flush_buffers(codec_.get());
}

std::unexpected<Error> Track::refuse(int status) const {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(status, text.data(), text.size());
    const std::string what = type_ == AVMEDIA_TYPE_VIDEO ? "video" : "sound";
    return fail(status == AVERROR_STREAM_NOT_FOUND ? ErrorCode::not_found : ErrorCode::bad_file,
                "this is no " + what + " that can be played: " + text.data());
}

}  // namespace osier::ffmpeg
