#include "crowd.hpp"

#include "harness.hpp"
#include "osier/anim/jobs.hpp"
#include "osier/engine/engine.hpp"
#include "peers.hpp"

namespace osier::bench {
namespace {

constexpr double nanoseconds_a_joint = 1e9 / (crowd_size * joint_count);

PackedClip pack(const Rig& rig, const Clip& clip) {
    std::vector<BoneCurve> curves;
    curves.reserve(clip.channels.size());
    for (const Channel& channel : clip.channels)
        curves.push_back({static_cast<std::uint32_t>(curves.size() / 2), channel.property, &channel.curve});
    return {rig, curves, clip.cycle};
}

class OsierCrowd final : public Crowd {
public:
    OsierCrowd(const CrowdData& data, unsigned threads)
        : rig_(data.skeleton),
          clips_{pack(rig_, data.clips[0]), pack(rig_, data.clips[1])},
          tasks_(threads),
          scratch_(threads, {rig_.rest, rig_.rest}) {}

    void pose(std::size_t frame) override {
        tasks_.for_chunks(crowd_size, 16, [&](std::size_t first, std::size_t last, unsigned thread) {
            auto& [a, b] = scratch_[thread];
            for (std::size_t character = first; character < last; ++character) {
                const Blend blend(character, frame);
                if (!SampleJob{clips_[0], blend.times[0], a}.run() || !SampleJob{clips_[1], blend.times[1], b}.run() ||
                    !BlendJob{a, b, blend.weight, {}, a}.run() ||
                    !LocalToModelJob{rig_, a, std::span(matrices_).subspan(character * joint_count, joint_count)}.run())
                    std::abort();
            }
        });
    }
    [[nodiscard]] Affine3 matrix(std::size_t character, std::size_t joint) const override {
        return matrices_[character * joint_count + joint];
    }
    [[nodiscard]] std::size_t clip_bytes() const override { return clips_[0].bytes(); }

private:
    Rig rig_;
    std::array<PackedClip, 2> clips_;
    TaskPool tasks_;
    std::vector<std::array<Pose, 2>> scratch_;
    std::vector<Affine3> matrices_ = std::vector<Affine3>(crowd_size * joint_count);
};

/// Each character is a Skeleton3D with an AnimationTree, and a frame is the world's whole step.
class NodeCrowd final : public Crowd {
public:
    NodeCrowd(const CrowdData& data, unsigned threads) : engine_({}, {.threads = threads}) {
        constexpr std::string_view text = R"([AnimationSlots] A B [/AnimationSlots]
            [Mix] [Blend] inputs = [@A, @B] [/Blend] [/Mix]
            [Output] input = @Mix [/Output])";
        std::optional<AnimationGraph> parsed = parse_graph({.text = text}, engine_.assets());
        require(parsed.has_value(), "the graph has errors");
        const Handle graph(std::move(parsed).value_or(AnimationGraph{}));
        const Handle skeleton(data.skeleton);
        const std::array clips{Handle(data.clips[0]), Handle(data.clips[1])};
        World& world = engine_.world();
        for (std::size_t character = 0; character < crowd_size; ++character) {
            const Blend blend(character, 0);
            characters_.push_back(world.create<Skeleton3D>(World::root(), "", {skeleton}).value());
            AnimationTree tree{.tree = graph, .parameters = {{"Mix.A", 1 - blend.weight}, {"Mix.B", blend.weight}}};
            for (const std::size_t i : {0, 1})
                tree.animations.push_back({.animation = clips[i], .time = blend.times[i]});
            world.create(characters_.back(), "", std::move(tree)).value();
        }
    }

    /// It shows frames in turn, from 1.
    void pose(std::size_t) override { engine_.step(1.0 / 60); }
    [[nodiscard]] Affine3 matrix(std::size_t character, std::size_t joint) const override {
        return bone_matrices(world_, characters_[character])[joint];
    }

private:
    Engine engine_;
    const World& world_ = engine_.world();
    std::vector<NodeId> characters_;
};

// The same work in double precision, from the keys themselves, with the tree's maths.

using Exact = tree::Transform<double>;

Exact mixed(const Exact& a, const Exact& b, double t, bool spherical) {
    const double cosine = std::inner_product(a.rotation.begin(), a.rotation.end(), b.rotation.begin(), 0.0);
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    const bool arcs = spherical && angle > 1e-6;
    const double from = arcs ? std::sin((1 - t) * angle) : 1 - t,
                 to = std::copysign(arcs ? std::sin(t * angle) : t, cosine);
    Exact result;
    for (std::size_t i = 0; i < 3; ++i) result.position[i] = std::lerp(a.position[i], b.position[i], t);
    for (std::size_t i = 0; i < 4; ++i) result.rotation[i] = a.rotation[i] * from + b.rotation[i] * to;
    const double size =
        std::sqrt(std::inner_product(result.rotation.begin(), result.rotation.end(), result.rotation.begin(), 0.0));
    for (double& part : result.rotation) part /= size;
    return result;
}

Exact exact_sample(const Clip& clip, std::size_t joint, double time) {
    const auto key_at = [&](std::size_t key) {
        const float *p = &clip.channels[2 * joint].curve.values[3 * key],
                    *q = &clip.channels[2 * joint + 1].curve.values[4 * key];
        return Exact{{p[0], p[1], p[2]}, {q[0], q[1], q[2], q[3]}};
    };
    const auto key = static_cast<std::size_t>(time * 30);
    return mixed(key_at(key), key_at(key + 1), time * 30 - static_cast<double>(key), true);
}

/// The furthest that a joint, or a point 10 cm along one of its axes, is from where it should be, in millimetres.
double worst_error(const CrowdData& data, std::size_t frame, const auto& matrix_of) {
    double worst = 0;
    std::array<tree::Matrix<double>, joint_count> exact;
    for (std::size_t character = 0; character < crowd_size; ++character) {
        const Blend blend(character, frame);
        for (std::size_t joint = 0; joint < joint_count; ++joint) {
            const auto local = mixed(exact_sample(data.clips[0], joint, blend.times[0]),
                                     exact_sample(data.clips[1], joint, blend.times[1]), blend.weight, false)
                                   .matrix();
            const int parent = data.skeleton.bones[joint].parent;
            exact[joint] = parent < 0 ? local : exact[static_cast<std::size_t>(parent)] * local;
            for (const Vec3 point : {Vec3{}, Vec3{0.1f, 0, 0}, Vec3{0, 0.1f, 0}, Vec3{0, 0, 0.1f}}) {
                const Vec3 got = matrix_of(character, joint).point(point);
                const auto [x, y, z] = exact[joint].apply({point.x, point.y, point.z});
                const double error = 1000 * std::hypot(got.x - x, got.y - y, got.z - z);
                worst = error <= worst ? worst : error;  // Keeps a NaN.
            }
        }
    }
    return worst;
}

double worst_error(const CrowdData& data, Crowd& crowd, std::size_t frame) {
    crowd.pose(frame);
    return worst_error(data, frame,
                       [&](std::size_t character, std::size_t joint) { return crowd.matrix(character, joint); });
}

Contender timed(std::string name, Crowd& crowd) {
    return {std::move(name), [&crowd, frame = std::size_t{0}]() mutable {
                return seconds_of([&] { crowd.pose(++frame); }) * nanoseconds_a_joint;
            }};
}

/// Ours first, and then ozz if it is installed.
Row beside_ozz(std::string name, const CrowdData& data, Contender ours) {
    const std::unique_ptr<Crowd> ozz = peer_crowd(data);
    std::vector contenders{std::move(ours)};
    if (ozz) {
        require(worst_error(data, *ozz, 0) < 3, "ozz's poses are not the same as Osier's");
        contenders.push_back(timed("ozz", *ozz));
    }
    return compare(std::move(name), "ns/joint", contenders, 120, 8);
}

}  // namespace

Rows crowd_kernel() {
    const CrowdData data;
    OsierCrowd ours(data, 1);
    require(worst_error(data, ours, 0) < 1, "the poses are over 1 mm out");
    return {beside_ozz("crowd.kernel", data, timed("osier", ours))};
}

Rows crowd_accuracy() {
    const CrowdData data;
    Rows rows{{"crowd.accuracy", "mm"}, {"crowd.accuracy.clip", "bytes"}};
    const auto add = [&](const std::string& name, Crowd& crowd) {
        double worst = 0;
        for (std::size_t frame = 0; frame < 8; ++frame) worst = std::max(worst, worst_error(data, crowd, frame));
        const auto bytes = static_cast<double>(crowd.clip_bytes());
        rows[0].figures.push_back({name, worst, worst});
        rows[1].figures.push_back({name, bytes, bytes});
    };
    OsierCrowd ours(data, 1);
    add("osier", ours);
    if (const auto ozz = peer_crowd(data)) add("ozz", *ozz);
    return rows;
}

Rows crowd_world() {
    const CrowdData data;
    NodeCrowd ours(data, 1);
    require(worst_error(data, ours, 1) < 1, "the nodes' poses are over 1 mm out");
    return {beside_ozz("crowd.world", data, timed("osier", ours))};
}

Rows crowd_threads() {
    const CrowdData data;
    NodeCrowd two(data, 2), one(data, 1);
    require(worst_error(data, two, 1) == worst_error(data, one, 1), "two threads give other poses than one");
    return {compare("crowd.threads", "ns/joint", {timed("osier", two), timed("one thread", one)}, 120, 30)};
}

}  // namespace osier::bench
