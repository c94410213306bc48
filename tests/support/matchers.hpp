#pragma once

#include <gmock/gmock.h>

#include "osier/core/math.hpp"
#include "osier/core/result.hpp"

namespace osier {

inline void PrintTo(const Vec3& v, std::ostream* out) { *out << '(' << v.x << ", " << v.y << ", " << v.z << ')'; }
inline void PrintTo(const Affine3& m, std::ostream* out) { *out << ::testing::PrintToString(m.column_major()); }

namespace testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline float distance(Vec3 a, Vec3 b) { return length(a - b); }
inline float distance(const Affine3& a, const Affine3& b) {
    return distance(a.x_axis(), b.x_axis()) + distance(a.y_axis(), b.y_axis()) + distance(a.z_axis(), b.z_axis()) +
           distance(a.origin(), b.origin());
}

MATCHER_P2(IsWithin, wanted, tolerance, "") { return distance(arg, wanted) <= tolerance; }
inline auto IsAt(float x, float y, float z) { return IsWithin(Vec3{x, y, z}, 1e-3f); }

/// Empty if it succeeded.
template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "" : result.error().text();
}

}  // namespace testing
}  // namespace osier
