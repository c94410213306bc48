#include "osier/actions/dial.hpp"

#include "actions/api_modules.hpp"
#include "actions/timed_step.hpp"

namespace osier {
namespace {

class DialStep final : public Cloned<DialStep, TimedStep> {
public:
    DialStep(const Dial& dial, std::optional<double> from, double to, const Timing& given)
        : Cloned(given), dial_(dial), given_from_(from), to_(to) {}

private:
    bool begin(Run& run) override {
        from_ = given_from_.value_or(dial_.get(run.world, dial_.id).value_or(to_));
        cover(std::abs(to_ - from_));
        return true;
    }

    void apply(Run& run, double t, double) override {
        if (!dial_.get(run.world, dial_.id)) return run.cancel();
        dial_.set(run.world, dial_.id, std::max(std::lerp(from_, to_, ease(timing.easing, t)), dial_.least));
    }

    Dial dial_;
    std::optional<double> given_from_;
    double from_ = 0, to_;
};

struct DialFinders final : StatelessSystem {
    explicit DialFinders(World&) {}
    std::vector<DialFinder> all;
};

}  // namespace

Action tween::dial(const Dial& dial, double to, const Timing& timing, std::optional<double> from) {
    if (!(to >= dial.least)) return fail(ErrorCode::bad_value, formatted("'value' takes a number from {}", dial.least));
    return unless_failed({check_finite(to, "value"), timing.check()},
                         {DialStep(dial, from, to, timing), ActionClock::of(dial.clock)});
}

void add_dial_finder(World& world, DialFinder finder) { world.system<DialFinders>().all.push_back(finder); }

void register_dials(Registry& registry) { registry.add_system<DialFinders>(); }

ApiType Codec<Subject>::api_type() {
    return {.kind = ApiType::Kind::either,
            .parts = {osier::api_type<NodeId>(), {ApiType::Kind::object, "Voice"}},
            .is_optional = true};
}
bool Codec<Subject>::decode(const Value& value, Decoder&, Subject& output) { return output.given = value, true; }
Value Codec<Subject>::encode(const Subject& input) { return input.given; }

Action tween_subject(Call& call, std::size_t index, const Subject& subject, std::string property, Value value,
                     const Timing& timing) {
    if (!subject.given.as<NodeId>())
        for (const DialFinder finder : call.world.system<DialFinders>().all) {
            const std::optional<Result<Dial>> dial = finder(call.world, subject.given, property);
            if (!dial) continue;
            if (!*dial) return fail(*dial);
            if (value.as<double>()) return tween::dial(**dial, *value.as<double>(), timing);
            return fail(ErrorCode::bad_value, formatted("'value' takes a number, not {}", value.kind_name()));
        }
    Target node;
    if (!call.read(index, node)) return fail(call.result);
    return tween::to(node, std::move(property), std::move(value), timing);
}

}  // namespace osier
