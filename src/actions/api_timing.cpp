#include "actions/api_modules.hpp"

namespace osier {

static void describe(RecordType<OperationState>& record) {
    using S = OperationState;
    record.named("OperationState")
        .member("handle", &S::handle)
        .member("status", &S::status)
        .member("error?", &S::error)
        .member("progress?", &S::progress);
}

namespace smooth {

static void describe(RecordType<Damped>& record) {
    record.named("Damped").member("value", &Damped::value).member("velocity", &Damped::velocity);
}

}  // namespace smooth

namespace {

using Time = const TimingArgument&;
using Builder = const SharedSequence&;

Result<Mixable> lerp(const Mixable& a, const Mixable& b, double t, Ease easing) {
    if (a.value.kind_name() != b.value.kind_name())
        return fail(ErrorCode::bad_value,
                    formatted("'b' takes {} as 'a' does, not {}", a.value.kind_name(), b.value.kind_name()));
    return Mixable{extrapolate(a.value, b.value, ease(easing, t))};
}

void add_curves(Api& api) {
    ApiModule& curves = api.module("Ease", "The 31 curves, each of which is its own name as a string.");
    for (const auto& [name, curve] : words_of(Ease{})) curves.constants.emplace_back(std::string(name), name);

    ApiModule& smoothing = api.module("Smooth", "Interpolation, computed at once.");
    smoothing.other_names = {"Interpolation"};
    smoothing.add("lerp(a, b, t, easing = Linear)", "`t` is clamped.", lerp)
        .canonical(Receiver::engine)
        .add("slerp(a, b, t, easing = Linear)", "Along the shorter arc. `t` is clamped.",
             [](Rotation a, Rotation b, double t, Ease easing) {
                 return slerp(a, b, static_cast<float>(ease(easing, t)));
             })
        .canonical(Receiver::engine)
        .add("inverseLerp(a, b, x)", "Not clamped, and 0 if `a` is `b`.", smooth::inverse_lerp)
        .canonical(Receiver::engine)
        .add("remap(x, inMin, inMax, outMin, outMax)", "Not clamped.",
             [](double x, double in_low, double in_high, double low, double high) {
                 return std::lerp(low, high, smooth::inverse_lerp(in_low, in_high, x));
             })
        .canonical(Receiver::engine)
        .add("smoothDamp(current, target, velocity, smoothTime, dt)",
             "A critically damped spring. Pass the velocity into the next call.",
             [](double current, double target, double velocity, Positive time, NonNegative dt) {
                 return smooth::damp({current, velocity}, target, time.value, dt.value);
             })
        .canonical(Receiver::engine);
}

void add_timers(Api& api) {
    api.module("Timer", "Callbacks on the clock of the script's node.")
        .add("after(delay, callback)", "Once.",
             [](Call& call, NonNegative delay, Callback callback) {
                 return start(call, timer::after(delay.value, std::move(callback)));
             })
        .canonical(Receiver::engine)
        .add("every(interval, callback, count)",
             "First after one interval, and for ever without a count. A long frame brings several calls.",
             [](Call& call, Positive interval, Callback callback, std::optional<std::int64_t> count) {
                 const auto not_negative = [](std::int64_t number) {
                     return static_cast<std::uint64_t>(std::max<std::int64_t>(number, 0));
                 };
                 return start(call, timer::every(interval.value, std::move(callback), count.transform(not_negative)));
             })
        .canonical(Receiver::engine);
}

/// A builder with callbacks lets go of them here.
Action take_action(SequenceBuilder& builder) {
    if (builder.is_spent)
        return fail(ErrorCode::bad_value, "a sequence with callbacks can be played only once; make a new one");
    Action action = builder.sequence;
    if (action.step && builder.has_callbacks) builder = {.is_spent = true};
    return action;
}

Result<SharedSequence> add_branches(Builder builder, const std::vector<SharedSequence>& branches) {
    std::vector<Action> actions;
    for (Builder branch : branches) {
        builder->has_callbacks |= branch->has_callbacks;
        actions.push_back(take_action(*branch));
    }
    return append(builder, parallel(actions));
}

void add_sequences(Api& api) {
    ApiModule& sequences = api.module(
        "Sequence", "Steps one after another, on the clock of the script's node. Each step returns the builder.");
    sequences.other_names = {"Timeline"};
    sequences.add("new()", "An empty builder.", [] { return std::make_shared<SequenceBuilder>(); })
        .canonical(Receiver::engine, "sequence")
        .canonical(Receiver::engine, "timeline")
        .alias("create")
        .add("move(self, node, position, timing = 0, easing = Linear)", "As `Tween.move`.",
             [](Builder builder, Target node, Place position, Time timing, Ease easing) {
                 return append(builder, tween::move(node, position, timing.with(easing)));
             })
        .add("to(self, node, property, value, timing = 0, easing = Linear)", "As `Tween.to`.",
             [](Call& call, Builder builder, const Subject& node, std::string property, Value value, Time timing,
                Ease easing) {
                 return append(
                     builder, tween_subject(call, 1, node, std::move(property), std::move(value), timing.with(easing)));
             })
        .add("wait(self, duration)", "Lets time pass.",
             [](Builder builder, NonNegative duration) { return append(builder, timer::wait(duration.value)); })
        .add("call(self, callback)", "Queues a callback, and goes on in the same frame.",
             [](Builder builder, Callback callback) {
                 builder->has_callbacks = true;
                 return append(builder, timer::after(0, std::move(callback)));
             })
        .add("append(self, other)", "Plays another builder's steps, as they are now.",
             [](Builder builder, Builder other) { return add_branches(builder, {other}); })
        .add("parallel(self, branches)", "Starts other builders together, and ends with the longest.", add_branches)
        .add("play(self)", "A builder with callbacks can be played only once.",
             [](Call& call, Builder builder) { return start(call, take_action(*builder)); });
}

/// A method that does something to an operation, and returns it for the next.
template <class... Arguments>
auto chained(auto action) {
    return [action](Call& call, OperationId id, const Arguments&... arguments) -> Result<OperationId> {
        Operation operation(call.world, id);
        if constexpr (std::is_reference_v<std::invoke_result_t<decltype(action), Operation&, Arguments...>>)
            return std::invoke(action, operation, arguments...).id();
        else
            return std::invoke(action, operation, arguments...).transform([&] { return id; });
    };
}

void add_operations(Api& api) {
    api.module("Operation", "An action that has been started. Each method but `state` returns it.")
        .add("state(self)", "Nil once 1024 others have ended since it did.",
             [](Call& call, OperationId id) { return Operation(call.world, id).state(); })
        .add("pause(self)", "Holds it where it is.", chained<>(&Operation::pause))
        .add("resume(self)", "Lets it go on.", chained<>(&Operation::resume))
        .add("cancel(self)", "Ends it, and drops its callbacks that are queued.", chained<>(&Operation::cancel))
        .alias("stop")
        .add("reverse(self)", "Turns a tween, path or orbit back from where it is.", chained<>(&Operation::reverse))
        .add("speed(self, speed)", "Of a clip.", chained<double>(&Operation::set_speed))
        .add("loop(self, on = true)", "Of a clip. Turned off, it finishes the cycle that it is in.",
             chained<bool>(&Operation::set_loop))
        .add("onFinished(self, callback)", "Only if it runs to its end. A second callback replaces the first.",
             chained<Callback>(&Operation::on_finished))
        .add("onMarker(self, name, callback)", "For a marker of a clip that it plays.",
             chained<std::string, Callback>(&Operation::on_marker))
        .add("onEnded(self, callback)", "Adds a callback that gets the status, however it ends.",
             [](Call& call, OperationId id, const ValueCallback& callback) {
                 return Operation(call.world, id).on_ended(callback, call.caller.owner).id();
             });
}

}  // namespace

void add_timing_api(Api& api) {
    add_curves(api);
    add_timers(api);
    add_sequences(api);
    add_operations(api);
}

}  // namespace osier
