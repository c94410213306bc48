#pragma once

#include "draw/text/font_library.hpp"
#include "draw/text/markup.hpp"

namespace osier::draw {

/// `wrap_width` is in ems, and may be infinite.
[[nodiscard]] TextLayout lay_out(const MarkedText& text, Face& face, float wrap_width, FontLibrary& fonts,
                                 Position origin);

}  // namespace osier::draw
