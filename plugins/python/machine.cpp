#include "machine.hpp"

#include <dlfcn.h>

namespace osier::host::python {
namespace {

constexpr const char* prelude_text =
#include "embedded/prelude.py.inc"
    ;

/// Returns why it could not, or nothing. `program` is the interpreter whose library of modules is used.
std::string start_python(const char* program) {
    if (Py_IsInitialized() != 0) return {};
    // Its extension modules look for it among the program's own symbols.
    if (Dl_info library{}; dladdr(reinterpret_cast<void*>(Py_IsInitialized), &library) != 0)
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_GLOBAL | RTLD_NOLOAD);

    // Isolated, it leaves the locale, the signals and the standard streams as they are.
    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.buffered_stdio = config.write_bytecode = 0;
    config.use_hash_seed = 1;  // So that sets of strings have the same order in every run.
    PyStatus status = Py_PreInitialize(&early);
    if (PyStatus_Exception(status) == 0) status = PyConfig_SetBytesString(&config, &config.program_name, program);
    if (PyStatus_Exception(status) == 0) status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    if (PyStatus_Exception(status) != 0)
        return std::string("Python " PY_VERSION " cannot be started from ") + program + ": " +
               (status.err_msg ? status.err_msg : "");
    PyEval_SaveThread();
    return {};
}

}  // namespace

Machine::Machine(const OsierSetup& given) : setup(given) {
    static const std::string problem = start_python(given.toolchain);
    if (const OsierFault fault{problem.c_str()}; !problem.empty()) {
        setup.api->fail(setup.caller, &fault);
        return;
    }
    const Lock lock;
    is_open_ = run_prelude();
    if (!is_open_) report(setup.caller);
}

Machine::~Machine() {
    if (!prelude_) return;
    const Lock lock;
    prelude_ = {};
}

bool Machine::run_prelude() {
    static PyObject* code = nullptr;
    if (!code) code = Py_CompileString(prelude_text, "prelude", Py_file_input);
    const Ref natives = make_natives(), modules = to_script(nullptr, *setup.api->describe(setup.caller));
    prelude_ = Py_BuildValue("{sssOsOsOsO}", "__name__", "rustic", "__builtins__", PyEval_GetBuiltins(), "host",
                             natives.get(), "modules", modules.get(), "Box", box_type());
    if (!code || !prelude_ || !Ref(PyEval_EvalCode(code, prelude_, prelude_))) return false;
    classes = {global("Vector"), global("Quaternion"), global("Color"),         global("Record"),
               global("Path"),   global("Node"),       global("OtherFunction"), global("classes")};
    return true;
}

std::unique_ptr<Program> Machine::compile(const OsierSource& source) const {
    const Lock lock;
    const Ref text = PyUnicode_FromStringAndSize(source.text, static_cast<Py_ssize_t>(source.size));
    Ref code = text ? PyObject_CallFunction(global("compile_file"), "Os", text.get(), source.path) : nullptr;
    if (!code) return report(setup.caller), nullptr;
    return std::make_unique<Program>(source.path, std::move(code));
}

void Machine::report(OsierCaller* caller) const {
    const Ref error = PyErr_GetRaisedException();
    PyObject* describe = prelude_ ? global("describe_fault") : nullptr;
    const Ref parts = describe ? PyObject_CallOneArg(describe, error) : PyObject_Repr(error);
    OsierFault fault{Py_TYPE(error.get())->tp_name};
    if (parts && describe)
        PyArg_ParseTuple(parts, "ssIIs", &fault.message, &fault.path, &fault.line, &fault.column, &fault.stack);
    else if (parts)
        fault.message = PyUnicode_AsUTF8(parts);
    PyErr_Clear();
    setup.api->fail(caller, &fault);
}

}  // namespace osier::host::python

const OsierHost* osier_script_host() {
    using namespace osier::host;
    return &table_of<python::Machine, python::Program, python::Script>;
}
