#pragma once

#include <bit>
#include <cstring>
#include <optional>

#include "osier/assets/model.hpp"

// What the importers of models share.
namespace osier {

/// Thrown inside an importer, and caught by `catching_refusals`.
struct Refusal {
    Error error;
};

[[noreturn]] void refuse(std::string message, ErrorCode code = ErrorCode::bad_file);

/// What `read()` returns, or why it gave up.
[[nodiscard]] Result<Model> catching_refusals(const auto& read) {
    try {
        return read();
    } catch (Refusal& refusal) {
        return std::unexpected(std::move(refusal.error));
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::over_limit, "there is not enough memory for this model");
    }
}

template <class T>
T read_as(const char* bytes) {
    static_assert(std::endian::native == std::endian::little);
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

[[nodiscard]] std::optional<std::string> base64_decoded(std::string_view text);

}  // namespace osier
