#pragma once

#include "osier/draw/text.hpp"

namespace osier::draw {

/// A string without its tags.
struct MarkedText {
    /// It lasts until the next.
    struct Span {
        std::size_t offset = 0;
        std::optional<Color> color;
    };

    std::string text;
    std::vector<Span> spans;
};

/// What is no tag is left as it is written.
[[nodiscard]] MarkedText read_markup(std::string_view text);

}  // namespace osier::draw
