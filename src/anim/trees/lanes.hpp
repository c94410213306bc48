#pragma once

#include "anim/trees/bound_tree.hpp"
#include "anim/trees/program.hpp"

namespace osier {

/// A number, vector or colour; or four of a list's numbers, with 0 beyond its end.
[[nodiscard]] Vec4 lane_of(const Value& value, std::size_t lane);

struct LaneValue {
    Vec4 numbers;
    bool is_keyed = false;
};

/// Runs graphs over all that isn't a bone. It is one thread's scratch memory. A lane that no clip has keyed is at rest.
class LaneMixer {
public:
    /// The result lasts until the next call.
    std::span<const LaneValue> run(const BoundTree& tree, const GraphFrame& frame);

    // For run_program
    void rest(std::uint32_t to);
    void sample(std::uint32_t to, std::uint32_t slot, bool at_first_frame);
    void begin(std::uint32_t to, std::uint32_t from, float weight);
    void mix(std::uint32_t to, std::uint32_t from, float weight, std::uint32_t mask, bool only_where_keyed);
    void add(std::uint32_t to, AnimationGraph::Operand delta, float weight, std::uint32_t mask);
    void invert(std::uint32_t to, AnimationGraph::Operand delta, std::uint32_t mask);

private:
    [[nodiscard]] std::span<LaneValue> buffer(std::size_t index) {
        return std::span(values_).subspan(index * tree_->lanes.size(), tree_->lanes.size());
    }
    [[nodiscard]] bool takes(std::uint32_t mask, std::size_t lane) const {
        return mask == AnimationGraph::none || tree_->lane_masks[mask][lane];
    }

    const BoundTree* tree_ = nullptr;
    const GraphFrame* frame_ = nullptr;
    std::vector<LaneValue> values_;
    std::vector<float> floats_;
    float total_ = 0;
    std::vector<float> keyed_totals_;  ///< By lane, of the inputs that key it.
};

/// Writes what is keyed, and puts back what has stopped being. `shown` is what was last written, and `layer` orders the
/// offsets.
void write_lanes(World& world, const BoundTree& tree, std::uint64_t layer, std::span<const LaneValue> values,
                 std::span<LaneValue> shown, std::vector<float>& scratch);

}  // namespace osier
