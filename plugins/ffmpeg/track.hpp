#pragma once

#include "assets/file_cursor.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

namespace osier::ffmpeg {

template <class T, void (*release)(T**)>
struct Release {
    void operator()(T* object) const { release(&object); }
};
template <class T, void (*release)(T**)>
using Owned = std::unique_ptr<T, Release<T, release>>;
using Frame = Owned<AVFrame, av_frame_free>;

void free_reader(AVIOContext** reader);

/// The picture or the sound of a file, from its bytes to decoded frames.
class Track {
public:
    Track(std::shared_ptr<const OpenFile> file, AVMediaType type) : cursor_(std::move(file)), type_(type) {}
    Track(const Track&) = delete;
    Track& operator=(const Track&) = delete;
    ~Track() = default;

    /// Comes first. Fails with `not_found` if the file can be read but has no such track.
    [[nodiscard]] Result<void> find();
    /// Comes before `seek` and `decode`.
    [[nodiscard]] Result<void> start_codec();

    [[nodiscard]] AVFormatContext& container() const { return *container_; }
    [[nodiscard]] AVStream& stream() const { return *stream_; }

    /// Lasts until the next call. Null at the end.
    [[nodiscard]] const AVPacket* next_packet();
    /// False at the end. A damaged packet is passed over.
    [[nodiscard]] bool decode(AVFrame& frame);
    /// To a key frame at or before a time, in the stream's own units.
    void seek(double stamp);

    [[nodiscard]] std::unexpected<Error> refuse(int status) const;

private:
    FileCursor cursor_;
    AVMediaType type_;
    Owned<AVIOContext, free_reader> reader_;
    Owned<AVFormatContext, avformat_close_input> container_;
    Owned<AVCodecContext, avcodec_free_context> codec_;
    Owned<AVPacket, av_packet_free> packet_{av_packet_alloc()};
    const AVCodec* codec_kind_ = nullptr;
    AVStream* stream_ = nullptr;
};

}  // namespace osier::ffmpeg
