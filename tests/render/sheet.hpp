#pragma once

#include "osier/scene/shell.hpp"
#include "render/stage.hpp"
#include "support/images.hpp"

namespace osier::testing {

inline std::string node(std::string_view type, std::string_view fields) {
    static int count = 0;
    return formatted("[N{0}] [{1}] {2} [/{1}] [/N{0}]\n", ++count, type, fields);
}

/// Rows of letters as `png_of` takes them, with a dot for black and a question mark for any other colour.
inline std::string letters_of(const Image& picture) {
    std::string text;
    for (const Pixel& pixel : picture.pixels) {
        if (!text.empty() && text.size() % (picture.size.width + 1) == picture.size.width) text += ' ';
        const bool is_pure = std::ranges::all_of(pixel, [](int part) { return part < 48 || part > 224; });
        text += is_pure ? ".rgybmcw"[pixel[0] / 128 + pixel[1] / 128 * 2 + pixel[2] / 128 * 4] : '?';
    }
    return text;
}

/// On black, with a pixel for each unit unless it is given another window.
struct Sheet : Game {
    Sheet(Size size, std::string_view nodes, FileMap files = {})
        : Game(nodes, (files.insert_range(images()), std::move(files)), {.threads = 1}, {.clear_color = {0, 0, 0, 1}}) {
        shell().window.size = size;
        shell().canvas.size = {static_cast<float>(size.width), static_cast<float>(size.height)};
    }

    static FileMap images() {
        return {{"four.png", png_of({"rg", "by"})},
                {"frame.png", png_of({"rgr", "gbg", "rgr"})},
                {"white.png", png_of({"w"})},
                {"atlas.png", png_of({"rrrrrrrr", "rggggrrr", "rggggrrr", "rggggrrr", "rggggrrr", "rrrrrrrr"})},
                {"cut.png", png_of({".g", ".."})}};
    }
    [[nodiscard]] Shell& shell() const { return world.system<Shell>(); }

    static Renderer& drawer(bool is_crisp = true) {
        GraphicsSettings settings = unsmoothed;
        if (is_crisp) settings.texture_filter = TextureFilter::nearest;
        return renderer(settings);
    }

    Image draw(bool is_crisp = true) {
        step(0);
        const auto drawn = drawer(is_crisp).capture(draw_list(world), shell().window.size);
        EXPECT_EQ(error_of(drawn), "");
        return drawn.value_or(Image{});
    }
    std::string letters() { return letters_of(draw()); }
};

}  // namespace osier::testing
