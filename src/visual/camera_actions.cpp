#include "osier/visual/camera_actions.hpp"

namespace osier::camera {

Action zoom(NodeId node, double fov, const Timing& timing) {
    if (!(fov > 0 && fov < std::numbers::pi))
        return fail(ErrorCode::bad_value, formatted("'fov' takes radians between 0 and π, not {}", fov));
    return tween::to(node, "Fov", fov, timing);
}

Action transition(NodeId node, Vec3 position, Quat rotation, double fov, const Timing& timing) {
    Action together = parallel(std::array{tween::move(node, position, timing), tween::rotate(node, rotation, timing),
                                          zoom(node, fov, timing)});
    together.clock = ActionClock::of(node);
    return together;
}

}  // namespace osier::camera
