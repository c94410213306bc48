// libsndfile 1.2.2 reads Vorbis with the same codec, but many of its seeks land on the wrong frame.
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include "assets/file_cursor.hpp"
#include "assets/sound/source.hpp"

namespace osier {
namespace {

class VorbisReader final : public SoundReader {
public:
    VorbisReader(std::shared_ptr<const OpenFile> file, std::uint64_t start) : cursor_(std::move(file), start) {}
    VorbisReader(const VorbisReader&) = delete;
    VorbisReader& operator=(const VorbisReader&) = delete;
    ~VorbisReader() override { ov_clear(&file_); }

    [[nodiscard]] bool open() {
        const ov_callbacks calls{
            .read_func =
                [](void* bytes, std::size_t size, std::size_t count, void* cursor) {
                    errno = 0;  // Otherwise the end of the file is taken for a failure.
                    return static_cast<FileCursor*>(cursor)->read(bytes, size * count) / size;
                },
            .seek_func =
                [](void* cursor, ogg_int64_t distance, int whence) {
                    return static_cast<FileCursor*>(cursor)->seek(distance, whence) < 0 ? -1 : 0;
                },
            .tell_func = [](void* cursor) -> long { return static_cast<FileCursor*>(cursor)->position(); }};
        if (ov_open_callbacks(&cursor_, &file_, nullptr, 0, calls) != 0) return false;
        rate_ = ov_info(&file_, 0)->rate;
        channels_ = static_cast<std::size_t>(ov_info(&file_, 0)->channels);
        return true;
    }

    [[nodiscard]] std::size_t channels() const { return channels_; }

    [[nodiscard]] SoundSource describe() {
        SoundSource source{.rate = rate_, .channels = channels_, .speakers = speakers::in_ogg_order(channels_)};
        for (int link = 0; link < ov_streams(&file_) && is_like_first(link); ++link)
            source.frames += static_cast<std::uint64_t>(ov_pcm_total(&file_, link));
        return source;
    }

    std::size_t read(std::span<float> samples) override {
        const std::size_t wanted = samples.size() / channels_;
        std::size_t done = 0;
        while (done < wanted && !is_lost_) {
            constexpr std::size_t most_at_once = 4096;
            float** planes = nullptr;
            int link = 0;
            const long count =
                ov_read_float(&file_, &planes, static_cast<int>(std::min(wanted - done, most_at_once)), &link);
            if (count == OV_HOLE) continue;
            is_lost_ = count <= 0 || !is_like_first(link);
            for (long frame = 0; !is_lost_ && frame < count; ++frame, ++done)
                for (std::size_t channel = 0; channel < channels_; ++channel)
                    samples[done * channels_ + channel] = planes[channel][frame];
        }
        return done;
    }

    void seek(std::uint64_t frame) override { is_lost_ = ov_pcm_seek(&file_, static_cast<ogg_int64_t>(frame)) != 0; }

private:
    /// Files joined end to end play on for as long as their format stays the same.
    [[nodiscard]] bool is_like_first(int link) {
        const vorbis_info* info = ov_info(&file_, link);
        return info && info->rate == rate_ && std::cmp_equal(info->channels, channels_);
    }

    FileCursor cursor_;
    OggVorbis_File file_{};
    long rate_ = 0;
    std::size_t channels_ = 0;
    bool is_lost_ = false;  ///< At the end or at damage, until the next seek.
};

}  // namespace

Result<SoundSource> vorbis_source(const std::shared_ptr<const OpenFile>& file, std::uint64_t start) {
    VorbisReader first(file, start);
    if (!first.open()) return unplayable_sound("its Vorbis headers are damaged");
    SoundSource source = first.describe();
    source.open = [file, start, channels = source.channels]() -> Result<std::unique_ptr<SoundReader>> {
        auto reader = std::make_unique<VorbisReader>(file, start);
        if (!reader->open() || reader->channels() != channels) return changed_sound();
        return reader;
    };
    return source;
}

}  // namespace osier
