#pragma once

#include "draw/text/face.hpp"
#include "draw/text/system_fonts.hpp"
#include "osier/assets/font.hpp"

namespace osier::draw {

/// Opens each font once, and keeps it, as the canvas keeps its curves.
class FontLibrary {
public:
    FontLibrary(std::vector<Bezier>& curves, Diagnostics& diagnostics);

    /// The default one, after a warning, for a font that is missing or damaged.
    [[nodiscard]] Face& face_of(const Handle<Font>& font, Position origin);
    /// The first to have a grapheme of `wanted`, the default and the machine's fonts. If none has, it warns, and
    /// returns the default, which draws a box.
    [[nodiscard]] Face& face_for(std::u32string_view grapheme, Face& wanted, Position origin);

private:
    [[nodiscard]] std::unique_ptr<Face> open(std::string_view bytes);
    [[nodiscard]] Face* open(const std::optional<FontFile>& file);
    [[nodiscard]] Face& default_face();
    [[nodiscard]] SystemFonts& system();

    std::vector<Bezier>& curves_;
    Diagnostics& diagnostics_;
    Owned<FT_LibraryRec_, FT_Done_FreeType> free_type_;
    std::unique_ptr<SystemFonts> system_;
    std::unique_ptr<Face> default_;
    // In these four, null is a search that failed.
    std::map<std::shared_ptr<const Font>, std::unique_ptr<Face>> by_asset_;
    std::map<FontFile, std::unique_ptr<Face>> by_file_;
    StringMap<Face*> by_family_;
    std::unordered_map<char32_t, Face*> by_code_point_;
};

}  // namespace osier::draw
