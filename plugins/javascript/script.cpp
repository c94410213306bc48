#include "machine.hpp"

namespace osier::host::js {
namespace {

Ref evaluate(JSContext* context, const std::string& bytecode) {
    const JSValue function = JS_ReadObject(context, reinterpret_cast<const std::uint8_t*>(bytecode.data()),
                                           bytecode.size(), JS_READ_OBJ_BYTECODE);
    return {context, JS_IsException(function) ? function : JS_EvalFunction(context, function)};
}

JSContext* make_context(Machine& machine) {
    const bool was_enforced = std::exchange(machine.guard.is_enforced, false);
    JSContext* context = JS_NewContext(machine.runtime);
    machine.guard.is_enforced = was_enforced;
    return context;
}

}  // namespace

Script::Script(Machine& in, const Program& of, OsierCaller* caller)
    : machine(in), program(of), context(make_context(in)), link(std::make_shared<Link>(in.api, caller)) {
    JS_SetContextOpaque(context, this);
}

Script::~Script() {
    link->caller = nullptr;
    JS_SetContextOpaque(context, nullptr);
    JS_FreeContext(context);
}

void Script::fail(JSValueConst exception) {
    // Reading the exception may run its code, which gets no more time than is left.
    report(machine.api, link->caller, context, exception, machine.guard.account.verdict);
}

void Script::enter(const auto& work) {
    Guard& guard = machine.guard;
    if (machine.depth++ == 0) JS_UpdateStackTop(machine.runtime);
    const Guard::Account outer = std::exchange(guard.account, {});
    guard.is_enforced = true;
    if (!work()) fail(Ref(context, JS_GetException(context)));
    if (machine.depth == 1) machine.settle();
    // It may have caught the error of a refused allocation.
    if (guard.account.verdict) fail(JS_UNDEFINED);
    guard.is_enforced = --machine.depth > 0;
    if (std::exchange(guard.account, outer).verdict && machine.depth == 0) JS_RunGC(machine.runtime);
}

Ref Script::make_prototype(std::string_view name, const char* letters) {
    const Ref name_text(context, JS_NewStringLen(context, name.data(), name.size()));
    const Ref letters_text(context, JS_NewString(context, letters));
    std::array<JSValue, 2> arguments{name_text, letters_text};
    return {context, JS_Call(context, prototype_maker_, JS_UNDEFINED, 2, arguments.data())};
}

Ref Script::function_named(const char* name) const {
    Ref function(context, JS_GetPropertyStr(context, behavior_, name));
    if (JS_IsException(function)) JS_FreeValue(context, JS_GetException(context));
    return JS_IsFunction(context, function) != 0 ? std::move(function) : Ref();
}

std::uint32_t Script::load() {
    std::uint32_t found = 0;
    enter([&] {
        const Ref prelude = evaluate(context, machine.prelude), natives = make_natives(*this);
        if (JS_IsException(prelude) || JS_IsException(natives)) return false;
        std::array<JSValue, 2> arguments{natives, machine.modules};
        prototype_maker_ = {context, JS_Call(context, prelude, JS_UNDEFINED, 2, arguments.data())};
        if (JS_IsException(prototype_maker_)) return false;
        behavior_ = {context, JS_GetGlobalObject(context)};
        for (const std::string& unit : program.units)
            if (JS_IsException(evaluate(context, unit))) return false;

        // By name, so that `const behavior` is found too. Without one, its hooks are among its globals.
        constexpr std::string_view finder = "typeof behavior === 'undefined' ? globalThis : behavior";
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is a literal.
        Ref given(context, JS_Eval(context, finder.data(), finder.size(), "prelude", JS_EVAL_TYPE_GLOBAL));
        if (JS_IsException(given)) return false;
        if (!JS_IsObject(given))
            return throw_error(context, "`behavior` must be an object of functions such as Start"), false;
        behavior_ = std::move(given);
        for (std::uint32_t hook = 0; hook < hooks_.size(); ++hook) {
            for (const char* name : machine.setup.hook_names[hook])
                if (JS_IsUndefined(hooks_[hook])) hooks_[hook] = function_named(name);
            if (!JS_IsUndefined(hooks_[hook])) found |= 1U << hook;
        }
        return true;
    });
    return found;
}

void Script::run(std::uint32_t hook, double dt) {
    enter([&] {
        JSValue seconds = JS_NewFloat64(context, dt);
        return !JS_IsException(
            Ref(context, JS_Call(context, hooks_[hook], behavior_, takes_dt(hook) ? 1 : 0, &seconds)));
    });
}

bool Script::call_with(JSValueConst function, std::span<const OsierValue> arguments, OsierValue* result) {
    std::vector<Ref> held;
    held.reserve(arguments.size());
    for (const OsierValue& argument : arguments)
        if (JS_IsException(held.emplace_back(context, to_script(context, argument)))) return false;
    std::vector<JSValue> values(held.begin(), held.end());
    const Ref returned(context, JS_Call(context, function, behavior_, static_cast<int>(values.size()), values.data()));
    if (JS_IsException(returned)) return false;
    // An async function goes on by itself, as one that waits does in Lua.
    if (!result || static_cast<int>(JS_PromiseState(context, returned)) >= 0) return true;
    Arena arena;
    OsierValue read{};
    if (!to_engine(*this, returned, arena, read)) return false;
    // Promises that it has queued may enter the script again before the engine reads this.
    results_.resize(std::max(results_.size(), static_cast<std::size_t>(machine.depth)));
    results_[static_cast<std::size_t>(machine.depth - 1)] = {std::move(arena), Ref(context, returned.copy())};
    return *result = read, true;
}

bool Script::call(const char* name, std::span<const OsierValue> arguments, OsierValue& result) {
    bool has_it = true;
    enter([&] {
        const Ref function = function_named(name);
        has_it = !JS_IsUndefined(function);
        return !has_it || call_with(function, arguments, &result);
    });
    return has_it;
}

void Script::invoke(std::uint64_t token, std::span<const OsierValue> arguments, OsierValue* result) {
    const auto callback = callbacks.find(token);
    if (callback == callbacks.end()) return;
    const Ref function(context, callback->second.copy());
    enter([&] { return call_with(function, arguments, result); });
}

}  // namespace osier::host::js
