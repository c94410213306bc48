#include "anim/graph/parts.hpp"

namespace osier::graph {
namespace {

using Kind = Graph::Kind;
using Operation = Graph::Instruction::Operation;

/// A node may be needed in several forms, each of which is an instruction.
struct Form {
    bool at_first_frame = false;  ///< As the reference of a delta.
    bool from_rest = false;       ///< What an Invert goes by if it doesn't say: the Add that takes it.

    [[nodiscard]] std::size_t index() const { return (at_first_frame ? 2 : 0) + (from_rest ? 1 : 0); }
};
constexpr std::array<Form, 4> forms{{{false, false}, {false, true}, {true, false}, {true, true}}};

class Compiler {
public:
    explicit Compiler(Graph& graph) : graph_(graph), inverts_(graph.nodes.size()), made_(graph.nodes.size()) {
        for (std::size_t node = 0; node < graph.nodes.size(); ++node)
            inverts_[node] = graph.nodes[node].kind == Kind::invert ||
                             std::ranges::any_of(graph.inputs_of(graph.nodes[node]),
                                                 [&](const Graph::Input& input) { return inverts_[input.node]; });
    }

    void run() {
        instruction(graph_.output, {}) = wanted;
        for (std::uint32_t node = graph_.output + 1; node-- > 0;)
            for_operands(
                node,
                [](std::uint32_t& pose, std::uint32_t* reference) {
                    pose = wanted;
                    if (reference) *reference = wanted;
                },
                [](Form) {});

        graph_.program = {{Operation::rest, graph_.output}};
        for (std::uint32_t node = 0; node <= graph_.output; ++node)
            for_operands(
                node,
                [&](std::uint32_t pose, const std::uint32_t* reference) {
                    graph_.operands.push_back({pose, reference ? *reference : 0});
                },
                [&](Form form) {
                    instruction(node, form) = static_cast<std::uint32_t>(graph_.program.size());
                    graph_.program.push_back(
                        {operation_of(node, form), node, static_cast<std::uint32_t>(graph_.operands.size())});
                });
    }

private:
    static constexpr std::uint32_t wanted = Graph::none;

    /// 0 if it isn't needed.
    std::uint32_t& instruction(std::uint32_t node, Form form) {
        form.from_rest &= inverts_[node];
        return made_[node][form.index()];
    }

    [[nodiscard]] Operation operation_of(std::uint32_t node, Form form) const {
        switch (graph_.nodes[node].kind) {
            case Kind::slot: return form.at_first_frame ? Operation::first_frame : Operation::sample;
            case Kind::add: return Operation::add;
            case Kind::invert: return Operation::invert;
            default: return Operation::mix;
        }
    }

    /// For each form in which a node is needed, calls `begin(form)` and then `visit(pose, reference)` for each input.
    /// The reference is null if that is the rest pose.
    void for_operands(std::uint32_t index, const auto& visit, const auto& begin) {
        const Graph::Node& node = graph_.nodes[index];
        for (const Form form : forms) {
            if (made_[index][form.index()] == 0) continue;
            begin(form);
            for (const auto& [place, input] : std::views::enumerate(graph_.inputs_of(node))) {
                const bool is_delta = node.kind == Kind::invert || (node.kind == Kind::add && place > 0);
                const bool from_rest =
                    is_delta ? node.from_rest.value_or(node.kind == Kind::invert && form.from_rest) : form.from_rest;
                visit(instruction(input.node, {form.at_first_frame, from_rest}),
                      is_delta && !from_rest ? &instruction(input.node, {true, false}) : nullptr);
            }
        }
    }

    Graph& graph_;
    std::vector<bool> inverts_;  ///< By node: whether it is an Invert, or has one under it.
    std::vector<std::array<std::uint32_t, forms.size()>> made_;
};

}  // namespace

void compile(Graph& graph) { Compiler(graph).run(); }

}  // namespace osier::graph
