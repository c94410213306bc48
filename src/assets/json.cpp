#include "osier/assets/json.hpp"

#include <simdjson.h>

#include "assets/json_errors.hpp"
#include "osier/core/limits.hpp"
#include "osier/core/strings.hpp"

namespace osier {
namespace {

namespace ondemand = simdjson::ondemand;

/// `Node` is a value, or a document, which alone can be a bare scalar.
template <class Node>
Value value_of(Node&& node, std::size_t depth) {
    if (depth > limits::value_depth) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
    switch (ondemand::json_type(node.type())) {
        case ondemand::json_type::array: {
            List list;
            for (ondemand::value item : node.get_array()) list.push_back(value_of(item, depth + 1));
            return list;
        }
        case ondemand::json_type::object: {
            Map map;
            for (ondemand::field field : node.get_object()) {
                std::string key(field.unescaped_key(true).value());
                map.emplace_back(std::move(key), value_of(field.value(), depth + 1));
            }
            return map;
        }
        case ondemand::json_type::string: return node.get_string(true).value();
        case ondemand::json_type::boolean: return node.get_bool().value();
        case ondemand::json_type::number: return node.get_double().value();
        default:
            if (!node.is_null().value()) throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
            return {};
    }
}

SourceLocation location_after(std::string_view before) {
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto starts_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; };
    return {.line = static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
            .column = static_cast<std::uint32_t>(std::ranges::count_if(line, starts_character) + 1)};
}

}  // namespace

Result<Value> parse_json(std::string_view text) {
    if (text.size() > limits::text_file_bytes)
        return fail(ErrorCode::over_limit, "the JSON is over the limit of 256 MiB");
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    const simdjson::padded_string padded(text);
    ondemand::parser parser;
    ondemand::document document;
    simdjson::error_code error = parser.iterate(padded).get(document);
    const char* stop = padded.data() + padded.size();
    if (error == simdjson::SUCCESS) {
        try {
            Value value = value_of(document, 1);
            if (document.at_end()) return value;
            error = simdjson::TRAILING_CONTENT;
        } catch (const simdjson::simdjson_error& thrown) {
            error = thrown.error();
        }
        if (const char* at = nullptr; document.current_location().get(at) == simdjson::SUCCESS) stop = at;
    }
    SourceLocation where = location_after(text.substr(0, static_cast<std::size_t>(stop - padded.data())));
    if (error == simdjson::DEPTH_ERROR)
        return fail(ErrorCode::over_limit, formatted("values may nest at most {} deep", limits::value_depth),
                    std::move(where));
    return fail(ErrorCode::bad_file, formatted("the JSON is cut short or damaged: {}", json_problem(error)),
                std::move(where));
}

}  // namespace osier
