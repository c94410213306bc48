#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assets/importing.hpp"
#include "osier/core/result.hpp"
#include "osier/core/value.hpp"

namespace osier::gltf {

/// Throws a Refusal unless `text` is JSON.
[[nodiscard]] Value parse_json(std::string_view text);

/// A place in a JSON document, which may be absent. Whatever has the wrong type is refused by its path.
class Json {
public:
    Json(const Value* value, std::string path) : value_(value), path_(std::move(path)) {}

    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] Json operator[](std::string_view key) const;
    /// None if it is absent.
    [[nodiscard]] std::vector<Json> items() const;

    // Without a fallback, the value is required.
    [[nodiscard]] std::string text(std::optional<std::string_view> fallback = {}) const;
    [[nodiscard]] float number(std::optional<float> fallback = {}) const;
    [[nodiscard]] std::size_t count(std::optional<std::size_t> fallback = {}) const;
    [[nodiscard]] bool flag() const;
    /// An index into a list of `size`.
    [[nodiscard]] std::size_t index(std::size_t size) const;
    /// The same, or -1 if it is absent.
    [[nodiscard]] int optional_index(std::size_t size) const { return value_ ? static_cast<int>(index(size)) : -1; }
    [[nodiscard]] std::vector<float> numbers() const;

    /// A struct of floats, such as a Vec3.
    template <class T>
    [[nodiscard]] T floats(T fallback) const {
        std::array<float, sizeof(T) / sizeof(float)> parts{};
        return fill(parts) ? std::bit_cast<T>(parts) : fallback;
    }

    [[noreturn]] void refuse(std::string_view problem, ErrorCode code = ErrorCode::bad_file) const;

private:
    bool fill(std::span<float> parts) const;
    template <class T>
    const T* typed(std::string_view expected, bool required) const;

    const Value* value_;
    std::string path_;
};

}  // namespace osier::gltf
