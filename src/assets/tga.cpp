#include "osier/assets/tga.hpp"

#include "assets/blank_image.hpp"
#include "osier/core/strings.hpp"

namespace osier {
namespace {

struct TgaHeader {
    enum class Kind : std::uint8_t { mapped = 1, colour, grey };
    static constexpr std::size_t bytes = 18;

    Kind kind = Kind::colour;
    bool is_run_length = false, top_first = false, right_first = false, has_alpha_bits = false;
    unsigned id_bytes = 0, first_entry = 0, entries = 0, entry_bits = 0, pixel_bits = 0;
    Size size;

    static std::optional<TgaHeader> read(std::string_view file) {
        if (file.size() < bytes) return std::nullopt;
        const auto byte = [&](std::size_t at) -> unsigned { return static_cast<std::uint8_t>(file[at]); };
        const auto word = [&](std::size_t at) { return byte(at) | byte(at + 1) << 8; };
        const unsigned has_map = byte(1), kind = byte(2) & ~8u, descriptor = byte(17);
        if (has_map > 1 || kind < 1 || kind > 3) return std::nullopt;
        const TgaHeader header{.kind = static_cast<Kind>(kind),
                               .is_run_length = (byte(2) & 8) != 0,
                               .top_first = (descriptor & 0x20) != 0,
                               .right_first = (descriptor & 0x10) != 0,
                               .has_alpha_bits = (descriptor & 0x0F) != 0,
                               .id_bytes = byte(0),
                               .first_entry = word(3),
                               .entries = has_map * word(5),
                               .entry_bits = has_map * byte(7),
                               .pixel_bits = byte(16),
                               .size = {word(12), word(14)}};
        const auto is_colour = [](unsigned bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; };
        if (header.kind == Kind::colour ? !is_colour(header.pixel_bits)
                                        : header.pixel_bits != 8 && header.pixel_bits != 16)
            return std::nullopt;
        if (header.kind == Kind::mapped && !is_colour(header.entry_bits)) return std::nullopt;
        return header;
    }

    /// Many writers leave the count of alpha bits at 0 for 32 bits, so it is heeded only for 16.
    [[nodiscard]] Pixel colour(const std::uint8_t* stored, unsigned bits) const {
        if (bits >= 24) return {stored[2], stored[1], stored[0], bits == 32 ? stored[3] : std::uint8_t{255}};
        const unsigned packed = stored[0] | unsigned{stored[1]} << 8;
        const auto five = [&](int shift) {
            return static_cast<std::uint8_t>(((packed >> shift & 31) * 255 + 15) / 31);
        };
        const bool is_clear = bits == 16 && has_alpha_bits && packed >> 15 == 0;
        return {five(10), five(5), five(0), static_cast<std::uint8_t>(is_clear ? 0 : 255)};
    }
};

/// Fills `pixels` in the file's order. False if the data ends first.
bool unpack_tga(const TgaHeader& header, std::span<const std::uint8_t> data, std::span<Pixel> pixels,
                const auto& pixel_at) {
    const std::size_t stride = (header.pixel_bits + 7) / 8;
    while (!pixels.empty()) {
        std::size_t count = pixels.size();
        bool repeats = false;
        if (header.is_run_length) {
            if (data.empty()) return false;
            count = std::min<std::size_t>(count, (data[0] & 0x7F) + 1);
            repeats = (data[0] & 0x80) != 0;
            data = data.subspan(1);
        }
        const std::size_t used = (repeats ? 1 : count) * stride;
        if (data.size() < used) return false;
        if (repeats)
            std::ranges::fill(pixels.first(count), pixel_at(data.data()));
        else
            for (std::size_t i = 0; i < count; ++i) pixels[i] = pixel_at(&data[i * stride]);
        data = data.subspan(used);
        pixels = pixels.subspan(count);
    }
    return true;
}

void put_top_left_first(const TgaHeader& header, Image& image) {
    const std::size_t width = image.size.width, height = image.size.height;
    const auto row = [&](std::size_t y) { return std::span(image.pixels).subspan(y * width, width); };
    if (!header.top_first)
        for (std::size_t y = 0; y < height / 2; ++y) std::ranges::swap_ranges(row(y), row(height - 1 - y));
    if (header.right_first)
        for (std::size_t y = 0; y < height; ++y) std::ranges::reverse(row(y));
}

}  // namespace

std::optional<Size> tga_size(std::string_view bytes) {
    return TgaHeader::read(bytes).transform([](const TgaHeader& header) { return header.size; });
}

Result<Image> decode_tga(std::string_view bytes) {
    const auto refuse = [](std::string_view why) {
        return fail(ErrorCode::bad_file, formatted("the TGA image is damaged: {}", why));
    };
    const std::optional<TgaHeader> found = TgaHeader::read(bytes);
    if (!found) return refuse("its header is unreadable");
    const TgaHeader& header = *found;
    const auto [width, height] = header.size;

    const std::span file(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    const std::size_t count = std::size_t{width} * height, stride = (header.pixel_bits + 7) / 8;
    const std::size_t entry_bytes = (header.entry_bits + 7) / 8, map_start = TgaHeader::bytes + header.id_bytes;
    const std::size_t data_start = map_start + header.entries * entry_bytes;
    const std::size_t fewest_bytes = header.is_run_length ? (count + 127) / 128 * (1 + stride) : count * stride;
    const bool is_cut_short = file.size() < data_start + fewest_bytes;
    Result<Image> image = blank_image(width, height, is_cut_short ? 0 : static_cast<double>(count));
    if (!image) return image;

    bool leaves_map = false;
    const auto pixel_at = [&](const std::uint8_t* stored) -> Pixel {
        if (header.kind == TgaHeader::Kind::colour) return header.colour(stored, header.pixel_bits);
        if (header.kind == TgaHeader::Kind::grey)
            return {stored[0], stored[0], stored[0], stride == 2 ? stored[1] : std::uint8_t{255}};
        const unsigned entry = (stored[0] | (stride == 2 ? unsigned{stored[1]} << 8 : 0)) - header.first_entry;
        if (entry < header.entries) return header.colour(&file[map_start + entry * entry_bytes], header.entry_bits);
        leaves_map = true;
        return {};
    };
    if (!unpack_tga(header, file.subspan(data_start), image->pixels, pixel_at)) return refuse("it is cut short");
    if (leaves_map) return refuse("a pixel is outside its colour map");
    put_top_left_first(header, *image);
    return image;
}

}  // namespace osier
