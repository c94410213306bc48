#include "actions/ease_shapes.hpp"

namespace osier {
namespace {

using namespace easing;

double ease_in(Family family, Form form, double t) {
    using std::numbers::pi;
    switch (family) {
        case Family::sine: return 1 - std::cos(t * pi / 2);
        case Family::quad: return t * t;
        case Family::cubic: return t * t * t;
        case Family::quart: return t * t * t * t;
        case Family::quint: return t * t * t * t * t;
        case Family::expo: return std::exp2(10 * t - 10);
        case Family::circ: return 1 - std::sqrt(1 - t * t);
        case Family::back: return t * t * ((back_overshoot(form) + 1) * t - back_overshoot(form));
        case Family::elastic: return std::exp2(10 * t - 10) * std::cos((t - 1) * 2 * pi / elastic_period(form));
        case Family::bounce: break;
    }
    const Arc& arc = *std::ranges::upper_bound(bounce_arcs, 1 - t, {}, &Arc::end);
    return 1 - arc.floor - bounce_gain * (1 - t - arc.centre) * (1 - t - arc.centre);
}

}  // namespace

std::span<const Word<Ease>> words_of(Ease) {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> made{"Linear"};
        for (const std::string family :
             {"Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ", "Back", "Elastic", "Bounce"})
            for (const char* form : {"In", "Out", "InOut"}) made.push_back(form + family);
        return made;
    }();
    static const std::vector<Word<Ease>> words = [] {
        std::vector<Word<Ease>> made;
        made.reserve(names.size());
        for (const std::string& name : names) made.push_back({name, static_cast<Ease>(made.size())});
        return made;
    }();
    return words;
}

double ease(Ease curve, double t) {
    if (!(t > 0 && t < 1)) return t >= 1 ? 1 : 0;
    if (curve == Ease::linear) return t;
    const Family family = family_of(curve);
    const Form form = form_of(curve);
    if (form == Form::in) return ease_in(family, form, t);
    if (form == Form::out) return 1 - ease_in(family, form, 1 - t);
    return t < 0.5 ? ease_in(family, form, 2 * t) / 2 : 1 - ease_in(family, form, 2 - 2 * t) / 2;
}

Value sample_keys(std::span<const Key> keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (next == keys.begin() || next == keys.end()) return (next == keys.end() ? keys.back() : *next).value;
    const Key& from = next[-1];
    return extrapolate(from.value, next->value, ease(from.easing, (time - from.time) / (next->time - from.time)));
}

Result<void> check_key_times(std::span<const Key> keys) {
    for (std::size_t i = 0; i < keys.size(); ++i)
        if (!std::isfinite(keys[i].time) || (i == 0 ? keys[i].time < 0 : keys[i].time <= keys[i - 1].time))
            return fail(ErrorCode::bad_value,
                        formatted("the times of 'keys' must rise from 0, but key {} is at {}", i + 1, keys[i].time));
    return {};
}

}  // namespace osier
