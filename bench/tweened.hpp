#pragma once

#include "harness.hpp"
#include "osier/engine/engine.hpp"

namespace osier::bench {

/// Nodes with a tween each, whose curves take turns.
class Tweened {
public:
    explicit Tweened(int count) : engine_({}, {.threads = 1}, {.limits = {.operations = 1'000'000}}) {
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
    double run(int frames = 30) {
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
    static constexpr double frame_length = 1.0 / 60;

    Engine engine_;
    std::vector<NodeId> nodes_;
};

}  // namespace osier::bench
