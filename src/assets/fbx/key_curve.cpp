#include "assets/fbx/key_curve.hpp"

namespace osier::fbx {
namespace {

/// Of a key, for the segment that starts at it.
enum KeyFlag : std::uint32_t {
    stepped = 0x2,
    cubic = 0x8,
    steps_at_once = 0x100,  ///< With `stepped`.
    tension_spline = 0x200,
    own_slopes = 0x400,
    flat_beside_equal = 0x1000,
    ignores_spacing = 0x2000,
    never_overshoots = 0x4000,
    weighted_leaving = 0x100'0000,
    weighted_arriving = 0x200'0000,
};

bool is_automatic(std::uint32_t flags) { return (flags & (stepped | cubic | tension_spline | own_slopes)) == cubic; }

/// The type is a letter, C for constant.
bool extends(const Record& extrapolation) {
    const Argument type = extrapolation["Type"].at(0);
    return extrapolation && type.text != "C" && type.integer != 'C';
}

double bezier(double a, double b, double c, double d, double u) {
    const double rest = 1 - u;
    return rest * rest * (rest * a + 3 * u * b) + u * u * (3 * rest * c + u * d);
}

/// The parameter at which a segment whose handles are at these parts of its time has got to `part`.
double bezier_parameter(double first, double second, double part) {
    double low = 0, high = 1;
    for (int step = 0; step < 30; ++step) {
        const double middle = (low + high) / 2;
        (bezier(0, first, second, 1, middle) < part ? low : high) = middle;
    }
    return low;
}

}  // namespace

KeyCurve::KeyCurve(Document& document, const Element& curve, const Element& target)
    : extends_before_(extends(curve.record["Pre-Extrapolation"])),
      extends_after_(extends(curve.record["Post-Extrapolation"])) {
    const std::vector<double>&ticks = curve.record["KeyTime"].array, &values = curve.record["KeyValueFloat"].array;
    if (ticks.size() != values.size()) refuse(formatted("a curve of '{}' has not one value for each key", target.name));
    document.reserve(ticks.size(), sizeof(Key), target);
    for (const auto [tick, value] : std::views::zip(ticks, values))
        keys_.push_back({document.seconds(tick), checked_float(value, target)});
    if (!std::ranges::all_of(ticks, [](double tick) { return std::abs(tick) < 1e19; }) ||
        !std::ranges::is_sorted(ticks))
        refuse(formatted("a curve of '{}' has times that do not rise", target.name));

    read_attributes(document, curve, target);
    for (std::size_t key = 0; key < keys_.size(); ++key) {
        if (is_automatic(keys_[key].flags) && (keys_[key].flags & ignores_spacing) == 0 && keys_[key].data[0] != 0)
            document.lacks("the bias of automatic tangents is ignored; bake the animation", target);
        shape_tangents(key);
    }
}

/// Runs of keys share their flags and four numbers.
void KeyCurve::read_attributes(const Document& document, const Element& curve, const Element& target) {
    const std::vector<double>&flags = curve.record["KeyAttrFlags"].array,
          &data = curve.record["KeyAttrDataFloat"].array, &runs = curve.record["KeyAttrRefCount"].array;
    if (runs.size() != flags.size() || data.size() != 4 * flags.size())
        refuse(formatted("a curve of '{}' has damaged tangents", target.name));
    const auto bits_of = [](double number) {
        return std::abs(number) < 1e10 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) : 0;
    };
    const bool holds_bits = document.is_ascii() && document.version() >= 7200;
    const auto float_of = [&](double number) {
        const double value = holds_bits ? std::bit_cast<float>(bits_of(number)) : number;
        return std::abs(value) < 1e30 ? static_cast<float>(value) : 0;
    };

    std::size_t key = 0;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (std::uint32_t left = bits_of(runs[run]); left > 0 && key < keys_.size(); --left, ++key) {
            Key& from = keys_[key];
            from.flags = bits_of(flags[run]);
            from.data = {float_of(data[4 * run]), float_of(data[4 * run + 1]), float_of(data[4 * run + 2])};
            if ((from.flags & (cubic | tension_spline)) != cubic || key + 1 == keys_.size()) continue;
            Key& to = keys_[key + 1];
            from.leaving.slope = from.data[0];
            to.arriving.slope = from.data[1];
            // The third number's bits are two weights, in ten-thousandths.
            const auto weights = std::bit_cast<std::uint32_t>(from.data[2]);
            if ((from.flags & weighted_leaving) != 0) from.leaving.reach = (weights & 0xFFFF) / 1e4;
            if ((from.flags & weighted_arriving) != 0) to.arriving.reach = (weights >> 16) / 1e4;
        }
    }
}

/// Works out the slopes that a file leaves to its reader.
void KeyCurve::shape_tangents(std::size_t index) {
    Key& key = keys_[index];
    const Key &before = keys_[index == 0 ? 0 : index - 1], &after = keys_[std::min(index + 1, keys_.size() - 1)];
    const auto chord = [](const Key& from, const Key& to) {
        return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
    };
    const double in = chord(before, key), out = chord(key, after);
    const bool is_inner = before.time < key.time && key.time < after.time;

    if ((key.flags & (cubic | tension_spline)) == (cubic | tension_spline)) {
        const auto [tension, continuity, bias] = key.data;
        const double share = (1 - tension) * (is_inner ? 0.5 : 1), past = in * (1 + bias), next = out * (1 - bias);
        key.arriving.slope = share * (past * (1 - continuity) + next * (1 + continuity));
        key.leaving.slope = share * (past * (1 + continuity) + next * (1 - continuity));
    }
    if (!is_automatic(key.flags)) return;

    double slope = chord(before, after);
    if (is_inner && (key.flags & ignores_spacing) == 0)
        slope = (slope + std::lerp(in, out, (key.time - before.time) / (after.time - before.time))) / 2;
    if ((key.flags & flat_beside_equal) != 0 && is_inner && in * out == 0) slope = 0;
    if ((key.flags & never_overshoots) != 0) {
        const double steepest = std::min(std::abs(in) / std::max(key.arriving.reach, 1e-4),
                                         std::abs(out) / std::max(key.leaving.reach, 1e-4));
        slope = in * out > 0 ? std::clamp(slope, -steepest, steepest) : 0;
    }
    key.arriving.slope = key.leaving.slope = slope;
}

bool KeyCurve::holds_within(double start, double stop) const {
    return !(extends_before_ && start < first_time()) && !(extends_after_ && stop > last_time());
}

void KeyCurve::append_corners(std::vector<double>& times) const {
    constexpr double step_seconds = 0.001;
    for (const Key& key : keys_) times.push_back(key.time);
    for (const auto& [from, to] : std::views::pairwise(keys_))
        if ((from.flags & stepped) != 0 && from.value != to.value)
            times.push_back((from.flags & steps_at_once) != 0 ? from.time + step_seconds : to.time - step_seconds);
}

float KeyCurve::at(double time) const {
    constexpr double slack = 1e-7;
    const auto next = std::ranges::upper_bound(keys_, time + slack, {}, &Key::time);
    if (next == keys_.begin()) return static_cast<float>(next->value);
    const Key& from = next[-1];
    if (next == keys_.end() || time < from.time + slack) return static_cast<float>(from.value);
    if ((from.flags & stepped) != 0)
        return static_cast<float>((from.flags & steps_at_once) != 0 ? next->value : from.value);

    const double span = next->time - from.time, part = (time - from.time) / span;
    if ((from.flags & cubic) == 0) return static_cast<float>(std::lerp(from.value, next->value, part));
    const Tangent &leaving = from.leaving, &arriving = next->arriving;
    const bool is_weighted = (from.flags & (weighted_leaving | weighted_arriving)) != 0;
    return static_cast<float>(bezier(from.value, from.value + leaving.slope * leaving.reach * span,
                                     next->value - arriving.slope * arriving.reach * span, next->value,
                                     is_weighted ? bezier_parameter(leaving.reach, 1 - arriving.reach, part) : part));
}

}  // namespace osier::fbx
