#include "cli/viewer/controls.hpp"
#include "cli/viewer/stages.hpp"
#include "cli/viewer/studio.hpp"
#include "osier/effects/particles.hpp"

namespace osier::cli {
namespace {

/// An emitter in a studio.
class ParticleStage final : public Stage {
public:
    ParticleStage(Engine& engine, std::string path, const ViewArguments& arguments)
        : world_(engine.world()),
          path_(std::move(path)),
          arguments_(arguments),
          view_{.camera = {to_radians(arguments.yaw), to_radians(arguments.pitch), arguments.zoom},
                .shows_guides = !arguments.bare},
          controls_(world_, view_) {}

    Result<void> read() override {
        if (!arguments_.clip.empty() || !arguments_.blend.empty() || arguments_.rest || arguments_.skeleton)
            return fail(ErrorCode::unsupported, "particles have no clips and no skeleton", {arguments_.file});
        world_.system<Shell>().window.title = std::filesystem::path(path_).filename().string();
        return world_.assets().load<ParticleProfile>(path_).transform(
            [&](Handle<ParticleProfile> profile) { profile_ = std::move(profile); });
    }

    Result<void> start() override {
        const Result<Studio> studio = Studio::create(world_);
        const Result<NodeId> emitter = studio ? world_.create<ParticleEmitter3D>() : fail(studio);
        if (!emitter) return fail(emitter);
        studio_ = *studio;
        emitter_ = *emitter;
        show_profile();
        if (arguments_.time) {
            world_.edit<ParticleEmitter3D>(emitter_)->prewarm = false;
            std::ignore = restart_particles(world_, emitter_);
            world_.run(Phase::finish, *arguments_.time);
        }
        view_.transport.paused = arguments_.time.has_value();
        view_.transport.set_speed(arguments_.speed);
        world_.system<FrameHook>().on_phase = [this](Phase phase, double dt) {
            if (phase == Phase::input) update(dt);
        };
        update(0);
        settle(world_);
        return {};
    }

    Result<void> follow_changes() override {
        const Handle<ParticleProfile> before = profile_;
        return read().transform([&] {
            if (profile_ != before) show_profile();
        });
    }

private:
    /// Frames all that the emitter covers once it is in full flow.
    void show_profile() {
        *world_.edit<ParticleEmitter3D>(emitter_) = {{.prewarm = true, .profile = profile_}};
        std::ignore = restart_particles(world_, emitter_);
        settle(world_);
        std::vector<Vec3> places{{}};
        draw_list(world_).swarms.for_each([&](draw::Slot, const draw::Swarm& swarm) {
            for (const draw::Particle& particle : swarm.particles)
                for (const float way : {-0.5f, 0.5f})
                    places.push_back(particle.position +
                                     Vec3{1, 1, 1} * (swarm.is_in_pixels ? 0 : particle.size * way));
        });
        Outline reach = Outline::of(places);
        studio_.lay_grid(world_, reach.box);
        view_.camera.show(std::move(reach));
    }

    void update(double dt) {
        controls_.apply(dt);
        world_.clock().paused = view_.transport.paused;
        world_.clock().scale = view_.transport.speed();
        view_.camera.place(world_, studio_.camera, world_.system<Shell>().window.size, dt);
        world_.set_visible(studio_.grid, view_.shows_guides);
    }

    World& world_;
    std::string path_;
    const ViewArguments& arguments_;
    Handle<ParticleProfile> profile_;
    NodeId emitter_;
    Studio studio_;
    ViewState view_;
    Controls controls_;
};

}  // namespace

std::unique_ptr<Stage> make_particle_stage(Engine& engine, const std::string& path, const ViewArguments& arguments) {
    return std::make_unique<ParticleStage>(engine, path, arguments);
}

}  // namespace osier::cli
