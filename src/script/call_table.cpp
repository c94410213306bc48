#include "osier/script/call_table.hpp"

#include "osier/scene/node_paths.hpp"

namespace osier {
namespace {

std::string prefixed_name(const ApiFunction& function) {
    if (function.module == "osier" || function.module.empty()) return function.name;
    std::string name = function.name;
    if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return lower_ascii(function.module) + name;
}

/// Null unless the node is live and has a field of exactly that name, which needs no checks beyond its own.
const Field* plain_field(const World& world, NodeId node, std::string_view name) {
    const TypeInfo* type = world.type_of(node);
    const Field* field = type && !type->has_parts ? type->find_field(name) : nullptr;
    return field && !field->why_idle ? field : nullptr;
}

/// Which a scene's file may have, but a script may not write.
bool is_zero_quaternion(const Value& value) {
    return value.as<Quat>() ? value.as<Quat>()->xyzw() == Vec4{}
                            : value.as<List>() && value.as<List>()->size() == 4 &&
                                  std::ranges::count(*value.as<List>(), Value(0)) == 4;
}

bool takes_node(const ApiType& type) {
    return type.kind == ApiType::Kind::either ? takes_node(type.parts[0]) : type.kind == ApiType::Kind::node;
}

/// A script wrote `node.name`, and never heard of the function behind that.
Error of_property(Error error, const ApiFunction& function, std::string_view name) {
    error.message = error.code == ErrorCode::stale_node ? formatted("'{}' belongs to a node that was destroyed", name)
                                                        : error.message.substr(function.full_name().size() + 2);
    return error;
}

}  // namespace

Receiver receiver_of(std::string_view path) {
    if (path.starts_with(scene_scheme)) return Receiver::node;
    return path.starts_with("res://") ? Receiver::file : Receiver::engine;
}

CanonicalFunctions canonical_functions(const Api& api) {
    CanonicalFunctions canonical;
    for (const ApiFunction& function : api.functions()) {
        const auto add = [&](Receiver receiver, const std::string& name) {
            const auto place = std::ranges::find_if(function.parameters, [&](const ApiParameter& parameter) {
                return parameter.name == "source" ? receiver == Receiver::file || function.module == "instance"
                                                  : receiver == Receiver::node && takes_node(parameter.type);
            });
            if (place != function.parameters.end() || receiver == Receiver::engine)
                canonical[std::to_underlying(receiver)].try_emplace(name, &function,
                                                                    place - function.parameters.begin());
        };
        for (const auto& [receiver, name] : function.canonical_names) add(receiver, name);
        if (function.is_method()) continue;
        for (const Receiver receiver : {Receiver::node, Receiver::engine, Receiver::file})
            if (function.module != "osier" || receiver == Receiver::engine) add(receiver, prefixed_name(function));
    }
    // A path also has every method of a node whose name is still free.
    for (const ApiFunction& function : api.functions())
        if (function.module == "Node")
            canonical[std::to_underlying(Receiver::node)].try_emplace(function.name, &function, 0);
    return canonical;
}

CallTable::CallTable(World& world)
    : world_(world),
      get_(api().find("Node.get")),
      set_(api().find("Node.set")),
      canonical_(canonical_functions(api())) {}

std::optional<CallTable::Id> CallTable::find(std::string_view name) const {
    const ApiFunction* wanted = api().find(name);
    for (const auto& [id, function] : std::views::enumerate(api().functions()))
        if (&function == wanted) return static_cast<Id>(id);
    return std::nullopt;
}

Result<Value> CallTable::call(Id function, const Caller& caller, std::span<const Value> arguments) const {
    if (function >= api().functions().size())
        return fail(ErrorCode::not_found, formatted("there is no function {}", function));
    return api().functions()[function].call(world_, caller, arguments);
}

Result<const ApiFunction*> CallTable::route(Receiver receiver, const Value& path, std::string_view name,
                                            List& arguments) const {
    const auto& known = canonical_[std::to_underlying(receiver)];
    const auto found = known.find(name);
    if (found == known.end())
        return fail(ErrorCode::not_found,
                    formatted("this path has no function '{}'{}", name, did_you_mean(name, std::views::keys(known))));
    const auto [function, place] = found->second;
    if (receiver != Receiver::engine) {
        arguments.resize(std::max(arguments.size(), place));
        arguments.insert(arguments.begin() + static_cast<std::ptrdiff_t>(place), path);
    }
    return function;
}

Result<Value> CallTable::get(NodeId node, std::string_view name) const {
    if (const Field* field = plain_field(world_, node, name)) return field->get(world_, node);
    return get_->call(world_, Caller(), std::array<Value, 2>{node, name}).transform_error([&](Error error) {
        return of_property(std::move(error), *get_, name);
    });
}

Result<void> CallTable::set(NodeId node, std::string_view name, const Value& value) const {
    if (const Field* field = plain_field(world_, node, name);
        field && field->between == Field::Between::mixes && !field->set_floats && !is_zero_quaternion(value))
        if (StrictDecoder decoder(world_); field->set(world_, node, value, decoder)) return {};
    const Result<Value> written = set_->call(world_, Caller(), std::array<Value, 3>{node, name, value});
    return written ? Result<void>() : std::unexpected(of_property(written.error(), *set_, name));
}

}  // namespace osier
