#include "render/water/flat_water.hpp"

#include "render/water/uniforms.hpp"

namespace osier::render {

BindGroup FlatWater::group_of(const draw::Water& water, Color background) const {
    struct {
        Color background;
        std::array<Vec4, draw::Water::most_flat_ripples> ripples;
        std::array<float, draw::Water::most_shores> shores;
        std::uint32_t ripple_count, shore_count;
    } side{background};
    for (const auto& [ripple, row] : std::views::zip(water.ripples, side.ripples)) {
        row = {ripple.place.x, ripple.radius, ripple.strength, ripple.age};
        ++side.ripple_count;
    }
    for (const auto& [shore, place] : std::views::zip(water.shores, side.shores)) {
        place = shore;
        ++side.shore_count;
    }
    return gpu_.group(layout, {gpu_.constants(WaterUniforms(water)), gpu_.constants(side)});
}

}  // namespace osier::render
