#include "osier/scene/api.hpp"

#include <cassert>

#include "osier/core/trimmed.hpp"
#include "osier/scene/node_paths.hpp"
#include "osier/scene/shell.hpp"

namespace osier {
namespace {

Value default_of(std::string_view text) {
    if (text == "true" || text == "false") return text == "true";
    if (text == "{}") return Map{};
    const std::optional<double> number = parse_number<double>(text);
    return number ? Value(*number) : Value(text);
}

}  // namespace

Result<Value> ApiFunction::call(World& world, const Caller& caller, std::span<const Value> arguments) const {
    List shifted;
    if (may_omit_node && !arguments.empty() && !arguments[0].is_null() && !arguments[0].as<NodeId>() &&
        !arguments[0].text()) {
        shifted.emplace_back();
        shifted.append_range(arguments);
        arguments = shifted;
    }
    const bool takes_any_number = !parameters.empty() && parameters.back().type.is_spread;
    while (!takes_any_number && !arguments.empty() && arguments.back().is_null())
        arguments = arguments.first(arguments.size() - 1);
    Call under_way(world, caller, *this, arguments);
    Assets::Keeper* const outer = world.assets().keep_in(&world.system<Shell>().kept);
    Result<Value> returned = takes_any_number || arguments.size() <= parameters.size()
                                 ? invoke(under_way)
                                 : fail(ErrorCode::bad_value, formatted("it takes at most {} arguments, not {}",
                                                                        parameters.size(), arguments.size()));
    world.assets().keep_in(outer);
    if (returned) return returned;
    return fail(returned.error().code, formatted("{}: {}", full_name(), returned.error().text()));
}

const Value& Call::argument(std::size_t index) {
    const ApiParameter& parameter = function_.parameters[index];
    subject = parameter_ = parameter.name;
    return index < arguments_.size() && !arguments_[index].is_null() ? arguments_[index] : parameter.fallback;
}

Value Call::rest(std::size_t index) {
    subject = parameter_ = function_.parameters[index].name;
    return List(std::from_range, arguments_.subspan(std::min(index, arguments_.size())));
}

bool Call::read_node(std::size_t index, NodeId& output) {
    const Value& given = argument(index);
    if (given.is_null() && function_.parameters[index].type.is_optional && caller.owner.node)
        output = caller.owner.node;
    else
        output = given.as<NodeId>() ? *given.as<NodeId>() : find_node(given);
    if (result && !world.valid(output))
        result = fail(ErrorCode::stale_node, formatted("'{}' is a node that was destroyed", subject));
    if (!first_node) first_node = output;
    return result.has_value();
}

NodeId Call::find_node(const Value& reference) {
    const NodeId found = reference.text() ? resolve_or_make(world, *reference.text()).value_or(NodeId{}) : NodeId{};
    return found ? found : StrictDecoder::find_node(reference);
}

void Call::complain(Position where, std::string message) {
    const bool names_parameter = message.starts_with(formatted("'{}'", parameter_));
    StrictDecoder::complain(where,
                            names_parameter ? std::move(message) : formatted("in '{}', {}", parameter_, message));
}

ApiModule& ApiModule::add_erased(std::string_view signature, std::string function_doc, std::vector<ApiType> types,
                                 std::function<Result<Value>(Call&)> invoke) {
    const std::size_t open = signature.find('(');
    ApiFunction& function =
        api_->functions_.emplace_back(name, std::string(signature.substr(0, open)), std::move(function_doc));
    for (const auto part : std::views::split(signature.substr(open + 1, signature.size() - open - 2), ',')) {
        const std::string_view text(part);
        const std::size_t equals = text.find('=');
        ApiParameter& parameter = function.parameters.emplace_back(std::string(trimmed(text.substr(0, equals))),
                                                                   types.at(function.parameters.size()));
        if (equals == std::string_view::npos) continue;
        parameter.fallback = default_of(trimmed(text.substr(equals + 1)));
        parameter.type.is_optional = true;
    }
    assert(function.parameters.size() + 1 == types.size() && "the signature names every parameter");
    function.result = std::move(types.back());
    function.invoke = std::move(invoke);
    functions.push_back(&function);
    return *this;
}

ApiModule& ApiModule::alias(std::string function_name, std::string_view original) {
    const ApiFunction* source = original.empty() ? &last() : api_->find(original);
    assert(source && "a function is added before its aliases");
    ApiFunction& function = api_->functions_.emplace_back(*source);
    if (function.same_as.empty()) function.same_as = source->full_name();
    function.module = name;
    function.name = std::move(function_name);
    function.canonical_names.clear();
    functions.push_back(&function);
    return *this;
}

ApiModule& ApiModule::canonical(Receiver receiver, std::string spelling) {
    last().canonical_names.emplace_back(receiver, spelling.empty() ? last().name : std::move(spelling));
    return *this;
}

ApiModule& Api::module(std::string_view name, std::string_view doc) {
    const auto known = std::ranges::find(modules_, name, &ApiModule::name);
    ApiModule& found = known != modules_.end() ? *known : modules_.emplace_back(*this);
    found.name = name;
    if (!doc.empty()) found.doc = doc;
    return found;
}

const ApiFunction* Api::find(std::string_view name) const {
    const std::size_t dot = name.rfind('.');
    const std::string_view module_name = dot == std::string_view::npos ? "" : name.substr(0, dot);
    for (const ApiModule& group : modules_) {
        if (group.name != module_name && !std::ranges::contains(group.other_names, module_name)) continue;
        for (const ApiFunction* function : group.functions)
            if (function->name == name.substr(dot + 1)) return function;
    }
    return nullptr;
}

}  // namespace osier
