#pragma once

#include <quickjs.h>

#include <array>
#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <unordered_map>
#include <utility>

#include "host.hpp"

// JavaScript on QuickJS. A world has one runtime, and each script a context of its own in that.
namespace osier::host::js {

/// Owns one reference.
class Ref {
public:
    Ref() = default;
    Ref(JSContext* context, JSValue value) : runtime_(JS_GetRuntime(context)), value_(value) {}
    Ref(Ref&& other) noexcept : runtime_(other.runtime_), value_(other.release()) {}
    Ref& operator=(Ref other) noexcept {
        std::swap(runtime_, other.runtime_);
        std::swap(value_, other.value_);
        return *this;
    }
    ~Ref() { JS_FreeValueRT(runtime_, value_); }

    operator JSValueConst() const { return value_; }
    [[nodiscard]] JSValue copy() const { return JS_DupValueRT(runtime_, value_); }
    [[nodiscard]] JSValue release() { return std::exchange(value_, JS_UNDEFINED); }

private:
    JSRuntime* runtime_ = nullptr;
    JSValue value_ = JS_UNDEFINED;
};

/// Empty, with no exception left, if it cannot be made text.
[[nodiscard]] std::string text_of(JSContext* context, JSValueConst value);
JSValue throw_error(JSContext* context, std::string_view message);

/// The scripts of a file, in order, as bytecode.
struct Program {
    std::string path;
    std::vector<std::string> units;
};

/// Holds the runtime to its limits of time and memory.
class Guard {
public:
    /// What one callback has used. One that runs inside another has its own.
    struct Account {
        std::optional<std::chrono::steady_clock::time_point> start;  ///< Set once it has run for a while.
        const std::string* verdict = nullptr;                        ///< Why it is being stopped.
    };

    explicit Guard(const OsierSetup& setup);

    [[nodiscard]] JSRuntime* make_runtime();

    /// Runs a call into the engine, which is charged only so much: one slow load is not a runaway script.
    bool excusing(const auto& work) {
        if (!account.start) return work();
        const auto before = std::chrono::steady_clock::now();
        const bool result = work();
        if (account.start) *account.start += std::max(std::chrono::steady_clock::now() - before - limit_ / 8, {});
        return result;
    }

    Account account;
    bool is_enforced = false;  ///< The host's own work is not refused memory.

private:
    static void* reallocate(JSMallocState* state, void* block, std::size_t size);
    static int interrupts(JSRuntime*, void* guard);

    std::chrono::steady_clock::duration limit_;
    std::size_t byte_limit_;
    std::string too_slow_, too_big_;
};

class Script;

class Machine {
public:
    explicit Machine(const OsierSetup& given);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    [[nodiscard]] bool is_open() const { return !prelude.empty(); }
    [[nodiscard]] std::unique_ptr<Program> compile(const OsierSource& source);
    /// Runs what promises have queued, and reports those that were rejected with nobody to hear.
    void settle();

    const OsierSetup& setup;
    const OsierApi& api;
    Guard guard;
    JSRuntime* runtime;
    JSContext* base;  ///< Runs no script.
    std::string prelude;
    Ref modules;  ///< The API's description, which every prelude reads.
    std::int32_t get_field, set_field;
    int depth = 0;  ///< Of entries into scripts.

private:
    struct Rejection {
        std::unique_ptr<JSContext, decltype([](JSContext* held) { JS_FreeContext(held); })> context;
        Ref promise, reason;
    };

    /// Empty after a fault.
    std::string bytecode_of(const std::string& text, const std::string& path);
    static void track_rejection(JSContext* context, JSValueConst promise, JSValueConst reason, JS_BOOL is_handled,
                                void* machine);

    std::vector<Rejection> rejections_;
};

/// What a script's nodes and objects share with it. They may be collected after it has gone.
struct Link {
    const OsierApi& api;
    OsierCaller* caller;                               ///< Null by then.
    std::unordered_map<std::uint64_t, JSValue> nodes;  ///< One object for each that it holds. Not references.
};

class Script {
public:
    Script(Machine& in, const Program& of, OsierCaller* caller);
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script();

    /// Null for the base context, and for one whose script has gone.
    static Script* of(JSContext* context) { return static_cast<Script*>(JS_GetContextOpaque(context)); }

    std::uint32_t load();
    void run(std::uint32_t hook, double dt);
    bool call(const char* name, std::span<const OsierValue> arguments, OsierValue& result);
    void invoke(std::uint64_t token, std::span<const OsierValue> arguments, OsierValue* result);
    void drop(std::uint64_t token) { callbacks.erase(token); }

    void fail(JSValueConst exception);
    /// Of a class of the API, or with `letters` of a kind of numbers.
    [[nodiscard]] Ref make_prototype(std::string_view name, const char* letters = "");

    Machine& machine;
    const Program& program;
    JSContext* const context;
    const std::shared_ptr<Link> link;
    std::unordered_map<std::uint64_t, Ref> callbacks;
    std::uint64_t tokens_made = 0;
    std::array<Ref, OSIER_NODE + 1> kind_prototypes;  ///< Made when first needed, as are the next.
    std::unordered_map<std::uint32_t, Ref> class_prototypes;

private:
    /// Runs `work`, which returns false with an exception, as one callback.
    void enter(const auto& work);
    bool call_with(JSValueConst function, std::span<const OsierValue> arguments, OsierValue* result);
    [[nodiscard]] Ref function_named(const char* name) const;

    Ref prototype_maker_, behavior_;
    std::array<Ref, OSIER_HOOK_COUNT> hooks_;
    std::deque<std::pair<Arena, Ref>> results_;  ///< The last that it returned, by depth.
};

// values.cpp
void add_classes(JSRuntime* runtime);
/// An exception if it cannot be made. With no script, only plain data can.
[[nodiscard]] JSValue to_script(JSContext* context, const OsierValue& value);
/// False with an exception.
[[nodiscard]] bool to_engine(Script& script, JSValueConst value, Arena& arena, OsierValue& output);

// natives.cpp
/// What the prelude builds on.
[[nodiscard]] Ref make_natives(Script& script);
/// Makes a call of the table, which is given the arguments and a result, and throws its error.
using EngineCall = std::function<bool(const OsierValue*, std::size_t, OsierValue*)>;
JSValue call_engine(JSContext* context, std::span<const JSValue> first, std::span<const JSValue> rest,
                    const EngineCall& call);
JSValue call_by_id(JSContext* context, std::int32_t id, std::span<const JSValue> first,
                   std::span<const JSValue> rest = {});

// faults.cpp
/// `verdict`, unless it is null, stands for the exception's own message.
void report(const OsierApi& api, OsierCaller* caller, JSContext* context, JSValueConst exception,
            const std::string* verdict = nullptr);

}  // namespace osier::host::js
