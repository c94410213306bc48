#include <deque>

#include "puppet/format/schema.hpp"
#include "puppet/format/textures.hpp"

namespace osier::puppet {
namespace format {
namespace {

/// Nothing if it is as it was read.
std::optional<std::string> changed_json(const Puppet& puppet, Meta meta) {
    const Source* source = puppet.as_read.get();
    ObjectKeys keys(source, source ? &source->json.root : nullptr);
    describe_puppet(keys, const_cast<Puppet&>(puppet), meta);
    return keys.changed_text();
}

std::string write_file(const Puppet& puppet) {
    const Source* source = puppet.as_read.get();
    std::optional<std::string> json = changed_json(puppet, puppet.meta);

    // A file with straight alpha is told by what it lacks, which any change might add. So it either stays as it was,
    // or is brought up to date, with a version that says so.
    const bool stays_old =
        source && source->has_straight_alpha && !json &&
        std::ranges::all_of(puppet.textures, [](const Texture& each) { return is_as_stored(each, true); }) &&
        (source->framing.has_texture_tag || puppet.extensions.empty());
    const bool would_seem_old = puppet.meta.version == unstamped_version && (json || source->has_straight_alpha);
    if (!stays_old && would_seem_old) {
        Meta meta = puppet.meta;
        meta.version = Meta::current_version;
        json = changed_json(puppet, std::move(meta));
    }

    Container container{.json = json ? std::string_view(*json) : source->json.root.text};
    if (source) container.framing = source->framing;
    if (!stays_old) container.framing.has_texture_tag = true;
    std::deque<std::string> encoded;
    for (const Texture& texture : puppet.textures) {
        if (is_as_stored(texture, stays_old)) {
            container.textures.push_back({std::to_underlying(texture.stored->encoding), texture.stored->bytes});
            continue;
        }
        Result<std::string> png = texture.image ? encode_png(*texture.image) : std::string();
        if (!png) throw Refusal{png.error()};
        container.textures.push_back(
            {std::to_underlying(StoredTexture::Encoding::png), encoded.emplace_back(std::move(*png))});
    }
    for (const auto& [name, bytes] : puppet.extensions) container.extensions.push_back({name, bytes});
    return join_container(container);
}

}  // namespace
}  // namespace format

Result<std::string> save(const Puppet& puppet) {
    if (const auto checked = puppet.check(); !checked) return fail(checked);
    try {
        return format::write_file(puppet);
    } catch (const format::Refusal& refusal) {
        return std::unexpected(refusal.error);
    }
}

}  // namespace osier::puppet
