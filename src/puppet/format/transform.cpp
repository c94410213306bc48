#include "osier/puppet/parts.hpp"

namespace osier::puppet {

Affine3 Transform::matrix() const {
    Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    // Each turn mixes the two axes across it, outermost turn first.
    const auto turn = [](float angle, Vec3& from, Vec3& to) {
        if (angle == 0) return;
        const float cosine = std::cos(angle), sine = std::sin(angle);
        const Vec3 turned = from * cosine + to * sine;
        to = to * cosine - from * sine;
        from = turned;
    };
    turn(rotation.z, x, y);
    turn(rotation.y, z, x);
    turn(rotation.x, y, z);
    return Affine3::from_columns(x * scale.x, y * scale.y, z, translation);
}

}  // namespace osier::puppet
