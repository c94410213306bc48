#include "anim/graph/builder.hpp"

namespace osier {
namespace graph {

void Builder::error(Position where, std::string message) {
    failed_ = true;
    decoder_.assets().diagnostics().error(where, std::move(message));
}

void Builder::read_header() {
    Record record(syntax_.header, decoder_, "[AnimationTree]");
    record.read({"name"}, graph_.name);
    if (const Value* version = record.find({"version"}); version && *version != Value(1))
        error(version->position, "this Osier reads version 1 of the format, and no other");
}

void Builder::read_parameters() {
    using Type = Graph::Parameter::Type;
    for (const Entry& entry : syntax_.parameters) {
        Graph::Parameter parameter{entry.key};
        decoder_.subject = entry.key;
        if (const bool* flag = entry.value.as<bool>())
            parameter = {entry.key, Type::flag, *flag ? 1.0f : 0.0f};
        else if (entry.value.is_word("trigger"))
            parameter.type = Type::trigger;
        else if (entry.value.as<double>())
            decode(entry.value, decoder_, parameter.initial);
        else
            decoder_.reject(entry.value, "a number, true, false or trigger");
        if (graph_.find_parameter(entry.key) != Graph::none)
            error(entry.position, formatted("there is already a parameter '{}'", entry.key));
        graph_.parameters.push_back(std::move(parameter));
    }
}

void Builder::declare(const Value& name) {
    const auto [known, is_new] = by_name_.try_emplace(*name.text(), drafts_.size());
    if (!is_new)
        error(name.position, formatted("there is already a {} named '{}'",
                                       known->second < syntax_.slots.size() ? "slot" : "node", *name.text()));
    drafts_.push_back({name});
}

std::uint32_t Builder::resolve(const Value& reference) {
    const std::string* name = reference.text();
    const auto found = name ? by_name_.find(*name) : by_name_.end();
    const auto name_of = [](const Draft& draft) -> const std::string& { return *draft.name.text(); };
    if (!name)
        error(reference.position, formatted("expected a slot or node such as @Walk, found {}", reference.kind_name()));
    else if (found == by_name_.end())
        error(reference.position, formatted("there is no slot or node '{}'{}", *name,
                                            hints_.spend() ? did_you_mean(*name, drafts_, name_of) : ""));
    else if (is_group_[found->second])
        error(reference.position, formatted("'{}' is a SyncGroup, which has no pose; use its slots", *name));
    else
        return found->second;
    return Graph::none;
}

std::uint32_t Builder::resolve_parameter(const Value& name) {
    const std::uint32_t found = name.text() ? graph_.find_parameter(*name.text()) : Graph::none;
    if (found == Graph::none)
        error(name.position, name.text() ? no_such_parameter(graph_, *name.text())
                                         : formatted("expected a parameter's name, found {}", name.kind_name()));
    return found;
}

std::vector<std::uint32_t> Builder::sorted() {
    enum class Visit : std::uint8_t { not_yet, under_way, done };
    std::vector<Visit> visits(drafts_.size());
    std::vector<std::uint32_t> order;
    std::vector<std::pair<std::uint32_t, std::size_t>> path;  // Each node, and its next input.
    for (std::uint32_t start = 0; start < drafts_.size(); ++start) {
        if (visits[start] == Visit::not_yet && !is_group_[start]) path.emplace_back(start, 0);
        while (!path.empty()) {
            const auto [node, next] = path.back();
            const bool is_finished = next == drafts_[node].inputs.size();
            visits[node] = is_finished ? Visit::done : Visit::under_way;
            if (is_finished) {
                order.push_back(node);
                path.pop_back();
                continue;
            }
            ++path.back().second;
            const std::uint32_t input = drafts_[node].inputs[next].node;
            if (input == Graph::none || visits[input] == Visit::done) continue;
            if (visits[input] == Visit::not_yet) {
                path.emplace_back(input, 0);
                continue;
            }
            std::string names;
            for (auto step = std::ranges::find(path, input, &decltype(path)::value_type::first); step != path.end();
                 ++step)
                names += *drafts_[step->first].name.text() + " → ";
            error(drafts_[node].places[next],
                  formatted("this input makes a cycle: {:.300}{}", names, *drafts_[input].name.text()));
        }
    }
    return order;
}

void Builder::place_nodes(std::span<const std::uint32_t> order) {
    std::vector<std::uint32_t> placed(drafts_.size());
    for (const std::uint32_t index : order) {
        const Draft& draft = drafts_[index];
        placed[index] = static_cast<std::uint32_t>(graph_.nodes.size());
        Graph::Node& node = graph_.nodes.emplace_back(draft.node);
        node.first_input = static_cast<std::uint32_t>(graph_.inputs.size());
        node.input_count = static_cast<std::uint32_t>(draft.inputs.size());
        for (const Graph::Input& input : draft.inputs) graph_.inputs.push_back({placed[input.node], input.weight});
        if (node.kind == Graph::Kind::machine) graph_.machines[node.detail].node = placed[index];
        graph_.node_names.push_back(*draft.name.text());
    }
    graph_.output = placed[graph_.output];
}

std::optional<Graph> Builder::run(Position file) {
    if (syntax_.slots.size() + syntax_.blocks.size() > limits::graph_nodes ||
        syntax_.parameters.size() > limits::graph_nodes) {
        error(file, formatted("a graph has at most {0} slots and nodes, and {0} parameters",
                              with_thousands(limits::graph_nodes)));
        return std::nullopt;
    }
    read_header();
    read_parameters();
    graph_.slot_count = syntax_.slots.size();
    for (const Value& slot : syntax_.slots) declare(slot);
    is_group_.resize(drafts_.size());
    for (const Block& block : syntax_.blocks) {
        declare(block.key);
        is_group_.push_back(block.kind.is_word("SyncGroup"));
    }
    for (const Block& block : syntax_.blocks)
        if (!block.fields.is_null()) read_block(block);

    if (!syntax_.output.is_null()) {
        Record record(syntax_.output, decoder_, "[Output]");
        if (const Value* input = required(record, {.kind = Value("Output").at(syntax_.output.position)}, {"input"}))
            graph_.output = resolve(*input);
    } else if (!syntax_.has_errors) {
        error(file, "the graph needs an [Output] with an input");
    }
    const std::vector<std::uint32_t> order = sorted();
    if (failed_) return std::nullopt;
    place_nodes(order);
    compile(graph_);
    return std::move(graph_);
}

}  // namespace graph

std::uint32_t AnimationGraph::find_node(std::string_view node_name) const {
    const auto found = std::ranges::find(node_names, node_name);
    return found == node_names.end() ? none : static_cast<std::uint32_t>(found - node_names.begin());
}

std::uint32_t AnimationGraph::find_parameter(std::string_view parameter_name) const {
    const auto found = std::ranges::find(parameters, parameter_name, &Parameter::name);
    return found == parameters.end() ? none : static_cast<std::uint32_t>(found - parameters.begin());
}

std::optional<AnimationGraph> parse_graph(const Source& source, Assets& assets) {
    const graph::Syntax syntax = graph::read_syntax(source, assets.diagnostics());
    return graph::Builder(syntax, assets).run({source.file});
}

}  // namespace osier
