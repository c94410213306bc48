#pragma once

#include "osier/scene/world.hpp"

// Marks that help to see what a game is doing. They are drawn over the world, at a steady size in pixels, and are no
// part of its state. A Vec2 is in the 2D world, and a Vec3 in the 3D one.
namespace osier::debug {

struct Look {
    Color color{0.3f, 1, 0.3f, 1};
    double seconds = 0;  ///< That no clock scales. With none it shows in one frame.
};

void line(World& world, Vec2 from, Vec2 to, const Look& look = {});
void line(World& world, Vec3 from, Vec3 to, const Look& look = {});
void box(World& world, const Rect& place, const Look& look = {});
void box(World& world, const Bounds& place, const Look& look = {});
void circle(World& world, Vec2 centre, float radius, const Look& look = {});
/// A ring around each axis.
void sphere(World& world, Vec3 centre, float radius, const Look& look = {});
/// Centred on its place.
void text(World& world, Vec2 place, std::string words, const Look& look = {});
void text(World& world, Vec3 place, std::string words, const Look& look = {});
/// With its top left at a pixel of the window.
void screen_text(World& world, Vec2 pixel, std::string words, const Look& look = {});
/// Outlines every collision shape, and marks every contact.
void show_physics(World& world, bool is_shown);
/// Removes every mark, however long it had left.
void clear(World& world);

}  // namespace osier::debug
