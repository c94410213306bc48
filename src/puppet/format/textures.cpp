#include "puppet/format/textures.hpp"

#include "osier/assets/tga.hpp"
#include "osier/puppet/limits.hpp"

namespace osier::puppet::format {
namespace {

using Encoding = StoredTexture::Encoding;

/// From its header. PNG and TGA are told apart by content, as Inochi2D does, whatever the record says.
std::optional<Size> declared_size(std::string_view bytes) {
    if (!bytes.starts_with("\x89PNG")) return tga_size(bytes);
    constexpr std::size_t width_at = 16, height_at = 20;
    if (bytes.size() < height_at + 4) return Size{};
    return Size{big_endian(bytes.substr(width_at)), big_endian(bytes.substr(height_at))};
}

bool is_decodable(const Container::TextureRecord& record) {
    return !record.bytes.empty() && record.encoding != std::to_underlying(Encoding::bc7);
}

void check_sizes(std::span<const Container::TextureRecord> records) {
    std::size_t texels = 0;
    for (const auto& [slot, record] : std::views::enumerate(records)) {
        if (record.encoding > std::to_underlying(Encoding::bc7))
            throw Refusal{
                {ErrorCode::bad_file, formatted("texture {}: encoding {} is unknown", slot, record.encoding)}};
        if (!is_decodable(record)) continue;
        const std::optional<Size> size = declared_size(record.bytes);
        if (!size) throw Refusal{{ErrorCode::bad_file, formatted("texture {}: this is not a PNG or TGA image", slot)}};
        // The decoder refuses a side that is too long, and says so.
        if (std::max(size->width, size->height) <= limits::texture_side)
            texels += std::size_t{size->width} * size->height;
        if (texels > limits::puppet_texels)
            throw Refusal{
                {ErrorCode::over_limit, formatted("texture {}: the textures are over the limit of {} pixels in all",
                                                  slot, with_thousands(limits::puppet_texels))}};
    }
}

void premultiply_pixels(Image& image) {
    for (Pixel& pixel : image.pixels)
        for (std::size_t channel = 0; channel < 3; ++channel)
            pixel[channel] = static_cast<std::uint8_t>((pixel[channel] * pixel[3] + 127) / 255);
}

}  // namespace

std::vector<Texture> decode_textures(std::span<const Container::TextureRecord> records, bool has_straight_alpha,
                                     const std::function<void(std::string)>& warn) {
    check_sizes(records);
    std::vector<Texture> textures;
    std::shared_ptr<const Image> placeholder;
    for (const auto& [slot, record] : std::views::enumerate(records)) {
        Texture& texture = textures.emplace_back();
        if (is_decodable(record)) {
            Result<Image> image = decode_image(record.bytes);
            if (!image) throw Refusal{{image.error().code, formatted("texture {}: {}", slot, image.error().message)}};
            if (has_straight_alpha) premultiply_pixels(*image);
            texture.image = std::make_shared<const Image>(std::move(*image));
        } else if (!record.bytes.empty()) {
            if (!placeholder) {
                warn(formatted("texture {}: BC7 is not supported, so a placeholder is shown; export PNG or TGA", slot));
                placeholder = std::make_shared<const Image>(placeholder_image());
            }
            texture.image = placeholder;
        }
        texture.stored = std::make_shared<const StoredTexture>(
            static_cast<Encoding>(record.encoding), std::string(record.bytes), has_straight_alpha, texture.image);
    }
    return textures;
}

bool is_as_stored(const Texture& texture, bool has_straight_alpha) {
    const StoredTexture* stored = texture.stored.get();
    if (!stored) return false;
    if (!texture.image) return stored->bytes.empty();
    return stored->decoded.lock() == texture.image &&
           (stored->has_straight_alpha == has_straight_alpha || stored->encoding == Encoding::bc7);
}

}  // namespace osier::puppet::format
