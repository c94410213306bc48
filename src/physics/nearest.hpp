#pragma once

#include <Jolt/Physics/Collision/ShapeCast.h>

#include "physics/space.hpp"

namespace osier::physics {

/// Collects the first hit of a cast. Of those that are equally near it keeps that of the lowest node, since Jolt finds
/// them in no fixed order.
template <class Base>
struct Nearest final : Base {
    using Found = typename Base::ResultType;
    /// Is given a hit, and its node's index.
    using Takes = std::function<bool(const Found&, std::uint32_t)>;

    explicit Nearest(const Space& in, Takes filter = {}) : space(in), takes(std::move(filter)) {}

    void AddHit(const Found& hit) override {
        const auto index = static_cast<std::uint32_t>(space.find(this->GetContext()->mBodyID)->GetUserData());
        if ((best && std::pair(hit.mFraction, index) >= std::pair(fraction, node)) || (takes && !takes(hit, index)))
            return;
        std::tie(best, fraction, node) = std::tuple(hit, hit.mFraction, index);
        this->UpdateEarlyOutFraction(std::min(this->GetEarlyOutFraction(), fraction * 1.001f + 1e-9f));
    }

    const Space& space;
    Takes takes;
    std::optional<Found> best;
    float fraction = 0;
    std::uint32_t node = 0;
};

}  // namespace osier::physics
