#pragma once

#include "draw/text/face.hpp"
#include "draw/text/system_fonts.hpp"
#include "osier/assets/font.hpp"

namespace osier::draw {

/// Opens each font once, and keeps it, as the canvas keeps its curves.
class FontLibrary {
public:
    FontLibrary(std::vector<Bezier>& curves, Diagnostics& diagnostics);

    /// The first that opens is the default, and the others have what it lacks.
    void set_defaults(std::vector<Handle<Font>> fonts) { defaults_ = std::move(fonts); }

    /// The default one, after a warning, for a font that is missing or damaged.
    [[nodiscard]] Face& face_of(const Handle<Font>& font, Position origin);
    /// The first to have a grapheme of `wanted`, the defaults, the built-in font and the machine's fonts. If none has,
    /// it warns, once for an origin, and returns the built-in one, which draws a box.
    [[nodiscard]] Face& face_for(std::u32string_view grapheme, Face& wanted, Position origin);

private:
    struct Opened {
        std::shared_ptr<const Font> font;  ///< Owns the bytes.
        std::unique_ptr<Face> face;
    };

    [[nodiscard]] std::unique_ptr<Face> open(std::string_view bytes);
    [[nodiscard]] Face* open(const std::optional<FontFile>& file);
    /// Null for an empty handle, or after a warning.
    [[nodiscard]] Face* open(const Handle<Font>& font, Position origin);
    [[nodiscard]] Face* open_installed(const std::string& family, Position origin);
    [[nodiscard]] Face& built_in();
    [[nodiscard]] SystemFonts& system();

    std::vector<Bezier>& curves_;
    Diagnostics& diagnostics_;
    Owned<FT_LibraryRec_, FT_Done_FreeType> free_type_;
    std::unique_ptr<SystemFonts> system_;
    std::unique_ptr<Face> built_in_;
    std::vector<Handle<Font>> defaults_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> origins_lacking_glyphs_;
    // In these five, null is a search that failed.
    std::map<std::weak_ptr<const Font>, Face*, std::owner_less<>> by_asset_;
    std::map<std::string_view, Opened> by_bytes_;  ///< A file that is freed and loaded again is another asset.
    std::map<FontFile, std::unique_ptr<Face>> by_file_;
    StringMap<Face*> by_family_;
    std::unordered_map<char32_t, Face*> by_code_point_;
};

}  // namespace osier::draw
