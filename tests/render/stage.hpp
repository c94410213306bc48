#pragma once

#include "osier/render/renderer.hpp"
#include "support/game.hpp"

namespace osier::testing {

inline constexpr GraphicsSettings unsmoothed{.anti_alias = AntiAlias::off, .ssao = OcclusionQuality::off};

/// Shared between tests, since each has to compile its pipelines.
inline Renderer& renderer(const GraphicsSettings& graphics = unsmoothed) {
    static auto& made = *new std::vector<std::pair<GraphicsSettings, Renderer*>>();
    for (const auto& [settings, known] : made)
        if (settings == graphics) return *known;
    return *made.emplace_back(graphics, Renderer::create({.graphics = graphics}).value().release()).second;
}

/// Eight pixels a unit, with the origin in the middle, on black.
struct Stage : Game {
    static constexpr std::string_view parallel = "projection = orthographic orthographic_size = 8";

    explicit Stage(std::string_view nodes, FileMap files = {}, std::string_view lens = parallel,
                   const GraphicsSettings& settings = unsmoothed)
        : Game(formatted("[Eye] [Camera3D] active = true position = (0, 0, 10) {} [/Camera3D] [/Eye]\n{}", lens, nodes),
               std::move(files), {.threads = 1}, {.clear_color = {0, 0, 0, 1}}),
          drawer(renderer(settings)) {
        draw();
    }

    void draw(double dt = 0) {
        step(dt);
        EXPECT_THAT(problems(), IsEmpty());
        const auto drawn = drawer.capture(draw_list(world), {96, 64});
        ASSERT_EQ(error_of(drawn), "");
        picture = *drawn;
        faults.clear();
        for (const RenderProblem& problem : drawer.take_problems())
            faults.push_back(formatted("{}: {}", engine.diagnostics().locate(problem.where).line, problem.message));
    }
    const Pixel& at(float x, float y) const {
        return picture.at(static_cast<std::uint32_t>(48 + 8 * x), static_cast<std::uint32_t>(32 - 8 * y));
    }
    /// Linear, of the red channel.
    float light(float x, float y) const { return to_linear(static_cast<float>(at(x, y)[0]) / 255); }
    /// "r", "gb" and so on: the channels that are well lit.
    std::string hue(float x, float y) const {
        std::string lit;
        for (int channel = 0; channel < 3; ++channel)
            if (at(x, y)[channel] > 100) lit += "rgb"[channel];
        return lit;
    }
    /// How many pixels have each level of red.
    std::map<int, int> levels() const {
        std::map<int, int> counts;
        for (const Pixel& pixel : picture.pixels) ++counts[pixel[0]];
        return counts;
    }
    /// The most that any channel of any pixel differs by.
    int difference(const Image& other) const {
        int most = 0;
        for (std::size_t i = 0; i < picture.pixels.size(); ++i)
            for (std::size_t channel = 0; channel < 3; ++channel)
                most = std::max(most, std::abs(picture.pixels[i][channel] - other.pixels[i][channel]));
        return most;
    }
    /// Those that the last picture took.
    std::set<std::string_view> passes() const {
        std::set<std::string_view> names;
        for (const PassStats& pass : drawer.stats().passes) names.insert(pass.name);
        return names;
    }

    Renderer& drawer;
    Image picture;
    std::vector<std::string> faults;  ///< The renderer's, each as `line: message`.
};

inline std::string keyed(std::string_view key, std::string_view type, std::string_view fields) {
    return formatted("[{0}] [{1}] {2} [/{1}] [/{0}]\n", key, type, fields);
}

inline std::string mesh(std::string_view key, std::string_view shape, std::string_view material,
                        std::string_view fields = "") {
    return keyed(key, "MeshInstance3D", formatted("mesh = \"{}\" material = {{ {} }} {}", shape, material, fields));
}

inline std::string flat(std::string_view key, std::string_view color, std::string_view fields,
                        std::string_view more = "") {
    return mesh(key, "__quad__", formatted("type = unlit color = \"{}\" {}", color, more), fields);
}

inline constexpr std::string_view matte = "color = (1, 1, 1) roughness = 1";

/// White, and larger than the picture.
inline std::string wall(std::string_view fields = "") {
    return mesh("Wall", "__quad__", matte, formatted("scale = (14, 10, 1) {}", fields));
}

}  // namespace osier::testing
