#pragma once

#include "anim/bones/controls.hpp"

namespace osier {

/// As the fields of a PhysicsBoneChain.
struct Swing {
    Vec3 gravity;
    float damping = 0, stiffness = 0;
    int iterations = 1;
    std::function<Vec3(Vec3)> cleared;  ///< Moves a point out of what is in the way. It may be empty.
};

/// One tick of `dt` seconds. The first bead is pinned to its bone, and the others keep their distances.
void swing(BoneStrand& strand, const Affine3& to_world, const Swing& how, float dt);

}  // namespace osier
