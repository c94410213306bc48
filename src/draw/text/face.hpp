#pragma once

#include <ft2build.h>
#include <hb.h>
#include FT_FREETYPE_H

#include <unordered_map>

#include "draw/text/owned.hpp"
#include "osier/draw/canvas.hpp"

namespace osier::draw {

using Blob = Owned<hb_blob_t, hb_blob_destroy>;

[[nodiscard]] std::string_view default_font_bytes();

/// An open font. Its lengths are in ems.
class Face {
public:
    struct Outline {
        Rect bounds;
        std::uint32_t first_curve = 0, curve_count = 0;
    };

    /// Null if `file` holds no font with outlines. `library` and `curves` must outlive it.
    [[nodiscard]] static std::unique_ptr<Face> open(FT_Library library, Blob file, int index,
                                                    std::vector<Bezier>& curves);

    [[nodiscard]] bool has(char32_t code_point) const;
    [[nodiscard]] hb_font_t* shaper() const { return shaper_.get(); }
    /// Of a length that the shaper gives.
    [[nodiscard]] float ems(long length) const { return static_cast<float>(length) * unit_; }
    /// The first call for a glyph adds its curves.
    [[nodiscard]] Outline outline(std::uint32_t glyph);

    float ascent = 0, line_height = 0;

private:
    Blob file_;
    Owned<FT_FaceRec, FT_Done_Face> outlines_;
    Owned<hb_font_t, hb_font_destroy> shaper_;
    float unit_ = 0;
    std::vector<Bezier>* curves_ = nullptr;
    std::unordered_map<std::uint32_t, Outline> known_;
};

}  // namespace osier::draw
