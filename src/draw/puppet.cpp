#include "osier/draw/puppet.hpp"

namespace osier::draw {

Piece puppet_piece(const Rect& bounds) {
    // A vertex that has strayed further must not cost the whole quad its precision.
    constexpr Vec2 furthest{1e6f, 1e6f};
    const auto [low, high] = bounds.within({furthest * -1, furthest});
    return {.corners = {Vec2{low.x, -low.y}, Vec2{high.x, -low.y}, Vec2{low.x, -high.y}, Vec2{high.x, -high.y}},
            .edges = {low.x, low.y, high.x, high.y},
            .kind = Piece::Kind::puppet};
}

}  // namespace osier::draw
