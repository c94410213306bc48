#include "osier/assets/panorama.hpp"

namespace osier {
namespace {

/// Light needs no more detail than this, so rows are averaged down as they are read.
constexpr std::uint32_t widest = 1024;

/// Takes rows, and averages them in squares.
class Reducer {
public:
    explicit Reducer(Size size) : step_((std::max(size.width, size.height) + widest - 1) / widest) {
        result_.size = {(size.width + step_ - 1) / step_, (size.height + step_ - 1) / step_};
        result_.pixels.resize(std::size_t{result_.size.width} * result_.size.height);
        counts_.resize(result_.pixels.size());
    }

    void add(std::uint32_t x, std::uint32_t y, Vec3 light) {
        const std::size_t at = std::size_t{y / step_} * result_.size.width + x / step_;
        result_.pixels[at] = mix(result_.pixels[at], light, 1 / ++counts_[at]);
    }
    Panorama finish() { return std::move(result_); }

private:
    std::uint32_t step_;
    Panorama result_;
    std::vector<float> counts_;
};

std::string_view take_line(std::string_view& bytes) {
    std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

/// Each channel in turn, as runs and literals.
bool read_packed_row(std::string_view& bytes, std::span<Pixel> row) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
        for (std::size_t x = 0; x < row.size();) {
            if (bytes.empty()) return false;
            const auto code = static_cast<std::uint8_t>(bytes[0]);
            const bool is_run = code > 128;
            const std::size_t count = is_run ? code - 128u : code, length = is_run ? 2 : 1 + count;
            if (count == 0 || x + count > row.size() || length > bytes.size()) return false;
            for (std::size_t i = 0; i < count; ++i)
                row[x++][channel] = static_cast<std::uint8_t>(bytes[is_run ? 1 : 1 + i]);
            bytes.remove_prefix(length);
        }
    }
    return true;
}

bool read_row(std::string_view& bytes, std::span<Pixel> row) {
    const std::string mark{2, 2, static_cast<char>(row.size() >> 8), static_cast<char>(row.size())};
    if (row.size() >= 8 && bytes.starts_with(mark)) {
        bytes.remove_prefix(mark.size());
        return read_packed_row(bytes, row);
    }
    if (bytes.size() < row.size_bytes()) return false;
    std::ranges::copy(std::as_bytes(std::span(bytes)).first(row.size_bytes()), std::as_writable_bytes(row).begin());
    bytes.remove_prefix(row.size_bytes());
    return true;
}

Result<Panorama> decode_radiance(std::string_view bytes) {
    for (std::string_view line = take_line(bytes); !line.empty(); line = take_line(bytes))
        if (line.starts_with("FORMAT=") && line != "FORMAT=32-bit_rle_rgbe")
            return fail(ErrorCode::unsupported, "only RGBE colours are read from an .hdr file");
    const auto words = std::ranges::to<std::vector<std::string>>(std::views::split(take_line(bytes), ' '));
    if (words.size() != 4 || (words[0] != "-Y" && words[0] != "+Y") || words[2] != "+X")
        return fail(ErrorCode::unsupported, "this .hdr file lacks a size such as '-Y 512 +X 1024'");
    const Size size{parse_number<std::uint32_t>(words[3]).value_or(0),
                    parse_number<std::uint32_t>(words[1]).value_or(0)};
    if (std::min(size.width, size.height) == 0 || std::max(size.width, size.height) > limits::texture_side)
        return fail(ErrorCode::over_limit,
                    formatted("an image's sides must be from 1 to {} pixels", with_thousands(limits::texture_side)));

    Reducer reducer(size);
    std::vector<Pixel> row(size.width);
    for (std::uint32_t y = 0; y < size.height; ++y) {
        if (!read_row(bytes, row))
            return fail(ErrorCode::bad_file, formatted("this .hdr file is damaged or cut short in row {}", y + 1));
        for (std::uint32_t x = 0; x < size.width; ++x) {
            const auto [r, g, b, exponent] = row[x];
            const Vec3 digits{static_cast<float>(r), static_cast<float>(g), static_cast<float>(b)};
            reducer.add(x, words[0] == "-Y" ? y : size.height - 1 - y,
                        digits * std::ldexp(1.0f, std::min(exponent - 136, 16)));
        }
    }
    return reducer.finish();
}

Panorama from_image(const Image& image) {
    std::array<float, 256> light{};
    for (std::size_t level = 0; level < light.size(); ++level)
        light[level] = to_linear(static_cast<float>(level) / 255);
    Reducer reducer(image.size);
    for (std::uint32_t y = 0; y < image.size.height; ++y)
        for (std::uint32_t x = 0; x < image.size.width; ++x) {
            const Pixel& pixel = image.at(x, y);
            reducer.add(x, y, {light[pixel[0]], light[pixel[1]], light[pixel[2]]});
        }
    return reducer.finish();
}

}  // namespace

Result<Panorama> decode_panorama(std::string_view bytes) {
    return bytes.starts_with("#?") ? decode_radiance(bytes) : decode_image(bytes).transform(from_image);
}

Result<std::shared_ptr<const Panorama>> load_panorama(Assets& assets, const std::string& path) {
    Result<Panorama> panorama = assets.files().read(path).and_then(decode_panorama);
    if (panorama) return std::make_shared<const Panorama>(std::move(*panorama));
    panorama.error().where.path = assets.files().shown_path(path);
    return fail(panorama);
}

bool Codec<Handle<Panorama>>::decode(const Value& value, Decoder& decoder, Handle<Panorama>& output) {
    return decode_asset(value, decoder, output);
}

Value Codec<Handle<Panorama>>::encode(const Handle<Panorama>& input) { return input.source(); }

}  // namespace osier
