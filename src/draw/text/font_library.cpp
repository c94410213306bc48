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

Face& FontLibrary::default_face() {
    if (!default_) default_ = open(default_font_bytes());
    return *default_;
}

SystemFonts& FontLibrary::system() {
    if (!system_) system_ = std::make_unique<SystemFonts>();
    return *system_;
}

Face& FontLibrary::face_of(const Handle<Font>& font, Position origin) {
    if (!font) return default_face();
    if (!font->family.empty()) {
        const auto [known, is_new] = by_family_.try_emplace(font->family);
        if (is_new) known->second = open(system().named(font->family));
        if (is_new && !known->second)
            diagnostics_.warn(origin,
                              formatted("the font \"{}\" is not installed, so the default is used", font->family));
        return known->second ? *known->second : default_face();
    }
    const auto [known, is_new] = by_asset_.try_emplace(font.shared());
    if (is_new) known->second = open(font->bytes);
    if (is_new && !known->second) {
        const Value path = font.source();
        diagnostics_.warn(origin, formatted("the font \"{}\" is damaged or has no outlines, so the default is used",
                                            path.text() ? *path.text() : std::string()));
    }
    return known->second ? *known->second : default_face();
}

Face& FontLibrary::face_for(std::u32string_view grapheme, Face& wanted, Position origin) {
    const auto first_lacking = [&](const Face& face) {
        return std::ranges::find_if(grapheme, [&](char32_t part) { return !face.has(part) && !is_ignorable(part); });
    };
    if (first_lacking(wanted) == grapheme.end()) return wanted;
    const auto* lacking = first_lacking(default_face());
    if (lacking == grapheme.end()) return default_face();

    const auto [known, is_new] = by_code_point_.try_emplace(*lacking);
    if (is_new) known->second = open(system().having(*lacking));
    if (is_new && !known->second)
        diagnostics_.warn(origin, formatted("no font has a glyph for U+{:04X}", static_cast<std::uint32_t>(*lacking)));
    // A letter counts for more than its marks.
    for (Face* face : {known->second, &wanted})
        if (face && face->has(grapheme[0])) return *face;
    return default_face();
}

}  // namespace osier::draw
