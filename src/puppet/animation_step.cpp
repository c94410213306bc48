#include "puppet/module.hpp"

namespace osier::puppet {
namespace {

/// An animation's times, in its frames.
struct Cycle {
    explicit Cycle(const Animation& animation)
        : last(std::max(animation.length - 1.0, 0.0)),
          start(counts(animation.lead_in) ? animation.lead_in : 0),
          end(counts(animation.lead_out) && animation.lead_out > start ? animation.lead_out : last + 1) {}

    [[nodiscard]] bool counts(int marker) const { return marker > 0 && marker < last; }
    [[nodiscard]] double wrapped(double frame) const {
        return frame < end ? frame : start + std::fmod(frame - start, end - start);
    }
    /// It is over once its rounded frame is the last.
    [[nodiscard]] double over() const { return std::max(last - 0.5, 0.0); }

    double last, start, end;
};

/// Keeps a Play in the puppet's state for as long as it runs, so that a paused one holds its pose.
class PuppetStep final : public Cloned<PuppetStep> {
public:
    PuppetStep(NodeId node, std::string_view name, std::string_view from, animation::PlayOptions options)
        : node_(node), name_(name), from_(from), options_(std::move(options)) {}

    void list_touches(std::vector<Touch>& touches) const override { touches.push_back({node_}); }

    std::optional<double> advance(Run& run, double dt) override {
        State* state = edit_state(run.world, node_);
        const std::optional<std::uint32_t> index = state ? index_of(*state, name_) : std::nullopt;
        if (!state || !index)
            return run.fail(formatted("the puppet no longer has an animation '{}'", name_)), std::nullopt;
        if (serial_ == 0) begin(run, *state);
        const Animation& animation = state->rig->model().animations[*index];
        const Cycle cycle(animation);
        const double pace = options_.speed / std::max<double>(animation.timestep, 1e-6);  // Frames a second.
        frame_ += dt * pace;
        elapsed_ += dt;
        if (options_.loop) frame_ = cycle.wrapped(frame_);
        const double left = (frame_ - cycle.over()) / pace;
        const bool is_over = !options_.loop && left + time_slack >= 0;
        progress_ = is_over ? 1 : std::min(frame_ / std::max(cycle.last, 1.0), 1.0);

        const auto& [in, out] = std::tie(options_.blend_in, options_.blend_out);
        const bool fades_out = out.duration > 0 && !options_.loop;
        const double risen = in.duration > 0 ? ease(in.easing, elapsed_ / in.duration) : 1;
        const double fallen = fades_out ? ease(out.easing, 1 + left / out.duration) : 0;
        const bool is_in = is_over || elapsed_ + time_slack >= in.duration;
        const double shown = is_over || options_.progression != Ease::linear
                                 ? cycle.last * ease(options_.progression, progress_)
                                 : std::min(frame_, cycle.last);
        play_from(*state, is_in);
        state->set_play({.serial = serial_ + 1,
                         .animation = *index,
                         .frame = static_cast<float>(shown),
                         .strength = static_cast<float>(options_.weight),
                         .presence = static_cast<float>(std::clamp(risen * (1 - fallen), 0.0, 1.0)),
                         .keeps_values = is_in && !(out.duration > 0),
                         .is_last = is_over});
        has_ended_ = is_over;
        return is_over ? std::optional(std::clamp(left, 0.0, dt)) : std::nullopt;
    }

    void stop(Run& run) override {
        State* state = serial_ == 0 || has_ended_ ? nullptr : edit_state(run.world, node_);
        for (const std::uint64_t serial : {serial_, serial_ + 1})
            if (state) state->end_play(serial);
    }

    [[nodiscard]] std::optional<double> progress() const override { return progress_; }
    bool set_speed(double speed) override { return options_.speed = speed, true; }
    bool set_loop(bool loop) override { return options_.loop = loop, true; }

    void hash(Hasher& hasher) const override {
        hasher.add_text(name_);
        hasher.add(std::array{frame_, elapsed_, options_.speed, options_.weight});
        hasher.add(options_.loop);
    }

private:
    static std::optional<std::uint32_t> index_of(const State& state, std::string_view name) {
        const std::vector<Animation>& animations = state.rig->model().animations;
        const auto found = std::ranges::find(animations, name, &Animation::name);
        return found == animations.end() ? std::nullopt : std::optional<std::uint32_t>(found - animations.begin());
    }

    /// Plays push in the order of their operations, and those of one operation in the order that they begin.
    void begin(Run& run, const State& state) {
        constexpr std::uint64_t room = 2 * limits::action_steps;
        serial_ = (run.serial() + 1) * room;
        for (const Play& play : state.plays) {
            if (play.serial / room == serial_ / room) serial_ = std::max(serial_, (play.serial | 1) + 1);
            if (!from_.empty() && play.animation == index_of(state, from_)) from_.clear();
        }
    }

    /// For a blend from an animation that is not playing by itself.
    void play_from(State& state, bool is_done) const {
        const std::optional<std::uint32_t> index = from_.empty() || is_done ? std::nullopt : index_of(state, from_);
        if (!index) return state.end_play(serial_);
        const Animation& animation = state.rig->model().animations[*index];
        const double frame = std::min(elapsed_ / std::max<double>(animation.timestep, 1e-6), Cycle(animation).last);
        state.set_play({.serial = serial_, .animation = *index, .frame = static_cast<float>(frame)});
    }

    NodeId node_;
    std::string name_, from_;
    animation::PlayOptions options_;
    std::uint64_t serial_ = 0;  ///< 0 until it begins. It is that of `from_`, and the next is its own.
    double frame_ = 0, progress_ = 0;
    double elapsed_ = 0;  ///< On the node's clock.
    bool has_ended_ = false;
};

std::vector<std::string> animation_names(World& world, NodeId node) {
    const State* state = state_of(world, node);
    if (!state) return {};
    return state->rig->model().animations | std::views::transform(&Animation::name) | std::ranges::to<std::vector>();
}

Action play_animation(World&, NodeId node, std::string_view name, std::string_view from,
                      const animation::PlayOptions& options) {
    if (options.additive || !options.mask.empty() || options.layered)
        return fail(ErrorCode::unsupported,
                    "a puppet's animation takes no 'additive', 'mask' or 'layered': its lanes say how they merge");
    return {PuppetStep(node, name, from, options), ActionClock::of(node)};
}

}  // namespace

const animation::ClipProvider puppet_animations{animation_names, play_animation};

}  // namespace osier::puppet
