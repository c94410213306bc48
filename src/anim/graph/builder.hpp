#pragma once

#include "anim/graph/parts.hpp"
#include "anim/graph/syntax.hpp"
#include "osier/assets/codec.hpp"

namespace osier::graph {

/// Resolves the names of a file, and puts its nodes in order. A reference that fails is an error; an unknown key or a
/// value of the wrong type is a warning, as in a scene.
class Builder {
public:
    Builder(const Syntax& syntax, Assets& assets) : syntax_(syntax), decoder_(assets), failed_(syntax.has_errors) {}

    std::optional<Graph> run(Position file);

private:
    /// A node whose inputs are still numbered as the file has them.
    struct Draft {
        Value name;
        Graph::Node node;
        std::vector<Graph::Input> inputs;
        std::vector<Position> places;  ///< Of the inputs.
    };

    // builder.cpp: names and order
    void error(Position where, std::string message);
    void read_header();
    void read_parameters();
    void declare(const Value& name);
    /// `none` after an error.
    std::uint32_t resolve(const Value& reference);
    std::uint32_t resolve_parameter(const Value& name);
    /// The drafts, inputs first.
    std::vector<std::uint32_t> sorted();
    void place_nodes(std::span<const std::uint32_t> order);

    // kinds.cpp: the fields of each kind of node
    void read_block(const Block& block);
    /// Null, after an error, if the key is missing.
    const Value* required(Record& record, const Block& block, Record::Spellings spellings);
    void add_inputs(Draft& draft, const Value* references);
    void read_weights(Record& record, Draft& draft);
    void read_mask(Record& record, Draft& draft);
    void read_space(Record& record, const Block& block, Draft& draft, bool is_2d);
    void read_transition(const Value& written, const Draft& draft, Graph::Machine& machine);
    std::uint32_t resolve_state(const Value& reference, const Draft& machine);
    void read_group(Record& record, const Block& block);

    const Syntax& syntax_;
    Decoder decoder_;
    bool failed_;
    Graph graph_;
    std::vector<Draft> drafts_;  ///< The slots, and then the blocks.
    std::vector<bool> is_group_;
    StringMap<std::uint32_t> by_name_;
    std::size_t links_ = 0;  ///< Inputs and transitions so far.
    HintBudget hints_;
};

/// A list's items, or else the value alone; none for null.
[[nodiscard]] inline std::span<const Value> items_of(const Value* value) {
    return !value ? std::span<const Value>() : value->as<List>() ? std::span(*value->as<List>()) : std::span(value, 1);
}

}  // namespace osier::graph
