#include "osier/core/json_writer.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include "osier/core/strings.hpp"

namespace osier {

std::string number_text(double value) {
    std::array<char, 32> digits{};
    const bool is_float = std::abs(value) <= std::numeric_limits<float>::max() && static_cast<float>(value) == value;
    const auto written = is_float ? std::to_chars(digits.begin(), digits.end(), static_cast<float>(value))
                                  : std::to_chars(digits.begin(), digits.end(), value);
    return {digits.data(), written.ptr};
}

JsonWriter& JsonWriter::literal(std::string_view text) {
    if (needs_comma_) text_ += ',';
    text_ += text;
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
    literal({&bracket, 1});
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    text_ += bracket;
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    text_ += ':';
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::number(double value) { return std::isfinite(value) ? literal(number_text(value)) : null(); }

JsonWriter& JsonWriter::exact(double value) { return std::isfinite(value) ? literal(formatted("{}", value)) : null(); }

JsonWriter& JsonWriter::numbers(std::span<const float> values) {
    begin_array();
    for (const float value : values) number(value);
    return end_array();
}

JsonWriter& JsonWriter::string(std::string_view value) {
    literal("\"");
    while (!value.empty()) {
        const auto [code_point, bytes] = first_code_point(value);
        if (code_point == '"' || code_point == '\\') text_ += '\\';
        if (bytes == 0 || code_point < ' ')
            text_ += formatted("\\u{:04x}", bytes == 0 ? 0xFFFDu : static_cast<unsigned>(code_point));
        else
            text_ += value.substr(0, bytes);
        value.remove_prefix(std::max<std::size_t>(bytes, 1));
    }
    text_ += '"';
    return *this;
}

}  // namespace osier
