#include "machine.hpp"

#include "html.hpp"
#include "osier/core/files.hpp"

namespace osier::host::js {
namespace {

constexpr std::string_view prelude_text =
#include "embedded/prelude.js.inc"
    ;

}  // namespace

Machine::Machine(const OsierSetup& given)
    : setup(given),
      api(*given.api),
      guard(given),
      runtime(guard.make_runtime()),
      base(JS_NewContext(runtime)),
      modules(base, to_script(base, *api.describe(given.caller))),
      get_field(api.find(given.caller, "Node.get")),
      set_field(api.find(given.caller, "Node.set")) {
    add_classes(runtime);
    JS_SetHostPromiseRejectionTracker(runtime, track_rejection, this);
    prelude = bytecode_of(std::string(prelude_text), "prelude");
}

Machine::~Machine() {
    modules = {};
    JS_FreeContext(base);
    JS_FreeRuntime(runtime);
}

std::string Machine::bytecode_of(const std::string& text, const std::string& path) {
    if (depth == 0) JS_UpdateStackTop(runtime);
    const Ref function(base, JS_Eval(base, text.c_str(), text.size(), path.c_str(), JS_EVAL_FLAG_COMPILE_ONLY));
    std::size_t size = 0;
    std::uint8_t* bytes =
        JS_IsException(function) ? nullptr : JS_WriteObject(base, &size, function, JS_WRITE_OBJ_BYTECODE);
    if (!bytes) return report(api, setup.caller, base, Ref(base, JS_GetException(base))), "";
    std::string bytecode(reinterpret_cast<const char*>(bytes), size);
    js_free(base, bytes);
    return bytecode;
}

std::unique_ptr<Program> Machine::compile(const OsierSource& source) {
    auto program = std::make_unique<Program>(source.path);
    const std::string text(source.text, source.size);
    bool is_sound = true;
    for (ScriptElement& script :
         extension_of(source.path) == ".js" ? std::vector{ScriptElement{.text = text}} : scripts_in_html(text)) {
        std::string path = source.path;
        if (!script.source.empty() && script.problem.empty()) {
            path = script.source.contains("://")    ? script.source
                   : script.source.starts_with('/') ? full_path(script.source.substr(1))
                                                    : path_beside(path, script.source);
            OsierValue read{};
            const bool is_read = api.read(setup.caller, path.c_str(), &read);
            (is_read ? script.text : script.problem) = host::text_of(read);
        }
        if (const OsierFault fault{script.problem.c_str(), source.path, script.line}; !script.problem.empty())
            api.fail(setup.caller, &fault);
        is_sound &= script.problem.empty() && !program->units.emplace_back(bytecode_of(script.text, path)).empty();
    }
    return is_sound ? std::move(program) : nullptr;
}

void Machine::track_rejection(JSContext* context, JSValueConst promise, JSValueConst reason, JS_BOOL is_handled,
                              void* machine) {
    std::vector<Rejection>& rejections = static_cast<Machine*>(machine)->rejections_;
    if (is_handled != 0)
        std::erase_if(rejections,
                      [&](const Rejection& old) { return JS_SameValue(context, old.promise, promise) != 0; });
    else
        rejections.emplace_back(decltype(Rejection::context)(JS_DupContext(context)),
                                Ref(context, JS_DupValue(context, promise)),
                                Ref(context, JS_DupValue(context, reason)));
}

void Machine::settle() {
    while (JS_IsJobPending(runtime) != 0) {
        JSContext* context = nullptr;
        if (JS_ExecutePendingJob(runtime, &context) >= 0 || !context) continue;
        const Ref exception(context, JS_GetException(context));
        if (Script* script = Script::of(context)) script->fail(exception);
    }
    for (const Rejection& rejection : std::exchange(rejections_, {}))
        if (Script* script = Script::of(rejection.context.get())) script->fail(rejection.reason);
}

}  // namespace osier::host::js

const OsierHost* osier_script_host() {
    using namespace osier::host;
    return &table_of<js::Machine, js::Program, js::Script>;
}
