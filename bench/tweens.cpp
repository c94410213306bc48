#include "harness.hpp"
#include "osier/engine/engine.hpp"
#include "support/allocations.hpp"
#include "support/scratch_folder.hpp"

namespace osier::bench {
namespace {

constexpr int frames = 30;
constexpr double frame_length = 1.0 / 60;

/// Prints its best frame in nanoseconds a tween, and the mean of the heights reached.
constexpr std::string_view gsap_script = R"(const { gsap } = require("gsap");
gsap.ticker.remove(gsap.updateRoot);
const eases = ["sine", "power1", "power2", "power3", "circ", "back", "elastic", "bounce"];
const count = 100000, nodes = [], timeline = gsap.timeline({ paused: true });
for (let i = 0; i < count; ++i) {
  nodes.push({ x: 0.5, y: 0.5, z: 0.5 });
  timeline.to(nodes[i], { x: i % 100, y: 1 + i % 7, z: -3, duration: 10 + i % 5, ease: eases[i % 8] + ".out", lazy: false }, 0);
}
let best = Infinity;
for (let frame = 1; frame <= 30; ++frame) {
  const start = process.hrtime.bigint();
  timeline.time(frame / 60);
  best = Math.min(best, Number(process.hrtime.bigint() - start));
}
console.log("result", best / count, nodes.reduce((sum, node) => sum + node.y, 0) / count);
process.exit(0);
)";

/// Nodes with a tween each, whose curves take turns.
class Tweened {
public:
    explicit Tweened(int count) : engine_({}, {.threads = 1}) {
        using enum Ease;
        constexpr std::array curves{out_sine, out_quad, out_cubic,   out_quart,
                                    out_circ, out_back, out_elastic, out_bounce};
        World& world = engine_.world();
        for (int i = 0; i < count; ++i) {
            const NodeId node =
                nodes_.emplace_back(world.create<Node3D>(World::root(), {}, {{0.5f, 0.5f, 0.5f}}).value());
            const Vec3 goal{static_cast<float>(i % 100), static_cast<float>(1 + i % 7), -3};
            play(world, tween::move(node, goal, {10.0 + i % 5, curves[static_cast<std::size_t>(i % 8)]}));
        }
    }

    /// The best frame, in nanoseconds a tween. Transforms are updated between frames, so each write has to mark its
    /// node.
    double run() {
        double best = std::numeric_limits<double>::infinity();
        for (int frame = 0; frame < frames; ++frame) {
            engine_.world().update_transforms();
            best = std::min(best, seconds_of([&] { engine_.world().run(Phase::animate, frame_length); }));
        }
        return best * 1e9 / static_cast<double>(nodes_.size());
    }

    [[nodiscard]] double mean_height() {
        double sum = 0;
        for (const NodeId node : nodes_) sum += engine_.world().get<Node3D>(node)->position.y;
        return sum / static_cast<double>(nodes_.size());
    }

private:
    Engine engine_;
    std::vector<NodeId> nodes_;
};

double bytes_each(int count) {
    const std::size_t before = testing::bytes_in_use();
    Tweened tweened(count);
    tweened.run();
    return static_cast<double>(testing::bytes_in_use() - before) / count;
}

}  // namespace

Rows tweens() {
    const testing::ScratchFolder folder;
    folder.write("measure.js", gsap_script);
    const std::vector<std::string> gsap{"node", folder / "measure.js"};
    double height = 0;
    const auto ours = [&] {
        Tweened tweened(100'000);
        const double figure = tweened.run();
        height = tweened.mean_height();
        return figure;
    };
    const auto theirs = [&] {
        const std::vector<double> result = results_of(gsap);
        require(result.size() == 2 && std::abs(result[1] - height) < 1e-4,
                "GSAP's positions are not the same as Osier's");
        return result[0];
    };
    std::vector<Contender> contenders{{"osier", ours}};
    if (output_of({"node", "-e", "require('gsap')"})) contenders.emplace_back("gsap", theirs);

    Tweened steady(100'000);
    steady.run();
    return {
        compare("tweens", "ns/tween", contenders, 5, 1),
        single("tweens.allocations", "count", static_cast<double>(testing::allocations_during([&] { steady.run(); }))),
        compare("tweens.scaling", "ns/tween", {{"osier", ours}, {"10,000", [] { return Tweened(10'000).run(); }}}, 5,
                1),
        compare("tweens.memory", "bytes/node",
                {{"osier", [] { return bytes_each(100'000); }}, {"10,000", [] { return bytes_each(10'000); }}}, 1, 1)};
}

}  // namespace osier::bench
