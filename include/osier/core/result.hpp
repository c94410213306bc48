#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <utility>

namespace osier {

struct SourceLocation {
    std::string path;          ///< Empty when no file is involved.
    std::uint32_t line = 0;    ///< From 1; 0 for the file as a whole.
    std::uint32_t column = 0;  ///< From 1, in code points.
};

/// For tests and bindings; a message's wording may change.
enum class ErrorCode : std::uint8_t {
    not_found,
    bad_path,
    bad_file,
    reported,  ///< The file has errors, which are already among the diagnostics.
    bad_value,
    unsupported,
    over_limit,
    cycle,
    stale_node,
    size_mismatch,
    system,
};

struct Error {
    ErrorCode code = ErrorCode::bad_value;
    std::string message;
    SourceLocation where;

    /// `path:line:column: message`, with the parts that are known.
    [[nodiscard]] std::string text() const;
};

template <class T>
using Result = std::expected<T, Error>;

[[nodiscard]] inline std::unexpected<Error> fail(ErrorCode code, std::string message, SourceLocation where = {}) {
    return std::unexpected(Error{code, std::move(message), std::move(where)});
}

/// Passes on the error of a failed result.
template <class T>
[[nodiscard]] std::unexpected<Error> fail(const Result<T>& failed) {
    return std::unexpected(failed.error());
}

}  // namespace osier
