#include "osier/audio/listener.hpp"
#include "osier/scene/shell.hpp"
#include "osier/visual/debug.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

/// Tells audio where the active cameras are, and draws the paths that it traced.
class Listeners final : public StatelessSystem {
public:
    explicit Listeners(World& world) : world_(world) {}

    void run(Phase phase, double) override {
        if (phase != Phase::draw) return;
        listen_in_3d();
        listen_in_2d();
        draw_paths();
    }

private:
    void listen_in_3d() {
        const NodeId id = active_camera(world_);
        if (!id) return audio::set_listener(world_, {}, {});
        const Affine3 place = world_.world_matrix(id);
        const Vec3 back = normalize(place.z_axis()), right = normalize(cross(place.y_axis(), back));
        audio::set_listener(
            world_, {.camera = id, .position = place.origin(), .right = right, .up = cross(back, right), .back = back},
            world_.get<Camera3D>(id)->audio_options);
    }

    void listen_in_2d() {
        const draw::Camera2D view = view_2d_of(world_, {});
        const Shell& shell = world_.system<Shell>();
        const CanvasFit fit = shell.fit();
        const float width = fit.scale > 0 ? fit.size.x / fit.scale : shell.canvas.size.x;
        audio::Listener listener{.is_flat = true,
                                 .camera = active_camera_2d(world_),
                                 .position = {view.position.x, view.position.y, 0},
                                 .right = {std::cos(view.rotation), std::sin(view.rotation), 0},
                                 .half_width = width / (2 * view.zoom)};
        const Camera2D* camera = world_.get<Camera2D>(listener.camera);
        if (!camera) return audio::set_listener(world_, listener, {});
        listener.followed = camera->target;
        audio::set_listener(world_, listener, camera->audio_options);
    }

    void draw_paths() {
        // By Leg::Of.
        static constexpr std::array<Color, 3> colors{{{0.3f, 1, 0.3f, 1}, {1, 0.3f, 0.2f, 1}, {0.2f, 0.8f, 1, 1}}};
        for (const audio::Leg& leg : audio::traced_legs(world_)) {
            const debug::Look look{colors[std::to_underlying(leg.of)]};
            if (leg.is_flat)
                debug::line(world_, Vec2{leg.from.x, leg.from.y}, Vec2{leg.to.x, leg.to.y}, look);
            else
                debug::line(world_, leg.from, leg.to, look);
        }
    }

    World& world_;
};

}  // namespace

void register_listeners(Registry& registry) { registry.add_system<Listeners>(); }

}  // namespace osier
