#include "anim/graph/builder.hpp"

namespace osier::graph {
namespace {

using Kind = Graph::Kind;

constexpr auto kinds = std::to_array<Word<Kind>>({{"Blend", Kind::blend},
                                                  {"BlendN", Kind::blend},
                                                  {"Add", Kind::add},
                                                  {"AddN", Kind::add},
                                                  {"Invert", Kind::invert},
                                                  {"BlendSpace1D", Kind::space},
                                                  {"BlendSpace2D", Kind::space},
                                                  {"StateMachine", Kind::machine},
                                                  {"SyncGroup", Kind::slot}});

/// Inputs and transitions, in all.
constexpr std::size_t most_links = 8 * limits::graph_nodes;

enum class Reference : std::uint8_t { first_frame, rest };
constexpr auto words_of(Reference) {
    return std::to_array<Word<Reference>>({{"first_frame", Reference::first_frame}, {"rest", Reference::rest}});
}

/// Those of a list that are names; or, if `or_indices`, numbers.
List names_in(const Value* list, Decoder& decoder, bool or_indices = false) {
    List names;
    for (const Value& item : items_of(list))
        if (item.text() || (or_indices && item.as<double>()) || decoder.reject(item, "names")) names.push_back(item);
    return names;
}

}  // namespace

const Value* Builder::required(Record& record, const Block& block, Record::Spellings spellings) {
    const Value* value = record.find(spellings);
    if (!items_of(value).empty()) return value;
    // A key that could not be read has been reported.
    if (!syntax_.has_errors)
        error(block.kind.position, formatted("[{}] needs '{}'", *block.kind.text(), *spellings.begin()));
    return nullptr;
}

void Builder::add_inputs(Draft& draft, const Value* references) {
    for (const Value& reference : items_of(references)) {
        if (++links_ > most_links) return;
        draft.inputs.push_back({resolve(reference)});
        draft.places.push_back(reference.position);
    }
}

void Builder::read_weights(Record& record, Draft& draft) {
    const std::span<const Value> weights = items_of(record.find({"weights"}));
    const std::size_t first = draft.node.kind == Kind::add ? 1 : 0;
    for (std::size_t i = 0; first + i < draft.inputs.size(); ++i) {
        Graph::Input& input = draft.inputs[first + i];
        if (i < weights.size() && weights[i].text()) {
            input.weight = resolve_parameter(weights[i]);
        } else if (input.node != Graph::none) {
            Graph::Parameter own{formatted("{}.{}", *draft.name.text(), *drafts_[input.node].name.text()), {}, 1};
            if (graph_.find_parameter(own.name) != Graph::none) own.name = formatted("{}.{}", *draft.name.text(), i);
            if (i < weights.size()) decode(weights[i], decoder_, own.initial);
            input.weight = static_cast<std::uint32_t>(graph_.parameters.size());
            graph_.parameters.push_back(std::move(own));
        }
    }
    if (const std::size_t used = std::max(draft.inputs.size(), first) - first; weights.size() > used)
        decoder_.complain(weights[used].position, "there are more weights than inputs");
}

void Builder::read_mask(Record& record, Draft& draft) {
    const Value* written = record.find({"mask"});
    if (!written) return;
    Record lists(*written, decoder_, "a mask");
    Graph::Mask mask;
    mask.objects = names_in(lists.find({"objects"}), decoder_);
    mask.fields = names_in(lists.find({"fields"}), decoder_);
    mask.bones = names_in(lists.find({"bones"}), decoder_, true);
    if (mask.objects.empty() && mask.fields.empty() && mask.bones.empty()) return;
    draft.node.mask = static_cast<std::uint32_t>(graph_.masks.size());
    graph_.masks.push_back(std::move(mask));
}

void Builder::read_space(Record& record, const Block& block, Draft& draft, bool is_2d) {
    Graph::Space space;
    const Value* named = is_2d ? required(record, block, {"parameters"}) : required(record, block, {"parameter"});
    if (named && items_of(named).size() != (is_2d ? 2u : 1u))
        error(named->position, is_2d ? "'parameters' takes two names, for x and y" : "'parameter' takes one name");
    for (const auto& [parameter, name] : std::views::zip(space.parameters, items_of(named)))
        parameter = resolve_parameter(name);

    const Value* positions = required(record, block, {"positions"});
    if (!positions) return;
    if (items_of(positions).size() > limits::blend_space_points)
        return error(positions->position,
                     formatted("a blend space has at most {} positions", limits::blend_space_points));
    for (const Value& written : items_of(positions)) {
        Vec2 point;
        if (!(is_2d ? decode(written, decoder_, point) : decode(written, decoder_, point.x)))
            return error(written.position, "an input needs a position");
        if (std::ranges::contains(space.points, point)) return error(written.position, "another input is already here");
        space.points.push_back(point);
    }
    if (space.points.size() != draft.inputs.size() && !draft.inputs.empty())
        error(positions->position,
              formatted("there are {} inputs, but {} positions", draft.inputs.size(), space.points.size()));
    triangulate(space);
    draft.node.detail = static_cast<std::uint32_t>(graph_.spaces.size());
    graph_.spaces.push_back(std::move(space));
}

std::uint32_t Builder::resolve_state(const Value& reference, const Draft& machine) {
    const std::uint32_t node = resolve(reference);
    const auto found = std::ranges::find(machine.inputs, node, &Graph::Input::node);
    if (node != Graph::none && found == machine.inputs.end())
        error(reference.position,
              formatted("'{}' is not among the states of '{}'", *reference.text(), *machine.name.text()));
    return static_cast<std::uint32_t>(found - machine.inputs.begin());
}

void Builder::read_transition(const Value& written, const Draft& draft, Graph::Machine& machine) {
    if (!written.as<Map>())
        return error(written.position, "a transition is an object: { from = @A, to = @B, when = \"…\" }");
    Record record(written, decoder_, "a transition");
    Graph::Transition transition;
    if (const Value* to = record.find({"to"}))
        transition.to = resolve_state(*to, draft);
    else
        error(written.position, "a transition needs 'to'");
    const auto read_within = [&](Record::Spellings key, double most,
                                 std::string_view expected) -> std::optional<double> {
        const Value* value = record.find(key);
        double number = 0;
        if (!value || !decode(*value, decoder_, number)) return std::nullopt;
        if (number < 0 || number > most)
            decoder_.complain(value->position, formatted("'{}' takes {}", *key.begin(), expected));
        return std::clamp(number, 0.0, most);
    };
    transition.fade = read_within({"fade"}, 1e9, "seconds from 0").value_or(0);
    transition.exit_time = read_within({"exit_time"}, 1, "a share of the clip, from 0 to 1");
    record.read({"ease", "easing"}, transition.easing);
    record.read({"interruptible"}, transition.interruptible);
    record.read({"restart"}, transition.restart);

    std::vector<std::vector<Graph::Condition>> alternatives(1);
    if (const Value* when = record.find({"when"}); !when) {
        transition.exit_time = transition.exit_time.value_or(1);
    } else if (!when->text()) {
        error(when->position, "'when' takes a condition in quotes, such as \"speed > 0.1\"");
    } else if (auto parsed = parse_conditions(*when, graph_, decoder_.assets().diagnostics())) {
        alternatives = std::move(*parsed);
    } else {
        failed_ = true;
    }
    std::vector<std::uint32_t> sources;
    for (const Value& from : items_of(record.find({"from"}))) sources.push_back(resolve_state(from, draft));
    if (sources.empty()) sources.push_back(Graph::none);
    for (const auto& [from, conditions] : std::views::cartesian_product(sources, alternatives)) {
        if (++links_ > most_links) return;
        transition.from = from;
        transition.conditions = conditions;
        machine.transitions.push_back(transition);
    }
}

void Builder::read_group(Record& record, const Block& block) {
    Graph::SyncGroup group{.markers = names_in(record.find({"markers"}), decoder_)};
    for (const Value& reference : items_of(required(record, block, {"slots", "inputs"}))) {
        const std::uint32_t slot = resolve(reference);
        if (slot == Graph::none) continue;
        if (slot >= graph_.slot_count)
            error(reference.position, formatted("'{}' is a node, and only slots keep in step", *reference.text()));
        else if (std::exchange(drafts_[slot].node.detail, static_cast<std::uint32_t>(graph_.groups.size())) !=
                 Graph::none)
            error(reference.position, formatted("'{}' is already in a SyncGroup", *reference.text()));
        group.slots.push_back(slot);
    }
    graph_.groups.push_back(std::move(group));
}

void Builder::read_block(const Block& block) {
    const std::string& word = *block.kind.text();
    const auto* kind = std::ranges::find(kinds, word, &Word<Kind>::text);
    if (kind == kinds.end())
        return error(block.kind.position,
                     formatted("there is no kind of node '{}'{}", word, did_you_mean(word, kinds, &Word<Kind>::text)));
    if (links_ > most_links) return;
    const std::string what = formatted("[{}]", word);
    Record record(block.fields, decoder_, what);
    if (kind->value == Kind::slot) return read_group(record, block);

    Draft& draft = drafts_[graph_.slot_count + static_cast<std::size_t>(&block - syntax_.blocks.data())];
    draft.node.kind = kind->value;
    if (draft.node.kind == Kind::add || draft.node.kind == Kind::invert) {
        const Value* one =
            draft.node.kind == Kind::add ? required(record, block, {"base"}) : required(record, block, {"input"});
        if (items_of(one).size() > 1) error(one->position, "this takes one slot or node");
        add_inputs(draft, one);
        if (Reference reference{}; record.read({"reference"}, reference))
            draft.node.from_rest = reference == Reference::rest;
        if (draft.node.kind == Kind::add) add_inputs(draft, record.find({"inputs"}));
    } else if (draft.node.kind == Kind::machine) {
        add_inputs(draft, required(record, block, {"states", "inputs"}));
        draft.node.detail = static_cast<std::uint32_t>(graph_.machines.size());
        Graph::Machine& machine = graph_.machines.emplace_back();
        for (const Value& transition : items_of(record.find({"transitions"})))
            read_transition(transition, draft, machine);
    } else {
        add_inputs(draft, required(record, block, {"inputs"}));
    }
    if (draft.node.kind == Kind::blend || draft.node.kind == Kind::add) read_weights(record, draft);
    if (draft.node.kind == Kind::space) read_space(record, block, draft, word.ends_with("2D"));
    read_mask(record, draft);
    if (links_ > most_links)
        error(block.key.position,
              formatted("a graph has at most {} inputs and transitions", with_thousands(most_links)));
}

}  // namespace osier::graph
