#pragma once

#include <simdjson.h>

namespace osier {

/// What is wrong with the JSON, for its author. simdjson's own messages speak of its parser.
[[nodiscard]] inline std::string_view json_problem(simdjson::error_code error) {
    switch (error) {
        case simdjson::EMPTY: return "it is empty";
        case simdjson::INCOMPLETE_ARRAY_OR_OBJECT: return "a list or an object is not closed";
        case simdjson::UNCLOSED_STRING: return "a string is not closed";
        case simdjson::TRAILING_CONTENT: return "there is more after its end";
        case simdjson::STRING_ERROR: return "a string has a bad escape";
        case simdjson::UNESCAPED_CHARS: return "a string has a line break or a control character in it";
        case simdjson::UTF8_ERROR: return "it is not UTF-8";
        case simdjson::NUMBER_ERROR:
        case simdjson::NUMBER_OUT_OF_RANGE:
        case simdjson::BIGINT_ERROR: return "a number is mistyped or too large";
        case simdjson::T_ATOM_ERROR:
        case simdjson::F_ATOM_ERROR:
        case simdjson::N_ATOM_ERROR:
        case simdjson::INCORRECT_TYPE: return "a value is mistyped";
        case simdjson::DEPTH_ERROR: return "it nests too deep";
        case simdjson::MEMALLOC: return "there is not enough memory to read it";
        default: return "a value, comma, colon or bracket is missing or out of place";
    }
}

}  // namespace osier
