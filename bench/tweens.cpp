#include "support/allocations.hpp"
#include "support/scratch_folder.hpp"
#include "tweened.hpp"

namespace osier::bench {
namespace {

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
        single("tweens.allocations", "count", static_cast<double>(testing::allocations_during([&] { steady.run(); })))};
}

}  // namespace osier::bench
