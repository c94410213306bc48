#pragma once

#include "render/view_pass.hpp"

namespace osier::render {

/// Draws a list's pictures, and keeps each until it is drawn again. They hold premultiplied sRGB values.
class Pictures {
public:
    Pictures(Gpu& gpu, ViewPass& views);

    /// Those that the views of a target of that size may show.
    void draw(const draw::DrawList& list, Size target);

private:
    struct Kept {
        Scratch shown;
        ViewPass::Buffers buffers;
        std::weak_ptr<draw::Footage> footage;  ///< These three are of the last frame that was sent.
        std::uint64_t version = 0;
        Scratch frame;
    };

    void draw_view(const draw::DrawList& list, const draw::Picture& picture, Kept& kept);
    void draw_footage(const draw::DrawList& list, const draw::Picture& picture, Kept& kept);
    [[nodiscard]] Scratch blank(Size size);

    Gpu& gpu_;
    ViewPass& views_;
    std::uint64_t reader_ = 0;
    std::map<draw::Slot, Kept> kept_;
    std::vector<std::pair<std::uint32_t, draw::Slot>> order_;
};

}  // namespace osier::render
