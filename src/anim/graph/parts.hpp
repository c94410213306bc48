#pragma once

#include "osier/anim/graph.hpp"

// What building a graph and running it need to know of its conditions, spaces and program.
namespace osier::graph {

using Graph = AnimationGraph;

/// `speed > 2 and not crouching or hurt`, as a list of conditions for each alternative. Nothing after an error.
[[nodiscard]] std::optional<std::vector<std::vector<Graph::Condition>>> parse_conditions(const Value& text,
                                                                                         const Graph& graph,
                                                                                         Diagnostics& diagnostics);
[[nodiscard]] bool holds(const Graph::Condition& condition, std::span<const float> parameters);
/// "there is no parameter 'x'…"
[[nodiscard]] std::string no_such_parameter(const Graph& graph, std::string_view name);

/// Joins points that are all different, shortest edges first.
void triangulate(Graph::Space& space);
/// At most three weights are above 0, and they sum to 1. A place outside counts as the nearest one inside.
void weigh(const Graph::Space& space, Vec2 place, std::span<float> weights);

/// Fills in the program of a graph whose nodes are in order.
void compile(Graph& graph);

}  // namespace osier::graph
