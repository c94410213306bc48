#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>

/// The little geometry that the tree needs, in float or double, so that it stands alone.
namespace osier::tree {

template <std::floating_point F>
using Vector = std::array<F, 3>;

/// x, y, z, w, of length 1.
template <std::floating_point F>
using Quaternion = std::array<F, 4>;

namespace detail {

template <class F>
F dot(const Vector<F>& a, const Vector<F>& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

template <class F>
Vector<F> cross(const Vector<F>& a, const Vector<F>& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

template <class F>
Quaternion<F> product(const Quaternion<F>& a, const Quaternion<F>& b) {
    return {
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1], a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
        a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3], a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

}  // namespace detail

/// An affine map: three axes, then the origin.
template <std::floating_point F>
struct Matrix {
    std::array<Vector<F>, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

    /// Maps a point, or a direction if `w` is 0.
    [[nodiscard]] Vector<F> apply(const Vector<F>& v, F w = 1) const {
        Vector<F> result{};
        for (std::size_t i = 0; i < 3; ++i)
            result[i] = columns[0][i] * v[0] + columns[1][i] * v[1] + columns[2][i] * v[2] + columns[3][i] * w;
        return result;
    }

    [[nodiscard]] Matrix operator*(const Matrix& inner) const {
        const auto& [x, y, z, origin] = inner.columns;
        return {{apply(x, 0), apply(y, 0), apply(z, 0), apply(origin)}};
    }

    [[nodiscard]] F determinant() const { return detail::dot(columns[0], detail::cross(columns[1], columns[2])); }

    /// Nothing if an axis is scaled to zero.
    [[nodiscard]] std::optional<Matrix> inverse() const {
        const F factor = 1 / determinant();
        if (!std::isfinite(factor)) return std::nullopt;
        Matrix result;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vector<F> row = detail::cross(columns[(i + 1) % 3], columns[(i + 2) % 3]);
            for (std::size_t j = 0; j < 3; ++j) result.columns[j][i] = row[j] * factor;
            result.columns[3][i] = -detail::dot(row, columns[3]) * factor;
        }
        return result;
    }
};

/// Scales, then turns, then moves.
template <std::floating_point F>
struct Transform {
    using Scalar = F;

    Vector<F> position{};
    Quaternion<F> rotation{0, 0, 0, 1};
    Vector<F> scale{1, 1, 1};

    [[nodiscard]] Matrix<F> matrix() const {
        const Vector<F> axis{rotation[0], rotation[1], rotation[2]};
        Matrix<F> result;
        for (std::size_t i = 0; i < 3; ++i) {
            Vector<F>& column = result.columns[i];
            const Vector<F> once = detail::cross(axis, column), twice = detail::cross(axis, once);
            for (std::size_t j = 0; j < 3; ++j)
                column[j] = (column[j] + 2 * (rotation[3] * once[j] + twice[j])) * scale[i];
        }
        result.columns[3] = position;
        return result;
    }

    /// Shear is lost, and a mirror becomes a negative X scale.
    static Transform from_matrix(const Matrix<F>& matrix) {
        Transform result{.position = matrix.columns[3]};
        auto m = matrix.columns;
        for (std::size_t i = 0; i < 3; ++i) {
            result.scale[i] = std::sqrt(detail::dot(m[i], m[i])) * (i == 0 && matrix.determinant() < 0 ? -1 : 1);
            for (F& part : m[i]) part = result.scale[i] != 0 ? part / result.scale[i] : 0;
        }
        for (std::size_t i = 0; i < 3; ++i)
            if (result.scale[i] == 0) m[i] = detail::cross(m[(i + 1) % 3], m[(i + 2) % 3]);

        // Each candidate is the quaternion times one of its own components; the largest is the most accurate.
        const F trace = m[0][0] + m[1][1] + m[2][2];
        Quaternion<F> best{m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0], 1 + trace};
        F largest = best[3];
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t j = (i + 1) % 3, k = (i + 2) % 3;
            if (1 + 2 * m[i][i] - trace <= largest) continue;
            best[i] = largest = 1 + 2 * m[i][i] - trace;
            best[j] = m[i][j] + m[j][i];
            best[k] = m[i][k] + m[k][i];
            best[3] = m[j][k] - m[k][j];
        }
        const F size = std::hypot(std::hypot(best[0], best[1]), std::hypot(best[2], best[3]));
        for (std::size_t i = 0; i < 4; ++i) result.rotation[i] = best[i] / size;
        return result;
    }

    bool operator==(const Transform&) const = default;
};

}  // namespace osier::tree
