#include "assets/ffmpeg_plugin.hpp"
#include "assets/sound/source.hpp"
#include "osier/assets/assets.hpp"

namespace osier {
namespace {

/// Sixteen bytes of a file, with zeros past its end.
struct FileGlimpse {
    FileGlimpse(const OpenFile& file, std::uint64_t offset) { file.read(offset, bytes); }

    [[nodiscard]] bool has(std::string_view text, std::size_t at = 0) const {
        return std::string_view(bytes.data(), bytes.size()).substr(at).starts_with(text);
    }
    [[nodiscard]] std::uint64_t operator[](std::size_t at) const { return static_cast<unsigned char>(bytes[at]); }

    std::array<char, 16> bytes{};
};

/// ID3 tags may stand before any format, and may hold a large picture.
std::uint64_t end_of_id3_tags(const OpenFile& file) {
    for (std::uint64_t offset = 0;;) {
        const FileGlimpse tag(file, offset);
        if (!tag.has("ID3")) return offset;
        const bool has_footer = (tag[5] & 0x10) != 0;
        offset += (has_footer ? 20 : 10) + (tag[6] << 21 | tag[7] << 14 | tag[8] << 7 | tag[9]);
    }
}

/// Where the data starts, if the WAV file at `start` only wraps an MP3.
std::optional<std::uint64_t> mp3_inside_wav(const OpenFile& file, std::uint64_t start) {
    constexpr std::uint64_t mp3_format = 0x55;
    constexpr int most_chunks = 256;
    std::uint64_t offset = start + 12;
    bool is_mp3 = false;
    for (int seen = 0; seen < most_chunks && offset < file.size(); ++seen) {
        const FileGlimpse chunk(file, offset);
        if (chunk.has("data")) return is_mp3 ? std::optional(offset + 8) : std::nullopt;
        if (chunk.has("fmt ")) is_mp3 = (chunk[8] | chunk[9] << 8) == mp3_format;
        const std::uint64_t size = chunk[4] | chunk[5] << 8 | chunk[6] << 16 | chunk[7] << 24;
        offset += 8 + size + size % 2;
    }
    return std::nullopt;
}

/// The content decides, and the extension only where that says nothing.
Result<SoundSource> source_of_file(const std::shared_ptr<const OpenFile>& file, const std::string& extension) {
    if (file->size() == 0) return unplayable_sound("the file is empty");
    const std::uint64_t start = end_of_id3_tags(*file);
    const FileGlimpse head(*file, start);
    if (const auto data = head.has("RIFF") ? mp3_inside_wav(*file, start) : std::nullopt)
        return mp3_source(file, *data);
    constexpr std::uint64_t first_ogg_packet = 28;
    if (head.has("OggS") && FileGlimpse(*file, start + first_ogg_packet).has("\1vorbis"))
        return vorbis_source(file, start);
    if (head.has("RIFF") || head.has("RF64") || head.has("fLaC") || head.has("OggS"))
        return sndfile_source(file, start);

    // MP3 and bare AAC start alike, but AAC has no layer.
    const bool has_sync = head[0] == 0xFF && (head[1] & 0xE0) == 0xE0, has_layer = (head[1] & 0x06) != 0;
    if (has_sync && has_layer) return mp3_source(file, start);
    if (has_sync || head.has("ftyp", 4) || extension == ".aac" || extension == ".m4a" || extension == ".mp4")
        return ffmpeg::sound_source(file, ffmpeg::SoundStart::first_sample);
    if (extension == ".mp3") return mp3_source(file, start);
    return unplayable_sound("it is not WAV, MP3, FLAC, Ogg Vorbis, Opus or AAC");
}

}  // namespace

Result<std::shared_ptr<const Sound>> load_sound(Assets& assets, const std::string& path) {
    const auto file = assets.files().open(path);
    if (!file) return fail(file);
    auto sound = source_of_file(*file, extension_of(path)).and_then(sound_from);
    if (!sound) sound.error().where = {assets.files().shown_path(path)};
    return sound;
}

}  // namespace osier
