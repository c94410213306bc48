#include "osier/script/abi.hpp"

#include "osier/scene/node_paths.hpp"
#include "script/sdk/model.hpp"

namespace osier::abi {
namespace {

Value description_of(const Context& context) {
    List modules;
    for (const ApiModule& module : context.calls.api().modules()) {
        List functions;
        for (const ApiFunction* function : module.functions) {
            const auto id = std::ranges::find(context.functions, function) - context.functions.begin();
            functions.emplace_back(Map{{"name", function->name},
                                       {"id", id},
                                       {"is_method", function->is_method()},
                                       {"is_property", sdk::is_property(*function)},
                                       {"takes_text", sdk::takes_text(*function)},
                                       {"has_result", function->result.kind != ApiType::Kind::nothing},
                                       {"spreads", function->result.is_spread},
                                       {"forwards", sdk::forwards(*function)}});
        }
        modules.emplace_back(Map{{"name", module.name},
                                 {"other_names", encode(module.other_names)},
                                 {"constants", module.constants},
                                 {"functions", std::move(functions)}});
    }
    return modules;
}

/// Imports the arguments, and gives the caller what `work` makes of them.
bool with_arguments(OsierCaller& caller, std::span<const OsierValue> given, OsierValue* result, const auto& work) {
    std::array<Value, 7> few;
    List many(given.size() > few.size() ? given.size() : 0);
    const std::span<Value> arguments = many.empty() ? std::span(few).first(given.size()) : std::span(many);
    Result<void> sound;
    for (std::size_t index = 0; index < given.size(); ++index) {
        Result<Value> argument = caller.import(given[index]);
        if (argument)
            arguments[index] = std::move(*argument);
        else if (sound)
            sound = fail(argument.error().code, formatted("in argument {}, {}", index + 1, argument.error().message));
    }
    if (caller.has_failed) sound = fail(ErrorCode::reported, "the script has failed");
    return caller.give(sound ? work(arguments) : fail(sound), result);
}

bool call_quickly(const OsierCaller& caller, const ApiFunction& function, std::span<const OsierValue> given) {
    if (given.size() != 4 || given[0].kind != OSIER_NODE || caller.has_failed) return false;
    const auto fits = [](const OsierValue& value) {
        return value.kind == OSIER_NUMBER && std::abs(value.number) <= std::numeric_limits<float>::max();
    };
    const auto at = [&](std::size_t index) { return static_cast<float>(given[index].number); };
    return std::ranges::all_of(given.subspan(1), fits) &&
           function.quick(caller.context->calls.world(), std::bit_cast<NodeId>(given[0].node), {at(1), at(2), at(3)});
}

const OsierValue* describe_api(OsierCaller* caller) {
    Context& context = *caller->context;
    if (!context.described) {
        context.description = description_of(context);
        context.described = context.exported_description.assign({&context.description, 1}, *caller).data();
    }
    return context.described;
}

std::int32_t find_function(OsierCaller* caller, const char* name) {
    return static_cast<std::int32_t>(caller->context->calls.find(name ? name : "").value_or(~0U));
}

bool call_by_id(OsierCaller* caller, std::int32_t id, const OsierValue* given, std::size_t count, OsierValue* result) {
    const Context& context = *caller->context;
    const auto index = static_cast<std::size_t>(id);
    const ApiFunction* function = index < context.functions.size() ? context.functions[index] : nullptr;
    if (function && function->quick && call_quickly(*caller, *function, {given, count})) {
        if (result) result->kind = OSIER_NIL;
        return true;
    }
    return with_arguments(*caller, {given, count}, result, [&](std::span<const Value> arguments) -> Result<Value> {
        if (!function) return fail(ErrorCode::not_found, formatted("there is no function {}", id));
        const NodeId* node = count >= 2 && arguments[1].text() ? arguments[0].as<NodeId>() : nullptr;
        if (node && count == 2 && function == context.get) return context.calls.get(*node, *arguments[1].text());
        if (node && count == 3 && function == context.set)
            return context.calls.set(*node, *arguments[1].text(), arguments[2]).transform([] { return Value(); });
        return function->call(context.calls.world(), *caller, arguments);
    });
}

bool call_on_path(OsierCaller* caller, const char* path, const char* name, const OsierValue* given, std::size_t count,
                  OsierValue* result) {
    return with_arguments(*caller, {given, count}, result, [&](std::span<const Value> read) {
        const CallTable& calls = caller->context->calls;
        const std::string_view text = path ? path : "";
        List arguments(std::from_range, read);
        return calls.route(receiver_of(text), text, name ? name : "", arguments)
            .and_then([&](const ApiFunction* function) { return function->call(calls.world(), *caller, arguments); });
    });
}

bool invoke_function(OsierCaller* caller, const OsierValue* function, const OsierValue* given, std::size_t count,
                     OsierValue* result) {
    return with_arguments(*caller, {given, count}, result, [&](std::span<const Value> arguments) {
        return caller->import(*function).and_then([&](const Value& value) -> Result<Value> {
            if (const Callback* callback = value.as<Callback>()) return (*callback)(arguments);
            return fail(ErrorCode::bad_value, formatted("{} cannot be called", value.kind_name()));
        });
    });
}

void release_object(OsierCaller* caller, const OsierValue* value) {
    if ((value->kind == OSIER_OBJECT || value->kind == OSIER_FUNCTION) && value->object.is_held != 0)
        caller->release(value->object.id);
}

void fail_caller(OsierCaller* caller, const OsierFault* fault) { caller->fail(*fault); }

bool read_source(OsierCaller* caller, const char* path, OsierValue* result) {
    const Result<std::string_view> text = caller->read(full_path(path ? path : ""));
    return caller->give(text ? Result<Value>(*text) : fail(text.error().code, text.error().text()), result);
}

}  // namespace

Context::Context(World& world) : calls(world), get(calls.api().find("Node.get")), set(calls.api().find("Node.set")) {
    for (const ApiFunction& function : calls.api().functions()) functions.push_back(&function);
}

const OsierApi& table() {
    static constexpr OsierApi api{OSIER_ABI_VERSION, describe_api,   find_function, call_by_id, call_on_path,
                                  invoke_function,   release_object, fail_caller,   read_source};
    return api;
}

}  // namespace osier::abi
