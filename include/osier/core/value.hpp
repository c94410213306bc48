#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "osier/core/diagnostics.hpp"
#include "osier/core/math.hpp"
#include "osier/core/node_id.hpp"

namespace osier {

class Value;
struct Entry;
using List = std::vector<Value>;
using Map = std::vector<Entry>;  ///< In the order written; of repeated keys, the last counts.

/// An unquoted word of a file. Whether it is a node, an enumerator or text depends on the field that takes it.
struct Symbol {
    enum class Kind : std::uint8_t { word, reference, variable };  ///< `loop`, `@Door`, `$size`
    std::string text;
    Kind kind = Kind::word;
    bool operator==(const Symbol&) const = default;
};

class Callback;

namespace detail {
template <class F>
concept CallableWithValues =
    !std::is_base_of_v<Callback, F> &&
    (std::invocable<F&> || std::invocable<F&, std::span<const Value>> || std::invocable<F&, const Value&>);
}

/// A function of a script or a host, which copies share. It is made from anything that can be called with no
/// arguments, with a `const Value&` for the first, or with a span of them all.
class Callback {
public:
    Callback() = default;
    template <detail::CallableWithValues F>
    Callback(F function);

    explicit operator bool() const { return function_ != nullptr; }
    /// Does nothing if it is empty. The function may drop the last copy of itself.
    Value operator()(std::span<const Value> arguments = {}) const;
    bool operator==(const Callback&) const = default;

private:
    using Function = std::function<Value(std::span<const Value>)>;
    std::shared_ptr<const Function> function_;
};

/// Something of the engine's that a script holds, such as an operation or a path.
struct Object {
    std::string_view kind;  ///< The name of its class in the API: a literal.
    std::uint64_t id = 0;
    std::shared_ptr<void> data;  ///< For one that no id names.
    bool operator==(const Object&) const = default;
};

/// Anything that a file, a script or a host can put in a field. Immutable, so copies share their lists and maps.
class Value {
public:
    Value() = default;
    template <class T>
        requires std::same_as<T, bool> || std::same_as<T, Vec2> || std::same_as<T, Vec3> || std::same_as<T, Vec4> ||
                 std::same_as<T, Quat> || std::same_as<T, Color> || std::same_as<T, NodeId> ||
                 std::same_as<T, Symbol> || std::same_as<T, std::string> || std::same_as<T, Callback> ||
                 std::same_as<T, Object>
    Value(T value) : data_(std::move(value)) {}
    template <class T>
        requires(std::is_arithmetic_v<T> && !std::same_as<T, bool>)
    Value(T number) : data_(static_cast<double>(number)) {}
    Value(std::string_view text) : data_(std::string(text)) {}
    Value(const char* text) : data_(std::string(text)) {}
    Value(List list);
    Value(Map map);

    [[nodiscard]] bool is_null() const { return data_.index() == 0; }

    /// The value if it is a T, else null. Numbers are doubles.
    template <class T>
    [[nodiscard]] const T* as() const {
        if constexpr (std::same_as<T, List> || std::same_as<T, Map>) {
            const auto* shared = std::get_if<std::shared_ptr<const T>>(&data_);
            return shared ? shared->get() : nullptr;
        } else {
            return std::get_if<T>(&data_);
        }
    }

    /// The text of a string or a symbol, else null.
    [[nodiscard]] const std::string* text() const;
    /// Whether this is `word`, quoted or not.
    [[nodiscard]] bool is_word(std::string_view word) const;
    /// The numbers of a vector, quaternion or colour; empty for anything else.
    [[nodiscard]] std::span<const float> components() const;
    /// A map's value for `key`, else null.
    [[nodiscard]] const Value* find(std::string_view key) const;
    /// For messages: "a number", "a list".
    [[nodiscard]] std::string_view kind_name() const;

    /// Compares content, not positions.
    bool operator==(const Value& other) const;

    [[nodiscard]] Value at(Position where) && {
        position = where;
        return std::move(*this);
    }

    Position position;  ///< Where a file has it.

private:
    std::variant<std::monostate, bool, double, std::string, Symbol, Vec2, Vec3, Vec4, Quat, Color, NodeId,
                 std::shared_ptr<const List>, std::shared_ptr<const Map>, Callback, Object>
        data_;
};

struct Entry {
    std::string key;
    Value value;
    Position position;           ///< Of the key.
    bool key_is_number = false;  ///< It came from a table with gaps, and goes back to one as a number.

    bool operator==(const Entry& other) const { return key == other.key && value == other.value; }
};

template <detail::CallableWithValues F>
Callback::Callback(F function)
    : function_(std::make_shared<const Function>(
          [function = std::move(function)]([[maybe_unused]] std::span<const Value> arguments) mutable -> Value {
              const auto call = [&] {
                  if constexpr (std::invocable<F&>)
                      return function();
                  else if constexpr (std::invocable<F&, std::span<const Value>>)
                      return function(arguments);
                  else
                      return function(arguments.empty() ? Value{} : arguments[0]);
              };
              if constexpr (std::convertible_to<decltype(call()), Value>)
                  return call();
              else
                  return static_cast<void>(call()), Value{};
          })) {}

/// Numbers, vectors and colours go in a line, quaternions along the shorter arc, and lists item by item.
/// Anything else stays `from` until `t` is 1.
[[nodiscard]] Value mix(const Value& from, const Value& to, float t);

/// The same, but it goes on beyond 0 and 1 for whatever mixes, as an overshooting curve needs.
[[nodiscard]] Value extrapolate(const Value& from, const Value& to, double t);

/// A vector, quaternion or colour of the same kind as `like`, with these components.
[[nodiscard]] Value with_components(const Value& like, std::span<const float> components);

}  // namespace osier
