#pragma once

#include <concepts>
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

/// Anything that a file, a script or a host can put in a field. Immutable, so copies share their lists and maps.
class Value {
public:
    Value() = default;
    template <class T>
        requires std::same_as<T, bool> || std::same_as<T, Vec2> || std::same_as<T, Vec3> || std::same_as<T, Vec4> ||
                 std::same_as<T, Quat> || std::same_as<T, Color> || std::same_as<T, NodeId> ||
                 std::same_as<T, Symbol> || std::same_as<T, std::string>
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
                 std::shared_ptr<const List>, std::shared_ptr<const Map>>
        data_;
};

struct Entry {
    std::string key;
    Value value;
    Position position;  ///< Of the key.

    bool operator==(const Entry& other) const { return key == other.key && value == other.value; }
};

/// Numbers, vectors and colours go in a line, quaternions along the shorter arc, and lists item by item.
/// Anything else stays `from` until `t` is 1.
[[nodiscard]] Value mix(const Value& from, const Value& to, float t);

}  // namespace osier
