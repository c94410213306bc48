#include "assets/gltf/json.hpp"

#include "osier/assets/json.hpp"
#include "osier/core/strings.hpp"

namespace osier::gltf {

Value parse_json(std::string_view text) {
    Result<Value> value = osier::parse_json(text);
    if (!value) refuse(std::move(value.error().message), value.error().code);
    return std::move(*value);
}

void Json::refuse(std::string_view problem, ErrorCode code) const {
    osier::refuse(formatted("{} {}", path_.empty() ? "the file" : path_, problem), code);
}

template <class T>
const T* Json::typed(std::string_view expected, bool required) const {
    if (!value_ && required) refuse("is missing");
    if (value_ && !value_->as<T>()) refuse(formatted("should be {}, not {}", expected, value_->kind_name()));
    return value_ ? value_->as<T>() : nullptr;
}

Json Json::operator[](std::string_view key) const {
    const Value* member = typed<Map>("an object", false) ? value_->find(key) : nullptr;
    return {member && !member->is_null() ? member : nullptr, (path_.empty() ? "" : path_ + '.') + std::string(key)};
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    if (const List* list = typed<List>("a list", false))
        for (const Value& item : *list) items.emplace_back(&item, formatted("{}[{}]", path_, items.size()));
    return items;
}

std::string Json::text(std::optional<std::string_view> fallback) const {
    const auto* text = typed<std::string>("a string", !fallback);
    return text ? *text : std::string(fallback.value_or(""));
}

float Json::number(std::optional<float> fallback) const {
    const auto* number = typed<double>("a number", !fallback);
    if (number && std::abs(*number) > std::numeric_limits<float>::max()) refuse("is too large");
    return number ? static_cast<float>(*number) : fallback.value_or(0);
}

std::size_t Json::count(std::optional<std::size_t> fallback) const {
    const auto* number = typed<double>("a number", !fallback);
    if (number && (*number < 0 || *number > 0xFFFFFFFF || *number != std::floor(*number)))
        refuse(formatted("is {}, which is out of range", *number));
    return number ? static_cast<std::size_t>(*number) : fallback.value_or(0);
}

bool Json::flag() const {
    const auto* flag = typed<bool>("true or false", false);
    return flag && *flag;
}

std::size_t Json::index(std::size_t size) const {
    if (count() >= size) refuse(formatted("is {}, which is out of range: there are {}", count(), size));
    return count();
}

std::vector<float> Json::numbers() const {
    std::vector<float> numbers;
    for (const Json& item : items()) numbers.push_back(item.number());
    return numbers;
}

bool Json::fill(std::span<float> parts) const {
    if (!value_) return false;
    const std::vector<float> found = numbers();
    if (found.size() != parts.size()) refuse(formatted("should have {} numbers, not {}", parts.size(), found.size()));
    std::ranges::copy(found, parts.begin());
    return true;
}

}  // namespace osier::gltf
