#include <sndfile.h>

#include <mutex>

#include "assets/file_cursor.hpp"
#include "assets/sound/source.hpp"

namespace osier {
namespace {

Speaker mapped_speaker(int place) {
    switch (place) {
        case SF_CHANNEL_MAP_LEFT:
        case SF_CHANNEL_MAP_FRONT_LEFT:
        case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER: return speakers::left;
        case SF_CHANNEL_MAP_RIGHT:
        case SF_CHANNEL_MAP_FRONT_RIGHT:
        case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER: return speakers::right;
        case SF_CHANNEL_MAP_REAR_LEFT:
        case SF_CHANNEL_MAP_SIDE_LEFT:
        case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
        case SF_CHANNEL_MAP_TOP_REAR_LEFT: return speakers::left_surround;
        case SF_CHANNEL_MAP_REAR_RIGHT:
        case SF_CHANNEL_MAP_SIDE_RIGHT:
        case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
        case SF_CHANNEL_MAP_TOP_REAR_RIGHT: return speakers::right_surround;
        case SF_CHANNEL_MAP_CENTER:
        case SF_CHANNEL_MAP_FRONT_CENTER: return speakers::center;
        case SF_CHANNEL_MAP_LFE: return speakers::low_frequency;
        default: return speakers::back;
    }
}

class SndfileReader final : public SoundReader {
public:
    SndfileReader(std::shared_ptr<const OpenFile> file, std::uint64_t start) : cursor_(std::move(file), start) {}

    static Result<std::unique_ptr<SndfileReader>> open(std::shared_ptr<const OpenFile> file, std::uint64_t start) {
        SF_VIRTUAL_IO calls{
            .get_filelen = [](void* cursor) -> sf_count_t { return static_cast<FileCursor*>(cursor)->size(); },
            .seek = [](sf_count_t distance, int whence, void* cursor) -> sf_count_t {
                return static_cast<FileCursor*>(cursor)->seek(distance, whence);
            },
            .read =
                [](void* bytes, sf_count_t wanted, void* cursor) {
                    const auto count = static_cast<std::size_t>(std::max<sf_count_t>(wanted, 0));
                    return static_cast<sf_count_t>(static_cast<FileCursor*>(cursor)->read(bytes, count));
                },
            .tell = [](void* cursor) -> sf_count_t { return static_cast<FileCursor*>(cursor)->position(); }};
        auto reader = std::make_unique<SndfileReader>(std::move(file), start);
        // libsndfile keeps why an open failed in a global.
        static std::mutex opening;
        const std::scoped_lock lock(opening);
        reader->file_.reset(sf_open_virtual(&calls, SFM_READ, &reader->info_, &reader->cursor_));
        if (!reader->file_) return unplayable_sound(sf_strerror(nullptr));
        return reader;
    }

    [[nodiscard]] SoundSource describe() const {
        SoundSource source{.rate = info_.samplerate,
                           .channels = static_cast<std::size_t>(info_.channels),
                           .frames = static_cast<std::uint64_t>(info_.frames)};
        std::vector<int> map(source.channels);
        if (sf_command(file_.get(), SFC_GET_CHANNEL_MAP_INFO, map.data(), static_cast<int>(map.size() * sizeof(int))))
            std::ranges::transform(map, std::back_inserter(source.speakers), mapped_speaker);
        else if ((info_.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG)
            source.speakers = speakers::in_ogg_order(source.channels);
        else
            source.speakers = speakers::in_wav_order(source.channels);
        return source;
    }

    [[nodiscard]] bool fits(std::size_t channels) const { return std::cmp_equal(info_.channels, channels); }

    std::size_t read(std::span<float> samples) override {
        const sf_count_t wanted = is_lost_ ? 0 : std::ssize(samples) / info_.channels;
        return static_cast<std::size_t>(std::max<sf_count_t>(sf_readf_float(file_.get(), samples.data(), wanted), 0));
    }

    void seek(std::uint64_t frame) override {
        const auto target = static_cast<sf_count_t>(frame);
        is_lost_ = sf_seek(file_.get(), target, SEEK_SET) != target;
    }

private:
    FileCursor cursor_;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
    bool is_lost_ = false;  ///< The last seek failed.
};

}  // namespace

Result<SoundSource> sndfile_source(const std::shared_ptr<const OpenFile>& file, std::uint64_t start) {
    const auto first = SndfileReader::open(file, start);
    if (!first) return fail(first);
    SoundSource source = (*first)->describe();
    source.open = [file, start, channels = source.channels]() -> Result<std::unique_ptr<SoundReader>> {
        auto reader = SndfileReader::open(file, start);
        if (reader && !(*reader)->fits(channels)) return changed_sound();
        return reader;
    };
    return source;
}

}  // namespace osier
