#pragma once

#include "assets/fbx/document.hpp"

namespace osier::fbx {

/// One number's keys, with the steps and tangents that assimp would flatten into straight lines.
class KeyCurve {
public:
    /// `curve` is an AnimationCurve, and `target` what it animates. It may have no keys.
    KeyCurve(Document& document, const Element& curve, const Element& target);

    [[nodiscard]] bool empty() const { return keys_.empty(); }
    // The rest need a key. Times are seconds on the file's clock.
    [[nodiscard]] double first_time() const { return keys_.front().time; }
    [[nodiscard]] double last_time() const { return keys_.back().time; }
    /// Outside its keys it holds the nearest.
    [[nodiscard]] float at(double time) const;
    /// Adds the times at which it may turn a corner: those of its keys, and the other side of each step.
    void append_corners(std::vector<double>& times) const;
    /// Whether holding is what the file asks for between these times.
    [[nodiscard]] bool holds_within(double start, double stop) const;

private:
    /// Half of a Bézier segment.
    struct Tangent {
        double slope = 0;        ///< Per second.
        double reach = 1.0 / 3;  ///< As a part of the segment's time.
    };
    struct Key {
        double time = 0, value = 0;
        std::uint32_t flags = 0;
        std::array<float, 3> data{};  ///< Slopes or spline settings, as the flags say.
        Tangent arriving, leaving;
    };

    void read_attributes(const Document& document, const Element& curve, const Element& target);
    void shape_tangents(std::size_t index);

    std::vector<Key> keys_;
    bool extends_before_, extends_after_;  ///< By a cycle or a slope.
};

}  // namespace osier::fbx
