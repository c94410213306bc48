#include "osier/actions/api.hpp"
#include "osier/scene/shell.hpp"
#include "osier/visual/camera_actions.hpp"
#include "visual/module.hpp"

namespace osier {

namespace draw {

static void describe(RecordType<Ray>& record) {
    record.named("Ray").member("origin", &Ray::origin).member("direction", &Ray::direction);
}

}  // namespace draw

namespace {

using MaybeNode = std::optional<NodeId>;
using Time = const TimingArgument&;

Result<NodeId> camera_or_current(Call& call, MaybeNode camera) {
    const NodeId node = camera                      ? *camera
                        : active_camera(call.world) ? active_camera(call.world)
                                                    : active_camera_2d(call.world);
    return node ? Result<NodeId>(node) : fail(ErrorCode::not_found, "there is no active camera");
}

/// Plays the action that `make` returns for a camera.
Result<OperationId> start_on(Call& call, MaybeNode camera, const auto& make) {
    return camera_or_current(call, camera).and_then([&](NodeId node) { return start(call, make(node)); });
}

Result<OperationId> transition(Call& call, MaybeNode given, Vec3 position, Rotation rotation, double fov, Time time,
                               Ease easing) {
    return start_on(call, given,
                    [&](NodeId node) { return camera::transition(node, position, rotation, fov, time.with(easing)); });
}

std::unexpected<Error> no_camera(const World& world, NodeId node) {
    return fail(ErrorCode::bad_value, formatted("'camera' takes a Camera3D, not a {}", world.type_of(node)->name));
}

/// The window, as seen through a 3D camera.
struct Screen {
    Screen(Call& call, MaybeNode camera)
        : fit(call.world.system<Shell>().fit()),
          view(viewpoint_of(call.world, camera.value_or(active_camera(call.world)),
                            {static_cast<std::uint32_t>(fit.size.x), static_cast<std::uint32_t>(fit.size.y)})) {}

    [[nodiscard]] draw::Ray ray(Vec2 pixel) const {
        return view.ray_through(fit.to_screen(pixel) * Vec2{2 / fit.size.x, 2 / fit.size.y});
    }
    [[nodiscard]] Vec2 pixel(Vec2 place) const { return fit.to_window(place * fit.size * 0.5f); }

    CanvasFit fit;
    draw::Viewpoint view;
};

Result<Screen> screen_of(Call& call, MaybeNode camera) {
    if (camera && !call.world.get<Camera3D>(*camera)) return no_camera(call.world, *camera);
    return Screen(call, camera);
}

void add_actions(ApiModule& cameras) {
    cameras
        .add("current()", "The entity id of the active camera. It is an error if there is none.",
             [](Call& call) {
                 return camera_or_current(call, {}).transform([](NodeId node) { return EntityId{node}; });
             })
        .canonical(Receiver::engine, "currentCamera");
    cameras
        .add("moveTo(camera, position, timing = 0, easing = Linear)", "The camera may be left out, for the active one.",
             [](Call& call, MaybeNode camera, Place position, Time timing, Ease easing) {
                 return start_on(call, camera,
                                 [&](NodeId node) { return tween::move(node, position, timing.with(easing)); });
             })
        .last()
        .may_omit_node = true;
    cameras
        .add("zoom(camera, fov, timing = 0, easing = Linear)",
             "To a vertical angle in radians, or in 2D a magnification. The camera may be left out.",
             [](Call& call, MaybeNode camera, double fov, Time timing, Ease easing) {
                 return start_on(call, camera, [&](NodeId node) {
                     return call.world.get<Camera2D>(node) ? tween::to(node, "zoom", fov, timing.with(easing))
                                                           : camera::zoom(node, fov, timing.with(easing));
                 });
             })
        .last()
        .may_omit_node = true;
    cameras.alias("fov")
        .alias("lookAt", "Movement.lookAt")
        .alias("follow", "Movement.follow")
        .alias("orbit", "Movement.orbit")
        .alias("shake", "Effects.shake")
        .add("transition(camera, position, rotation, fov, timing = 0, easing = Linear)", "Three tweens together.",
             transition);
}

void add_conversions(ApiModule& cameras) {
    cameras
        .add("worldToScreen(point, camera)",
             "In window pixels from the top left. A point of two numbers is in the 2D world. One of three gives nil "
             "if it is behind the camera, which is by default the active one.",
             [](Call& call, Vector point, MaybeNode camera) -> Result<std::optional<Vec2>> {
                 if (point.is_2d && !camera) {
                     const Vec3 place = plane_to_screen(call.world).point(point.xyz);
                     return call.world.system<Shell>().fit().to_window({place.x, place.y});
                 }
                 return screen_of(call, camera).transform([&](const Screen& screen) {
                     return screen.view.project(point.xyz).transform([&](Vec2 place) { return screen.pixel(place); });
                 });
             })
        .add("screenToWorld(pixel, depth, camera)",
             "The point at that pixel which is so far in front of the camera; or with no depth, in the 2D world.",
             [](Call& call, Vec2 pixel, std::optional<float> depth, MaybeNode camera) -> Result<Vector> {
                 if (!depth && !camera) {
                     const Vec2 place = call.world.system<Shell>().fit().to_screen(pixel);
                     return Vector{inverse(plane_to_screen(call.world)).point({place.x, place.y, 0}), true};
                 }
                 if (!depth) return fail(ErrorCode::bad_value, "'depth' takes a number if a camera is given");
                 return screen_of(call, camera).transform([&](const Screen& screen) {
                     const draw::Ray ray = screen.ray(pixel);
                     return Vector{ray.origin + ray.direction * (*depth / dot(ray.direction, screen.view.forward()))};
                 });
             })
        .add("snap()", "Takes the 2D view to where it is heading at once, as after a leap.",
             [](Call& call) { snap_camera_2d(call.world); })
        .add("ray(pixel, camera)", "Into the world through a pixel, such as the mouse's.",
             [](Call& call, Vec2 pixel, MaybeNode camera) {
                 return screen_of(call, camera).transform([&](const Screen& screen) { return screen.ray(pixel); });
             });
}

}  // namespace

void add_camera_api(Api& api) {
    ApiModule& cameras = api.module("Camera", "Actions for cameras, and the way between the world and the window.");
    add_actions(cameras);
    add_conversions(cameras);
    api.module("Game", "The game as a whole.")
        .add("setCurrentCamera(camera)", "Deactivates all the others.",
             [](Call& call, Target camera) -> Result<void> {
                 if (set_active_camera(call.world, camera)) return {};
                 return fail(ErrorCode::bad_value,
                             formatted("'camera' takes a camera, not a {}", call.world.type_of(camera)->name));
             })
        .canonical(Receiver::node);
}

}  // namespace osier
