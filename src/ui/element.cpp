#include "ui/element.hpp"

namespace osier::ui {

Vec2 Element::to_local(Vec2 point) const {
    // Its axes are at right angles, and a unit long.
    const Vec3 offset = Vec3{point.x, point.y, 0} - to_screen.origin();
    return {dot(offset, to_screen.x_axis()), dot(offset, to_screen.y_axis())};
}

Rect Element::on_screen(const Rect& local) const {
    const Bounds around = Bounds{{local.low.x, local.low.y, 0}, {local.high.x, local.high.y, 0}}.mapped(to_screen);
    return {{around.low.x, around.low.y}, {around.high.x, around.high.y}};
}

Rect Element::clip_to(const Rect& local) const { return clip ? on_screen(local).within(*clip) : on_screen(local); }

}  // namespace osier::ui
