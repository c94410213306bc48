// libsndfile reads MP3 with mpg123 too, but lets it write to standard error, and guesses the length of a file that
// doesn't state one.
#include <mpg123.h>

#include "assets/file_cursor.hpp"
#include "assets/sound/source.hpp"

namespace osier {
namespace {

/// What one pass over the file finds, so that a reader can seek without another.
struct Mp3Layout {
    long rate = 0;
    int channels = 0;
    std::vector<off_t> offsets;  ///< Of every `step`th MPEG frame.
    off_t step = 0;
};

class Mp3Reader final : public SoundReader {
public:
    Mp3Reader(std::shared_ptr<const OpenFile> file, std::uint64_t start) : cursor_(std::move(file), start) {}

    [[nodiscard]] bool open() {
        // An MPEG frame may keep its data in those before it: in this many, at the lowest bit rates.
        constexpr long frames_before_a_seek = 32;
        mpg123_handle* const handle = handle_.get();
        if (!handle) return false;
        mpg123_param(handle, MPG123_FLAGS,
                     MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2 | MPG123_NO_FRANKENSTEIN,
                     0);
        mpg123_param(handle, MPG123_PREFRAMES, frames_before_a_seek, 0);
        mpg123_replace_reader_handle(
            handle,
            [](void* cursor, void* bytes, std::size_t wanted) {
                return static_cast<mpg123_ssize_t>(static_cast<FileCursor*>(cursor)->read(bytes, wanted));
            },
            [](void* cursor, off_t distance, int whence) -> off_t {
                return static_cast<FileCursor*>(cursor)->seek(distance, whence);
            },
            nullptr);
        int encoding = 0;
        return mpg123_open_handle(handle, &cursor_) == MPG123_OK &&
               mpg123_getformat(handle, &rate_, &channels_, &encoding) == MPG123_OK && encoding == MPG123_ENC_FLOAT_32;
    }

    [[nodiscard]] Mp3Layout scan() {
        Mp3Layout layout{.rate = rate_, .channels = channels_};
        off_t* offsets = nullptr;
        std::size_t count = 0;
        if (mpg123_scan(handle_.get()) == MPG123_OK &&
            mpg123_index(handle_.get(), &offsets, &layout.step, &count) == MPG123_OK)
            layout.offsets.assign(offsets, offsets + count);
        return layout;
    }

    [[nodiscard]] std::uint64_t frames() const {
        return static_cast<std::uint64_t>(std::max<off_t>(mpg123_length(handle_.get()), 0));
    }

    /// False if the file is no longer the one that was scanned.
    [[nodiscard]] bool adopt(Mp3Layout layout) {
        if (!layout.offsets.empty())
            mpg123_set_index(handle_.get(), layout.offsets.data(), layout.step, layout.offsets.size());
        return layout.rate == rate_ && layout.channels == channels_;
    }

    std::size_t read(std::span<float> samples) override {
        std::size_t bytes = 0;
        if (!is_lost_) is_lost_ = mpg123_read(handle_.get(), samples.data(), samples.size_bytes(), &bytes) != MPG123_OK;
        return bytes / sizeof(float) / static_cast<std::size_t>(channels_);
    }

    void seek(std::uint64_t frame) override {
        const auto target = static_cast<off_t>(frame);
        is_lost_ = mpg123_seek(handle_.get(), target, SEEK_SET) != target;
    }

private:
    FileCursor cursor_;
    std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> handle_{mpg123_new(nullptr, nullptr), mpg123_delete};
    long rate_ = 0;
    int channels_ = 0;
    bool is_lost_ = false;  ///< At the end or at damage, until the next seek.
};

}  // namespace

Result<SoundSource> mp3_source(const std::shared_ptr<const OpenFile>& file, std::uint64_t start) {
    [[maybe_unused]] static const int started = mpg123_init();
    Mp3Reader first(file, start);
    if (!first.open()) return unplayable_sound("it has no MP3 frames");
    const Mp3Layout layout = first.scan();
    return SoundSource{.rate = layout.rate,
                       .channels = static_cast<std::size_t>(layout.channels),
                       .frames = first.frames(),
                       .open = [file, start, layout]() -> Result<std::unique_ptr<SoundReader>> {
                           auto reader = std::make_unique<Mp3Reader>(file, start);
                           if (!reader->open() || !reader->adopt(layout)) return changed_sound();
                           return reader;
                       }};
}

}  // namespace osier
