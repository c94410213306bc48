#pragma once

#include "osier/actions/operation.hpp"
#include "osier/actions/tween_job.hpp"

namespace osier {

/// Position and scale tweens that nothing else touches, in arrays grouped by clock and curve. Their order cannot
/// matter.
class TweenBatches {
public:
    struct Kind {
        NodeId clock;  ///< A clock source.
        Touch::Part part = Touch::Part::position;
        Ease easing = Ease::linear;
        auto operator<=>(const Kind&) const = default;
    };
    struct Place {
        Kind kind;
        std::uint32_t row = 0;
    };
    struct Tween {
        OperationId operation{};
        NodeId node;
        Vec3 from, to;
        double duration = 0, remaining = 0;
    };

    Place add(const Kind& kind, const Tween& tween);
    /// Returns the operation that has moved into its row, if one has.
    OperationId remove(const Place& place);
    [[nodiscard]] double remaining(const Place& place) const;
    [[nodiscard]] double progress(const Place& place) const;

    /// Appends to `ended` those whose time is up, which the caller finishes.
    void advance(World& world, double dt, std::vector<OperationId>& ended);
    void hash(Hasher& hasher) const;

private:
    struct Batch {
        std::vector<TweenBlock> blocks;
        std::vector<std::uint32_t> nodes;
        std::vector<OperationId> operations;
    };
    struct Moving {
        const Kind* kind;
        Batch* batch;
        double dt;
    };

    static void advance_stripe(World& world, const Moving& moving, std::size_t first, std::span<Vec3> values,
                               std::vector<OperationId>& ended);

    std::map<Kind, Batch> batches_;
    std::vector<Moving> moving_;  ///< Empty between frames.
};

}  // namespace osier
