#include "osier/assets/assets.hpp"
#include "osier/assets/tga.hpp"
#include "osier/puppet/limits.hpp"
#include "puppet/format/schema.hpp"
#include "puppet/format/textures.hpp"

namespace osier::puppet {
namespace format {
namespace {

/// A puppet can store only those two, so any other image, such as an SVG, is drawn and encoded again.
Result<std::string> as_png_or_tga(std::string file, std::size_t& texels_left) {
    if (file.starts_with("\x89PNG") || tga_size(file)) return file;
    if (texels_left == 0)
        return fail(ErrorCode::over_limit, formatted("the textures are over the limit of {} pixels in all",
                                                     with_thousands(limits::puppet_texels)));
    return decode_image(file).and_then([&](const Image& image) {
        texels_left -= std::min(texels_left, image.pixels.size());
        return encode_png(image);
    });
}

/// The images that bare JSON names. One that cannot be read is a warning, and shows as a placeholder.
std::vector<Texture> textures_beside(Assets& assets, const std::string& path, const Reading& reading) {
    std::vector<std::string> files;
    std::size_t bytes_left = limits::binary_file_bytes, texels_left = limits::puppet_texels;
    for (const std::string& name : reading.texture_paths) {
        Result<std::string> bytes =
            assets.files().read(path_beside(path, name), bytes_left).and_then([&](std::string file) {
                return as_png_or_tga(std::move(file), texels_left);
            });
        if (!bytes) reading.warn(formatted("the texture '{}' cannot be read: {}", name, bytes.error().message));
        files.push_back(std::move(bytes).value_or(""));
        bytes_left -= std::min(bytes_left, files.back().size());
    }
    std::vector<Container::TextureRecord> records;
    for (const std::string& file : files) {
        using enum StoredTexture::Encoding;
        records.push_back({std::to_underlying(file.starts_with("\x89PNG") ? png : tga), file});
    }
    std::vector<Texture> textures = decode_textures(records, true, reading.warn);
    const auto placeholder = std::make_shared<const Image>(placeholder_image());
    for (Texture& texture : textures)
        if (!texture.image) texture = {placeholder};
    return textures;
}

Puppet read_file(Assets& assets, const std::string& path, std::string_view file) {
    const Container container = split_container(file);
    Reading reading{.source = std::make_shared<Source>(container.json),
                    .factory = factory_of(assets),
                    .warn =
                        [&](std::string message) {
                            assets.diagnostics().report(
                                Severity::warning,
                                Error{ErrorCode::bad_file, std::move(message), {assets.files().shown_path(path)}});
                        },
                    .is_bare_json = container.is_bare_json};
    Source& source = *reading.source;

    // Each file has its own seed, so that a node added later doesn't draw the UUID of one that was removed.
    Hasher seed;
    seed.add_text(container.json);
    Puppet puppet(Random{seed.digest()});
    ObjectKeys keys(reading, source.json.root);
    describe_puppet(keys, puppet, puppet.meta);
    source.json.check_unread();

    const bool is_unstamped = puppet.meta.version == unstamped_version;
    if (!container.framing.has_texture_tag && container.textures.empty() && !is_unstamped)
        throw Refusal{{ErrorCode::bad_file, "the file ends before TEX_SECT"}};
    if (!container.framing.trailing_bytes.empty())
        reading.warn(formatted("{} bytes after the last section are ignored", container.framing.trailing_bytes.size()));
    source.framing = container.framing;
    source.has_straight_alpha = !container.framing.has_texture_tag || (is_unstamped && !reading.has_blend_modes);
    puppet.textures = container.is_bare_json
                          ? textures_beside(assets, path, reading)
                          : decode_textures(container.textures, source.has_straight_alpha, reading.warn);
    for (const auto& [name, bytes] : container.extensions)
        puppet.extensions.push_back({std::string(name), std::string(bytes)});
    puppet.as_read = reading.source;

    if (const auto checked = puppet.check(); !checked) throw Refusal{{ErrorCode::bad_file, checked.error().message}};
    return puppet;
}

}  // namespace
}  // namespace format

bool is_puppet_file(std::string_view path) {
    const std::string extension = extension_of(path);
    return extension == ".inp" || extension == ".inx";
}

Result<Puppet> read_puppet(Assets& assets, const std::string& path) {
    const Result<std::string> file = assets.files().read(path);
    if (!file) return fail(file);
    try {
        return format::read_file(assets, full_path(path), *file);
    } catch (const format::Refusal& refusal) {
        return fail(refusal.error.code, refusal.error.message, {assets.files().shown_path(path)});
    }
}

Result<std::shared_ptr<const Puppet>> load_puppet(Assets& assets, const std::string& path) {
    return read_puppet(assets, path).transform([](Puppet puppet) {
        return std::make_shared<const Puppet>(std::move(puppet));
    });
}

}  // namespace osier::puppet
