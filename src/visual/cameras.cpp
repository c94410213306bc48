#include "osier/scene/node_type.hpp"
#include "visual/active_camera.hpp"
#include "visual/module.hpp"

namespace osier {

namespace draw {

constexpr auto words_of(Projection) {
    return std::to_array<Word<Projection>>({{"perspective", Projection::perspective},
                                            {"orthographic", Projection::orthographic},
                                            {"frustum", Projection::frustum}});
}

}  // namespace draw

namespace {

constexpr float unzoomed_degrees = 60, narrowest_degrees = 10, widest_degrees = 120;

draw::Lens lens_of(const Camera3D& camera) {
    switch (camera.projection) {
        case Projection::orthographic:
            return {.projection = camera.projection,
                    .height = camera.orthographic_size,
                    .near = camera.orthographic_near,
                    .far = camera.orthographic_far};
        case Projection::frustum:
            return {camera.projection,     0,
                    camera.frustum_left,   camera.frustum_right,
                    camera.frustum_bottom, camera.frustum_top,
                    camera.frustum_near,   camera.frustum_far};
        default:
            return {.height = to_radians(camera.perspective_fov_y_degrees),
                    .near = camera.perspective_near,
                    .far = camera.perspective_far};
    }
}

draw::Camera view_of(const World& world, NodeId id) {
    const auto* camera = world.get<Camera3D>(id);
    return camera ? draw::Camera{world.world_matrix(id), lens_of(*camera), camera->render_mask} : draw::Camera{};
}

const char* needs_perspective(const World& world, NodeId id) {
    return world.get<Camera3D>(id)->projection == Projection::perspective ? nullptr : "needs a perspective camera";
}

/// Owns the draw list, and points its first view through the active camera.
class CameraSystem final : public System {
public:
    explicit CameraSystem(World& world) : world_(world) {
        list.views.emplace_back();
        active_.watch(world);
    }

    void run(Phase phase, double) override {
        if (phase != Phase::draw) return;
        const draw::Camera camera = view_of(world_, chosen());
        if (!list.views.empty()) list.views[0].camera = camera;
    }

    [[nodiscard]] std::any save() const override { return active_; }
    void restore(const std::any& saved) override { active_ = std::any_cast<ActiveCamera<Camera3D>>(saved); }
    void hash(Hasher& hasher) const override { active_.hash(hasher); }
    [[nodiscard]] NodeId chosen() { return active_.get(world_); }

    draw::DrawList list;

private:
    World& world_;
    ActiveCamera<Camera3D> active_;
};

}  // namespace

static void describe(NodeType<Camera3D>& type) {
    using C = Camera3D;
    type.base<Node3D>()
        .doc("Looks along its -z. Of the active, visible cameras, the last activated is used.")
        .field("projection", &C::projection, "Which group of fields below applies.")
        .view<float>(
            "zoom", [](const C& camera) { return unzoomed_degrees / camera.perspective_fov_y_degrees; },
            [](C& camera, float zoom) {
                camera.perspective_fov_y_degrees =
                    std::clamp(unzoomed_degrees / zoom, narrowest_degrees, widest_degrees);
            },
            "Sets the perspective angle to 60 / zoom.", {.range = at_least(1e-3)})
        .field("perspective_fov_y_degrees", &C::perspective_fov_y_degrees, "From top to bottom, 10 to 120.",
               {.range = {narrowest_degrees, widest_degrees}})
        .view<float>(
            "fov", [](const C& camera) { return to_radians(camera.perspective_fov_y_degrees); },
            [](C& camera, float radians) {
                camera.perspective_fov_y_degrees = static_cast<float>(radians * (180 / std::numbers::pi));
            },
            "The perspective angle in radians, which may be anything below π.",
            {.range = {1e-3, 3.1}, .why_idle = needs_perspective})
        .field("perspective_near", &C::perspective_near, "Nothing nearer is drawn.")
        .field("perspective_far", &C::perspective_far, "Nothing further is drawn.")
        .field("orthographic_size", &C::orthographic_size, "The view's full height.")
        .field("orthographic_near", &C::orthographic_near, "Nothing nearer is drawn.")
        .field("orthographic_far", &C::orthographic_far, "Nothing further is drawn.")
        .field("frustum_left", &C::frustum_left, "The edge, at the near plane.")
        .field("frustum_right", &C::frustum_right, "The edge, at the near plane.")
        .field("frustum_bottom", &C::frustum_bottom, "The edge, at the near plane.")
        .field("frustum_top", &C::frustum_top, "The edge, at the near plane.")
        .field("frustum_near", &C::frustum_near, "Nothing nearer is drawn.")
        .field("frustum_far", &C::frustum_far, "Nothing further is drawn.")
        .field("active", &C::active, "Makes it the camera in use.")
        .field("render_mask", &C::render_mask, "The layers that it hides.");
}

void register_cameras(Registry& registry) {
    registry.add_type<Camera3D>("Camera3D");
    registry.add_system<CameraSystem>();
    add_camera_api(registry.api());
}

draw::DrawList& draw_list(World& world) { return world.system<CameraSystem>().list; }

NodeId active_camera(const World& world) { return world.system<CameraSystem>().chosen(); }

bool set_active_camera(World& world, NodeId camera) {
    if (world.get<Camera2D>(camera))
        for (const NodeId id : world.query({.base = "Camera2D"})) world.edit<Camera2D>(id)->active = id == camera;
    if (world.get<Camera3D>(camera))
        for (const NodeId id : world.query({.base = "Camera3D"})) world.edit<Camera3D>(id)->active = id == camera;
    return world.get<Camera2D>(camera) || world.get<Camera3D>(camera);
}

draw::Viewpoint viewpoint_of(const World& world, NodeId camera, Size picture) {
    return {view_of(world, camera),
            static_cast<float>(picture.width) / static_cast<float>(std::max(picture.height, 1u))};
}

}  // namespace osier
