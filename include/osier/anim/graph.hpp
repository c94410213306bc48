#pragma once

#include "osier/actions/ease.hpp"
#include "osier/assets/assets.hpp"

namespace osier {

/// A `.panimtree` file: how slots are mixed into one pose. It knows no clip and no node, so any number of trees share
/// it.
struct AnimationGraph {
    static constexpr std::uint32_t none = ~0u;

    /// Named in the file, or else the weight of an input, which is named `Node.Input`.
    struct Parameter {
        enum class Type : std::uint8_t { number, flag, trigger };
        std::string name;
        Type type = Type::number;
        float initial = 0;
    };

    /// An empty list passes everything. The entries keep their positions.
    struct Mask {
        List objects, fields, bones;
    };

    struct Condition {
        enum class Test : std::uint8_t { below, at_most, equal, unequal, at_least, above };
        std::uint32_t parameter = 0;
        Test test = Test::unequal;
        float value = 0;
    };

    /// States are numbered as their machine's inputs.
    struct Transition {
        std::uint32_t from = none, to = 0;  ///< From `none` is from any other.
        std::vector<Condition> conditions;
        std::optional<double> exit_time;  ///< From 0 to 1, of the state's heaviest clip.
        double fade = 0;                  ///< Seconds.
        Ease easing = Ease::linear;
        bool interruptible = true, restart = true;
    };

    /// Where a blend space's inputs are, and how they are joined.
    struct Space {
        std::array<std::uint32_t, 2> parameters{none, none};
        std::vector<Vec2> points;
        std::vector<std::array<std::uint8_t, 2>> edges;
        std::vector<std::array<std::uint8_t, 3>> triangles;
    };

    struct Input {
        std::uint32_t node = 0;
        std::uint32_t weight = none;  ///< A parameter, for an input of a Blend or an Add.
    };

    enum class Kind : std::uint8_t { slot, blend, add, invert, space, machine };

    /// The base of an Add is its first input.
    struct Node {
        Kind kind = Kind::slot;
        std::uint32_t first_input = 0, input_count = 0;
        std::uint32_t mask = none;
        std::uint32_t detail = none;    ///< Its space or its machine; for a slot, its sync group.
        std::optional<bool> from_rest;  ///< Of an Add or Invert: whether deltas are from the rest pose.
    };

    struct Machine {
        std::uint32_t node = 0;
        std::vector<Transition> transitions;
    };

    struct SyncGroup {
        std::vector<std::uint32_t> slots;
        List markers;  ///< None, for clips that keep the same phase.
    };

    /// Makes the pose buffer that has its own index.
    struct Instruction {
        enum class Operation : std::uint8_t { rest, sample, first_frame, mix, add, invert };
        Operation operation = Operation::rest;
        std::uint32_t node = 0;
        std::uint32_t first_operand = 0;  ///< It has one for each input of its node.
    };
    /// Earlier instructions.
    struct Operand {
        std::uint32_t pose = 0, reference = 0;
    };

    [[nodiscard]] std::span<const Input> inputs_of(const Node& node) const {
        return std::span(inputs).subspan(node.first_input, node.input_count);
    }
    /// `none` if there is no such thing.
    [[nodiscard]] std::uint32_t find_node(std::string_view node_name) const;
    [[nodiscard]] std::uint32_t find_parameter(std::string_view parameter_name) const;

    std::string name;
    std::size_t slot_count = 0;
    std::vector<Node> nodes;  ///< The slots, and then each node after its inputs.
    std::vector<std::string> node_names;
    std::vector<Input> inputs;
    std::uint32_t output = 0;

    std::vector<Parameter> parameters;
    std::vector<Mask> masks;
    std::vector<Space> spaces;
    std::vector<Machine> machines;
    std::vector<SyncGroup> groups;

    std::vector<Instruction> program;  ///< The first gives the rest pose, and the last the output.
    std::vector<Operand> operands;
};

/// Reads and compiles a `.panimtree` file, reporting every error.
[[nodiscard]] std::optional<AnimationGraph> parse_graph(const Source& source, Assets& assets);

}  // namespace osier
