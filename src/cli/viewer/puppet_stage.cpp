#include "cli/viewer/controls.hpp"
#include "cli/viewer/parameter_panel.hpp"
#include "cli/viewer/stages.hpp"
#include "osier/visual/nodes_2d.hpp"

namespace osier::cli {
namespace {

/// A puppet beside the sliders of its parameters.
class PuppetStage final : public Stage {
public:
    PuppetStage(Engine& engine, std::string path, const ViewArguments& arguments)
        : world_(engine.world()),
          shell_(world_.system<Shell>()),
          path_(std::move(path)),
          arguments_(arguments),
          panel_(world_),
          zoom_(arguments.zoom),
          speed_(arguments.speed),
          seconds_(arguments.time.value_or(0)),
          is_paused_(arguments.time.has_value()),
          shows_panel_(!arguments.bare) {}

    Result<void> read() override {
        if (!arguments_.blend.empty() || arguments_.skeleton)
            return fail(ErrorCode::unsupported, "a puppet takes no --blend or --skeleton", {arguments_.file});
        shell_.window.title = std::filesystem::path(path_).filename().string();
        const bool is_first = !rig_;
        return world_.assets().load<puppet::Rig>(path_).and_then([&](Handle<puppet::Rig> rig) {
            rig_ = std::move(rig);
            return is_first ? choose_animation() : Result<void>();
        });
    }

    Result<void> start() override {
        const Result<NodeId> made = world_.create<Puppet2D>(World::root(), "Puppet", {.inertia = 1});
        if (!made) return fail(made);
        node_ = *made;
        world_.system<FrameHook>().on_phase = [this](Phase phase, double dt) {
            if (phase == Phase::update) update(dt);
        };
        return show_rig().transform([&] {
            update(0);
            world_.run(Phase::finish, 0);
            panel_.exchange(node_);
            settle(world_);
        });
    }

    Result<void> follow_changes() override {
        const Handle<puppet::Rig> before = rig_;
        return read().and_then([&] { return rig_ != before ? show_rig() : Result<void>(); });
    }

private:
    [[nodiscard]] const std::vector<puppet::Animation>& animations() const { return rig_->model().animations; }

    Result<void> choose_animation() {
        const std::string& name = arguments_.clip;
        const auto named = std::ranges::find(animations(), name, &puppet::Animation::name);
        const std::size_t index = named != animations().end()
                                      ? static_cast<std::size_t>(named - animations().begin())
                                      : parse_number<std::size_t>(name).value_or(animations().size());
        if (!name.empty() && index >= animations().size())
            return fail(ErrorCode::not_found,
                        formatted("there is no animation '{}'{}", name,
                                  did_you_mean(name, animations(), &puppet::Animation::name)),
                        {arguments_.file});
        chosen_ = name.empty() ? (arguments_.time && !animations().empty() ? 1 : 0) : index + 1;
        if (arguments_.rest) chosen_ = 0;
        return {};
    }

    Result<void> show_rig() {
        world_.edit<Puppet2D>(node_)->puppet = rig_;
        if (chosen_ > animations().size()) chosen_ = 0;
        bounds_ = puppet::pose_of(world_, node_)->picture().bounds;
        return panel_.build(rig_->model());
    }

    void take_key(Control key) {
        const std::size_t choices = animations().size() + 1;
        if (key == key_named("BracketLeft") || key == key_named("BracketRight")) {
            chosen_ = (chosen_ + (key == key_named("BracketRight") ? 1 : choices - 1)) % choices;
            seconds_ = 0;
        }
        if (key == key_named("Minus") || key == key_named("Equal"))
            speed_ = std::clamp(speed_ * (key == key_named("Equal") ? 2 : 0.5), Transport::slowest, Transport::fastest);
        if (key == key_named("KeyR")) chosen_ = 0, std::ignore = world_.set(node_, "params", Map());
        if (key == key_named("KeyF")) zoom_ = 1, pan_ = {};
        if (key == key_named("KeyP")) world_.edit<Puppet2D>(node_)->physics ^= true;
        is_paused_ ^= key == key_named("Space");
        shows_panel_ ^= key == key_named("KeyG");
        if (key == key_named("Escape")) shell_.exit_status = 0;
    }

    void take_input(float panel_pixels, float pixels_a_unit) {
        constexpr float puppet_zoom_step = 1.15f;
        for (const InputEvent& event : world_.system<Input>().events()) {
            const bool is_on_stage = pointer_.x >= panel_pixels;
            if (event.kind == InputEvent::Kind::mouse) {
                const Vec2 moved = event.vector - std::exchange(pointer_, event.vector);
                if (is_dragging_) pan_ = pan_ + moved * Vec2{1, -1} * (1 / pixels_a_unit);
            }
            if (event.kind == InputEvent::Kind::wheel && is_on_stage)
                zoom_ = std::clamp(zoom_ * std::pow(puppet_zoom_step, event.vector.y), OrbitCamera::least_zoom,
                                   OrbitCamera::most_zoom);
            if (event.kind != InputEvent::Kind::control) continue;
            if (event.control == Control::first_mouse_button) is_dragging_ = event.value > 0 && is_on_stage;
            if (event.value > 0) take_key(event.control);
        }
    }

    void play_animation(double dt) {
        const puppet::State& state = *puppet::state_of(world_, node_);
        if (chosen_ == 0) {
            if (!state.plays.empty()) puppet::edit_state(world_, node_)->end_play(0);
            return panel_.set_heading(animations().empty() ? shell_.window.title : "No animation: choose with [ and ]");
        }
        const puppet::Animation& animation = animations()[chosen_ - 1];
        const double timestep = std::max<double>(animation.timestep, 1e-6), last = std::max(animation.length - 1, 1);
        if (!is_paused_) seconds_ = std::fmod(seconds_ + dt * speed_, last * timestep);
        puppet::edit_state(world_, node_)
            ->set_play({.animation = static_cast<std::uint32_t>(chosen_ - 1),
                        .frame = static_cast<float>(std::min(seconds_ / timestep, last))});
        panel_.set_heading(formatted("{} ({}/{})  {:.1f} / {:.1f} s", animation.name, chosen_, animations().size(),
                                     std::min(seconds_, last * timestep), last * timestep));
    }

    void update(double dt) {
        constexpr float filled = 0.88f;
        const CanvasFit fit = shell_.fit();
        const float panel_width = shows_panel_ ? ParameterPanel::width : 0, pixels = std::max(fit.scale, 1e-6f);
        const Vec2 room = fit.size * (1 / pixels) - Vec2{panel_width, 0}, size = max(bounds_.size(), {1, 1});
        const float fitted = filled * std::min(room.x / size.x, room.y / size.y);
        take_input(panel_width * pixels, pixels * fitted * zoom_);

        // The view zooms, and not the node, so that only dragging swings it.
        if (world_.get<Node2D>(node_)->position != pan_) world_.edit<Node2D>(node_)->position = pan_;
        if (!camera_) camera_ = world_.create<Camera2D>().value_or(NodeId{});
        const float zoom = std::max(fitted * zoom_, 1e-6f);
        std::ignore = world_.set(camera_, "active", true);
        std::ignore = world_.set(camera_, "zoom", zoom);
        std::ignore = world_.set(camera_, "position", bounds_.centre() * Vec2{1, -1} - Vec2{panel_width / 2 / zoom, 0});
        world_.set_visible(panel_.node(), shows_panel_);
        play_animation(dt);
        panel_.exchange(node_);
    }

    World& world_;
    Shell& shell_;
    std::string path_;
    const ViewArguments& arguments_;
    Handle<puppet::Rig> rig_;
    NodeId node_, camera_;
    ParameterPanel panel_;
    Rect bounds_;  ///< Of the puppet as it was loaded.
    Vec2 pan_, pointer_;
    float zoom_;
    std::size_t chosen_ = 0;  ///< The animation, from 1; 0 for none.
    double speed_, seconds_;
    bool is_paused_, shows_panel_, is_dragging_ = false;
};

}  // namespace

std::unique_ptr<Stage> make_puppet_stage(Engine& engine, const std::string& path, const ViewArguments& arguments) {
    return std::make_unique<PuppetStage>(engine, path, arguments);
}

}  // namespace osier::cli
