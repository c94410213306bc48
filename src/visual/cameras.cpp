#include "osier/audio/listener.hpp"
#include "osier/visual/post_processing.hpp"
#include "osier/visual/screens.hpp"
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
        const draw::Camera camera = view_through(world_, chosen({}));
        if (!list.views.empty()) list.views[0].camera = camera;
    }

    [[nodiscard]] std::any save() const override { return active_; }
    void restore(const std::any& saved) override { active_ = std::any_cast<ActiveCamera<Camera3D>>(saved); }
    void hash(Hasher& hasher) const override { active_.hash(hasher); }
    [[nodiscard]] NodeId chosen(NodeId scope) { return active_.get(world_, scope); }

    draw::DrawList list;

private:
    World& world_;
    ActiveCamera<Camera3D> active_;
};

}  // namespace

draw::Lens Optics::lens() const {
    switch (projection) {
        case Projection::orthographic:
            return {.projection = projection,
                    .height = orthographic_size,
                    .near = orthographic_near,
                    .far = orthographic_far};
        case Projection::frustum:
            return {projection, 0, frustum_left, frustum_right, frustum_bottom, frustum_top, frustum_near, frustum_far};
        default:
            return {.height = to_radians(perspective_fov_y_degrees), .near = perspective_near, .far = perspective_far};
    }
}

draw::Camera view_through(const World& world, NodeId camera) {
    const auto* node = world.get<Camera3D>(camera);
    return node ? draw::Camera{world.world_matrix(camera), node->lens(), node->render_mask} : draw::Camera{};
}

void describe_optics(const Fields::Members<Optics>& field) {
    using O = Optics;
    field("projection", &O::projection, "Which group of fields below applies.");
    field.view<float>(
        "zoom", [](const O& optics) { return unzoomed_degrees / optics.perspective_fov_y_degrees; },
        [](O& optics, float zoom) {
            optics.perspective_fov_y_degrees = std::clamp(unzoomed_degrees / zoom, narrowest_degrees, widest_degrees);
        },
        "Sets the perspective angle to 60 / zoom.", {.range = at_least(1e-3)});
    field("perspective_fov_y_degrees", &O::perspective_fov_y_degrees, "From top to bottom, 10 to 120.",
          {.range = {narrowest_degrees, widest_degrees}});
    field("perspective_near", &O::perspective_near, "Nothing nearer is drawn.");
    field("perspective_far", &O::perspective_far, "Nothing further is drawn.");
    field("orthographic_size", &O::orthographic_size, "The view's full height.");
    field("orthographic_near", &O::orthographic_near, "Nothing nearer is drawn.");
    field("orthographic_far", &O::orthographic_far, "Nothing further is drawn.");
    field("frustum_left", &O::frustum_left, "The edge, at the near plane.");
    field("frustum_right", &O::frustum_right, "The edge, at the near plane.");
    field("frustum_bottom", &O::frustum_bottom, "The edge, at the near plane.");
    field("frustum_top", &O::frustum_top, "The edge, at the near plane.");
    field("frustum_near", &O::frustum_near, "Nothing nearer is drawn.");
    field("frustum_far", &O::frustum_far, "Nothing further is drawn.");
}

static void describe(NodeType<Camera3D>& described) {
    using C = Camera3D;
    Fields type(described);
    type.is_a<Node3D>("Looks along its -z. Of the active, visible cameras, the last activated is used.");
    describe_optics(type.members<C, Optics>());
    const auto field = type.members<C>();
    field.view<float>(
        "fov", [](const C& camera) { return to_radians(camera.perspective_fov_y_degrees); },
        [](C& camera, float radians) {
            camera.perspective_fov_y_degrees = static_cast<float>(radians * (180 / std::numbers::pi));
        },
        "The perspective angle in radians, which may be anything below π.",
        {.range = {1e-3, 3.1}, .why_idle = needs_perspective});
    field("active", &C::active, "Makes it the camera in use.");
    field("render_mask", &C::render_mask, "The layers that it hides.");
    field("post_processing", &C::post_processing, "Effects on what it sees, in order.");
    audio::describe_listener(
        {type, [](World& world, NodeId id) -> void* { return &world.owned<C>(id)->audio_options; }});
}

void register_cameras(Registry& registry) {
    registry.add_type<Camera3D>("Camera3D");
    registry.add_system<CameraSystem>();
    add_camera_api(registry.api());
}

draw::DrawList& draw_list(World& world) { return world.system<CameraSystem>().list; }

NodeId active_camera(const World& world, NodeId scope) { return world.system<CameraSystem>().chosen(scope); }

bool set_active_camera(World& world, NodeId camera) {
    const auto activate = [&]<class T>(const T* kind, const char* type) {
        if (!kind) return;
        for (const NodeId id : world.query({.base = type}))
            if (world.scope_of(id) == world.scope_of(camera)) world.edit<T>(id)->active = id == camera;
    };
    activate(world.get<Camera2D>(camera), "Camera2D");
    activate(world.get<Camera3D>(camera), "Camera3D");
    return world.get<Camera2D>(camera) || world.get<Camera3D>(camera);
}

draw::Viewpoint viewpoint_of(const World& world, NodeId camera, Size picture) {
    return {view_through(world, camera),
            static_cast<float>(picture.width) / static_cast<float>(std::max(picture.height, 1u))};
}

}  // namespace osier
