#pragma once

#include "render/screen_pass.hpp"

namespace osier::render {

/// Finds room on an atlas for areas as they come, in rows from the top left.
class Shelves {
public:
    explicit Shelves(Size limit) : limit_(limit) {}

    /// None if it is full. The first area always fits, unless it is over the limit.
    [[nodiscard]] std::optional<Area> add(Size size) {
        const bool starts_row = left_ + size.width > limit_.width;
        const Area area{starts_row ? 0 : left_, starts_row ? used_.height : top_, size};
        if (size.width > limit_.width || area.top + size.height > limit_.height) return std::nullopt;
        left_ = area.left + size.width;
        top_ = area.top;
        used_ = {std::max(used_.width, left_), std::max(used_.height, top_ + size.height)};
        return area;
    }

    /// Of a texture that holds them all. It goes up in steps, so that a pooled one serves for many frames.
    [[nodiscard]] Size size() const {
        constexpr std::uint32_t step = 128;
        const auto rounded = [](std::uint32_t side) { return (side + step - 1) / step * step; };
        return {std::min(rounded(used_.width), limit_.width), std::min(rounded(used_.height), limit_.height)};
    }

private:
    Size limit_, used_;
    std::uint32_t left_ = 0, top_ = 0;  ///< Of the next area, if its row has room.
};

}  // namespace osier::render
