#include "osier/text/printer.hpp"

#include "osier/core/json_writer.hpp"
#include "osier/core/strings.hpp"

namespace osier::text {
namespace {

std::string quoted(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) result += c == '"' ? std::string_view("\\\"") : std::string_view(&c, 1);
    return result + '"';
}

std::string joined(const auto& items, const auto& print_item) {
    std::string result;
    for (const auto& item : items) result += (result.empty() ? "" : ", ") + print_item(item);
    return result;
}

std::string print_entry(const Entry& entry) {
    return (is_plain_key(entry.key) ? entry.key : quoted(std::string_view(entry.key))) + " = " + print(entry.value);
}

}  // namespace

bool is_plain_key(std::string_view key) {
    const auto plain = [](char c) { return c == '_' || (c > 0 && is_word_character(static_cast<char32_t>(c))); };
    return !key.empty() && key[0] > '9' && std::ranges::all_of(key, plain);
}

std::string print(const Value& value) {
    if (const auto* flag = value.as<bool>()) return *flag ? "true" : "false";
    if (const auto* number = value.as<double>()) return number_text(*number);
    if (const auto* text = value.as<std::string>()) return quoted(std::string_view(*text));
    if (const auto* symbol = value.as<Symbol>())
        return std::array{"", "@", "$"}[std::to_underlying(symbol->kind)] + symbol->text;
    if (const auto* list = value.as<List>()) return '[' + joined(*list, print) + ']';
    if (const auto* map = value.as<Map>()) return map->empty() ? "{}" : "{ " + joined(*map, print_entry) + " }";
    if (const auto* node = value.as<NodeId>(); node && *node)
        return formatted("@node_{}_{}", node->index, node->generation);
    if (!value.components().empty()) return '(' + joined(value.components(), number_text) + ')';
    return "null";
}

}  // namespace osier::text
