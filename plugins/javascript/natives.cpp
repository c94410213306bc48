#include "machine.hpp"
#include "osier/core/files.hpp"

namespace osier::host::js {
namespace {

enum BoundAs : std::uint8_t { method = 1, procedure = 2 };

std::span<const JSValue> given_of(int count, const JSValue* arguments) {
    return {arguments, static_cast<std::size_t>(count)};
}

JSValue make_string(JSContext* context, const std::string& text) {
    return JS_NewStringLen(context, text.data(), text.size());
}

JSValue call_bound(JSContext* context, JSValueConst self, int count, JSValueConst* arguments, int how, JSValue* data) {
    const JSValue result = call_by_id(context, JS_VALUE_GET_INT(data[0]), std::span(&self, (how & method) != 0 ? 1 : 0),
                                      given_of(count, arguments));
    return (how & procedure) != 0 && JS_IsNull(result) ? JS_UNDEFINED : result;
}

/// (id, takesThis, hasResult)
JSValue bind_function(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
    const int how =
        (JS_ToBool(context, arguments[1]) != 0 ? method : 0) | (JS_ToBool(context, arguments[2]) != 0 ? 0 : procedure);
    return JS_NewCFunctionData(context, call_bound, 0, how, 1, arguments);
}

/// (path, name, ...arguments)
JSValue call_on_path(JSContext* context, JSValueConst, int count, JSValueConst* arguments) {
    const std::string path = text_of(context, arguments[0]), name = text_of(context, arguments[1]);
    return call_engine(context, {}, given_of(count, arguments).subspan(2),
                       [&](const OsierValue* given, std::size_t size, OsierValue* result) {
                           const Link& link = *Script::of(context)->link;
                           return link.api.route(link.caller, path.c_str(), name.c_str(), given, size, result);
                       });
}

/// (file, name): beside the file if the name starts with a dot, and else from the project's top.
JSValue locate_module(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
    const std::string name = text_of(context, arguments[1]);
    return make_string(context,
                       name.starts_with('.') ? path_beside(text_of(context, arguments[0]), name) : full_path(name));
}

/// (path): a function of `module`, `exports` and `require`.
JSValue compile_module(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
    const std::string path = text_of(context, arguments[0]);
    const Ref text(context, call_engine(context, {}, {}, [&](const OsierValue*, std::size_t, OsierValue* result) {
                       const Link& link = *Script::of(context)->link;
                       return link.api.read(link.caller, path.c_str(), result);
                   }));
    if (JS_IsException(text)) return JS_EXCEPTION;
    const std::string wrapped = "(function (module, exports, require) { " + text_of(context, text) + "\n})";
    return JS_Eval(context, wrapped.c_str(), wrapped.size(), path.c_str(), JS_EVAL_TYPE_GLOBAL);
}

/// (word, known)
JSValue suggest_name(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
    std::vector<std::string> known;
    for (std::uint32_t index = 0;; ++index) {
        const Ref name(context, JS_GetPropertyUint32(context, arguments[1], index));
        if (!JS_IsString(name)) return make_string(context, did_you_mean(text_of(context, arguments[0]), known));
        known.push_back(text_of(context, name));
    }
}

}  // namespace

JSValue call_engine(JSContext* context, std::span<const JSValue> first, std::span<const JSValue> rest,
                    const EngineCall& call) {
    Script* script = Script::of(context);
    if (!script) return throw_error(context, "the script has ended");
    const std::size_t count = first.size() + rest.size();
    std::array<OsierValue, 8> few;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read.
    std::vector<OsierValue> many(count > few.size() ? count : 0);
    OsierValue* const arguments = many.empty() ? few.data() : many.data();
    Arena arena;
    const std::uint64_t tokens_before = script->tokens_made;
    for (std::size_t at = 0; at < count; ++at) {
        if (to_engine(*script, at < first.size() ? first[at] : rest[at - first.size()], arena, arguments[at])) continue;
        for (std::uint64_t token = tokens_before + 1; token <= script->tokens_made; ++token) script->drop(token);
        return JS_EXCEPTION;
    }
    OsierValue result{};
    const bool succeeded = script->machine.guard.excusing([&] { return call(arguments, count, &result); });
    return succeeded ? to_script(context, result) : throw_error(context, host::text_of(result));
}

JSValue call_by_id(JSContext* context, std::int32_t id, std::span<const JSValue> first, std::span<const JSValue> rest) {
    return call_engine(context, first, rest,
                       [context, id](const OsierValue* given, std::size_t size, OsierValue* result) {
                           const Link& link = *Script::of(context)->link;
                           return link.api.call(link.caller, id, given, size, result);
                       });
}

Ref make_natives(Script& script) {
    JSContext* const context = script.context;
    Ref natives(context, JS_NewObject(context));
    const auto add = [&](const char* name, JSCFunction* function, int least_arguments) {
        JS_SetPropertyStr(context, natives, name, JS_NewCFunction(context, function, name, least_arguments));
    };
    add("bind", bind_function, 3);
    add("route", call_on_path, 2);
    add("locate", locate_module, 2);
    add("compile", compile_module, 1);
    add("suggest", suggest_name, 2);
    JS_SetPropertyStr(context, natives, "path", make_string(context, script.program.path));
    return natives;
}

}  // namespace osier::host::js
