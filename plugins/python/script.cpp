#include "machine.hpp"

namespace osier::host::python {
namespace {

/// Passes on what `function` returned. An exception is told of the function, since it may have no other place.
PyObject* outcome_of(PyObject* function, PyObject* returned) {
    if (returned) return returned;
    PyObject* error = PyErr_GetRaisedException();
    if (PyObject_SetAttrString(error, "_osier_callee", function) < 0) PyErr_Clear();
    PyErr_SetRaisedException(error);
    return nullptr;
}

}  // namespace

thread_local Script* Script::current = nullptr;

Script::~Script() {
    const Lock lock;
    // What its objects do as they go must not pass for another script's work.
    Script* const outer = std::exchange(current, nullptr);
    callbacks.clear();
    hooks_ = {};
    attachment_ = {};
    returned_ = {};
    current = outer;
}

void Script::enter(const auto& work) {
    const Lock lock;
    Script* const outer = std::exchange(current, this);
    for (const OsierValue& object : std::exchange(link->released, {})) machine.setup.api->release(caller, &object);
    if (!work()) machine.report(caller);
    current = outer;
}

Ref Script::function_named(const char* name) const { return PyObject_CallMethod(attachment_, "find", "s", name); }

std::uint32_t Script::load() {
    std::uint32_t found = 0;
    enter([&] {
        attachment_ = PyObject_CallFunction(machine.global("Attachment"), "s", program_.path.c_str());
        if (!attachment_ || !Ref(PyObject_CallMethod(attachment_, "load", "O", program_.code.get()))) return false;
        for (std::uint32_t hook = 0; hook < hooks_.size(); ++hook) {
            for (const char* name : machine.setup.hook_names[hook]) {
                Ref function = function_named(name);
                if (!function) return false;
                if (!hooks_[hook] && function != Py_None) hooks_[hook] = std::move(function);
            }
            if (hooks_[hook]) found |= 1U << hook;
        }
        return true;
    });
    return found;
}

void Script::run(std::uint32_t hook, double dt) {
    enter([&] {
        const Ref seconds = takes_dt(hook) ? PyFloat_FromDouble(dt) : nullptr;
        PyObject* returned = seconds ? PyObject_CallOneArg(hooks_[hook], seconds) : PyObject_CallNoArgs(hooks_[hook]);
        return finish(outcome_of(hooks_[hook], returned), nullptr);
    });
}

bool Script::finish(Ref returned, OsierValue* result) {
    if (!returned) return false;
    if (PyCoro_CheckExact(returned.get()))
        return Ref(PyObject_CallOneArg(machine.global("drive"), returned)) != nullptr;
    if (!result) return true;
    Arena arena;
    OsierValue read{};
    if (!to_engine(*this, returned, arena, read)) return false;
    result_ = std::move(arena);
    returned_ = std::move(returned);
    return *result = read, true;
}

bool Script::call_with(PyObject* function, std::span<const OsierValue> arguments, OsierValue* result) {
    const OsierValue all{
        .kind = OSIER_LIST, .size = static_cast<std::uint32_t>(arguments.size()), .items = arguments.data()};
    const Ref list = to_script(this, all);
    if (!list) return false;
    PyObject* returned = PyObject_Vectorcall(function, PySequence_Fast_ITEMS(list.get()), arguments.size(), nullptr);
    return finish(outcome_of(function, returned), result);
}

bool Script::call(const char* name, std::span<const OsierValue> arguments, OsierValue& result) {
    bool has_it = true;
    enter([&] {
        const Ref function = attachment_ ? function_named(name) : Ref(Py_NewRef(Py_None));
        has_it = function != Py_None;
        return function && (!has_it || call_with(function, arguments, &result));
    });
    return has_it;
}

void Script::invoke(std::uint64_t token, std::span<const OsierValue> arguments, OsierValue* result) {
    enter([&] {
        const auto callback = callbacks.find(token);
        return callback == callbacks.end() || call_with(Ref(Py_NewRef(callback->second.get())), arguments, result);
    });
}

void Script::drop(std::uint64_t token) {
    const Lock lock;
    // Taken out first, since what it holds may run code as it goes.
    const auto dropped = callbacks.extract(token);
}

}  // namespace osier::host::python
