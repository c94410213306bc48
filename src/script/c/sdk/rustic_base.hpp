// The part of rustic.hpp that does not depend on the API: values, and the way in and out of a script. It keeps to light
// standard headers, since every script compiles it.
#pragma once

#include <unwind.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <osier_link.h>

struct RusticVector2 {
    double x = 0, y = 0;
};
struct RusticVector3 {
    double x = 0, y = 0, z = 0;
};
struct RusticColor {
    double r = 0, g = 0, b = 0, a = 1;
};
/// x, y, z, w
using RusticQuaternion = std::array<double, 4>;

template <class V>
concept RusticVector = std::is_base_of_v<RusticVector3, V>;
template <RusticVector V>
V operator+(V a, const RusticVector3& b) {
    return a.x += b.x, a.y += b.y, a.z += b.z, a;
}
template <RusticVector V>
V operator-(V a, const RusticVector3& b) {
    return a.x -= b.x, a.y -= b.y, a.z -= b.z, a;
}
template <RusticVector V>
V operator*(V a, double scale) {
    return a.x *= scale, a.y *= scale, a.z *= scale, a;
}

namespace Osier {

/// A vector that may be of two numbers. Passed on, it then makes a query one of 2D physics.
struct Point : RusticVector3 {
    bool is_2d = false;
};

/// What a call that fails throws. Unless the script catches it, the script is disabled.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Value;
using List = std::vector<Value>;
using Map = std::vector<std::pair<std::string, Value>>;

namespace detail {
inline OsierLink* link = nullptr;
struct Body;
void hold(Body* body);
void let_go(Body* body);
}  // namespace detail

/// Anything that passes between scripts and the engine. It never changes, and its copies share their text and items.
class Value {
public:
    Value() = default;
    Value(std::nullptr_t) {}
    Value(bool boolean) : raw_{.kind = OSIER_BOOLEAN, .boolean = boolean} {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Value(Number number) : raw_{.kind = OSIER_NUMBER, .number = static_cast<double>(number)} {}
    Value(std::string_view text);
    Value(const char* text) : Value(text ? Value(std::string_view(text)) : Value()) {}
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(double x, double y) : raw_{.kind = OSIER_VECTOR2, .size = 2, .parts = {x, y}} {}
    Value(double x, double y, double z) : raw_{.kind = OSIER_VECTOR3, .size = 3, .parts = {x, y, z}} {}
    Value(double x, double y, double z, double w) : raw_{.kind = OSIER_QUATERNION, .size = 4, .parts = {x, y, z, w}} {}
    Value(RusticVector2 v) : Value(v.x, v.y) {}
    Value(RusticVector3 v) : Value(v.x, v.y, v.z) {}
    Value(Point v) : Value(v.is_2d ? Value(v.x, v.y) : Value(v.x, v.y, v.z)) {}
    Value(const RusticQuaternion& q) : Value(q[0], q[1], q[2], q[3]) {}
    Value(RusticColor c) : raw_{.kind = OSIER_COLOR, .size = 4, .parts = {c.r, c.g, c.b, c.a}} {}
    Value(const Map& entries);
    template <class Item>
    Value(const std::vector<Item>& items) : Value(OSIER_LIST, List(items.begin(), items.end())) {}
    template <class Item>
    Value(const std::optional<Item>& item) : Value(item ? Value(*item) : Value()) {}
    template <class Record>
        requires requires(const Record& record) { record.to_value(); }
    Value(const Record& record) : Value(record.to_value()) {}

    Value(const Value& other) : raw_(other.raw_), body_(other.body_) {
        if (body_) detail::hold(body_);
    }
    Value& operator=(Value other) {
        std::swap(raw_, other.raw_);
        std::swap(body_, other.body_);
        return *this;
    }
    ~Value() {
        if (body_) detail::let_go(body_);
    }

    OsierKind kind() const { return static_cast<OsierKind>(raw_.kind); }
    bool is_nil() const { return raw_.kind == OSIER_NIL; }

    // These throw for a value of another kind.
    bool boolean() const { return expect(OSIER_BOOLEAN, "a boolean").boolean; }
    double number() const { return expect(OSIER_NUMBER, "a number").number; }
    std::string string() const { return {expect(OSIER_STRING, "a string").string, raw_.size}; }
    RusticVector3 vector() const { return {part(0), part(1), part(2)}; }
    /// As any type of the API: `arguments[0].as<Node>()`.
    template <class T>
    T as() const;
    operator double() const { return number(); }
    operator std::string() const { return string(); }
    operator RusticVector3() const { return vector(); }

    /// Of a list; of a map, its keys and values in turn; else empty.
    const List& items() const;
    /// A map's value for a key, or else nil.
    Value get(std::string_view key) const;
    /// Of a vector, a quaternion, a colour or a list of numbers; 0 past its end.
    double part(std::size_t index) const;
    /// As `print` shows it.
    std::string text() const;
    /// Calls a function that another script has given.
    Value invoke(const List& arguments = {}) const;

    // For the rest of this header.
    Value(OsierKind kind, List items);
    Value(const OsierValue& raw, detail::Body* adopted) : raw_(raw), body_(adopted) {}
    /// Copies it, and takes over the release of its objects.
    static Value from_engine(const OsierValue& raw);
    /// It lasts as long as this does. Its callbacks are kept until the engine drops them.
    const OsierValue& for_engine() const {
        if (body_) keep_callbacks();
        return raw_;
    }

protected:
    const OsierValue& expect(OsierKind wanted, const char* name) const {
        if (raw_.kind != wanted && detail::link) throw Error(text() + " is not " + name);
        return raw_;
    }
    void keep_callbacks() const;

    OsierValue raw_{};
    detail::Body* body_ = nullptr;
};

namespace detail {

/// What a value points to.
struct Body {
    virtual ~Body() {
        if (link && held.kind != OSIER_NIL) link->api->release(link->caller, &held);
    }
    virtual Value run(const List&) { return {}; }

    std::size_t users = 1;
    std::size_t times_given = 0, place = 0;  ///< Of a callback, in `given`.
    std::string text;
    List items;
    std::vector<OsierValue> raw_items;
    OsierValue held{};
};

inline void hold(Body* body) { ++body->users; }
[[gnu::noinline]] inline void let_go(Body* body) {
    if (--body->users == 0) delete body;
}

/// The state of this copy of the script.
struct State {
    RusticBehavior hooks{};
    std::vector<Body*> given;  ///< The callbacks that the engine has.
    std::vector<std::pair<std::string, Body*>> exposed;
    Value returned;  ///< For the engine to read.
};
inline constinit State state;
inline bool called_early = false;

template <class Function>
Value callback_of(Function function) {
    struct Closure final : Body {
        explicit Closure(Function&& given) : function(std::move(given)) {}
        Value run(const List& arguments) override {
            if constexpr (std::is_void_v<decltype(function(arguments))>)
                return function(arguments), Value();
            else
                return function(arguments);
        }
        Function function;
    };
    Body* body = new Closure(std::move(function));
    return {OsierValue{.kind = OSIER_CALLBACK, .token = reinterpret_cast<std::uintptr_t>(body)}, body};
}

[[gnu::noinline]] inline Value argument(const List& arguments, std::size_t index) {
    return index < arguments.size() ? arguments[index] : Value();
}

OSIER_CALL_SITE inline Value call(std::int32_t function, std::initializer_list<Value> arguments) {
    if (!link) return called_early = true, Value();
    auto* raw = static_cast<OsierValue*>(__builtin_alloca((arguments.size() + 1) * sizeof(OsierValue)));
    std::size_t count = 0;
    for (const Value& given : arguments) raw[count++] = given.for_engine();
    OsierValue result{};
    if (!link->api->call(link->caller, function, raw, count, &result)) throw Error(result.string);
    return Value::from_engine(result);
}

/// Of a function's results: nil, the only one, or the list of several.
inline Value single(const Value& results) {
    return results.items().size() > 1 ? results : argument(results.items(), 0);
}

/// A map of those keys and values whose value is not nil.
[[gnu::noinline]] inline Value record(std::initializer_list<Value> pairs) {
    List items;
    for (const Value* at = pairs.begin(); at != pairs.end(); at += 2)
        if (!at[1].is_nil()) items.push_back(at[0]), items.push_back(at[1]);
    return {OSIER_MAP, std::move(items)};
}

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;
template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;

}  // namespace detail

[[gnu::noinline]] inline Value::Value(std::string_view text) : body_(new detail::Body) {
    body_->text = text;
    raw_ = {.kind = OSIER_STRING, .size = static_cast<std::uint32_t>(text.size()), .string = body_->text.c_str()};
}

[[gnu::noinline]] inline Value::Value(OsierKind kind, List items) : body_(new detail::Body) {
    body_->items = std::move(items);
    for (const Value& item : body_->items) body_->raw_items.push_back(item.raw_);
    const auto size = static_cast<std::uint32_t>(body_->items.size() / (kind == OSIER_MAP ? 2 : 1));
    raw_ = {.kind = kind, .size = size, .items = body_->raw_items.data()};
}

inline Value::Value(const Map& entries) {
    List items;
    for (const auto& [key, value] : entries) items.push_back(key), items.push_back(value);
    *this = Value(OSIER_MAP, std::move(items));
}

[[gnu::noinline]] inline Value Value::from_engine(const OsierValue& raw) {
    if (raw.kind == OSIER_STRING) return std::string_view(raw.string, raw.size);
    if (raw.kind == OSIER_LIST || raw.kind == OSIER_MAP) {
        List items;
        for (std::size_t at = 0; at < raw.size * (raw.kind == OSIER_MAP ? 2U : 1U); ++at)
            items.push_back(from_engine(raw.items[at]));
        return {static_cast<OsierKind>(raw.kind), std::move(items)};
    }
    if (raw.kind < OSIER_OBJECT || raw.object.is_held == 0) return {raw, nullptr};
    auto* body = new detail::Body;
    body->held = raw;
    return {raw, body};
}

[[gnu::noinline]] inline void Value::keep_callbacks() const {
    for (const Value& item : body_->items) item.for_engine();
    if (raw_.kind != OSIER_CALLBACK || body_->times_given++ > 0) return;
    detail::hold(body_);
    body_->place = detail::state.given.size();
    detail::state.given.push_back(body_);
}

inline const List& Value::items() const {
    static const List none;
    return body_ ? body_->items : none;
}

[[gnu::noinline]] inline Value Value::get(std::string_view key) const {
    for (std::size_t at = 0; raw_.kind == OSIER_MAP && at < items().size(); at += 2)
        if (const Value& name = items()[at]; name.kind() == OSIER_STRING && name.body_->text == key)
            return items()[at + 1];
    return {};
}

[[gnu::noinline]] inline double Value::part(std::size_t index) const {
    if (raw_.kind >= OSIER_VECTOR2 && raw_.kind <= OSIER_COLOR) return index < raw_.size ? raw_.parts[index] : 0;
    return index < expect(OSIER_LIST, "a vector").size ? items()[index].number() : 0;
}

[[gnu::noinline]] inline std::string Value::text() const {
    if (raw_.kind == OSIER_NIL) return "nil";
    if (raw_.kind == OSIER_BOOLEAN) return raw_.boolean ? "true" : "false";
    if (raw_.kind == OSIER_STRING) return body_->text;
    if (raw_.kind == OSIER_NUMBER) {
        char digits[32];
        std::snprintf(digits, sizeof digits, "%.14g", raw_.number);
        return digits;
    }
    if (raw_.kind == OSIER_NODE) return detail::call(OSIER_NODE_GET, {*this, "name"}).string();
    if (raw_.kind >= OSIER_OBJECT) return raw_.kind == OSIER_OBJECT ? "an object" : "a function";
    const bool has_parts = raw_.kind <= OSIER_COLOR;
    std::string shown = has_parts ? "(" : "{";
    for (std::size_t at = 0; at < (has_parts ? raw_.size : items().size()); ++at) {
        shown += at == 0 ? "" : raw_.kind == OSIER_MAP && at % 2 == 1 ? " = " : ", ";
        shown += (has_parts ? Value(raw_.parts[at]) : items()[at]).text();
    }
    return shown += has_parts ? ')' : '}';
}

OSIER_CALL_SITE inline Value Value::invoke(const List& arguments) const {
    if (raw_.kind == OSIER_CALLBACK) return body_->run(arguments);
    if (!detail::link) return {};
    const Value list(OSIER_LIST, arguments);
    OsierValue result{};
    if (!detail::link->api->invoke(detail::link->caller, &raw_, list.for_engine().items, arguments.size(), &result))
        throw Error(result.string);
    return from_engine(result);
}

template <class T>
T Value::as() const {
    if constexpr (std::is_base_of_v<Value, T>) {
        return T(*this);
    } else if constexpr (std::is_same_v<T, bool>) {
        return boolean();
    } else if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<T>(number());
    } else if constexpr (std::is_same_v<T, std::string>) {
        return is_nil() ? T() : string();
    } else if constexpr (std::is_same_v<T, RusticVector2>) {
        return {part(0), part(1)};
    } else if constexpr (std::is_same_v<T, RusticVector3>) {
        return vector();
    } else if constexpr (std::is_same_v<T, Point>) {
        return {vector(), raw_.size == 2};
    } else if constexpr (std::is_same_v<T, Map>) {
        Map entries;
        for (std::size_t at = 0; raw_.kind == OSIER_MAP && at < items().size(); at += 2)
            entries.emplace_back(items()[at].text(), items()[at + 1]);
        return entries;
    } else if constexpr (std::is_same_v<T, RusticColor> || std::is_same_v<T, RusticQuaternion>) {
        return {part(0), part(1), part(2), raw_.size > 3 ? part(3) : 1};
    } else if constexpr (detail::is_optional<T>) {
        return is_nil() ? T() : T(std::in_place, as<typename T::value_type>());
    } else if constexpr (detail::is_list<T>) {
        T list;
        for (const Value& item : items()) list.push_back(item.as<typename T::value_type>());
        return list;
    } else {
        return T::from_value(*this);
    }
}

// The types of parameters. Each takes only what suits it, and `{}` leaves an optional one out.

struct Text : Value {
    Text() = default;
    Text(const char* text) : Value(text) {}
    Text(std::string_view text) : Value(text) {}
    Text(const std::string& text) : Value(text) {}
    template <std::same_as<Value> Any>
    Text(const Any& value) : Value(value) {}
};

/// Of two or three numbers.
struct Vector : Value {
    Vector() = default;
    Vector(double x, double y) : Value(x, y) {}
    Vector(double x, double y, double z) : Value(x, y, z) {}
    Vector(RusticVector2 v) : Value(v) {}
    Vector(RusticVector3 v) : Value(v) {}
    Vector(Point v) : Value(v) {}
    template <std::same_as<Value> Any>
    Vector(const Any& value) : Value(value) {}
};

struct Color : Value {
    Color() = default;
    Color(double r, double g, double b, double a = 1) : Value(RusticColor{r, g, b, a}) {}
    Color(RusticColor color) : Value(color) {}
    Color(RusticVector3 rgb) : Color(rgb.x, rgb.y, rgb.z) {}
    Color(const char* hex) : Value(hex) {}
    template <std::same_as<Value> Any>
    Color(const Any& value) : Value(value) {}
};

/// Takes no arguments.
struct Callback : Value {
    template <class Function>
        requires std::is_invocable_v<Function&>
    Callback(Function function)
        : Value(detail::callback_of([function = std::move(function)](const List&) mutable { function(); })) {}
};

/// Takes one Value, or what that converts to.
struct ValueCallback : Value {
    template <class Function>
        requires std::is_invocable_v<Function&, const Value&>
    ValueCallback(Function function)
        : Value(detail::callback_of([function = std::move(function)](const List& arguments) mutable {
              function(detail::argument(arguments, 0));
          })) {}
};

/// Takes an event's arguments as one List, or takes nothing. As a Value, it is a function for another script to call.
struct Listener : Value {
    template <class Function>
        requires std::is_invocable_v<Function&, const List&>
    Listener(Function function) : Value(detail::callback_of(std::move(function))) {}
    template <class Function>
        requires(std::is_invocable_v<Function&> && !std::is_invocable_v<Function&, const List&>)
    Listener(Function function) : Value(Callback(std::move(function))) {}
};

/// The base of the API's classes. They are handles, so `->` does as well as a dot.
template <class Class>
struct Handle : Value {
    Handle() = default;
    Handle(std::nullptr_t) {}
    template <std::same_as<Value> Any>
    Handle(const Any& value) : Value(value) {}

    const Class* operator->() const { return static_cast<const Class*>(this); }
    explicit operator bool() const { return !is_nil(); }
    bool operator==(const Handle& other) const {
        return kind() == other.kind() && (is_nil() || raw_.object.id == other.raw_.object.id);
    }
};

/// A voice, or the text of its id.
template <class Class>
struct VoiceHandle : Handle<Class> {
    using Handle<Class>::Handle;
    VoiceHandle(const char* id) : Handle<Class>(Value(id)) {}
    VoiceHandle(const std::string& id) : Handle<Class>(Value(id)) {}

    friend bool operator==(const Class& a, const Class& b) {
        if (a && b && (a.kind() == OSIER_STRING || b.kind() == OSIER_STRING)) return a.id() == b.id();
        return a.Handle<Class>::operator==(b);
    }
};

/// The base of canonical paths, which are looked up at each call.
template <class Class>
struct PathOf {
    Class operator[](std::string_view name) const {
        return {{whole + (whole.ends_with('/') ? "" : "/") + std::string(name)}};
    }
    Value to_value() const { return whole; }
    operator Text() const { return whole; }

    std::string whole;
};

/// A node, or text that stands for one: its entity id or its path.
template <class Class>
struct NodeHandle : Handle<Class> {
    using Handle<Class>::Handle;
    NodeHandle(const char* text) : Handle<Class>(Value(text)) {}
    NodeHandle(const std::string& text) : Handle<Class>(Value(text)) {}
    template <class Path>
    NodeHandle(const PathOf<Path>& path) : NodeHandle(path.whole) {}

    friend bool operator==(const Class& a, const Class& b) {
        if (a && b && (a.kind() == OSIER_STRING || b.kind() == OSIER_STRING)) return a.get_id() == b.get_id();
        return a.Handle<Class>::operator==(b);
    }

protected:
    template <class T>
    T field(const char* name) const {
        return detail::call(OSIER_NODE_GET, {*this, name}).template as<T>();
    }
    void set_field(const char* name, const Value& value) const { detail::call(OSIER_NODE_SET, {*this, name, value}); }
};

namespace detail {

template <class Function, class... Parameters>
Value spread_over(Function function) {
    return callback_of([function = std::move(function)](const List& arguments) mutable {
        return [&]<std::size_t... index>(std::index_sequence<index...>) {
            return function(argument(arguments, index).template as<std::remove_cvref_t<Parameters>>()...);
        }(std::index_sequence_for<Parameters...>());
    });
}
template <class Function, class Result, class... Parameters>
Value typed(Function function, Result (*)(Parameters...)) {
    return spread_over<Function, Parameters...>(std::move(function));
}
template <class Function, class Result, class... Parameters>
Value typed(Function function, Result (Function::*)(Parameters...) const) {
    return spread_over<Function, Parameters...>(std::move(function));
}
template <class Function, class Result, class... Parameters>
Value typed(Function function, Result (Function::*)(Parameters...)) {
    return spread_over<Function, Parameters...>(std::move(function));
}

inline Body* body_of(std::uint64_t token) { return reinterpret_cast<Body*>(token); }

/// No exception goes on into the engine.
inline void guarded(const auto& work) {
    try {
        work();
    } catch (const std::exception& error) {
        link->fail(link, error.what());
    } catch (const char* message) {
        link->fail(link, message);
    } catch (...) {
        link->fail(link, "it threw something that is no std::exception");
    }
}

inline std::uint32_t start(OsierLink* given, int (*entry)(int, char**)) {
    link = given;
    if (called_early) return link->fail(link, OSIER_CALLED_EARLY), 0;
    guarded([&] {
        char name[] = "script";
        char* arguments[] = {name, nullptr};
        if (entry(1, arguments) != 0) link->fail(link, "`main` did not return 0");
    });
    return osier_hook_bits(&state.hooks);
}

inline void run(std::uint32_t hook, double dt) {
    guarded([&] { osier_use_hook(&state.hooks, hook, dt, true); });
}

inline void invoke(std::uint64_t token, const OsierValue* arguments, std::size_t count, OsierValue* result) {
    guarded([&] {
        const Value list =
            Value::from_engine({.kind = OSIER_LIST, .size = static_cast<std::uint32_t>(count), .items = arguments});
        const Value returned = body_of(token)->run(list.items());
        if (result) *result = (state.returned = returned).for_engine();
    });
}

inline bool call_exposed(const char* name, const OsierValue* arguments, std::size_t count, OsierValue* result) {
    for (std::size_t index = state.exposed.size(); index-- > 0;)
        if (state.exposed[index].first == name)
            return invoke(reinterpret_cast<std::uintptr_t>(state.exposed[index].second), arguments, count, result),
                   true;
    return false;
}

inline void drop(std::uint64_t token) {
    Body* body = body_of(token);
    if (--body->times_given > 0) return;
    (state.given[body->place] = state.given.back())->place = body->place;
    state.given.pop_back();
    let_go(body);
}

inline void stop() {
    link = nullptr;
    for (Body* body : std::exchange(state.given, {})) let_go(body);
}

}  // namespace detail
}  // namespace Osier

using RusticValue = Osier::Value;

/// Registers the script's hooks, and returns 0 for `main` to return.
inline int rustic_run(const RusticBehavior& hooks) { return Osier::detail::state.hooks = hooks, 0; }
inline int osier_run(const OsierBehavior& hooks) { return rustic_run(hooks); }

/// Lets other scripts reach a function with `node:call(name, …)`. Its parameters may be of any of the API's types.
template <class Function>
void osier_expose(const char* name, Function function) {
    using namespace Osier::detail;
    Osier::Value callback;
    if constexpr (std::is_pointer_v<Function>)
        callback = typed(function, function);
    else
        callback = typed(std::move(function), &Function::operator());
    // The engine never drops it, so it lasts as long as the script.
    state.exposed.emplace_back(name, body_of(callback.for_engine().token));
}

extern "C" {
OSIER_EXPORT extern const OsierLibrary osier_library;
const OsierLibrary osier_library = {Osier::detail::start,  Osier::detail::run,  Osier::detail::call_exposed,
                                    Osier::detail::invoke, Osier::detail::drop, Osier::detail::stop};

// The linker puts this in place of the routine that looks for a `catch`. That search runs before anything is unwound,
// so the stack still shows the line that threw, even where the standard library did.
_Unwind_Reason_Code __real___gxx_personality_v0(int, _Unwind_Action, std::uint64_t, _Unwind_Exception*,
                                                _Unwind_Context*);
_Unwind_Reason_Code __wrap___gxx_personality_v0(int version, _Unwind_Action actions, std::uint64_t kind,
                                                _Unwind_Exception* exception, _Unwind_Context* context) {
    const _Unwind_Reason_Code found = __real___gxx_personality_v0(version, actions, kind, exception, context);
    if (OsierLink* link = Osier::detail::link; link && found == _URC_HANDLER_FOUND) link->note_stack(link);
    return found;
}
}
