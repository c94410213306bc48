#pragma once

#include "osier/anim/graph.hpp"

namespace osier {

/// All that changes from frame to frame in what a graph shows.
struct GraphFrame {
    std::vector<float> weights;    ///< By input. Those of a node that mixes sum to 1.
    std::vector<float> influence;  ///< By node: its share in the output, which is above 0 if it shows at all.
    std::vector<double> times;     ///< By slot, in its clip.
};

/// Runs a graph's instructions, but for those of nodes that don't show. A Mixer keeps a buffer for each, and has:
///
///     rest(to), sample(to, slot, at_first_frame)
///     begin(to, from, weight)                            // `to` is now the same as `from`.
///     mix(to, from, weight, mask, only_where_keyed)      // By its share of the weights since `begin`.
///     add(to, operand, weight, mask), invert(to, operand, mask)
template <class Mixer>
void run_program(const AnimationGraph& graph, const GraphFrame& frame, Mixer& mixer) {
    using enum AnimationGraph::Instruction::Operation;
    for (std::uint32_t to = 0; to < graph.program.size(); ++to) {
        const AnimationGraph::Instruction& instruction = graph.program[to];
        if (frame.influence[instruction.node] == 0) continue;
        const AnimationGraph::Node& node = graph.nodes[instruction.node];
        const AnimationGraph::Operand* operands = graph.operands.data() + instruction.first_operand;
        const float* weights = frame.weights.data() + node.first_input;
        switch (instruction.operation) {
            case rest: mixer.rest(to); break;
            case sample:
            case first_frame: mixer.sample(to, instruction.node, instruction.operation == first_frame); break;
            case invert: mixer.invert(to, operands[0], node.mask); break;
            case add:
                mixer.begin(to, operands[0].pose, 1);
                for (std::uint32_t i = 1; i < node.input_count; ++i)
                    if (weights[i] != 0) mixer.add(to, operands[i], weights[i], node.mask);
                break;
            case mix: {
                // Outside a mask the first input shows, whatever its weight.
                std::uint32_t i = 0;
                while (node.mask == AnimationGraph::none && weights[i] == 0) ++i;
                mixer.begin(to, operands[i].pose, weights[i]);
                while (++i < node.input_count)
                    if (weights[i] != 0)
                        mixer.mix(to, operands[i].pose, weights[i], node.mask,
                                  node.kind == AnimationGraph::Kind::blend);
            }
        }
    }
}

}  // namespace osier
