#pragma once

#include "osier/actions/actions.hpp"
#include "osier/scene/api.hpp"

// What a module needs to give scripts its own actions.
namespace osier {

template <>
struct Codec<OperationId> : IdCodec<OperationId> {
    static constexpr const char* name = "Operation";
};

/// A duration, or `{duration or speed, easing}`.
struct TimingArgument {
    std::optional<NonNegative> duration;
    std::optional<Positive> speed;
    std::optional<Ease> easing;

    /// Its own easing wins over the one given beside it.
    [[nodiscard]] Timing with(Ease other) const {
        return speed ? Timing::at_speed(speed->value, easing.value_or(other))
                     : Timing(duration.value_or(NonNegative{}).value, easing.value_or(other));
    }
};
OSIER_DECLARE_API_CODEC(TimingArgument);

/// Three numbers, or two if the call's first node is a 2D one.
struct Place : Vec3 {};
OSIER_DECLARE_API_CODEC(Place);

void describe(RecordType<Key>& record);

/// What `Sequence.new()` returns.
struct SequenceBuilder {
    static constexpr const char* api_class = "Sequence";

    Sequence sequence;
    bool has_callbacks = false, is_spent = false;
};
using SharedSequence = std::shared_ptr<SequenceBuilder>;

/// Adds a step, unless its arguments were wrong, and returns the builder.
Result<SharedSequence> append(const SharedSequence& builder, Action action);

/// Plays an action on behalf of the calling script, unless its arguments were wrong.
Result<OperationId> start(Call& call, const Action& action);

}  // namespace osier
