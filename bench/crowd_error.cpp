// The crowd's work in double precision, from the keys themselves, with the tree's maths.
#include <numeric>

#include "crowd.hpp"
#include "osier/tree/tree.hpp"

namespace osier::bench {
namespace {

using Exact = tree::Transform<double>;
using Four = std::array<double, 4>;

double product(const Four& a, const Four& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Four unit(Four turn) {
    const double size = std::sqrt(product(turn, turn));
    for (double& part : turn) part /= size;
    return turn;
}

Four mixed_turn(const Four& a, const Four& b, double t, bool spherical) {
    const double cosine = product(a, b), angle = std::acos(std::min(std::abs(cosine), 1.0));
    const bool arcs = spherical && angle > 1e-6;
    const double from = arcs ? std::sin((1 - t) * angle) : 1 - t,
                 to = std::copysign(arcs ? std::sin(t * angle) : t, cosine);
    return unit({a[0] * from + b[0] * to, a[1] * from + b[1] * to, a[2] * from + b[2] * to, a[3] * from + b[3] * to});
}

Four then(const Four& a, const Four& b) {
    return {
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1], a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
        a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0], a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

Four sample(const Curve& curve, double time) {
    const auto next = std::upper_bound(curve.times.begin() + 1, curve.times.end() - 1, time);
    const auto key = static_cast<std::size_t>(next - curve.times.begin() - 1);
    const double seconds = *next - next[-1], t = (time - next[-1]) / seconds;
    const auto stored = [&](std::size_t index) {
        Four value{};
        std::copy_n(&curve.values[index * curve.width], curve.width, value.begin());
        return value;
    };
    if (curve.is_rotation && !curve.is_cubic) return mixed_turn(stored(key), stored(key + 1), t, true);
    Four value{};
    for (std::size_t i = 0; i < curve.width; ++i)
        value[i] = !curve.is_cubic
                       ? std::lerp(stored(key)[i], stored(key + 1)[i], t)
                       : std::lerp(stored(3 * key + 1)[i], stored(3 * key + 4)[i], t * t * (3 - 2 * t)) +
                             seconds * t * (1 - t) * ((1 - t) * stored(3 * key + 2)[i] - t * stored(3 * key + 3)[i]);
    return curve.is_rotation ? unit(value) : value;
}

std::vector<Exact> sample(const Species& species, std::size_t clip, double time) {
    std::vector<Exact> pose(species.skeleton.bones.size());
    for (const Channel& channel : species.clips[clip].channels) {
        const Four value = sample(channel.curve, time);
        Exact& joint = pose[joint_of(channel)];
        if (channel.property == Property::rotation)
            joint.rotation = value;
        else
            std::copy_n(value.begin(), 3,
                        (channel.property == Property::position ? joint.position : joint.scale).begin());
    }
    return pose;
}

void blend(Exact& a, const Exact& b, double weight) {
    for (std::size_t i = 0; i < 3; ++i) {
        a.position[i] = std::lerp(a.position[i], b.position[i], weight);
        a.scale[i] = std::lerp(a.scale[i], b.scale[i], weight);
    }
    a.rotation = mixed_turn(a.rotation, b.rotation, weight, false);
}

void add(Exact& base, const Exact& from, const Exact& to) {
    for (std::size_t i = 0; i < 3; ++i) {
        base.position[i] += (to.position[i] - from.position[i]) * added_weight;
        base.scale[i] *= std::lerp(1, to.scale[i] / from.scale[i], added_weight);
    }
    const auto [x, y, z, w] = from.rotation;
    base.rotation =
        then(base.rotation, mixed_turn({0, 0, 0, 1}, then({-x, -y, -z, w}, to.rotation), added_weight, true));
}

std::vector<Exact> exact_pose(const Species& species, const Blend& shown) {
    std::vector<Exact> pose = sample(species, 0, shown.times[0]);
    for (const auto [joint, second] : std::views::enumerate(sample(species, 1, shown.times[1])))
        if (const auto index = static_cast<std::size_t>(joint); species.mask.empty() || species.mask[index])
            blend(pose[index], second, shown.weight);
    if (species.clips.size() > 2)
        for (auto [base, from, to] : std::views::zip(pose, sample(species, 2, 0), sample(species, 2, shown.times[2])))
            add(base, from, to);
    return pose;
}

}  // namespace

double worst_error(const CrowdData& data, Crowd& crowd, std::size_t frame) {
    crowd.pose(frame);
    double worst = 0;
    for (std::size_t character = 0; character < data.size; ++character) {
        const Species& species = data.species_of(character);
        std::vector<tree::Matrix<double>> exact;
        for (const Exact& local : exact_pose(species, Blend(character, frame))) {
            const std::size_t joint = exact.size();
            const int parent = species.skeleton.bones[joint].parent;
            exact.push_back(parent < 0 ? local.matrix() : exact[static_cast<std::size_t>(parent)] * local.matrix());
            for (const Vec3 point : {Vec3{}, Vec3{0.1f, 0, 0}, Vec3{0, 0.1f, 0}, Vec3{0, 0, 0.1f}}) {
                const Vec3 got = crowd.matrix(character, joint).point(point);
                const auto [x, y, z] = exact[joint].apply({point.x, point.y, point.z});
                const double error = 1000 * std::hypot(got.x - x, got.y - y, got.z - z);
                if (std::isnan(error)) return error;
                worst = std::max(worst, error);
            }
        }
    }
    return worst;
}

}  // namespace osier::bench
