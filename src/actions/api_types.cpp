#include "actions/scheduler.hpp"
#include "osier/actions/api.hpp"

namespace osier {
namespace {

struct TimingOptions : TimingArgument {};

void describe(RecordType<TimingOptions>& record) {
    using T = TimingArgument;
    record.named("Timing").member("duration?", &T::duration).member("speed?", &T::speed).member("easing?", &T::easing);
}

}  // namespace

ApiType Codec<TimingArgument>::api_type() {
    return {ApiType::Kind::either, {}, {{ApiType::Kind::number}, osier::api_type<TimingOptions>()}};
}
Value Codec<TimingArgument>::encode(const TimingArgument& input) { return osier::encode(TimingOptions{input}); }

bool Codec<TimingArgument>::decode(const Value& value, Decoder& decoder, TimingArgument& output) {
    if (value.as<double>()) return osier::decode(value, decoder, output.duration);
    if (!entries_of(value)) return decoder.reject(value, "a duration, or {duration or speed, easing}");
    TimingOptions options;
    if (!osier::decode(value, decoder, options)) return false;
    output = options;
    if (options.duration.has_value() != options.speed.has_value()) return true;
    decoder.complain(value.position, formatted("'{}' needs exactly one of 'duration' and 'speed'", decoder.subject));
    return false;
}

ApiType Codec<Place>::api_type() { return osier::api_type<Vector>(); }
Value Codec<Place>::encode(const Place& input) { return Vec3(input); }

bool Codec<Place>::decode(const Value& value, Decoder& decoder, Place& output) {
    const auto* call = dynamic_cast<const Call*>(&decoder);
    if (call && call->world.is_3d(call->first_node)) return osier::decode<Vec3>(value, decoder, output);
    Vector vector;
    if (!osier::decode(value, decoder, vector)) return false;
    output = {vector.xyz};
    return true;
}

void describe(RecordType<Key>& record) {
    record.named("Key").member("time", &Key::time).member("value", &Key::value).member("easing?", &Key::easing);
}

Result<SharedSequence> append(const SharedSequence& builder, Action action) {
    if (builder->is_spent)
        return fail(ErrorCode::bad_value, "a sequence with callbacks can be played only once; make a new one");
    if (!action.step) return fail(action.step);
    builder->sequence.then(std::move(action));
    return builder;
}

Result<OperationId> start(Call& call, const Action& action) {
    if (!action.step) return fail(action.step);
    if (const auto room = call.world.system<Scheduler>().check_room(); !room) return fail(room);
    return play(call.world, action, call.caller.owner, call.caller.position()).id();
}

}  // namespace osier
