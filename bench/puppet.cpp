#include "harness.hpp"
#include "osier/core/os.hpp"
#include "osier/engine/engine.hpp"
#include "osier/puppet/nodes.hpp"
#include "support/allocations.hpp"
#include "support/puppets.hpp"

namespace osier::bench {
namespace {

constexpr int puppet_frames = 100;
constexpr double puppet_dt = 1.0 / 60;

/// Every parameter sweeps its range at a pace of its own.
void sweep(puppet::State& state, int frame) {
    for (const auto& [index, parameter] : std::views::enumerate(state.rig->model().parameters)) {
        const auto share = [&](std::int64_t pace) {
            return static_cast<float>(std::abs((frame * pace + index * 17) % 200 - 100)) / 100;
        };
        state.set_parameter(static_cast<std::uint32_t>(index),
                            parameter.min + (parameter.max - parameter.min) * Vec2{share(2 + index % 3), share(3)});
    }
}

struct Performer {
    Performer(const std::shared_ptr<const puppet::Rig>& rig, puppet::Pose::Kernels kernels)
        : state(rig), pose(state, kernels) {}

    /// Both in microseconds a frame.
    double play(bool times_all) {
        double placing = 0;
        const double all = seconds_of([&] {
            for (int i = 0; i < puppet_frames; ++i) {
                sweep(state, frame++);
                pose.update(state, puppet_dt);
                placing += seconds_of([&] { std::ignore = pose.picture(); });
            }
        });
        return (times_all ? all : placing) * 1e6 / puppet_frames;
    }

    puppet::State state;
    puppet::Pose pose;
    int frame = 0;
};

}  // namespace

Rows puppet_update() {
    const std::optional<std::string> file = os::variable("OSIER_BENCH_PUPPET");
    Files files;
    files.mount("res", memory_mount({{"a.inp", (file ? os::read_file(*file) : save(testing::busy_puppet())).value()}}));
    Engine engine(std::move(files), {.threads = 1});
    World& world = engine.world();
    const Handle<puppet::Rig> rig = engine.assets().load<puppet::Rig>("a.inp").value();

    Performer vector(rig.shared(), puppet::Pose::Kernels::vector), scalar(rig.shared(), puppet::Pose::Kernels::scalar);
    const auto both = [&](std::string name, bool times_all) {
        return compare(std::move(name), "µs",
                       {{"osier", [&] { return vector.play(times_all); }}, {"scalar twin", [&] { return scalar.play(times_all); }}},
                       20);
    };
    Rows rows{both("puppet", true), both("puppet.deform", false)};
    std::size_t apart = 0;
    for (const auto [a, b] : std::views::zip(vector.pose.picture().vertices, scalar.pose.picture().vertices))
        apart += dot(a - b, a - b) > 1e-4f ? 1 : 0;
    require(apart < 3, "both kernels place the vertices alike, but for one that rounds into another triangle");

    const NodeId node = world.create<Puppet2D>(World::root(), {}, {rig}).value();
    int frame = 0;
    const auto play = [&] {
        for (int i = 0; i < puppet_frames; ++i) {
            sweep(*puppet::edit_state(world, node), frame++);
            engine.step(puppet_dt);
        }
    };
    rows.push_back(compare("puppet.world", "µs", {{"osier", [&] { return seconds_of(play) * 1e6 / puppet_frames; }}}, 20));
    rows.push_back(single("puppet.allocations", "count", static_cast<double>(testing::allocations_during(play))));
    return rows;
}

}  // namespace osier::bench
