#include "puppet/format/container.hpp"

#include "osier/puppet/limits.hpp"

namespace osier::puppet::format {
namespace {

constexpr std::string_view container_magic{"TRNSRTS\0", 8}, texture_tag = "TEX_SECT", extension_tag = "EXT_SECT";

void check_section_count(std::size_t count, std::string_view tag) {
    if (count > limits::puppet_sections)
        throw Refusal{
            {ErrorCode::over_limit, formatted("{} has {} entries, over the limit of {}", tag, with_thousands(count),
                                              with_thousands(limits::puppet_sections))}};
}

/// `what` names the part of the file that is being taken.
struct SectionCursor {
    std::string_view rest;

    std::string_view take(std::size_t count, std::string_view what) {
        if (count > rest.size())
            throw Refusal{
                {ErrorCode::bad_file, formatted("{} runs past the end of the file: it needs {} bytes, and {} are left",
                                                what, with_thousands(count), with_thousands(rest.size()))}};
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }
    std::uint32_t number(std::string_view what) { return big_endian(take(4, what)); }
    std::string_view sized(std::string_view what) { return take(number(what), what); }

    /// Passes the tag if it is next. The start of one at the end of the file is a tag that was cut.
    bool passes(std::string_view tag) {
        if (rest.empty() || !tag.starts_with(rest.substr(0, tag.size()))) return false;
        take(tag.size(), tag);
        return true;
    }
    std::size_t count(std::string_view tag) {
        const std::size_t entries = number(tag);
        check_section_count(entries, tag);
        return entries;
    }
    Container::TextureRecord texture(std::string_view what) {
        const std::uint32_t size = number(what);
        return {static_cast<std::uint8_t>(take(1, what)[0]), take(size, what)};
    }
};

Container bare_json_container(std::string_view file) {
    if (file.starts_with("TRNSRTS2"))
        throw Refusal{
            {ErrorCode::unsupported,
             "this is the TRNSRTS2 container of Inochi2D 0.9, which is not supported; export it as format 0.8"}};
    if (file.starts_with("version https://git-lfs"))
        throw Refusal{{ErrorCode::bad_file, "this is a Git LFS pointer, and not the puppet; run `git lfs pull`"}};
    if (file.starts_with("\xEF\xBB\xBF")) file.remove_prefix(3);
    const std::size_t start = file.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || file[start] != '{')
        throw Refusal{{ErrorCode::bad_file, "this is not an Inochi2D puppet: it starts with neither TRNSRTS nor JSON"}};
    return {.json = file, .is_bare_json = true};
}

}  // namespace

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(0, 4)) number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

Container split_container(std::string_view file) {
    SectionCursor cursor{file};
    if (!file.starts_with(container_magic)) return bare_json_container(file);
    cursor.take(container_magic.size(), "the signature");
    Container container{.json = cursor.sized("the JSON section")};

    container.framing.has_texture_tag = cursor.passes(texture_tag);
    if (!container.framing.has_texture_tag) {
        for (std::size_t slot = 0; !cursor.rest.empty(); ++slot) {
            check_section_count(slot + 1, "the list of textures");
            container.textures.push_back(cursor.texture(formatted("with no TEX_SECT tag, texture {}", slot)));
        }
        return container;
    }
    for (const std::size_t slot : std::views::iota(0uz, cursor.count(texture_tag)))
        container.textures.push_back(cursor.texture(formatted("texture {} of TEX_SECT", slot)));

    container.framing.has_extension_tag = cursor.passes(extension_tag);
    if (container.framing.has_extension_tag) {
        for (const std::size_t entry : std::views::iota(0uz, cursor.count(extension_tag))) {
            const std::string what = formatted("entry {} of EXT_SECT", entry);
            container.extensions.push_back({cursor.sized(what), cursor.sized(what)});
        }
    }
    container.framing.trailing_bytes = cursor.rest;
    return container;
}

std::string join_container(const Container& container) {
    check_section_count(container.textures.size(), texture_tag);
    check_section_count(container.extensions.size(), extension_tag);
    if (container.json.size() > limits::text_file_bytes)
        throw Refusal{{ErrorCode::over_limit, "the JSON is over the limit of 256 MiB"}};

    std::string file(container_magic);
    const auto put = [&](std::string_view bytes) {
        if (file.size() + bytes.size() > limits::binary_file_bytes)
            throw Refusal{{ErrorCode::over_limit, "the file is over the limit of 2 GiB"}};
        file += bytes;
    };
    const auto put_number = [&](std::size_t number) {
        for (const int shift : {24, 16, 8, 0}) file += static_cast<char>(number >> shift);
    };
    const auto put_sized = [&](std::string_view bytes) {
        put_number(bytes.size());
        put(bytes);
    };

    put_sized(container.json);
    const bool has_extensions = container.framing.has_extension_tag || !container.extensions.empty();
    if (container.framing.has_texture_tag || has_extensions) {
        put(texture_tag);
        put_number(container.textures.size());
    }
    for (const auto& [encoding, bytes] : container.textures) {
        put_number(bytes.size());
        file += static_cast<char>(encoding);
        put(bytes);
    }
    if (has_extensions) {
        put(extension_tag);
        put_number(container.extensions.size());
    }
    for (const auto& [name, bytes] : container.extensions) {
        put_sized(name);
        put_sized(bytes);
    }
    put(container.framing.trailing_bytes);
    return file;
}

}  // namespace osier::puppet::format
