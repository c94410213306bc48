#include "osier/core/value.hpp"

#include <ranges>

namespace osier {
namespace {

template <class T>
std::span<const float> floats_of(const T* packed) {
    return {reinterpret_cast<const float*>(packed), sizeof(T) / sizeof(float)};
}

template <class T>
bool both(const Value& a, const Value& b) {
    return a.as<T>() && b.as<T>();
}

}  // namespace

Value::Value(List list) : data_(std::make_shared<const List>(std::move(list))) {}
Value::Value(Map map) : data_(std::make_shared<const Map>(std::move(map))) {}

Value Callback::operator()(std::span<const Value> arguments) const {
    const std::shared_ptr<const Function> kept = function_;
    return kept ? (*kept)(arguments) : Value{};
}

const std::string* Value::text() const { return as<Symbol>() ? &as<Symbol>()->text : as<std::string>(); }

bool Value::is_word(std::string_view word) const { return text() && *text() == word; }

std::span<const float> Value::components() const {
    if (const auto* v = as<Vec2>()) return floats_of(v);
    if (const auto* v = as<Vec3>()) return floats_of(v);
    if (const auto* v = as<Vec4>()) return floats_of(v);
    if (const auto* v = as<Quat>()) return floats_of(v);
    if (const auto* v = as<Color>()) return floats_of(v);
    return {};
}

const Value* Value::find(std::string_view key) const {
    if (const Map* map = as<Map>())
        for (const Entry& entry : std::views::reverse(*map))
            if (entry.key == key) return &entry.value;
    return nullptr;
}

std::string_view Value::kind_name() const {
    static constexpr std::array names{"nothing",     "a boolean",     "a number",     "a string",     "a word",
                                      "two numbers", "three numbers", "four numbers", "a quaternion", "a colour",
                                      "a node",      "a list",        "an object",    "a function",   "a handle"};
    static_assert(names.size() == std::variant_size_v<decltype(data_)>);
    return names[data_.index()];
}

bool Value::operator==(const Value& other) const {
    if (data_ == other.data_) return true;
    if (both<List>(*this, other)) return *as<List>() == *other.as<List>();
    return both<Map>(*this, other) && *as<Map>() == *other.as<Map>();
}

Value mix(const Value& from, const Value& to, float t) { return t >= 1 ? to : extrapolate(from, to, t); }

Value extrapolate(const Value& from, const Value& to, double t) {
    if (t == 1) return to;
    if (t == 0) return from;
    const auto share = static_cast<float>(t);
    if (both<double>(from, to)) return std::lerp(*from.as<double>(), *to.as<double>(), t);
    if (both<Vec2>(from, to)) return mix(*from.as<Vec2>(), *to.as<Vec2>(), share);
    if (both<Vec3>(from, to)) return mix(*from.as<Vec3>(), *to.as<Vec3>(), share);
    if (both<Vec4>(from, to)) return mix(*from.as<Vec4>(), *to.as<Vec4>(), share);
    if (both<Color>(from, to)) return mix(*from.as<Color>(), *to.as<Color>(), share);
    if (both<Quat>(from, to)) return slerp(normalize(*from.as<Quat>()), normalize(*to.as<Quat>()), share);
    if (!both<List>(from, to) || from.as<List>()->size() != to.as<List>()->size()) return from;
    List mixed;
    for (const auto& [a, b] : std::views::zip(*from.as<List>(), *to.as<List>())) mixed.push_back(extrapolate(a, b, t));
    return mixed;
}

Value with_components(const Value& like, std::span<const float> components) {
    std::array<float, 4> parts{};
    std::ranges::copy(components | std::views::take(4), parts.begin());
    const auto [x, y, z, w] = parts;
    if (like.as<Vec2>()) return Vec2{x, y};
    if (like.as<Vec3>()) return Vec3{x, y, z};
    if (like.as<Quat>()) return Quat{x, y, z, w};
    return like.as<Color>() ? Value(Color{x, y, z, w}) : Value(Vec4{x, y, z, w});
}

}  // namespace osier
