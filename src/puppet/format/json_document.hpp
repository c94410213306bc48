#pragma once

#include <list>
#include <optional>

#include "osier/core/value.hpp"

namespace osier::puppet::format {

/// Thrown inside loading and saving, which return it as their error.
struct Refusal {
    Error error;
};

/// A value's text. Objects and lists of objects are split into their parts; all else is parsed when it is asked for.
struct Json {
    std::string key;        ///< In its object.
    std::string_view text;  ///< Empty for a key that was looked for and is absent.
    std::list<Json> children;
    std::optional<std::uint64_t> fingerprint;  ///< Of what it was read into, by which saving tells a change.

    [[nodiscard]] bool is_object() const { return text.starts_with('{'); }
    [[nodiscard]] bool is_list() const { return text.starts_with('['); }
    /// Absent or null.
    [[nodiscard]] bool is_blank() const { return text.empty() || text == "null"; }
    /// Of repeated keys the first counts, as in Inochi2D.
    [[nodiscard]] const Json* find(std::string_view name) const;
    [[nodiscard]] bool has(std::string_view name) const;
};

/// Lists of numbers, nested to any depth. A null is an empty list, a bool is 0 or 1, and "nan" is NaN.
struct Numbers {
    std::vector<float> values;
    std::vector<std::vector<std::uint32_t>> lengths;  ///< Of each list, by its depth.

    /// The length that all lists have at each depth, as far down as there are lists. Nothing if they are ragged.
    [[nodiscard]] std::optional<std::vector<std::size_t>> shape() const;
};

/// Whether it is one of the strings that Inochi2D writes for a NaN.
[[nodiscard]] bool spells_nan(std::string_view text);

/// Owns a puppet's JSON, which its values view.
class JsonDocument {
public:
    /// Throws a Refusal, as do `add_absent` and `check_unread`.
    explicit JsonDocument(std::string_view text);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;
    ~JsonDocument() = default;

    Json& add_absent(Json& object, std::string_view key);
    /// Parses the values that nothing has read, so that no damage is passed on to a saved file.
    void check_unread() const;

    Json root;

private:
    class Splitter;

    Json& add_child(Json& parent);

    std::string padded_text_;
    std::size_t values_ = 0;
};

/// Reads the lists of a JsonDocument straight into floats, reusing its buffers.
class NumberReader {
public:
    NumberReader();
    ~NumberReader();

    /// The error's message goes on from the key's name: "must hold only numbers".
    [[nodiscard]] Result<Numbers> read(const Json& list);

private:
    struct Parser;
    std::unique_ptr<Parser> parser_;
};

}  // namespace osier::puppet::format
