#include "osier/scene/api.hpp"

#include "osier/visual/debug.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

using MaybeColor = std::optional<Color>;

Vec2 flat(Vector point) { return {point.xyz.x, point.xyz.y}; }
debug::Look look_of(MaybeColor color, double seconds) { return {color.value_or(debug::Look{}.color), seconds}; }

void line(Call& call, Vector from, Vector to, MaybeColor color, double seconds) {
    if (from.is_2d && to.is_2d)
        debug::line(call.world, flat(from), flat(to), look_of(color, seconds));
    else
        debug::line(call.world, from.xyz, to.xyz, look_of(color, seconds));
}

void box(Call& call, Vector centre, Vector size, MaybeColor color, double seconds) {
    const Vec3 half = abs(size.xyz) * 0.5f;
    if (centre.is_2d)
        debug::box(call.world, Rect::around(flat(centre), flat(size)), look_of(color, seconds));
    else
        debug::box(call.world, Bounds{centre.xyz - half, centre.xyz + half}, look_of(color, seconds));
}

void circle(Call& call, Vector centre, float radius, MaybeColor color, double seconds) {
    if (centre.is_2d)
        debug::circle(call.world, flat(centre), radius, look_of(color, seconds));
    else
        debug::sphere(call.world, centre.xyz, radius, look_of(color, seconds));
}

void write(Call& call, Vector place, const std::string& words, MaybeColor color, double seconds) {
    if (place.is_2d)
        debug::text(call.world, flat(place), words, look_of(color, seconds));
    else
        debug::text(call.world, place.xyz, words, look_of(color, seconds));
}

}  // namespace

void add_debug_api(Api& api) {
    api.module("Debug",
               "Marks drawn over the world, for one frame or some real seconds. A point of two numbers is in the 2D "
               "world, and one of three in the 3D world.")
        .add("line(from, to, color, seconds = 0)", "Two pixels wide.", line)
        .add("box(centre, size, color, seconds = 0)", "The edges of a rectangle, or of a box along the axes.", box)
        .alias("rect")
        .add("circle(centre, radius, color, seconds = 0)", "In 3D, a ring around each axis.", circle)
        .alias("sphere")
        .add("text(position, text, color, seconds = 0)", "Centred on a point.", write)
        .add("screenText(pixel, text, color, seconds = 0)", "With its top left at a pixel of the window.",
             [](Call& call, Vec2 pixel, const std::string& words, MaybeColor color, double seconds) {
                 debug::screen_text(call.world, pixel, words, look_of(color, seconds));
             })
        .add("clear()", "Removes every mark.", [](Call& call) { debug::clear(call.world); });
}

}  // namespace osier
