#include "crowd.hpp"

#include "harness.hpp"
#include "osier/anim/jobs.hpp"
#include "osier/engine/engine.hpp"
#include "peers.hpp"

namespace osier::bench {
namespace {

PackedClip pack(const Rig& rig, const Clip& clip) {
    std::vector<BoneCurve> curves;
    curves.reserve(clip.channels.size());
    for (const Channel& channel : clip.channels)
        curves.push_back({static_cast<std::uint32_t>(joint_of(channel)), channel.property, &channel.curve});
    return {rig, curves, clip.cycle};
}

/// The jobs alone, on the regular crowd.
class JobCrowd final : public Crowd {
public:
    explicit JobCrowd(const CrowdData& data)
        : rig_(data.species[0].skeleton),
          clips_{pack(rig_, data.species[0].clips[0]), pack(rig_, data.species[0].clips[1])},
          matrices_(data.joints_in_all()) {}

    void pose(std::size_t frame) override {
        auto& [a, b] = scratch_;
        const std::size_t joints = rig_.joint_count();
        for (std::size_t character = 0, size = matrices_.size() / joints; character < size; ++character) {
            const Blend blend(character, frame);
            if (!SampleJob{clips_[0], blend.times[0], a}.run() || !SampleJob{clips_[1], blend.times[1], b}.run() ||
                !BlendJob{a, b, blend.weight, {}, a}.run() ||
                !LocalToModelJob{rig_, a, std::span(matrices_).subspan(character * joints, joints)}.run())
                std::abort();
        }
    }
    [[nodiscard]] Affine3 matrix(std::size_t character, std::size_t joint) const override {
        return matrices_[character * rig_.joint_count() + joint];
    }
    [[nodiscard]] std::size_t clip_bytes() const override { return clips_[0].bytes(); }

private:
    Rig rig_;
    std::array<PackedClip, 2> clips_;
    std::array<Pose, 2> scratch_{rig_.rest, rig_.rest};
    std::vector<Affine3> matrices_;
};

Handle<AnimationGraph> graph_of(const Species& species, Assets& assets) {
    std::string masked;
    for (std::size_t joint = 0; joint < species.mask.size(); ++joint)
        if (species.mask[joint]) masked += formatted("{}, ", joint);
    const std::string text =
        species.clips.size() == 2
            ? "[AnimationSlots] A B [/AnimationSlots] [Mix] [Blend] inputs = [@A, @B] [/Blend] [/Mix]"
              "[Output] input = @Mix [/Output]"
            : formatted(R"([AnimationSlots] A B C [/AnimationSlots]
                  [Mix] [Blend] inputs = [@A, @B] mask = {{ bones = [{}] }} [/Blend] [/Mix]
                  [Top] [Add] base = @Mix inputs = [@C] weights = [{}] [/Add] [/Top]
                  [Output] input = @Top [/Output])",
                        masked, added_weight);
    std::optional<AnimationGraph> parsed = parse_graph({.text = text}, assets);
    require(parsed.has_value(), "the graph has errors");
    return Handle(std::move(parsed).value_or(AnimationGraph{}));
}

class NodeCrowd final : public Crowd {
public:
    NodeCrowd(const CrowdData& data, unsigned threads) : engine_({}, {.threads = threads}) {
        std::vector<std::pair<Skeleton3D, AnimationTree>> kinds;
        for (const Species& species : data.species) {
            kinds.emplace_back(Skeleton3D{Handle(species.skeleton)},
                               AnimationTree{graph_of(species, engine_.assets())});
            for (const Clip& clip : species.clips) kinds.back().second.animations.push_back({Handle(clip)});
        }
        for (std::size_t character = 0; character < data.size; ++character) {
            const Blend blend(character, 0);
            auto [skeleton, tree] = kinds[character % kinds.size()];
            characters_.push_back(world_.create(World::root(), "", skeleton).value());
            tree.parameters = {{"Mix.A", 1 - blend.weight}, {"Mix.B", blend.weight}};
            for (auto [slot, time] : std::views::zip(tree.animations, blend.times)) slot.time = time;
            world_.create(characters_.back(), "", std::move(tree)).value();
        }
    }

    void pose(std::size_t) override { engine_.step(1.0 / 60); }
    [[nodiscard]] Affine3 matrix(std::size_t character, std::size_t joint) const override {
        return bone_matrices(world_, characters_[character])[joint];
    }

private:
    Engine engine_;
    World& world_ = engine_.world();
    std::vector<NodeId> characters_;
};

Contender timed(std::string name, const CrowdData& data, Crowd& crowd) {
    return {std::move(name),
            [&crowd, joints = static_cast<double>(data.joints_in_all()), frame = std::size_t{1}]() mutable {
                return seconds_of([&] { crowd.pose(++frame); }) * 1e9 / joints;
            }};
}

/// Ours first, and then ozz if it is installed. It may be out by so many millimetres.
Row beside_ozz(std::string name, const CrowdData& data, Crowd& ours, double slack, int rounds) {
    require(worst_error(data, ours, 1) < 1, "the poses are over 1 mm out");
    const std::unique_ptr<Crowd> ozz = peer_crowd(data);
    std::vector contenders{timed("osier", data, ours)};
    if (ozz) {
        require(worst_error(data, *ozz, 1) < slack, "ozz's poses are not the same as Osier's");
        contenders.push_back(timed("ozz", data, *ozz));
    }
    constexpr int repeats = 8;
    Row row = compare(std::move(name), "ns/joint", contenders, rounds, repeats);
    // A crowd that had stopped on the way would have been quick.
    const std::size_t next_frame = 2 + static_cast<std::size_t>(rounds) * repeats;
    require(worst_error(data, ours, next_frame) < 1, "the poses are over 1 mm out after the timed frames");
    return row;
}

}  // namespace

std::unique_ptr<Crowd> node_crowd(const CrowdData& data, unsigned threads) {
    return std::make_unique<NodeCrowd>(data, threads);
}

Rows crowd_kernel() {
    const CrowdData data = CrowdData::regular();
    JobCrowd ours(data);
    return {beside_ozz("crowd.kernel", data, ours, 3, 120)};
}

Rows crowd_accuracy() {
    const CrowdData data = CrowdData::regular();
    Rows rows{{"crowd.accuracy", "mm"}, {"crowd.accuracy.clip", "bytes"}};
    const auto add = [&](const std::string& name, Crowd& crowd) {
        double worst = 0;
        for (std::size_t frame = 0; frame < 8; ++frame) {
            const double error = worst_error(data, crowd, frame);
            require(std::isfinite(error), name + "'s poses are not finite");
            worst = std::max(worst, error);
        }
        const auto bytes = static_cast<double>(crowd.clip_bytes());
        rows[0].figures.push_back({name, worst, worst});
        rows[1].figures.push_back({name, bytes, bytes});
    };
    JobCrowd ours(data);
    add("osier", ours);
    if (const auto ozz = peer_crowd(data)) add("ozz", *ozz);
    return rows;
}

Rows crowd_world() {
    const CrowdData data = CrowdData::regular();
    return {beside_ozz("crowd.world", data, *node_crowd(data), 3, 120)};
}

Rows crowd_varied() {
    const CrowdData data = CrowdData::varied();
    // ozz has no cubic keys, and gets 30 straight ones a second for them.
    return {beside_ozz("crowd.varied", data, *node_crowd(data), 20, 30)};
}

Rows crowd_threads() {
    const CrowdData data = CrowdData::regular();
    NodeCrowd two(data, 2), one(data, 1);
    require(worst_error(data, two, 1) == worst_error(data, one, 1), "two threads give other poses than one");
    return {compare("crowd.threads", "ns/joint", {timed("osier", data, two), timed("one thread", data, one)}, 120, 30)};
}

}  // namespace osier::bench
