#include "osier/audio/mixer.hpp"

namespace osier::audio {
namespace {

void append_little_endian(std::string& bytes, std::uint32_t number, unsigned size) {
    for (unsigned byte = 0; byte < size; ++byte) bytes += static_cast<char>(number >> (8 * byte));
}

}  // namespace

std::string wav_header(std::uint32_t frames) {
    constexpr std::uint32_t pcm = 1, channels = 2, bits = 16, frame_bytes = 4, format_bytes = 16, rest_of_header = 36;
    std::string bytes = "RIFF";
    append_little_endian(bytes, rest_of_header + frames * frame_bytes, 4);
    bytes += "WAVEfmt ";
    append_little_endian(bytes, format_bytes, 4);
    for (const std::uint32_t number : {pcm, channels}) append_little_endian(bytes, number, 2);
    for (const std::uint32_t number : {mix_rate, mix_rate * frame_bytes}) append_little_endian(bytes, number, 4);
    for (const std::uint32_t number : {frame_bytes, bits}) append_little_endian(bytes, number, 2);
    bytes += "data";
    append_little_endian(bytes, frames * frame_bytes, 4);
    return bytes;
}

void append_pcm(std::string& bytes, std::span<const float> samples) {
    for (const float sample : samples)
        append_little_endian(bytes, static_cast<std::uint32_t>(std::lrint(sample * 32'767)), 2);
}

}  // namespace osier::audio
