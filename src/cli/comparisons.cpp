#include "cli/comparisons.hpp"

namespace osier::cli {
namespace {

/// Of 255. Drivers round differently.
constexpr int unseen_difference = 8;

std::vector<double> numbers_in(const Value& value) {
    if (const auto* number = value.as<double>()) return {*number};
    std::vector<double> numbers(std::from_range, value.components());
    for (const Value& item : value.as<List>() ? std::span(*value.as<List>()) : std::span<const Value>())
        numbers.push_back(item.as<double>() ? *item.as<double>() : NAN);
    return numbers;
}

}  // namespace

bool are_near(const Value& actual, const Value& expected, double tolerance) {
    const std::vector<double> a = numbers_in(actual), b = numbers_in(expected);
    return !a.empty() && std::ranges::equal(a, b, [&](double x, double y) { return std::abs(x - y) <= tolerance; });
}

bool are_equal(const Value& a, const Value& b) {
    if (a == b) return true;
    if (!a.components().empty() || !b.components().empty()) return are_near(a, b, 1e-6);
    if (a.as<List>() && b.as<List>()) return std::ranges::equal(*a.as<List>(), *b.as<List>(), are_equal);
    return a.as<Map>() && b.as<Map>() && a.as<Map>()->size() == b.as<Map>()->size() &&
           std::ranges::all_of(*a.as<Map>(), [&](const Entry& entry) {
               const Value* other = b.find(entry.key);
               return other && are_equal(entry.value, *other);
           });
}

Image difference_of(const Image& stored, const Image& actual, std::size_t& count) {
    Image difference{stored.size};
    for (const auto& [a, b] : std::views::zip(stored.pixels, actual.pixels)) {
        const bool differs =
            !std::ranges::equal(a, b, [](int x, int y) { return std::abs(x - y) <= unseen_difference; });
        const auto grey = static_cast<std::uint8_t>(160 + (a[0] + a[1] + a[2]) / 9);
        difference.pixels.push_back(differs ? Pixel{255, 0, 0, 255} : Pixel{grey, grey, grey, 255});
        count += differs ? 1 : 0;
    }
    return difference;
}

}  // namespace osier::cli
