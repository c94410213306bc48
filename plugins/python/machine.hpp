#pragma once

#include <Python.h>

#include <array>
#include <unordered_map>
#include <utility>

#include "host.hpp"

// Python on CPython, which starts once for the process and stays. Each world runs prelude.py anew.
namespace osier::host::python {

/// Owns one reference, or is null. It must go while the interpreter's lock is held.
class Ref {
public:
    Ref(PyObject* object = nullptr) : object_(object) {}
    Ref(Ref&& other) noexcept : object_(other.release()) {}
    Ref& operator=(Ref other) noexcept { return std::swap(object_, other.object_), *this; }
    ~Ref() { Py_XDECREF(object_); }

    operator PyObject*() const { return object_; }
    [[nodiscard]] PyObject* get() const { return object_; }
    [[nodiscard]] PyObject* release() { return std::exchange(object_, nullptr); }

private:
    PyObject* object_;
};

/// Holds the interpreter's lock. A thread may have several.
class Lock {
public:
    Lock() : state_(PyGILState_Ensure()) {}
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { PyGILState_Release(state_); }

private:
    PyGILState_STATE state_;
};

struct Program {
    Program(std::string of, Ref compiled) : path(std::move(of)), code(std::move(compiled)) {}
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() {
        const Lock lock;
        code = {};
    }

    std::string path;
    Ref code;
};

class Machine {
public:
    explicit Machine(const OsierSetup& given);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    [[nodiscard]] bool is_open() const { return is_open_; }
    [[nodiscard]] std::unique_ptr<Program> compile(const OsierSource& source) const;
    /// Takes the exception that is raised.
    void report(OsierCaller* caller) const;
    /// Of the prelude. It lasts as long as this does.
    [[nodiscard]] PyObject* global(const char* name) const { return PyDict_GetItemString(prelude_, name); }

    const OsierSetup& setup;
    /// The prelude's classes.
    struct {
        PyObject *vector, *quaternion, *color, *record, *path, *node, *function, *objects;
    } classes{};

private:
    bool run_prelude();

    Ref prelude_;
    bool is_open_ = false;
};

/// What a script's objects share with it. They may be collected on any thread, or after it has gone.
struct Link {
    std::vector<OsierValue> released;
};

class Script {
public:
    Script(Machine& in, const Program& of, OsierCaller* by) : machine(in), caller(by), program_(of) {}
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script();

    /// The one that this thread is running, or null.
    static thread_local Script* current;

    std::uint32_t load();
    void run(std::uint32_t hook, double dt);
    bool call(const char* name, std::span<const OsierValue> arguments, OsierValue& result);
    void invoke(std::uint64_t token, std::span<const OsierValue> arguments, OsierValue* result);
    void drop(std::uint64_t token);

    const Machine& machine;
    OsierCaller* const caller;
    const std::shared_ptr<Link> link = std::make_shared<Link>();
    std::unordered_map<std::uint64_t, Ref> callbacks;
    std::uint64_t tokens_made = 0;

private:
    /// Runs `work`, which returns false with an exception.
    void enter(const auto& work);
    bool call_with(PyObject* function, std::span<const OsierValue> arguments, OsierValue* result);
    /// Lets a coroutine run, or reads a result if one is wanted.
    bool finish(Ref returned, OsierValue* result);
    /// Null with an exception, and None if there is none.
    [[nodiscard]] Ref function_named(const char* name) const;

    const Program& program_;
    Ref attachment_, returned_;
    std::array<Ref, OSIER_HOOK_COUNT> hooks_;
    Arena result_;
};

// values.cpp
/// The base of nodes, objects and other scripts' functions.
[[nodiscard]] PyObject* box_type();
/// Null with an exception. With no script, only plain data can be made.
[[nodiscard]] Ref to_script(const Script* script, const OsierValue& value);
/// False with an exception.
[[nodiscard]] bool to_engine(Script& script, PyObject* value, Arena& arena, OsierValue& output);

// natives.cpp
/// What the prelude calls `host`.
[[nodiscard]] Ref make_natives();

}  // namespace osier::host::python
