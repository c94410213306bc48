#pragma once

#include "osier/assets/image.hpp"
#include "osier/core/value.hpp"

// How `osier test` compares what a game gives with what was expected.
namespace osier::cli {

/// Numbers, vectors or lists of numbers, in each part.
[[nodiscard]] bool are_near(const Value& actual, const Value& expected, double tolerance);
/// At any depth, a vector equals a list of its parts.
[[nodiscard]] bool are_equal(const Value& a, const Value& b);
/// The stored picture in faint grey, with red where the other differs. Counts those pixels.
[[nodiscard]] Image difference_of(const Image& stored, const Image& actual, std::size_t& count);

}  // namespace osier::cli
