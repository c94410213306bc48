#include "cli/viewer/controls.hpp"
#include "cli/viewer/reach.hpp"
#include "cli/viewer/skeleton_overlay.hpp"
#include "cli/viewer/stages.hpp"
#include "cli/viewer/studio.hpp"

namespace osier::cli {
namespace {

/// Dims the model, so that bones stand out even against white.
constexpr Color behind_skeleton{0.1f, 0.1f, 0.12f, 0.55f};

/// A model in a studio, with its clips and its skeleton.
class ModelStage final : public Stage {
public:
    ModelStage(Engine& engine, std::string path, const ViewArguments& arguments)
        : engine_(engine),
          world_(engine.world()),
          window_(world_.system<Shell>().window),
          path_(std::move(path)),
          arguments_(arguments),
          view_{.camera = {to_radians(arguments.yaw), to_radians(arguments.pitch), arguments.zoom},
                .shows_skeleton = arguments.skeleton,
                .shows_guides = !arguments.bare},
          controls_(world_, view_),
          skeleton_(draw_list(world_)),
          timeline_(draw_list(world_)) {}

    Result<void> read() override {
        window_.title = file_name_ = std::filesystem::path(path_).filename().string();
        if (Result<void> loaded = load(); !loaded) return loaded;
        // A time means nothing without a clip, so it asks for the first.
        const auto clip = find_clip(arguments_.clip.empty() && arguments_.time ? "0" : arguments_.clip);
        const auto second = clip ? find_clip(arguments_.blend) : clip;
        if (!second) return fail(second);
        first_clip_ = clip->value_or(0);
        first_second_ = *second;
        return {};
    }

    Result<void> start() override {
        const Result<Studio> studio = Studio::create(world_);
        if (!studio) return fail(studio);
        studio_ = *studio;
        if (Result<void> spawned = spawn_model(); !spawned) return spawned;

        Transport& transport = view_.transport;
        transport.start_with(first_clip_, first_second_, arguments_.rest);
        if (arguments_.time) transport.seek_time(*arguments_.time);
        transport.paused = arguments_.time.has_value();
        transport.set_speed(arguments_.speed);
        transport.set_weight(arguments_.weight);
        view_.shows_skeleton |= model_->meshes.empty();

        world_.system<FrameHook>().on_phase = [this](Phase phase, double dt) {
            if (phase == Phase::input) update(dt);
            if (phase == Phase::draw) draw();
        };
        // So that there is something to see after no frames at all.
        update(0);
        world_.run(Phase::animate, 0);
        settle(world_);
        return {};
    }

    /// A file that no longer loads has been reported, and gives the same model as before.
    Result<void> follow_changes() override {
        const Handle<Scene> before = scene_;
        return load().and_then([&] { return scene_ == before ? Result<void>() : spawn_model(); });
    }

private:
    /// Whether it rests, the clip, and the second clip.
    using Choice = std::tuple<bool, std::size_t, std::optional<std::size_t>>;

    Result<void> load() {
        Assets& assets = engine_.assets();
        return assets.load<Model>(path_)
            .and_then([&](Handle<Model> model) {
                model_ = std::move(model);
                return assets.load<Scene>(path_);
            })
            .transform([&](Handle<Scene> scene) { scene_ = std::move(scene); });
    }

    /// By name or index, as a selector does. Nothing for an empty name.
    [[nodiscard]] Result<std::optional<std::size_t>> find_clip(std::string_view name) const {
        if (name.empty()) return std::nullopt;
        return engine_.assets().load<Clip>(formatted("{}:anim[{}]", path_, name)).transform([&](const auto& clip) {
            return std::optional<std::size_t>(clip.get() - model_->clips.data());
        });
    }

    /// In place of the one before.
    Result<void> spawn_model() {
        world_.destroy(root_);
        const Result<NodeId> root = spawn(world_, path_);
        const Result<Outline> at_rest = root ? reach_of(engine_, *scene_) : fail(root);
        if (!at_rest) return fail(at_rest);
        root_ = *root;
        at_rest_ = *at_rest;
        joints_ = Joints(world_, root_);
        studio_.lay_grid(world_, at_rest_.box);
        framed_.reset();
        // A file's own lights are made for some other exposure, and may leave it black or white.
        for (const char* type : {"RayLight3D", "PointLight3D", "SpotLight3D"})
            for (const NodeId light : world_.query({.type = type, .under = root_}))
                std::ignore = world_.set(light, "active", false);

        // They are known by name and not by path, so that a reload doesn't look for one that has gone.
        std::vector<Handle<Clip>> clips;
        for (const Clip& clip : model_->clips)
            clips.emplace_back(std::shared_ptr<const Clip>(model_.shared(), &clip), clip.name);
        clip_reaches_.assign(clips.size(), {});
        return view_.transport.attach(world_, root_, std::move(clips));
    }

    /// Measured when first asked for.
    const Outline& reach_of_clip(std::size_t clip) {
        Outline& reach = clip_reaches_[clip];
        if (reach.points.empty()) reach = reach_of(engine_, *scene_, view_.transport.clips()[clip]).value_or(at_rest_);
        return reach;
    }

    /// All that the chosen clips cover, so that the camera stays still while they play.
    Outline subject() {
        const Transport& transport = view_.transport;
        if (transport.rests()) return at_rest_;
        Outline reach = reach_of_clip(transport.clip_index());
        if (const auto second = transport.second_index()) reach.include(reach_of_clip(*second));
        return reach;
    }

    void update(double dt) {
        controls_.apply(dt);
        Transport& transport = view_.transport;
        transport.advance(world_, dt);
        const Choice choice{transport.rests(), transport.clip_index(), transport.second_index()};
        if (std::exchange(framed_, choice) != choice) view_.camera.show(subject());
        view_.camera.place(world_, studio_.camera, window_.size, dt);
        world_.set_visible(studio_.grid, view_.shows_guides);
        if (const Color shade = view_.shows_skeleton ? behind_skeleton : Color{0, 0, 0, 0};
            world_.overlay(root_) != shade)
            world_.set_overlay(root_, shade);
        // The punctuation is ASCII, since on X11 a title with a long dash never reaches the window manager.
        window_.title = formatted("{} - {}", file_name_, transport.status());
    }

    void draw() {
        skeleton_.draw(view_.shows_skeleton ? joints_.pose(world_) : std::span<const Joints::Joint>(),
                       draw_list(world_).views[0].camera, at_rest_.radius());
        if (view_.shows_timeline())
            timeline_.draw(view_.transport, window_.size);
        else
            timeline_.hide();
    }

    Engine& engine_;
    World& world_;
    WindowSettings& window_;
    std::string path_, file_name_;
    const ViewArguments& arguments_;
    std::size_t first_clip_ = 0;
    std::optional<std::size_t> first_second_;

    Handle<Model> model_;
    Handle<Scene> scene_;
    NodeId root_;
    Joints joints_;
    Outline at_rest_;
    std::vector<Outline> clip_reaches_;
    std::optional<Choice> framed_;

    Studio studio_;
    ViewState view_;
    Controls controls_;
    SkeletonOverlay skeleton_;
    TimelineBar timeline_;
};

}  // namespace

std::unique_ptr<Stage> make_model_stage(Engine& engine, const std::string& path, const ViewArguments& arguments) {
    return std::make_unique<ModelStage>(engine, path, arguments);
}

}  // namespace osier::cli
