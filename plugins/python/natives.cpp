#include "machine.hpp"
#include "osier/core/strings.hpp"

namespace osier::host::python {
namespace {

PyObject* engine_error() {
    static PyObject* type = nullptr;
    if (!type) type = PyErr_NewException("rustic.EngineError", nullptr, nullptr);
    return type;
}

/// `call` is given the table, the caller, the arguments and a result.
PyObject* call_engine(PyObject* const* given, Py_ssize_t given_count, const auto& call) {
    Script* script = Script::current;
    if (!script)
        return PyErr_Format(engine_error(), "the engine can be called only while it runs a script on this thread");
    const auto count = static_cast<std::size_t>(given_count);
    std::array<OsierValue, 8> few;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read.
    std::vector<OsierValue> many(count > few.size() ? count : 0);
    const std::span arguments(many.empty() ? few.data() : many.data(), count);
    Arena arena;
    const std::uint64_t tokens_before = script->tokens_made;
    for (std::size_t at = 0; at < count; ++at) {
        if (to_engine(*script, given[at], arena, arguments[at])) continue;
        for (std::uint64_t token = tokens_before + 1; token <= script->tokens_made; ++token) script->drop(token);
        return nullptr;
    }
    OsierValue result{};
    if (call(*script->machine.setup.api, script->caller, arguments, &result))
        return to_script(script, result).release();
    return PyErr_Format(engine_error(), "%s", result.string);
}

using Arguments = std::span<const OsierValue>;

PyObject* call_bound(PyObject* id, PyObject* const* given, Py_ssize_t count) {
    return call_engine(given, count,
                       [&](const OsierApi& api, OsierCaller* caller, Arguments arguments, OsierValue* result) {
                           return api.call(caller, static_cast<std::int32_t>(PyLong_AsLong(id)), arguments.data(),
                                           arguments.size(), result);
                       });
}

// Only the prelude calls the rest, and with the right arguments.

/// (path, name, *arguments)
PyObject* call_on_path(PyObject*, PyObject* const* given, Py_ssize_t count) {
    return call_engine(given, count,
                       [](const OsierApi& api, OsierCaller* caller, Arguments arguments, OsierValue* result) {
                           return api.route(caller, arguments[0].string, arguments[1].string, arguments.data() + 2,
                                            arguments.size() - 2, result);
                       });
}

/// (function, *arguments)
PyObject* invoke_function(PyObject*, PyObject* const* given, Py_ssize_t count) {
    return call_engine(
        given, count, [](const OsierApi& api, OsierCaller* caller, Arguments arguments, OsierValue* result) {
            return api.invoke(caller, arguments.data(), arguments.data() + 1, arguments.size() - 1, result);
        });
}

/// (path)
PyObject* read_source(PyObject*, PyObject* const* given, Py_ssize_t count) {
    return call_engine(given, count,
                       [](const OsierApi& api, OsierCaller* caller, Arguments arguments, OsierValue* result) {
                           return api.read(caller, arguments[0].string, result);
                       });
}

/// (word, known)
PyObject* suggest_name(PyObject*, PyObject* const* given, Py_ssize_t) {
    const auto text_in = [](PyObject* text) {
        const char* bytes = PyUnicode_AsUTF8(text);
        return bytes ? bytes : (PyErr_Clear(), "");
    };
    std::vector<std::string_view> known;
    known.reserve(static_cast<std::size_t>(PyList_Size(given[1])));
    for (Py_ssize_t at = 0; at < PyList_Size(given[1]); ++at) known.emplace_back(text_in(PyList_GetItem(given[1], at)));
    return PyUnicode_FromString(did_you_mean(text_in(given[0]), known).c_str());
}

PyMethodDef definition_of(const char* name, PyObject* (*function)(PyObject*, PyObject* const*, Py_ssize_t)) {
    return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function)), METH_FASTCALL};
}

/// (id)
PyObject* bind_function(PyObject*, PyObject* const* given, Py_ssize_t) {
    static PyMethodDef bound = definition_of("engine_function", call_bound);
    return PyCFunction_New(&bound, given[0]);
}

/// (function): the same, but as a member of a class it takes the object first.
PyObject* make_method(PyObject*, PyObject* const* given, Py_ssize_t) { return PyInstanceMethod_New(given[0]); }

}  // namespace

Ref make_natives() {
    static std::array<PyMethodDef, 7> functions{
        definition_of("bind", bind_function), definition_of("method", make_method),
        definition_of("route", call_on_path), definition_of("invoke", invoke_function),
        definition_of("read", read_source),   definition_of("suggest", suggest_name)};
    Ref natives = PyModule_New("host");
    const bool is_whole = natives && PyModule_AddFunctions(natives, functions.data()) == 0 &&
                          PyModule_AddObjectRef(natives, "EngineError", engine_error()) == 0;
    return is_whole ? std::move(natives) : Ref();
}

}  // namespace osier::host::python
