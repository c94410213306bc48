#pragma once

#include <span>
#include <string>
#include <string_view>

namespace osier {

/// Builds compact JSON. The caller balances the brackets; commas are put in for it.
class JsonWriter {
public:
    JsonWriter& begin_object() { return open('{'); }
    JsonWriter& end_object() { return close('}'); }
    JsonWriter& begin_array() { return open('['); }
    JsonWriter& end_array() { return close(']'); }
    JsonWriter& key(std::string_view name);

    JsonWriter& null() { return literal("null"); }
    JsonWriter& boolean(bool value) { return literal(value ? "true" : "false"); }
    /// In the fewest digits that read back the same, as a float if it is one. What is not finite becomes null.
    JsonWriter& number(double value);
    /// So that it reads back the same as a double too.
    JsonWriter& exact(double value);
    JsonWriter& integer(std::size_t value) { return literal(std::to_string(value)); }
    JsonWriter& numbers(std::span<const float> values);
    /// Bytes that are not UTF-8 become U+FFFD.
    JsonWriter& string(std::string_view value);

    /// The text, ending in a line break.
    [[nodiscard]] std::string finish() { return std::move(text_) + '\n'; }

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& literal(std::string_view text);

    std::string text_;
    bool needs_comma_ = false;
};

/// In the fewest digits that read back the same, as a float if it is one.
[[nodiscard]] std::string number_text(double value);

}  // namespace osier
