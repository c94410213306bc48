#include "anim/clip_writer.hpp"

namespace osier {
namespace {

using animation::PlayOptions;
using Playhead = ClipLibrary::Playhead;

/// Runs a cursor over a clip, passes its markers, and shows it. In a blend it also shows the clip that it comes from.
class ClipStep final : public Cloned<ClipStep> {
public:
    ClipStep(ClipWriter shown, std::optional<ClipWriter> from, PlayOptions options)
        : shown_(std::move(shown)), from_(std::move(from)), options_(std::move(options)) {}

    void list_touches(std::vector<Touch>& touches) const override {
        touches.push_back({shown_.plan->node});
        for (const ClipWriter* writer : {&shown_, from_ ? &*from_ : nullptr})
            for (const ClipPlan::Lane& lane :
                 writer ? std::span(writer->plan->lanes) : std::span<const ClipPlan::Lane>())
                if (const Touch touch = Touch::of(lane.target.node(), lane.target.field().name);
                    touch.part != Touch::Part::other)
                    touches.push_back({touch.node, touch.part, false});
    }

    std::optional<double> advance(Run& run, double dt) override {
        if (serial_ == 0) begin(run, dt);
        const std::uint64_t layer = PoseLayer::first_scripted + 2 * serial_;
        const std::optional<double> left = move_cursor(run, dt);
        elapsed_ += dt - left.value_or(0);
        if (from_) from_->write(run, layer, from_time(), 1);
        shown_.write(run, layer + 1,
                     length() * std::clamp(ease(options_.progression, progress().value_or(0)), 0.0, 1.0), weight());
        if (from_ && elapsed_ + time_slack >= options_.blend_in.duration) {
            from_->let_go(run.world);
            from_.reset();
        }
        for (Playhead& playhead : playheads(run))
            if (playhead.serial == serial_)
                std::tie(playhead.cursor, playhead.speed, playhead.loop) =
                    std::tie(cursor_, options_.speed, options_.loop);
        if (left) stop(run);
        return run.has_failed() ? std::nullopt : left;
    }

    void stop(Run& run) override {
        if (from_) from_->let_go(run.world);
        shown_.let_go(run.world);
        if (run.world.valid(shown_.plan->node))
            std::erase_if(playheads(run), [&](const Playhead& playhead) { return playhead.serial == serial_; });
    }

    [[nodiscard]] std::optional<double> progress() const override { return length() > 0 ? cursor_ / length() : 0; }
    bool set_speed(double speed) override { return options_.speed = speed, true; }
    bool set_loop(bool loop) override { return options_.loop = loop, true; }

    void hash(Hasher& hasher) const override {
        hasher.add(std::array{cursor_, elapsed_, options_.speed, options_.weight, from_start_.cursor});
        hasher.add(options_.loop);
        hasher.add(next_moment_);
        shown_.hash(hasher);
        if (from_) from_->hash(hasher);
    }

private:
    [[nodiscard]] double length() const { return shown_.plan->source.length(options_.loop); }
    [[nodiscard]] std::vector<Playhead>& playheads(Run& run) const {
        return run.world.system<ClipLibrary>().playheads(shown_.plan->node);
    }

    void begin(Run& run, double dt) {
        // Layers go in the order of their operations, and those of one operation in the order that they begin.
        serial_ = run.serial() * limits::action_steps;
        for (const Playhead& playhead : playheads(run))
            if (playhead.serial / limits::action_steps == run.serial())
                serial_ = std::max(serial_, playhead.serial + 1);
        for (const Playhead& playhead : playheads(run)) {
            if (!from_ || playhead.clip != from_->plan->source.name) continue;
            from_start_ = playhead;
            from_start_.cursor -= dt * playhead.speed;  // It has had its turn in this frame.
        }
        playheads(run).push_back({serial_, shown_.plan->source.name});
    }

    [[nodiscard]] double from_time() const {
        const double time = from_start_.cursor + elapsed_ * from_start_.speed,
                     cycle = from_ ? from_->plan->source.length(true) : 0;
        return from_start_.loop && cycle > 0 ? std::fmod(time, cycle) : time;
    }

    [[nodiscard]] float weight() const {
        const auto& [in, out] = std::tie(options_.blend_in, options_.blend_out);
        const double risen = in.duration > 0 ? ease(in.easing, elapsed_ / in.duration) : 1;
        const double fallen = out.duration > 0 && !options_.loop
                                  ? ease(out.easing, 1 - (length() - cursor_) / options_.speed / out.duration)
                                  : 0;
        return static_cast<float>(std::clamp(options_.weight * risen * (1 - fallen), 0.0, 1.0));
    }

    /// Returns the time left over, if the clip has ended.
    std::optional<double> move_cursor(Run& run, double dt) {
        const ClipPlan& plan = *shown_.plan;
        cursor_ += dt * options_.speed;
        for (;;) {
            for (; next_moment_ < plan.moments.size() &&
                   plan.moments[next_moment_].time <= std::min(cursor_, length()) + time_slack;
                 ++next_moment_) {
                const ClipPlan::Moment& moment = plan.moments[next_moment_];
                if (moment.event) fire_event(run.world, plan.node, plan.bound, *moment.event);
                run.mark(moment.name, (cursor_ - moment.time) / options_.speed);
            }
            if (cursor_ + time_slack < length()) return std::nullopt;
            if (!options_.loop)
                return std::min(dt, std::max(std::exchange(cursor_, length()) - length(), 0.0) / options_.speed);
            // A clip of one instant is a pose to hold.
            if (length() <= time_slack) return cursor_ = 0, std::nullopt;
            if (!run.spend(1 + static_cast<double>(plan.moments.size()))) return std::nullopt;
            cursor_ -= length() * (plan.moments.empty() ? std::floor((cursor_ + time_slack) / length()) : 1);
            next_moment_ = 0;
        }
    }

    ClipWriter shown_;
    std::optional<ClipWriter> from_;
    PlayOptions options_;
    Playhead from_start_;
    std::uint64_t serial_ = 0;  ///< 0 until it begins.
    double cursor_ = 0;         ///< In the clip's own seconds.
    double elapsed_ = 0;        ///< On the node's clock.
    std::size_t next_moment_ = 0;
};

Result<void> check(const PlayOptions& options) {
    if (!(options.speed > 0 && std::isfinite(options.speed)))
        return fail(ErrorCode::bad_value, "in 'options', 'speed' takes a finite number above 0");
    if (!(options.weight >= 0 && options.weight <= 1))
        return fail(ErrorCode::bad_value, "in 'options', 'weight' takes a number from 0 to 1");
    if (options.blend_in.speed || options.blend_out.speed)
        return fail(ErrorCode::bad_value, "a blend takes a duration, not a speed");
    return options.blend_in.check().and_then([&] { return options.blend_out.check(); });
}

Action make_step(World& world, NodeId node, const Result<ClipSource>& source, const PlayOptions& options,
                 const ClipSource* from = nullptr) {
    if (!source) return fail(source);
    if (const Result<void> sound = check(options); !sound) return fail(sound);
    const bool layered = options.layered.value_or(!options.mask.empty() || options.additive);
    const auto plan = [&](const ClipSource& clip) {
        return std::make_shared<const ClipPlan>(world, node, clip, options.mask);
    };
    return {ClipStep({plan(*source), options.additive, layered || from},
                     from ? std::optional(ClipWriter(plan(*from), false, layered)) : std::nullopt, options),
            ActionClock::of(node)};
}

}  // namespace

Action animation::clip(World& world, NodeId node, std::string_view name, const PlayOptions& options) {
    auto& library = world.system<ClipLibrary>();
    const ClipProvider* provider = library.provider_of(node, name);
    if (!provider) return make_step(world, node, library.find(node, name), options);
    const Result<void> sound = check(options);
    return sound ? provider->play(world, node, name, {}, options) : fail(sound);
}

Action animation::clip(World& world, NodeId node, KeyedClip keyed, const PlayOptions& options) {
    if (!world.valid(node)) return fail(ErrorCode::stale_node, "the node no longer exists");
    if (const Result<void> sound = keyed.check(); !sound) return fail(sound);
    return make_step(world, node,
                     world.system<ClipLibrary>().source_of(node, std::make_shared<const KeyedClip>(std::move(keyed))),
                     options);
}

Action animation::blend(World& world, NodeId node, std::string_view from, std::string_view to,
                        const PlayOptions& options) {
    if (const ClipProvider* provider = world.system<ClipLibrary>().provider_of(node, to);
        provider && provider == world.system<ClipLibrary>().provider_of(node, from)) {
        const Result<void> sound = check(options);
        return sound ? provider->play(world, node, to, from, options) : fail(sound);
    }
    const Result<ClipSource> first = world.system<ClipLibrary>().find(node, from);
    return first ? make_step(world, node, world.system<ClipLibrary>().find(node, to), options, &*first) : fail(first);
}

}  // namespace osier
