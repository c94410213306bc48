#include "draw/text/font_library.hpp"

#include "draw/text/characters.hpp"

namespace osier::draw {

FontLibrary::FontLibrary(std::vector<Bezier>& curves, Diagnostics& diagnostics)
    : curves_(curves), diagnostics_(diagnostics) {
    FT_Library library = nullptr;
    FT_Init_FreeType(&library);
    free_type_.reset(library);
}

std::unique_ptr<Face> FontLibrary::open(std::string_view bytes) {
    Blob file(
        hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    return Face::open(free_type_.get(), std::move(file), 0, curves_);
}

Face* FontLibrary::open(const std::optional<FontFile>& file) {
    if (!file) return nullptr;
    const auto [known, is_new] = by_file_.try_emplace(*file);
    if (is_new)
        known->second =
            Face::open(free_type_.get(), Blob(hb_blob_create_from_file(file->path.c_str())), file->index, curves_);
    return known->second.get();
}

Face& FontLibrary::built_in() {
    if (!built_in_) built_in_ = open(default_font_bytes());
    return *built_in_;
}

SystemFonts& FontLibrary::system() {
    if (!system_) system_ = std::make_unique<SystemFonts>();
    return *system_;
}

Face* FontLibrary::open_installed(const std::string& family, Position origin) {
    const auto [known, is_new] = by_family_.try_emplace(family);
    if (is_new) known->second = open(system().named(family));
    if (is_new && !known->second)
        diagnostics_.warn(origin, formatted("the font \"{}\" is not installed, so the default is used", family));
    return known->second;
}

Face* FontLibrary::open(const Handle<Font>& font, Position origin) {
    if (!font) return nullptr;
    if (!font->family.empty()) return open_installed(font->family, origin);
    if (const auto known = by_asset_.find(font.shared()); known != by_asset_.end()) return known->second;

    std::erase_if(by_asset_, [](const auto& entry) { return entry.first.expired(); });
    const auto [same, is_new] = by_bytes_.try_emplace(font->bytes);
    if (is_new) same->second = {font.shared(), open(font->bytes)};
    if (!same->second.face) {
        const Value path = font.source();
        diagnostics_.warn(origin, formatted("the font \"{}\" is damaged or has no outlines, so the default is used",
                                            path.text() ? *path.text() : std::string()));
    }
    return by_asset_[font.shared()] = same->second.face.get();
}

Face& FontLibrary::face_of(const Handle<Font>& font, Position origin) {
    if (Face* face = open(font, origin)) return *face;
    for (const Handle<Font>& other : defaults_) {
        if (!other.slot()) break;  // It is "default".
        if (Face* face = open(other, origin)) return *face;
    }
    return built_in();
}

Face& FontLibrary::face_for(std::u32string_view grapheme, Face& wanted, Position origin) {
    const auto first_lacking = [&](const Face& face) {
        return std::ranges::find_if(grapheme, [&](char32_t part) { return !face.has(part) && !is_ignorable(part); });
    };
    if (first_lacking(wanted) == grapheme.end()) return wanted;
    Face* with_letter = wanted.has(grapheme[0]) ? &wanted : nullptr;
    for (const Handle<Font>& font : defaults_) {
        Face* face = font.slot() ? open(font, origin) : &built_in();
        if (face && first_lacking(*face) == grapheme.end()) return *face;
        if (face && !with_letter && face->has(grapheme[0])) with_letter = face;
    }
    const auto* lacking = first_lacking(built_in());
    if (lacking == grapheme.end()) return built_in();

    const auto [known, is_new] = by_code_point_.try_emplace(*lacking);
    if (is_new) known->second = open(system().having(*lacking));
    if (is_new && !known->second && origins_lacking_glyphs_.emplace(origin.file, origin.offset).second)
        diagnostics_.warn(origin, formatted("no font has a glyph for U+{:04X}; list one that does in [graphics] "
                                            "default_font",
                                            static_cast<std::uint32_t>(*lacking)));
    // A letter counts for more than its marks.
    if (known->second && known->second->has(grapheme[0])) return *known->second;
    return with_letter ? *with_letter : built_in();
}

}  // namespace osier::draw
